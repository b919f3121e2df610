# Model-written patterns for what a message is doing. Each list is a set of regular expressions, matched without
# regard to case. None names a subject: they are about grammar and manner alone.

# The speaker points at something said or done before.
looks_back:
  - \b(remember|recall|remind me|forgot|forgotten|last time|the other day|that time|back then|earlier|previously|used to)\b
  - \b(did|didn't|have|haven't|had|was|wasn't|were) (i|we)\b
  - \b(i|we|you)('ve|'d| have| had| once| ever)? (told|said|mentioned|talked|discussed|decided|agreed|promised|asked|recommended|suggested|shared|chose|picked)\b
  - \b(did|have) you (say|said|tell|told|mention|recommend|suggest|promise)
  - 记得|记不[得清]|想得起|想不起|忘了|忘记|回忆|上[次回]|那[次回天晚]|之前|以前|先前|当时|当初|曾经?|来着
  - (说|讲|提|聊|谈|问|提到|告诉[你我]|分享|推荐|答应|约|讨论|商量)(过|起|好)
  - "[我咱][^，。？！,.?!]{0,14}(?<![难不经通超度错路太])过(?![去来年敏程期分多])"
  - "[我咱][^，。？！,.?!]{0,14}(了(什么|哪|几|多少|谁|啥)|[哪什几][^，。？！,.?!]{0,8}的[？?]|[到在][哪谁].{0,3}了)"

# It is about the speaker's own life or work.
own:
  - \b(my|our|mine|ours)\b
  - \b(do|don't|am|are|should) (i|we)\b
  - 我们?的|咱们?|我们|我(家|妈|爸|姐|妹|哥|弟|爷|奶|外[婆公]|老[婆公板师家]|[男女]朋友|儿子|女儿|同事|朋友|室友|最|平时|一般|喜欢|讨厌|不能|叫)

# An "I" that could be anyone: it only asks for something.
anyone_asking:
  - \b(give|tell|show|help|write|find|make|get|teach) (me|us)\b|\bhow (do|can|could|should|would) (i|one)\b
  - (帮|给|替|告诉|教)我(?![的们家])|我[想要]找

first_person:
  - \b(i|me|my|mine|myself|we|our|us)\b
  - "[我咱俺]"

second_person:
  - \b(you|your|yours|yourself)\b
  - "[你您]"

asks:
  - "[?？]"
  - ^\W*(what|when|where|who|which|why|how|did|do|does|is|are|was|were)\b
  - 什么|哪|谁|多少|几[个点岁次号天]|怎么|吗|是不是|有没有

# The answer would be a time.
asks_when:
  - \bwhen\b|\bhow long\b|\b(what|which) (day|date|time|month|year)\b
  - 什么时候|何时|哪一?[天年月]|几[号点月]|多久

# A text that says when something happened.
tells_when:
  - \b(yesterday|today|tonight|tomorrow|ago|recently|since|(last|next|this|past) (night|week|weekend|month|year|summer|winter|spring|autumn|fall|morning)|(mon|tues|wednes|thurs|fri|satur|sun)day|(19|20)\d\d|years?|months?|weeks?)\b
  - '[昨今明前后][天晚早年]|去年|[上下这]个?(周|星期|月)|周[一二三四五六日末]|最近|刚才?|\d+ ?[年月日号]'

# The present state of something is wanted.
wants_latest:
  - \b(now|currently|current|latest|lately|recently|these days|nowadays|still|most recent)\b
  - 现在|目前|如今|最近|最新|近来

# It asks for what the assistant said.
asks_your_words:
  - \b(did you|you('d| had| once| have)?) (say|said|tell me|told|mention|recommend|suggest|g[ia]ve|provid|wr[io]te|list|c[ao]me up|promis|ma[dk]e|creat)|\byour (advice|answer|suggestion|recommendation|idea)|\b(our|a) (previous|last|earlier) (chat|conversation)
  - 你[^，。？！,.?!我]{0,6}([给跟和对向]我)?(说|讲|提|推荐|建议|写|教|答应)[过的了到]|你的(建议|回答)

# The meaning is in the turns before.
leans_on_context:
  - ^\W*(and|but|so|then|what about|how about|why not)\b
  - \b(it|that|this|there|then|they|them|those|she|he|her|him|his)\b
  - \b(should|can|must|shall) (i|we)\b|\b(i|we) (need|have to)\b
  - ^\W*(那|然后|后来|还有|所以)|呢\W*$|[它他她]|那[个里儿时]|这[个件里]|我们?(需要|要|该|应该|得)

# Its subject is someone who was named before.
opens_with_pronoun:
  - ^\W*((oh|and|but|so|well|also|btw|by the way|actually|yes|yeah|no|fyi)\W+){0,3}(he|she|his|her|they|their|hes|shes)\b
  - ^[\s\p{P}]*((对了|哦|其实|顺便说一?[下句]|不过|而且|嗯)[\s\p{P}]*){0,2}[他她]

# It asks what a word means.
asks_definition:
  - ^\W*what('s| is| are) (an? )?\S+\W*$|^什么是

# It stands between two things that are both asked about.
sets_side_by_side:
  - \b(and|or|vs|versus|than|compared (to|with))\b
  - 还是|或者?|[和跟与]|比(?![较如赛])

# It asks what was said or done, without naming a subject.
reviews:
  - \bwhat (did|have|were|was) (i|we|you)\b|\bwhat happened\b|\bwhere (were|did) we\b
  - (聊|说|做|干|谈|发生)[了过的到]?些?(什么|啥|哪)

# The person begins make-believe: what follows is not about their life.
starts_game:
  - \b(let'?s|let us|we could|can we|shall we|wanna|want to) (just )?(pretend|role[- ]?play|make believe|(do|start|play|try) (a|an|some) (\w+ ){0,2}(role[- ]?play|rp|scene|adventure|campaign|pretend)|play pretend)
  - (^|[.!?,]\s*)(please |now )?(pretend (that )?(you|i|we|to be)|role[- ]?play\b|you play (the|a|an|my)\b|(stay|speak|reply) in character)
  - \b(you('re| are|'ll be| be)|i('ll| will) (be|play)) (the|a|an|my) [\w ]{1,30}(,| and|, and) (i('ll| will) (be|play)|you('ll)? (be|play))\b
  - (玩|来|开始|做)[个一场段次下]{0,2}(角色扮演|过家家|跑团|语c)|(我们|咱们?)来?(假装|扮演|演一?[个段场])|^\W*假装[你我]|你来?(扮演|演一?个)|我来?扮演

# They speak as themselves again.
ends_game:
  - \b(out of character|ooc|in real life|irl|for real|back to (reality|real life)|real (question|talk|life)|seriously (though|now)|game over)\b
  - \b(stop|end|enough|done|quit|pause|finished)( with| of)? (the |this |our |that )?(game|role[- ]?play(ing)?|pretending|playing|story|scene)\b
  - 不[玩演]了|(结束|退出|停止|暂停)(游戏|角色|扮演)|(游戏|扮演)(结束|到此)|说正经|说正事|回到现实|现实[里中]|出戏
