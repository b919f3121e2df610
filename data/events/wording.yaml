# Model-written lists for the Event pipeline. Each item of a list is a regular expression, matched without regard
# to case. They describe manner and grammar; none names a subject.

# A message is a greeting, a status report or a courtesy when nothing is left once these, the speakers' names and
# the padding are taken out.
greeting:
  - \b(hi+|hello+|hey+|hiya|howdy|yo|greetings|(good ?)?(morning|afternoon|evening|night)|nighty night|gm|gn)( there| again| all| everyone)?\b
  - \b(good ?bye|bye( bye)?|see (you|ya)( later| soon| tomorrow| around)?|(talk|chat|catch you|speak)( to you)? (later|soon|tomorrow)|take care|sleep (well|tight)|sweet dreams|later)\b
  - \bhow('s| is| are| was| have| has|'ve|'re) (you|it|things|everything|life|your (day|week|morning|night|evening))( been)?( doing| going| feeling)?( so far)?\b
  - \b(what's|what is|whats) (up|new)\b|\b(are )?you there\b|\b(how|what) about you\b|\band you\b|\blong time no (see|talk|chat)\b
  - \b(nice|good|great|glad|lovely|pleased) to (see|meet|hear from|chat with|talk to) you( again| too)?\b|\bwelcome( back| home)?\b
  - \b(how|what) (can|may) i (help|assist|do for)( you)?( with)?\b|\bhave a (good|great|nice|lovely) (day|night|one|evening|weekend)\b
  - \b(i'm|i am|im) (doing )?(fine|good|well|great|ok|okay|alright|here)\b|\bnot (much|bad)\b|\bhope you('re| are) (doing )?(well|good)\b
  - (你们?|您|大家|早上|上午|中午|下午|晚上)好|早安|午安|晚安|早|嗨|哈[喽啰罗]|在[吗么不嘛]|我?在的?|再见|拜拜|(回头|明天|下次|待会儿?|晚点)(见|再?聊)|好梦|做个好梦
  - 好久不见|(很高兴|好开心)(认识|见到)你|欢迎回[来家]|(今天|最近)?(过得|心情)?(怎么样|如何|还好吗|好吗)|你呢|我?(很好|挺好的?|还行|还好)|有什么(我)?(可以|能)帮(助|到|忙)?[你您]?的?吗?
status:
  - \b((i'm|i am|im|just|just got|got|i got) )?(back home|home|back|up|awake|here|in bed|at (work|the office|home)|on (my|the) way( home)?|off work|online)\b
  - \b((i'm|i am|im) )?(going|heading|off|about) to (bed|sleep|work|eat|shower|lunch|the office)\b|\b(heading|going) (home|out|off)\b
  - \b((i|i've|i have|i'm|i am) )?(just )?(woke up|got up|arrived|ate|eaten|(had|having|eating|finished) (my )?(breakfast|lunch|dinner)|finished work|leaving|left work)\b
  - \b(brb|afk|omw|gtg|one sec(ond)?|be right back|(all )?done|still working( on it)?|nothing (new|to report)|no (updates?|changes?)|(all )?(tests?|builds?|checks?) (pass(ed|es|ing)?|(is|are) green))\b
  - 我?(刚刚?|已经|先|要|准备|正在|在)?去?(到家|回家|回来|到公司|到|出门|起床|醒|睡觉|睡|上班|下班|洗澡|洗完澡|吃[完过]?(早饭|早餐|午饭|午餐|晚饭|晚餐|饭)|忙|开会)(了|啦|中|去了)|我?(在路上|在吃饭|在上班|在忙|在开会|刚到家?|刚醒|刚下班|刚起床?|去洗澡|去睡觉?)
  - 稍等|等我一下|马上回来|已?完成了?|搞定了?|没有更新|(测试|构建)(全部|都)?通过了?
courtesy:
  - \b(ok(ay)?|k|yes|yeah|yep|yup|no|nope|sure|right|alright|cool|nice|great|good|fine|wow|awesome|amazing|perfect|exactly|definitely|absolutely|totally|indeed|agreed|got it|i see|will do|sounds (good|great)|of course|for sure)\b
  - \b(thanks?( you)?( so much| a lot| very much)?|thx|cheers|you're welcome|no (problem|worries)|anytime|my pleasure)\b
  - 好的?|行|可以|对|是的|没错|当然|收到|知道了|明白了?|谢谢|多谢|感谢|不客气|不用谢|没问题|辛苦了|真棒|太好了
padding:
  - \b(oh+|ah+|hm+|um+|well|so|and|just|now|today|tonight|too|you|again|dear|love|darling|honey|babe|friend|buddy|all|to)\b
  - 亲爱的|宝贝|宝宝|今天|现在|[你您也又啊呀吧呢哦噢喔嗯啦哇哈嘿呐咯喂了~]

# A scheduled poll, which no person typed.
heartbeat:
  - ^\W*(heartbeat|cron|keep-?alive|心跳)(\W*$|[_:：\]）)]|检查|检测| (check|poll|tick)\b)|\bHEARTBEAT(_OK|\.md)\b

laughter:
  - \b(a?ha(ha)+h?|he(he)+|lo+l|lmf?ao|rofl|jok(e|es|ing)|kidding|pun)\b|哈哈|嘿嘿|嘻嘻|笑死|笑话|玩笑|2333|[😂🤣😆😹]
asks:
  - '[?？]|[吗么呢]\s*$'
first_person:
  - \b(i|me|my|mine|we|our|us)\b|[我咱]
# It leans on what was just said.
refers_back:
  - \b(it|its|that|those|they|them|their|he|she|him|her|his|too|also|either|same|one|ones|there|then)\b|[它他她]|[这那][个些样么种里儿本部家]|也|然后|后来|所以
# It announces another subject.
turns:
  - \b(by the way|btw|anyway|on another note|speaking of|unrelated|different (topic|subject|question)|another (thing|question|topic)|changing the subject|guess what|separately|back to|what else)\b
  - 对了|顺便|另外|话说|说起来|换个话题|还有[一个件]+(事|问题)|说回|回到
# It asks the other about themselves in general.
opens:
  - \b(do|did|have|are|would|can) you (ever |also )?(like|have|enjoy|play|work|live|been|watch|listen|read|know|any|into|married)\b|\bwhat (do|are|is|kind of \w+ do) your?\b|\b(where|how old) (are|do) you\b|\btell me\b
  - 你(平时|最)?喜欢|你有(没有|什么)|有什么.{0,8}推荐|推荐一?[些下个几]
# It tells of a further occasion of something.
another_time:
  - \b(another|(second|third|this) time|(went|going|gone|been|back|visited|happened)\b.{0,40}\bagain)\b
  - 又去|又来|又一|再次|第[二三四]次|这次|另一

# Words of talk that say nothing of its subject, besides the stop words.
filler: >-
  hi hey hello bye yes yeah yep ok okay oh wow thanks thank please sorry sure well really great good nice cool
  awesome amazing wonderful lovely glad happy hear sound sounds look like love enjoy know think feel want need get
  go come make take give keep let see say tell talk ask try use help thing stuff lot bit little big way time day
  today yesterday tomorrow tonight week month year last next now still always never sometimes often maybe
  definitely totally absolutely actually pretty super even one two something anything everything nothing someone
  people kind sort right new best better favorite fun interesting important special hope wait mean haha lol
  gonna wanna gotta back around every many long first since though may share photo picture image seem find start
  done else proud excited recommend recommendation suggest suggestion advice question problem course certainly
  congrats beautiful experience life ai assistant chat
filler_phrases: >-
  你好 您好 谢谢 感谢 好的 当然 喜欢 今天 昨天 明天 最近 现在 平时 感觉 认为 希望 需要 帮助 建议 推荐 尝试 试试 不错 有趣
  高兴 开心 特别 一定 可能 其他 很多 一起 一直 有点 有些 问题 方面 方法 继续 听起来 看起来 确实 随时 客气 分享 哈哈 好 聊聊 聊天 体验 了解 相信 努力 喜爱 重要 选择 适合 不同 更加 方式 进行 通过 例如 比如 或是 等等
  去 来 说 看 想 要 会 能 做 多 更 最 上 下 大 小 人 为 以 真 再 里 中 嗯

# Days that are named from the day of speaking, with their distance from it.
days:
  day before yesterday: -2
  day after tomorrow: 2
  yesterday: -1
  last night: -1
  tomorrow: 1
  大前天: -3
  大后天: 3
  前天: -2
  后天: 2
  昨天: -1
  昨晚: -1
  昨日: -1
  昨夜: -1
  明天: 1
  明晚: 1
  明早: 1
periods:
  - \blast (weekend|week|month|year|(mon|tues|wednes|thurs|fri|satur|sun)day)\b
  - \b(\d{1,3}|two|three|four|five|six|seven|eight|nine|ten|a) (day|week|month|year)s? ago\b
  - 上上?个?(周|星期|礼拜)[一二三四五六日天末]?|上上?个月|去年|前年|[\d一二两三四五六七八九十]{1,3}个?(天|周|星期|月|年)[以之]?前

# Capitalised, and yet no names.
common_capitals: >-
  i ok okay ai tv monday tuesday wednesday thursday friday saturday sunday january february march april may june
  july august september october november december mr mrs ms dr user assistant filtered lol omg btw god mom mum dad
  am pm everyone someone nobody later afterwards meanwhile together things work
# What follows a name at the start of a sentence.
after_name:
  - ^('s|’s| and (i|me|she|he)\b| (said|says|told|asked|came|went|met|joined|called|gave|replied|suggested|agreed|visited|brought|recommended)\b)
# Chinese names, which no capital marks. The first group is the name.
chinese_names:
  - ((?:(?![的了着过是在和与或及也都就还又很我你他她它们这那哪个家些一去到从往来逛进回于把被给让对向叫有说想要离住的])\p{sc=Han}){2,4}(?:书店|公园|医院|大学|中学|小学|公司|餐厅|饭店|酒店|咖啡馆|博物馆|美术馆|图书馆|广场|车站|机场|大厦|小区|古镇))
  - (?:名字叫|名叫|叫做|[我她他它猫狗]叫)(?![我你他她它什了])(\p{sc=Han}{2,3})(?=[，。！？、,.!?\s的]|$)
  - ([小老阿][王李张刘陈杨赵吴徐孙胡朱郭何罗郑梁宋唐韩冯邓曹彭萧蔡潘董袁林周])
  - ([王李张刘陈杨赵黄周吴徐孙胡朱郭林罗郑梁宋唐韩冯邓曹彭](?:老师|医生|先生|女士|经理|教授|阿姨|叔叔|师傅))
number_words: >-
  zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty
tens_words: twenty thirty forty fifty sixty seventy eighty ninety
