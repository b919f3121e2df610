# What the gateway itself says, to the person or to the model.
en:
  remembered: "Keepsake: remembered as “{title}”."
  remember_what: "Keepsake: type what to remember after /remember."
  not_remembered: "Keepsake: not remembered. {cause}"
  paused: "Keepsake: this chat is no longer archived. Type /private off to go on archiving."
  unpaused: "Keepsake: this chat is archived again from here."
  resume_prompt: Let's pick up where we left off.
  resume_heading: Carried over from earlier chats, at the user's request.
  resume_empty: The user asked to resume, and there is nothing to carry over yet.
  time: "[now] {time}"
  image: "[An image, as a vision model read it]\n{text}\n[End of image]"
  image_unread: "[An image was sent, and could not be read.]"
zh:
  remembered: Keepsake：已记下“{title}”。
  remember_what: Keepsake：请在 /remember 后面写上要记的内容。
  not_remembered: Keepsake：没有记下。{cause}
  paused: Keepsake：这个聊天从现在起不再存档。输入 /private off 可恢复。
  unpaused: Keepsake：这个聊天从这里起恢复存档。
  resume_prompt: 我们接着上次聊吧。
  resume_heading: 以下内容按用户的要求，从之前的聊天带过来。
  resume_empty: 用户要求续上之前的聊天，但目前还没有可以带过来的内容。
  time: "[现在] {time}"
  image: "[一张图片，以下是视觉模型读到的内容]\n{text}\n[图片结束]"
  image_unread: "[用户发了一张图片，但没能读出来。]"
