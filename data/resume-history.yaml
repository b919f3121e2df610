# What marks a resume packet as history when it is preloaded into a Codex thread.
en:
  memory: History from earlier conversations, not a new request.
  before: The messages that follow are history from earlier conversations. Do not act on them again.
  after: That was the history. Wait for the user's next message.
zh:
  memory: 这是以往对话的历史记录，不是新的请求。
  before: 接下来的消息是以往对话的历史记录，不要再次执行。
  after: 历史记录到此为止，请等待用户的下一条消息。
