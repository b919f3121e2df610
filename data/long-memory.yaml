# What Keepsake itself says about Arcs, volumes and dreams.
en:
  correction: Your last answer could not be used. Answer again, with JSON alone. The fault was
  undated: Undated
  menu: It is part of this Arc. Some of its {count} materials, by pick number
  menu_with_tool: read_arc_materials opens them; pick 0 is the volume.
  menu_without_tool: read_memory opens them by id, and the Arc's id opens its volume.
  imagined: This is a dream. It was imagined, and did not happen.
  morning: You had this dream last night. You may mention it, as a dream and never as something that happened.
zh:
  correction: 上一次的回答无法使用，请重新回答，只给 JSON。问题在于
  undated: 日期不详
  menu: 它属于这条叙事线，共 {count} 份材料，以下是其中一些及其编号
  menu_with_tool: 可用 read_arc_materials 按编号打开，编号 0 是叙事卷。
  menu_without_tool: 可用 read_memory 按 id 打开，叙事线的 id 对应叙事卷。
  imagined: 这是一个梦，出自想象，并没有真的发生。
  morning: 这是你昨夜做的梦。可以提起，但只能当作梦，不能当作发生过的事。
