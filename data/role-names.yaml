# What exports and typed chat logs call each role, in lower case.
user: [user, human, me, you, prompter, 用户, 用戶, 我, 人类]
assistant:
  [
    assistant,
    ai,
    bot,
    model,
    chatgpt,
    gpt,
    claude,
    deepseek,
    gemini,
    copilot,
    grok,
    kimi,
    助手,
    助理,
    模型,
    豆包,
  ]
system: [system, developer, 系统, 系統]
tool: [tool, function, 工具]
