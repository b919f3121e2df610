# How people ask to have something forgotten. Patterns ignore case, and are tried on one clause at a time.

# The person is reminding, speaking of someone's own memory, or forbidding the removal.
never:
  - \b(did|do|have|why|how)\b.{0,12}\b(you|u)( \w+)? forg[eo]t
  - ^(but |and |sorry |honestly )*(i|we) (\w+ )?(do ?n[o'’]?t|can['’]?t|cannot|did ?n[o'’]?t) (\w+ )?(remember|recall|keep|save|store)
  - (是不是|怎么|怎麼|又|差点|差點|居然|竟然).{0,10}忘
  - \b(do ?n[o'’]?t|never|not|won['’]?t|mustn['’]?t|can['’]?t|lest|before|let me|let us)( (ever|you|u|i|we|to))* (forget|delete|erase|remove|wipe)
  - \b(i|we|he|she|they|people)(['’](ll|d))?( (always|often|keep|sometimes|just|totally|completely|will|would|might|tend to|want to|need to|can|do))* forg[eo]t
  - (别|別|不要|(?<!能)不能|不会|不會|没|沒|莫|勿|不许|不准|难|難)(再|给我|給我)?[忘删刪]
  - (别|別|不要|(?<!能)不能)把.{1,30}[忘删刪]
  - (写|寫|首|叫|唱).{0,4}忘
  - \b(he|she|they|who|(?<!\bit )does ?n[o'’]?t) (\w+ )?(remembers?|recalls?)\b
  - (?<![帮幫替给給当當])[我他她](们|們)?(都|也|又|总是|總是|老是|老|经常|差点|完全|已经|给|真)*(把.{1,20})?忘

# Each of these is a request whatever the classifier says.
always:
  - ^((please|pls|kindly|just|actually|oh|oops|ugh|nvm|yeah|wait|no|ok|okay|and|but|so|now|can|could|would|will|you|u) )*(forget|unremember) (that|this|what|whatever|everything|all (of )?th|i (ever |just )?(said|told|mentioned|brought)|my |the (last|part|bit|thing)|about (that|what|my|the (part|bit|thing)))
  - ^((please|pls|kindly|just|actually|oh|oops|ugh|nvm|yeah|wait|no|ok|okay|and|but|so|now|can|could|would|will|you|u) )*(forget|delete|erase|remove|wipe|clear|purge|scrub|discard) .{0,40}(\bi (just |have |ever )?(said|told|wrote|shared|mentioned|gave)|(last|previous) (message|msg))
  - ^((please|pls|kindly|just|actually|oh|oops|ugh|nvm|yeah|wait|no|ok|okay|and|but|so|now|can|could|would|will|you|u) )*(erase|expunge|wipe|unsay|unsave) (that|it)$
  - (^((please|pls|kindly|just|actually|oh|oops|ugh|nvm|yeah|wait|no|ok|okay|and|but|so|now|can|could|would|will|you|u) )*(do ?n[o'’]?t|never|no need to)|\b(you|u) (not|did ?n[o'’]?t)|n['’]?t want (you|u) to) (keep|remember|save|store|record|retain|memori[sz]e|log|(hold|hang) on ?to) (a record of |any of )?((that|this|it)( (one|conversation|chat|either|anywhere|please|ok|lol))*$|what i |the (stuff|part|bit) about |my (last|previous) )
  - \b(delete|erase|remove|wipe|scrub|scratch|drop|clear|strike|take|keep|leave) .{1,60} (from|out of) (ur |your (long-term )?|my (?=profile)|(?=memory$))(memory|memories|notes|records|profile)
  - \b(want|need|like) (you|u) to forget\b
  - \bdo ?n[o'’]?t (want|put|add) .{1,40} (in|to) (ur|your|my(?= profile)) (memory|memories|notes|records|profile)
  - \b(pretend|as though|as if) i (never|did ?n[o'’]?t) (said|say|told|tell|mention)
  - (忘掉|忘了|忘记|忘記)(我)?(刚才|剛才|刚刚|剛剛|刚|剛|之前|前面|上面|这|這|那|我说|我說|关于|關於)[^吗嗎呢]*$
  - (当|當)我(从来|從來|从|從)?(没|沒)有?(说|說|讲|講|提|告诉|告訴)
  - 不(想|希望)(让|讓)?你(记|記|保存|保留)|你(别|別|不要)(留|记|記|存)(着|著)?$
  - 把.{1,30}(忘掉|忘了|忘记|忘記|忘干净)
  - (忘了吧|忘掉吧|[请請你]忘[掉记記]$)
  - (别|別|不要|不用|不许|不必|请勿|請勿)(给我|把.{1,20})?(记住|記住|记得|記得|记下|記下|记录|記錄|记着|保存|保留|留存|储存|儲存|存档|存檔|记|記|存)(来|來|下来|起来|上|了|啦|哦|啊|吧|[这這那].{0,4}|(我刚|我剛|以上|刚才|剛才).*|到记忆.*)*$
  - (我(刚|剛)?才?[说說讲講]|(刚|剛)才?[说說讲講]|上一句|上一条).{0,15}(删|刪|抹|擦掉)|(删|刪|抹|清)[掉除去]?(我刚|我剛|我上一|刚才的内容|刚才那条)
  - (从|從)(你的?)?(记忆|記憶|脑子)(里|裡|中)?.{0,20}(删|刪|拿掉|去掉|擦|抹|清)

# The classifier is asked only of a sentence that has one of these, and no `never`: a word of removing, or a word of
# keeping that is denied.
cues:
  - \b(forget|eras|delet|remov|wipe|scrub|purge|discard|scratch|strike|never (said|told|mention))
  - (n['’]?t|\b(not|no|never|stop|without))\b.*\b(keep|kept|sav(e|ing)|stor(e|ing)|record|retain|remember|memor|notes?\b|hold on|hang on)
  - \b(out of|off|from) (\w+ )?(record|memor|notes)
  - 忘|删|刪|抹|清|撤|收回|没说|沒說
  - (不|别|別|勿|没|沒|无需|無需|停止).*(记|記|存|留)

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

# It points at what is still to come.
next:
  - \b(next|following|about to|going to (say|tell))\b
  - 接下来|接下來|下面|以下|待会|待會|要说的|要說的

# It means the whole chat.
chat:
  - \b(this|our|the (whole|entire))( whole| entire)? (conversation|convo|chat|session|talk)\b|\beverything .*\b(today|tonight)\b
  - (这|這|整|本|我们|我們|咱们|今天|今晚).{0,4}(对话|對話|聊天|谈话|談話|聊的)|(今天|今晚).{0,3}[说說讲講]的

# It means all that was said lately, and not the last matter alone.
recent:
  - \b(everything|(all|any|none)( of)? (that|this|it)|it all|last (few|couple|two|three|\d))\b
  - 都|全|[这這那]些|[两兩几幾三][句条條]

# A message that opens so goes on with the one before it.
carries_on:
  - ^(he|she|it|they|we|his|her|their|that|this|and|but|also|so)\b
  - ^(他|她|它|这|這|那|而且|还有|還有|然后|然後|但是?|所以)

# Words of asking, which say nothing of the matter.
asking: >-
  forget delete erase remove wipe keep remember save store record memory said say told tell mentioned mention shared
  please pls actually just ever thing things stuff part bit last message everything anything earlier ok okay thanks
  conversation convo chat session today tonight next following few couple minutes all whole entire don dont sorry wait oh really 忘 掉 忘掉 忘了 忘记 删 删掉 删除 删了 清除 记 记住 记录 记忆 别 不要 刚 刚才 刚刚 说 说过
  之前 前面 上面 事 事情 那件事 这件事 件 话 句 内容 请 麻烦 吧 告诉 提到 关于 算了 保存 存 条 段 今天 今晚 聊 聊天 对话 谈话 讲 都 全 全部 所有 一切 那些 这些 接下来 下面
