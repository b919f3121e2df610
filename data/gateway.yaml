# What the gateway itself says, to the person or to the model.
en:
  remembered: "Keepsake: remembered as “{title}”."
  remember_what: "Keepsake: type what to remember after /remember."
  not_remembered: "Keepsake: not remembered. {cause}"
  paused: "Keepsake: this chat is no longer archived. Type /private off to go on archiving."
  unpaused: "Keepsake: this chat is archived again from here."
  forgot: "Keepsake: forgot {amounts}."
  forget_messages: "{count} message(s)"
  forget_records: "{count} record(s)"
  and: " and "
  forget_rebuilt: "Made again without it, from their other sources: {count}."
  forget_left: "These stay, since they were edited or have other sources. Look them over in the web app:"
  forget_history: "If it was synced, git history has it until you run “keepsake forget --purge”."
  forget_nothing: "Keepsake: nothing is kept of the last exchange, so nothing more was removed."
  forget_no_match: "Keepsake: nothing that is kept has those words."
  forget_offer: "Keepsake: this would forget {amounts}, for good:"
  forget_confirm: "Forget them? Type /forget yes to confirm. Anything else leaves them."
  forget_not_offered: "Keepsake: nothing is waiting to be confirmed. Type /forget and some words first."
  forget_declined: "Keepsake: nothing was removed."
  not_forgotten: "Keepsake: could not finish forgetting. {cause}"
  resume_prompt: Let's pick up where we left off.
  resume_heading: Carried over from earlier chats, at the user's request.
  resume_empty: The user asked to resume, and there is nothing to carry over yet.
  time: "[now] {time}"
  vault_gone: "[notice] Keepsake cannot find its vault folder, so it recalls nothing and is not saving this chat. Unless you have already, tell the user: they can reconnect its disk or, if they moved it, restart Keepsake with the new path."
  image: "[An image, as a vision model read it]\n{text}\n[End of image]"
  image_unread: "[An image was sent, and could not be read.]"
zh:
  remembered: Keepsake：已记下“{title}”。
  remember_what: Keepsake：请在 /remember 后面写上要记的内容。
  not_remembered: Keepsake：没有记下。{cause}
  paused: Keepsake：这个聊天从现在起不再存档。输入 /private off 可恢复。
  unpaused: Keepsake：这个聊天从这里起恢复存档。
  forgot: "Keepsake：已忘掉 {amounts}。"
  forget_messages: "{count} 条消息"
  forget_records: "{count} 条记录"
  and: "和 "
  forget_rebuilt: "另有 {count} 条还有别的来源，会去掉这部分后重写。"
  forget_left: "以下内容改动过或另有来源，所以保留。请在网页里查看："
  forget_history: "如果已经同步过，git 历史里还有，运行“keepsake forget --purge”可清除。"
  forget_nothing: "Keepsake：上一轮对话没有留下任何内容，所以没有再删除什么。"
  forget_no_match: "Keepsake：保存的内容里没有这些词。"
  forget_offer: "Keepsake：将永久忘掉 {amounts}："
  forget_confirm: "要忘掉吗？输入 /forget yes 确认，输入别的则保留。"
  forget_not_offered: "Keepsake：没有等待确认的内容。请先输入 /forget 和几个词。"
  forget_declined: "Keepsake：没有删除任何内容。"
  not_forgotten: "Keepsake：没能完成忘记。{cause}"
  resume_prompt: 我们接着上次聊吧。
  resume_heading: 以下内容按用户的要求，从之前的聊天带过来。
  resume_empty: 用户要求续上之前的聊天，但目前还没有可以带过来的内容。
  time: "[现在] {time}"
  vault_gone: "[提示] Keepsake 找不到记忆库文件夹，现在无法回忆，也没有保存这段对话。如果还没说过，请告诉用户：可以重新连接它所在的磁盘；如果移动过它，请用新路径重启 Keepsake。"
  image: "[一张图片，以下是视觉模型读到的内容]\n{text}\n[图片结束]"
  image_unread: "[用户发了一张图片，但没能读出来。]"
