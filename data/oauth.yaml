# The page on which a person lets a remote MCP client in.
en:
  title: Let this app into your memory?
  explanation: It will be able to read and write the memories of one space. After you agree, you are sent on to
  space: Space
  read_only: Only let it read
  password: Your Keepsake password
  allow: Allow
  deny: Refuse
  expired: This request is too old. Start again from the app.
  wait: Too many wrong passwords. Try again later.
  no_password: No password is set. Set one with "keepsake password", then start again from the app.
  wrong: That is not the password.
zh:
  title: 允许这个应用使用你的记忆吗？
  explanation: 它将可以读写一个空间里的记忆。同意之后，会跳转到
  space: 空间
  read_only: 只允许读取
  password: 你的 Keepsake 密码
  allow: 允许
  deny: 拒绝
  expired: 这个请求已经过期，请回到应用里重新开始。
  wait: 密码错误次数太多，请稍后再试。
  no_password: 还没有设置密码。请先运行 "keepsake password"，再回到应用里重新开始。
  wrong: 密码不对。
