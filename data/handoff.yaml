# How a handoff is worded, and how its parts are told apart. Model-written. Patterns ignore letter case.
labels:
  en: { title: Handoff, asked: Asked, done: Done, unfinished: Unfinished, files: Files touched }
  zh: { title: 交接, asked: 要求, done: 已做, unfinished: 未完成, files: 涉及文件 }

# A sentence of a reply, or the heading of a list, that tells of work left.
unfinished:
  - '\b(not|n[''’]t)\b[^.]{0,60}\byet\b|\b(haven|hasn|didn|couldn)[''’]t\b|\b(have|has|did|could) not\b|\bunable to\b'
  - '\b(not|n[''’]t) (been )?(done|finished|implemented|written|tested|started|handled|covered|wired)\b'
  - '\bstill\b|\bremains?\b(?! (unchanged|the same|intact|green))'
  - '(?<!\bthe )\bremaining\b|\bremaining (work|steps?|tasks?|items?)\b|\bleft (to|for|out|undone|open)\b|(\b(is|are)|[''’]s) left\b'
  - '\b(unfinished|incomplete|outstanding|untested|blocked (on|by)|yet to)\b|\b(is|are) (pending|missing|failing|next)\b'
  - '^\W*(to[ -]?do|next(?!\.js)|left|pending|follow[ -]?ups?|open (items|questions|issues)|known issues?)\b|\bnext (steps?|up|time|session)\b|\bnext\W*$|^\[ \]'
  - "还没|还未|尚未|尚需|仍未|仍需|仍然?(失败|报错)|未(完成|实现|处理|通过|做|测)|没(有)?(做|写|过|通过|来得及|完成|实现|处理)|还(差|剩|缺|需要|要|得)"
  - "剩下|剩余|遗留|待(办|做|完成|处理|实现|补|定)|下一步|接下来|后续|下次|之后再|暂未"

# A sentence that says that no work is left, although it has one of those words.
finished:
  - '\b(nothing|none|no \w+( \w+)?) (else )?(is |are )?(left|remain|outstanding|pending)|\bno (remaining|outstanding)\b'
  - '\bstill (pass|work|green|fine|hold|run|appl)'
  - '\b(not|n[''’]t) (touch|chang|modif|need)\w*'
  - "没有(遗留|剩余|待办)|无(遗留|剩余|待办)|剩[下余]的?.{0,12}(都|已|也).{0,4}(完|好)"

# Where a sentence turns from what was done to what was not.
contrast:
  - '[,;]\s+(?:but|though|although|however,?)\s+|\s+but\s+|;\s+|[，,；](?:不过|但是?|可是)|，(?=还差|还剩|剩下|下一步|接下来)'

# Said on the way, or for politeness.
asides:
  - '^(now,? |first,? |ok(ay)?,? )?(let me|let[''’]s|i[''’]ll (start|look|check|read|first|now|take)|would you like|want me to|shall i|you[''’]re welcome)\b'
  - "^(好的?，)?(让我|我先|我来|需要我|要不要我|不客气)"

# A whole prompt that asks to go on, and so says nothing of the work itself.
resumes:
  - '^\W*((ok(ay)?|so|now|please|pls|let[''’]?s|can you|hi|hey)\W+)*(continue|resume|carry on|keep going|go on|pick (it |things )?up)(\W+(from|with|on|the|work(ing)?|it|that|this|where|what|we|you|i|were|left|off|stopped|doing|yesterday|last|time|session|please|pls))*\W*$'
  - '^\W*(where (were|did) (we|you|i)|what (were|was) (we|i) (doing|working on)|what[''’]?s (left|next))\b.{0,25}$'
  - "^(好的?|那|请|我们|咱们|[，, ])*(继续|接着)(上次|昨天|之前|刚才|的|做|弄|干|写|来|活|工作|任务|进度|没做完|吧|啊|呀|[，。！!. ])*$"
  - "^.{0,6}(做|弄|写|进行|干)到哪.{0,6}$"
