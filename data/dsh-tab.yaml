# The text of the DSH plugin's tab.
memory: { en: Memory, zh: 记忆 }
queue: { en: Queue, zh: 待审 }
todo: { en: Todo, zh: 待办 }
skills: { en: Skills, zh: 技能 }
health: { en: Health, zh: 健康 }
loading: { en: Loading…, zh: 加载中… }
add: { en: Add, zh: 添加 }
remove: { en: Remove, zh: 删除 }
new_entry: { en: Something to keep, zh: 要记下的内容 }
track: { en: Track, zh: 轨道 }
filter: { en: Filter, zh: 筛选 }
archived: { en: Archived, zh: 已归档 }
archive: { en: Archive, zh: 归档 }
restore: { en: Restore, zh: 恢复 }
pin: { en: Pin, zh: 置顶 }
unpin: { en: Unpin, zh: 取消置顶 }
pinned: { en: pinned, zh: 已置顶 }
no_entries: { en: Nothing on this track., zh: 这条轨道上没有内容。 }
suggestion: { en: Suggestion, zh: 建议 }
replaces: { en: "Replaces:", zh: 将取代： }
target: { en: Keep as, zh: 保存为 }
everywhere: { en: For every project, zh: 适用于所有项目 }
approve: { en: Approve, zh: 批准 }
shelve: { en: Shelve, zh: 搁置 }
reject: { en: Reject, zh: 拒绝 }
status: { en: Status, zh: 状态 }
no_suggestions: { en: No suggestions here., zh: 这里没有建议。 }
list: { en: List, zh: 清单 }
new_todo: { en: Something to do, zh: 要做的事 }
due: { en: Due, zh: 截止日期 }
quadrant: { en: Priority, zh: 优先级 }
overdue: { en: overdue, zh: 已逾期 }
no_todos: { en: Nothing to do here., zh: 这里没有待办。 }
more_todos: { en: "Open in the other lists:", zh: 其他清单中未完成： }
no_skills: { en: DSH has no skills for this folder., zh: DSH 在此目录下没有技能。 }
overall: { en: "Score out of 10:", zh: 总分（满分 10）： }
storage: { en: Storage, zh: 存储 }
retrieval: { en: Retrieval, zh: 检索 }
judgment: { en: Judgment, zh: 判断 }
context: { en: Context, zh: 上下文 }
safety: { en: Safety, zh: 安全 }
figures: { en: Figures, zh: 数据 }
summaries: { en: With a summary, zh: 有摘要 }
duplicates: { en: Duplicates, zh: 重复 }
stale: { en: Stale, zh: 陈旧 }
snapshot: { en: "Snapshot, bytes", zh: 快照字节数 }
served: { en: Mean of recent snapshots, zh: 近期快照平均 }
week: { en: Entries in the last seven days, zh: 近七天的条目 }
longest: { en: "Longest entries, bytes", zh: 最长的条目（字节） }
preview: { en: Preview a tidy-up, zh: 预览整理 }
apply: { en: Tidy these, zh: 整理这些 }
tidy_already: { en: Nothing to tidy., zh: 无需整理。 }
deduplicate: { en: Duplicate, zh: 重复 }
is_project: { en: Project, zh: 项目 }
is_key: { en: Key memory, zh: 关键记忆 }
is_user: { en: User, zh: 用户 }
is_memory: { en: Global, zh: 全局 }
is_daily: { en: Daily, zh: 每日 }
is_todo-life: { en: Life todo, zh: 生活待办 }
is_todo-work: { en: Work todo, zh: 工作待办 }
is_todo-project: { en: Project todo, zh: 项目待办 }
is_todo-daily: { en: Today's todo, zh: 今日待办 }
is_pressing: { en: Most pressing, zh: 最要紧 }
is_work: { en: Work, zh: 工作 }
is_life: { en: Life, zh: 生活 }
is_none: { en: No priority, zh: 无优先级 }
is_q1: { en: Important and urgent, zh: 重要且紧急 }
is_q2: { en: Important, zh: 重要 }
is_q3: { en: Urgent, zh: 紧急 }
is_q4: { en: Neither, zh: 不重要不紧急 }
is_pending: { en: Pending, zh: 待处理 }
is_shelved: { en: Shelved, zh: 已搁置 }
is_rejected: { en: Rejected, zh: 已拒绝 }
is_doing: { en: Doing, zh: 进行中 }
is_done: { en: Done, zh: 已完成 }
is_blocked: { en: Blocked, zh: 受阻 }
is_cancelled: { en: Cancelled, zh: 已取消 }
