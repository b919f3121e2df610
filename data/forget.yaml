# How people ask to have something forgotten. Patterns ignore case, and are tried on one clause at a time.

# The person is reminding, or speaking of their own memory.
never:
  - \b(do ?n[o'’]?t|never|not|won['’]?t|mustn['’]?t|can['’]?t|lest|before|let me|let us)( (ever|you|u|i|we|to))* forget
  - \b(i|we|he|she|they|people)(['’](ll|d))?( (always|often|keep|sometimes|just|totally|completely|will|would|might|tend to|want to|need to|can|do))* forg[eo]t
  - (别|別|不要|不能|不会|不會|没|沒|莫|勿|不许|不准|难|難)(再|给我|給我)?忘
  - (别|別|不要|不能)把.{1,30}忘
  - (?<![帮幫替给給当當])[我他她](们|們)?(都|也|又|总是|總是|老是|老|经常|差点|完全|已经|给|真)*(把.{1,20})?忘

# Each of these is a request whatever the classifier says.
always:
  - ^(please |pls |just |actually |oh |wait |no |ok |okay |and |so |now |(can|could|would|will) (you|u) )*(forget|unremember) (that|this|what|whatever|everything|all (of )?th|i (ever |just )?(said|told|mentioned)|my |the (last|part|bit|thing)|about (that|what|my|the (part|bit|thing)))
  - ^(please |pls |just |actually |and |but |so )*(do ?n[o'’]?t|never) (keep|remember|save|store|record|retain|memori[sz]e|log) (any of )?(that|this|it|what i)( (just )?(said|told you)|,? please| in (your )?memory| about .*)?$
  - \b(delete|erase|remove|wipe|scrub|drop|clear|strike|take) .{1,60} (from|out of) (your|ur) (memory|memories|notes|records)
  - (忘掉|忘了|忘记|忘記)(我)?(刚才|剛才|刚刚|剛剛|刚|剛|之前|前面|上面|这|這|那|我说|我說|关于|關於)[^吗嗎呢]*$
  - 把.{1,30}(忘掉|忘了|忘记|忘記)
  - (别|別|不要|不用|请勿|請勿)(把.{1,20})?(记住|記住|记下|記下|记录|記錄|记着|保存|存档|存檔|记|記|存)(来|來|下来|起来|了|啦|哦|啊|吧|这.{0,4}|那.{0,4})*$
  - (从|從)(你的)?(记忆|記憶)(里|裡|中)?.{0,20}(删|刪|拿掉|抹|清)

# To a coding agent, "forget that" means "never mind". There, a request must speak of memory.
of_memory:
  - \b(remember|memory|memories|memori[sz]e|keepsake|told you|i said)\b
  - 记忆|記憶|记住|記住|我说|我說

# What the request is about, when it says so.
subject:
  - \b(?:about|regarding|concerning)\s+(.+)
  - \bforget\s+(?:that\s+)?(?:i\s+(?:ever\s+|just\s+)?(?:said|told you|mentioned)\s+)?((?:i|i['’]m|my|where|who|the)\b.+)
  - \b(?:delete|erase|remove|wipe|take)\s+(my\b.+?)\s+(?:from|out of)\b
  - (?:关于|關於|[说說讲講提][过過到]?的)(.+)
  - 把(.+?)(?:忘|删|刪|清|从|從)
  - 忘[掉记記了](.+)

# The request points at what was said a moment ago.
just_now:
  - \b(just|last|earlier today)\b
  - 刚|剛|上面|上一

# The request points at its own message.
this_one:
  - \b(this|following|off the record)\b
  - 这|這|接下来|接下來|下面|以下

# Words of asking, which say nothing of the matter.
asking: >-
  forget delete erase remove wipe keep remember save store record memory said say told tell mentioned mention shared
  please pls actually just ever thing things stuff part bit last message everything anything earlier ok okay thanks
  don dont sorry wait oh really 忘 掉 忘掉 忘了 忘记 删 删掉 删除 删了 清除 记 记住 记录 记忆 别 不要 刚 刚才 刚刚 说 说过
  之前 前面 上面 事 事情 那件事 这件事 件 话 句 内容 请 麻烦 吧 告诉 提到 关于 算了 保存 存 条 段
