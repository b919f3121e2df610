# How chat apps and coding agents dress a message, and what they ask on their own account. Patterns ignore letter case.

# Elements that an app puts into a user message. Inside a code fence they are the person's own.
tags:
  - keepsake_context
  - serein_live_context
  - worldbook
  - attachment
  - workspace_attachment
  - proxy_sender
  - time_reminder
  - image_file_ocr
  - UploadFile
  - memories
  - recent_chats
  - user_profile
  - user_memory
  - user_memory_update
  - system-reminder
  - environment_context
  - user_instructions
  - keepsake_guidance
  - task-notification
  - local-command-caveat
  - local-command-stdout
  - local-command-stderr
  - command-name
  - command-message
  - command-args
  - bash-input
  - bash-stdout
  - bash-stderr
  - ide_opened_file
  - ide_selection
  - subagent_notification
  - turn_aborted
  - user_shell_command

# A document pasted in by the app. It is archived as an attachment.
documents:
  - '^[ \t]*## user sent a file: (?<name>.+)\n\s*<content>\s*(?:```\n)?(?<body>[\s\S]*?)(?:\s*```)?\s*</content>'

# A template around the person's words, which are in `typed`. What a `command` expands to is not theirs.
templates:
  - '(^|</[\w-]+>)\s*<command-message>[^<]*</command-message>\s*<command-name>(?<command>[^<]*)</command-name>\s*(<command-args>(?<typed>[\s\S]*?)</command-args>)?'
  - '^### Task:\s+Respond to the user query[\s\S]*</context>\s*<user_query>\s*(?<typed>[\s\S]*?)\s*</user_query>'
  - '^### Task:\s+Respond to the user query[\s\S]*</context>\s*(?<typed>[\s\S]*)'
  - '^Please answer the question based on the reference materials[\s\S]*?## My question is:\s*(?<typed>[\s\S]*?)\s*## Reference Materials:'

# A whole message, or a whole part of one, that the app wrote.
notices:
  - '^\s*(<task-notification>|<system-reminder>\s*\[SYSTEM NOTIFICATION)[\s\S]*</(task-notification|system-reminder)>\s*$'
  - "^(This session is being continued from a previous conversation|Another language model started to solve this problem)"
  - '^\[Request interrupted by user[^\]]*\]\s*$'
  - "^(Base directory for this skill:|Stop hook feedback:)"
  - '^\[(Start a new (group )?chat|Example chat|System note:|Write the next reply only as|Continue (your last|the following) message)[\s\S]*\]\s*$'
  - "^(Here is the result of mcp tool use|<tool_use_result>)"
  - '^\s*[\[【](summary of (the )?(previous|earlier) conversation|[^\]】\n]{0,6}对话[^\]】\n]{0,3}(摘要|总结))[\]】]'
  - '^# AGENTS\.md instructions'
  - "^以下内容由系统提供，不是用户本轮发送的内容"

# The start of a request for a title, suggestions, tags, a summary or the user's next line.
errands:
  - '^#{2,3} Task:\s+(generate|suggest|analy[sz]e the chat|create a|you are an autocompletion)'
  - "^I will (give|provide) you (with )?some (dialogue|chat) content"
  - '^(based on|given|from) (the|this) [^\n]{0,30}(chat|conversation)[^\n]{0,80}\b(title|name)\b'
  - '^(please )?(generate|create|write|give|suggest|provide|summari[sz]e|come up with)\b[^.\n]{0,80}\btitle\b[^.\n]{0,60}\b(chat|conversation|dialog(ue)?|thread)\b(?! (with|between|scene))'
  - '^(please )?(summari[sz]e|give) (the|this) [^.\n]{0,20}(chat|conversation|dialog(ue)?)\b[^.\n]{0,60}\btitle\b'
  - '^(please )?(generate|suggest|provide|write)\b[^.\n]{0,40}\b(follow-up (questions|prompts)|(reply|follow-up) suggestions|suggested replies)\b[^.\n]{0,80}\b(user|conversation|chat)\b'
  - '^you (are|will be) [^.\n]{0,60}(title generator|(generat|writ|creat)\w* [^.\n]{0,30}titles? for [^.\n]{0,20}(chat|conversation))'
  - '^\[?(Write your next reply from the point of view of|Pause your roleplay|Ignore previous instructions\. Summarize)'
  - '^(请|你是[^。\n]{0,20}，你需要)?[^。\n]{0,8}(总结|概括|为|给|将|根据)[^。\n]{0,12}(会话|对话|聊天)[^。\n]{0,40}(标题|建议回复|后续问题)'

# The signs of an errand with any wording, in a request of one message. errand-shape.ts weighs them.
errand_shape:
  # Material that a template has been filled with: an element on lines of its own, or a chat with both speakers.
  block: '^[ \t]*<(\w{0,20}(?:conversation|messages?|chat|history|dialog(?:ue)?|transcript|summary|content|text))>[ \t]*\n[\s\S]*?</\1>'
  user_line: '^\W{0,4}(user|human|用户)\W{0,3}[:：]'
  assistant_line: '^\W{0,4}(assistant|ai|助手)\W{0,3}[:：]'
  # What people write and templates do not.
  personal: '\b(my|our|help me|tell me|(can|could|would) you|I(''m|''ve| am| have| had| need| want| think| was))\b|我的|帮我|我们|我想|我和|我跟'
  about_the_chat: '\b(the user|conversation|dialog(ue)?|chat)\b|用户|对话|会话|聊天'
  dictates: '\b(output|return|respond|reply|answer)\b[^.\n]{0,40}\b(only|directly|exactly|json|xml|format)\b|\bonly (output|return)\b|\b(no|without)\b[^.\n]{0,20}\b(explanations?|commentary|extra text)\b|(只|仅|直接)(输出|返回)|输出格式|不要解释'
  answer_template: '^\s*(\[?\{\s*"\w+"\s*:|<(\w+)[^<>\n]*>.*</\2>)'
  about_memory: '\b(existing|identity|long-term|stored|user) memor(y|ies)\b|\babout the user\b|\bworth remembering\b|记忆|用户画像'

# The start of a message that a scheduler sent.
heartbeats:
  - '^[\[(<*#]{0,2}heartbeat([\])>*.!\s]*$|[\]:]|[ _-]?(check|ping|poll|tick)\b)'
  - '^([\[【]心跳(检查|检测)?[\]】]|心跳(检查|检测)([:：。\s]|$))'

# With a coding agent, a prompt about titles or heartbeats is real work. There these two lists alone apply.
everywhere:
  errands:
    - "^(CRITICAL: Respond with TEXT ONLY|Your task is to create a detailed summary of (the|this) )"
    - '^(You are performing a CONTEXT CHECKPOINT COMPACTION|The user stepped away and is coming back|\[SUGGESTION MODE)'
  heartbeats:
    - '^Read HEARTBEAT\.md'
    - '\b(reply|respond|answer)( only| with| exactly)* \W?HEARTBEAT_OK\b'
