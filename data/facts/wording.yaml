# Model-written grammar for reading a person's own statements. Every value is a regular expression, matched without
# regard to case. What a sentence means is left to the classifiers beside this file.

# It joins two clauses, and is dropped from the start of the second.
joins: '(?:and|but|so|because|cause|cos|since|plus)\b|而且|但是|不过|所以|因为|然后'
# It opens a sentence and says nothing.
fillers: '(?:oh|ok(?:ay)?|well|btw|by the way|anyway|fyi|also)\b|对了|另外|顺便说一[下句]|话说'
# The sentence cannot be understood without the one before.
leans_back: '^(?:it|its|it[''’]s|that|that[''’]s|thats|they|they[''’]re|which)\b|^(?:它|那是|那个|这是)'
# It names something only by pointing at the clause before.
points_back: '\b(?:here|there|it|them|that|those|these|one)\b|这[儿里边个]|那[儿里边个]|它'
# The answer is a number.
asks_number: '\b(?:how (?:many|much|often|long|old|far)|what time|score|record)\b|多少|多久|多大|多远|几'
supposes: '\b(?:if|suppos(?:e|ing)|imagine) (?:i|we)\b|要是|如果|假如|假设'
game: '\b(?:dnd|d&d|rp|role-?play(?:ing)?|pretend|in character|improv)\b|跑团|扮演|假装|语c'
would: '\b(?:would|could|id)\b|[''’]d\b|就|会'
this_once: '\b(?:this|these|here|for now|following|given|below)\b|这[次个段篇回]|以下|下面|给定|[:：]$'
first_person: '\b(?:i|im|ive|my|me|mine|we|our|us)\b|[我咱俺]'
# Someone who was named earlier is the subject.
pronoun: '^(?:(?<owner>his|her)|s?he)(?=\b|s\b)|^[他她它](?!们)'
# The message is a letter or a log of someone's chat.
letter: '^\s*(?:(?:from|subject|发件人|主题)\s*[:：]|dear [^\n]{1,30}[,:]\s*\n|尊敬的|-+ ?forwarded)'
confidence: >-
  \b(?:don['’]?t tell|(?:never|haven['’]?t|not) told (?:any|a soul)|between (?:us|you and me)|in confidence|confession|(?:nobody|no one)(?: else)? knows|keep (?:this|it|that) (?:quiet|private|secret|to yourself)|a secret|only (?:one|person) i['’]?ve told)|别(?:告诉|跟.{0,4}说|和.{0,4}说)|不要告诉|保密|秘密|没[跟和对]任何人|[没谁]人?[都也]?[没不]?知道|只[跟和告对]诉?你|谁都没说
denies: '\b(?:no|not|never|without)\b|n[''’]t\b|\b(?:dont|cant|isnt|wont)\b|[不没别无]'
allergy: "allerg|intoleran|anaphyla|epi-?pen|c[o]?eliac|过敏|過敏|不耐"
# It lists several things, of which a later statement may end only one.
lists: '\b(?:and|or|plus|also)\b|[,、，&]|和|跟|还有|以及'
naming: '\b(?:(?:named?|call(?:ed|ing)?) (?:him|her|it)|named|called|name[''’]?s|name is)\s+|(?:取名|起名|名字)?叫[它他她]?|名字是'
# Chinese names are told by their form: a common surname, a familiar prefix or a title.
chinese_name: >-
  [小老阿大](?![孩时家师板公婆学朋区狗猫说概是])\p{sc=Han}|(\p{sc=Han})\1|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵钱严戴莫孔汤](?:医生|大夫|老师|师傅|阿姨|经理|\p{sc=Han})
# A request for other words than the person's own: what follows it is the material.
rewords: '\btranslat|\bhow do (?:you|i) say|\bin the (?:voice|style) of\b|翻[译譯一成下]|[简繁]体|口[气吻]|语气写|\bthis (?:e?mail|message|text|letter|post)\b|这[封条段个]?(?:邮件|短信|消息|话|信)'
