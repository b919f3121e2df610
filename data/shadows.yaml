# The headings of a window shadow's sections. Either language is read in any vault.
en:
  user_view: How I see you
  self_view: How I see myself
  recent_events: What happened here
zh:
  user_view: 我眼中的你
  self_view: 我眼中的自己
  recent_events: 这里发生的事
