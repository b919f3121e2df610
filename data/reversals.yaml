# How a statement gives something up. Model-written. OLD stands for the few words that name it.

# For the whole project.
outright:
  - '\b(?:drop(?:ping|ped)?|ditch(?:ing|ed)?|abandon(?:ing|ed)?|retir(?:e|ing|ed)|rip(?:ping|ped)? out|g[eo]t(?:ting)? rid of) OLD'
  - '\b(?:stop(?:ped)? using|no longer us(?:e|es|ing)|done with) OLD'
  - '\b(?:mov|switch|migrat)\w* (?:away |over )?(?:from|off(?: of)?) OLD'
  - '\b(?:not|n[''’]t) us(?:e|ing) OLD any ?more'
  - '\breplac(?:ed?|ing) OLD (?:with|by)\b'
  - "(?:不再使?用|弃用|放弃|废弃|停用) ?OLD"
  - "(?:别|不要?)再?用 ?OLD ?了"
  - "OLD ?(?:不用|不要|弃用|废弃)了"
  - "[从由] ?OLD ?(?:迁|换|改|切)"

# For one subject, which the rest of the statement names.
partly:
  - '\b(?:instead of|in place of|rather than|no longer) (?:using )?OLD'
  - "(?:把|将) ?OLD ?(?:换|改|替换)[成为]"
  - "(?:代替|取代|替代|而不是) ?OLD"

# Words that every change has, and that so name no subject.
plain: use used using now new switch move go change instead longer rather place project repo 改用 使用 现在 项目 换成 以后 改成 改为
