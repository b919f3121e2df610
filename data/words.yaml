# Words that carry no subject. They are left out of the index and of queries.
stop_words: >-
  a about after again all also am an and any are aren as at be because been before being both but by can cannot
  could couldn d did didn do does doesn doing don done during each either else ever for from had hadn has hasn have
  haven having he her here hers herself him himself his how i if in into is isn it its itself just ll m me might
  mine more most much must my myself no nor not of off on once only onto or other our ours ourselves out over re
  s shall she should shouldn so some such t than that the their theirs them themselves then there these they this
  those to too until up upon us ve very was wasn we were weren what when where whether which while who whom whose
  why will with would wouldn yet you your yours yourself

# Chinese characters and words that carry no subject. A query gives them little or no weight.
stop_characters: 的了着过是在和与或及也都就还又很太吗呢吧啊呀嘛哦啦么我你您他她它们咱这那哪谁什怎啥咋个些一不没有把被给让对从到于而且但之其该得地
stop_phrases: >-
  什么 怎么 咋办 怎样 怎么样 为什么 如何 多少 哪里 哪儿 哪些 时候 可以 能够 应该 因为 所以 但是 如果 然后 而且 已经 还是 或者
  一下 一些 一个 这个 那个 这样 那样 自己 知道 觉得 非常 真的 比较 请问 告诉 关于 东西 事情

# Words that frame a request. They are searched for, but a match on them alone shows nothing.
framing: >-
  remember recall remind forget tell say mention talk discuss ask know think time thing day today tonight now last
  ago earlier recently kind type call get go like want need really please still many one way hi hello hey thanks chat conversation happen later next
  btw lol ok okay write draft make give find list show help suggest
  记得 想起 忘记 忘了 上次 那次 那天 之前 以前 曾经 当时 来着 说 说过 提 提到 提过 聊 聊过 讲 问 分享 今天 今晚 现在 最近 叫 做 去 有 要 想 能 会 好 吧 几 多 来 跟 用 你好 谢谢 聊天 对话 话题 后来 之后 发生 干 谈
  写 起草 帮 帮忙 请 找 查 查查 列 列出 算 份 条 段 下

# How words are typed in a hurry: the first of each group is what the others are read as.
shorthand: >-
  i'm im, i've ive, you u ya, your ur, you're youre, he's hes, she's shes, they're theyre, that's thats,
  there's theres, what's whats, what wat wut, who's whos, where's wheres, when's whens, how's hows, let's lets,
  don't dont, doesn't doesnt, didn't didnt, isn't isnt, wasn't wasnt, can't cant, haven't havent, please pls plz,
  thanks thx, about abt, because cuz bc, going gonna, want wanna, years yrs, tomorrow tmrw tmr, birthday bday

# Forms that a stemmer cannot join: the first word of each group stands for the others.
irregular_forms: >-
  become became, begin began begun, bite bitten, blow blew blown, break broke broken, bring brought, build built,
  buy bought, catch caught, child children, choose chose chosen, come came, dig dug, draw drew drawn, dream dreamt,
  drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought,
  find found, fly flew flown, foot feet, forget forgot forgotten, forgive forgave forgiven, freeze froze frozen,
  get got gotten, give gave given, go went gone goes, grow grew grown, hang hung, hear heard, hide hid hidden,
  hold held, keep kept, know knew known, knife knives, lead led, learn learnt, lend lent, lose lost,
  make made, man men, mean meant, meet met, mouse mice, pay paid, person people, ride rode ridden, run ran,
  say said, see saw seen, seek sought, sell sold, send sent, shoot shot, sing sang sung, sit sat, sleep slept,
  speak spoke spoken, spend spent, stand stood, steal stole stolen, swim swam swum, take took taken, teach taught,
  tell told, think thought, throw threw thrown, tooth teeth, understand understood, wake woke woken,
  wear wore worn, wife wives, win won, woman women, write wrote written, favorite favourite, color colour,
  mother mom mum, father dad, marry marriage, die death, birth born
