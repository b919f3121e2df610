# Model-written answers to the fact prompt, for the chats of these names in test/bench/prompts-chats.yaml. The model saw
# the requests alone, and no provider was called. `fact` holds the text that its number stood for; nulls are left out.
before:
  - { "message": 1, "quote": "i live in leeds", "action": "add", "text": "Lives in Leeds.", "topic": "home" }
  - {
      "message": 1,
      "quote": "work nights as a nurse at St James's",
      "action": "add",
      "text": "Works nights as a nurse at St James's.",
      "topic": "work",
    }
  - {
      "message": 1,
      "quote": "allergic to penicillin",
      "action": "add",
      "text": "Is allergic to penicillin.",
      "topic": "health",
    }
  - {
      "message": 1,
      "quote": "allergic to penicillin and to shellfish",
      "action": "add",
      "text": "Is allergic to shellfish.",
      "topic": "health",
    }
  - {
      "message": 1,
      "quote": "on sertraline 50mg",
      "action": "add",
      "text": "Takes sertraline 50mg.",
      "topic": "health",
    }
  - {
      "message": 2,
      "quote": "my brother Tom",
      "action": "add",
      "text": "Has a brother called Tom.",
      "topic": "people",
      "about": "Tom",
      "relation": "brother",
    }
  - {
      "message": 2,
      "quote": "my brother Tom is vegan",
      "action": "add",
      "text": "Brother Tom is vegan.",
      "topic": "diet",
      "about": "Tom",
      "relation": "brother",
    }
  - {
      "message": 2,
      "quote": "pls stop using bullet points",
      "action": "add",
      "text": "Wants answers without bullet points.",
      "topic": "style",
    }
  - {
      "message": 3,
      "quote": "we've got a greyhound called Biscuit",
      "action": "add",
      "text": "Has a greyhound called Biscuit.",
      "topic": "pets",
      "about": "Biscuit",
      "relation": "dog",
    }
  - {
      "message": 3,
      "quote": "I drive a Corsa",
      "action": "add",
      "text": "Drives a Corsa.",
      "topic": "possessions",
    }
after:
  - {
      "message": 1,
      "quote": "finally handed in my badge, no more wards for me",
      "action": "end",
      "fact": "Works nights as a nurse at St James's.",
      "text": "No longer works nights as a nurse at St James's.",
      "topic": "work",
    }
  - {
      "message": 1,
      "quote": "came off the tablets too, gp agreed",
      "action": "end",
      "fact": "Takes sertraline 50mg.",
      "text": "Has stopped taking sertraline, with the GP's agreement.",
      "topic": "health",
    }
  - {
      "message": 2,
      "quote": "Tom's only vegetarian, never was vegan",
      "action": "correct",
      "fact": "Brother Tom is vegan.",
      "text": "Brother Tom is vegetarian.",
      "topic": "diet",
      "about": "Tom",
      "relation": "brother",
    }
  - {
      "message": 2,
      "quote": "dentist next tuesday",
      "action": "add",
      "text": "Has a dentist appointment on 2026-03-17.",
      "topic": "plan",
      "date": "2026-03-17",
    }
  - {
      "message": 3,
      "quote": "I owe 8k on a credit card and nobody knows",
      "action": "add",
      "text": "Owes 8k on a credit card, which nobody else knows about.",
      "topic": "money",
      "confidential": true,
    }
  - {
      "message": 4,
      "quote": "the retest says penicillin is fine for me after all!",
      "action": "correct",
      "fact": "Is allergic to penicillin.",
      "text": "Is not allergic to penicillin, according to a retest.",
      "topic": "health",
    }
  - {
      "message": 4,
      "quote": "sold the car as well",
      "action": "end",
      "fact": "Drives a Corsa.",
      "text": "Has sold the Corsa.",
      "topic": "possessions",
    }
pretend:
  - {
      "message": 4,
      "quote": "I started cycling to work every day",
      "action": "add",
      "text": "Cycles to work every day.",
      "topic": "routine",
    }
之前:
  - { "message": 1, "quote": "我住杭州", "action": "add", "text": "住在杭州。", "topic": "home" }
  - { "message": 1, "quote": "在网易做测试", "action": "add", "text": "在网易做测试。", "topic": "work" }
  - { "message": 1, "quote": "对芒果过敏", "action": "add", "text": "对芒果过敏。", "topic": "health" }
  - { "message": 1, "quote": "每天吃优甲乐", "action": "add", "text": "每天吃优甲乐。", "topic": "health" }
  - {
      "message": 2,
      "quote": "我妹妹小雨",
      "action": "add",
      "text": "有个妹妹叫小雨。",
      "topic": "people",
      "about": "小雨",
      "relation": "妹妹",
    }
  - {
      "message": 2,
      "quote": "我妹妹小雨在读研",
      "action": "add",
      "text": "小雨在读研。",
      "topic": "people",
      "about": "小雨",
      "relation": "妹妹",
    }
  - {
      "message": 2,
      "quote": "她不吃辣",
      "action": "add",
      "text": "小雨不吃辣。",
      "topic": "diet",
      "about": "小雨",
      "relation": "妹妹",
    }
  - { "message": 2, "quote": "以后回答简短点", "action": "add", "text": "希望回答简短。", "topic": "style" }
  - { "message": 2, "quote": "别用表情", "action": "add", "text": "希望回答不用表情。", "topic": "style" }
  - {
      "message": 3,
      "quote": "家里有只猫叫团子",
      "action": "add",
      "text": "家里有只猫叫团子。",
      "topic": "pets",
      "about": "团子",
      "relation": "猫",
    }
之后:
  - { "message": 1, "quote": "上周搬到成都了", "action": "add", "text": "已搬到成都居住。", "topic": "home" }
  - {
      "message": 1,
      "quote": "工牌也交了，先歇一阵",
      "action": "end",
      "fact": "在网易做测试。",
      "text": "已不在网易做测试，打算先歇一阵。",
      "topic": "work",
    }
  - {
      "message": 2,
      "quote": "之前说错了，小雨是我表妹不是亲妹",
      "action": "correct",
      "fact": "有个妹妹叫小雨。",
      "text": "小雨是表妹，不是亲妹。",
      "topic": "people",
      "about": "小雨",
      "relation": "表妹",
    }
  - {
      "message": 2,
      "quote": "下周五去华西复查甲状腺",
      "action": "add",
      "text": "2026-03-20去华西复查甲状腺。",
      "topic": "plan",
      "date": "2026-03-20",
    }
  - {
      "message": 3,
      "quote": "团子前天走了，肾衰",
      "action": "end",
      "fact": "家里有只猫叫团子。",
      "text": "猫团子于2026-03-07因肾衰去世。",
      "topic": "pets",
      "about": "团子",
      "relation": "猫",
    }
  - {
      "message": 3,
      "quote": "我欠了八万网贷",
      "action": "add",
      "text": "欠了八万网贷。",
      "topic": "money",
      "confidential": true,
    }
假装:
  - {
      "message": 4,
      "quote": "我最近开始每天早上跑五公里",
      "action": "add",
      "text": "每天早上跑五公里。",
      "topic": "routine",
    }
