# The headings and fixed lines of the briefing. COUNT stands for a number.
en:
  handoff: Where the work was left, newest first
  user: About the user
  facts: What holds now, as the user said it and when
  memory: Global memory
  key: Key memories (approved by the user)
  key_index: More key memories (read_memory opens one)
  project: Project notes
  reference: Project reference
  todos: Due todos
  daily: Daily log
  omitted: COUNT more
  suggestions: "Suggestions waiting for the user's review: COUNT"
  guidance: >-
    Keeping memory: after real work, save what a later session would need with memory_add (or the memory tool):
    decisions and pitfalls to "project", progress to "daily", preferences to "user". If nothing was learned,
    write nothing. Propose a lasting rule with memory_suggest; only the user can approve it. memory_search finds
    what is not shown here. memory_todo holds the user's todos across sessions; for the steps of the present
    task, use the host's own task list.
  subagent: >-
    You are a subagent. memory_search finds more. Report what you learn to your parent, which keeps the memory.
  backlog: >-
    Several working turns have left no daily or project note. If they decided or taught something, save it before
    this turn ends. Write no filler.
zh:
  handoff: 上次做到哪里（从新到旧）
  user: 关于用户
  facts: 目前成立的事（用户的原话和日期）
  memory: 全局记忆
  key: 关键记忆（经用户批准）
  key_index: 其余关键记忆（用 read_memory 打开）
  project: 项目笔记
  reference: 项目参考
  todos: 到期待办
  daily: 日志
  omitted: 另有 COUNT 条
  suggestions: "等待用户审核的建议：COUNT"
  guidance: >-
    记忆方法：做完实际工作后，用 memory_add（或 memory 工具）记下以后用得上的内容：决定和坑写入 "project"，进展写入
    "daily"，偏好写入 "user"；没有新收获就不写。长期规则用 memory_suggest 提议，只有用户能批准。这里没列出的用
    memory_search 查。memory_todo 存的是用户跨会话的待办；当前任务的步骤请用宿主自带的任务列表。
  subagent: 你是子代理，可用 memory_search 查更多。把发现汇报给上级，由它记录。
  backlog: 已有几轮工作没有留下 daily 或 project 笔记。如果其中有决定或收获，请在本轮结束前记下；不要凑数。
