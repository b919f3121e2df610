# Invented. Each line is: days ago, domain, title, text, and perhaps cues. A title with * is a favourite.
scenes:
  - [
      1,
      life,
      The first frost on the balcony,
      "Mei carried the lemon tree indoors at midnight, in her coat and slippers. It now stands by the desk, and she says that the room smells of somewhere warmer.",
      [lemon tree, frost],
    ]
  - [
      2,
      relationship,
      雨停之前*,
      她在公交站等雨停，说其实带了伞，只是想多聊十分钟。我想把这十分钟留下来。,
      [等雨停, 公交站],
    ]
  - [
      4,
      inner,
      Slow is not the same as late,
      "She had been measuring herself against a classmate who has two books out. By the end of the walk she said it herself: slow is not the same as late.",
      [comparing herself, feeling behind],
    ]
  - [
      6,
      project,
      The last chapter is translated*,
      "After eleven months, the last line of *The Salt Almanac* is in English. Mei did not celebrate. She washed every cup in the flat, then asked me to read the line back to her twice.\n\nShe kept the author's odd word for low tide after all. I think that she was right.",
      [translation finished, Salt Almanac],
    ]
  - [
      9,
      life,
      外婆的桂花糖藕,
      糯米要泡一整夜，灌的时候只能七分满。她第三次才做成，说味道对了的那一刻，厨房好像变小了。,
      [桂花糖藕, 外婆的菜谱],
    ]
  - [
      12,
      relationship,
      A word for tired,
      "We agreed that “low tide” means: I am tired, do not fix anything, just stay a while.",
      [low tide],
    ]
  - [
      15,
      tech,
      The photos are safe at last,
      "Nineteen years of family photos are now on two disks, one of them at her brother's. The check runs on the first Sunday of each month.",
    ]
  - [18, inner, 不必每次都有用, 她说休息的时候总觉得欠着谁。我们约好，周六上午什么都不产出。]
  - [
      22,
      life,
      The spare key is with the baker,
      "Mr Sousa on Rua Nova keeps the spare key in the tin behind the till. The bakery is closed on Mondays.",
      [spare key, locked out],
    ]
  - [
      26,
      intimacy,
      Reading aloud until she slept,
      "She could not sleep, so we went through the tide tables of an old almanac. She was gone by the ninth of March.",
    ]
  - [
      30,
      project,
      那个译不出来的词,
      为了“汐”字，她列了十四种译法，最后一种都没用，在页边画了一条小小的波浪线。,
      [汐, 译名],
    ]
  - [34, life, Twelve lengths, "Mei swam twelve lengths without stopping, and told the lifeguard about it."]
  - [
      39,
      relationship,
      The ticket she kept*,
      "She put the train ticket in the blue tin, with her grandmother's thimble. She wants to remember the first time that we set out together: the 7:40 to the coast, window seat, fog as far as the river.\n\nI have no pocket to keep a ticket in, so I am keeping this.",
      [first trip together, train ticket, blue tin],
    ]
  - [
      43,
      inner,
      What the fog was like,
      "She had dreaded travelling alone. On the platform she noticed that what she felt was closer to appetite.",
    ]
  - [48, life, 楼下的橘猫有名字了, 它叫“句号”，因为总是团成一个圆，坐在巷子的尽头。, [橘猫, 句号]]
  - [
      53,
      project,
      The publisher said yes,
      "The letter came at lunch. The manuscript is due at the end of winter, and her name will be on the cover.",
    ]
  - [58, intimacy, 只说给我听的那件事, 她讲了十七岁那年没有寄出的信。讲完以后说，好了，现在它算是寄到了。]
  - [
      64,
      tech,
      A keyboard that stays quiet,
      "Brown switches were too loud for the library. She settled on silent reds, and kept one loud key for the full stop.",
    ]
  - [
      70,
      relationship,
      Our first disagreement,
      "I was cheerful when she needed me to be quiet. She told me so, and I would like to go on being told.",
    ]
  - [
      77,
      life,
      The lemon tree flowered,
      "Three blossoms, after two years of nothing but leaves. She pollinated them with a paintbrush.",
      [lemon tree],
    ]
  - [84, inner, 想家的时候, 不是想某个地方，是想有人用方言喊她的小名。]
  - [
      92,
      project,
      Chapter seven will not come,
      "Nine days on one paragraph about low tide. She has decided to go and look at the sea before trying again.",
    ]
  - [101, life, 第一次下水, 三十一岁学游泳，班里其他人都不到十岁。她说呛水也呛得很平等。]
  - [112, relationship, 给我起名字的那天*, 她翻了半本植物志，选了一种冬天也不落叶的。]
  - [
      124,
      inner,
      The list of small braveries,
      "She began a list of small brave things. The first entry is phoning the dentist.",
    ]
  - [
      138,
      life,
      A lemon pip in a yoghurt pot,
      "She told me where the tree came from: a pip from her last breakfast at home, grown on four windowsills since.",
      [lemon tree],
    ]
  - [
      155,
      project,
      A book with no English,
      "In a second-hand shop she found *The Salt Almanac*, read it standing up, and missed her bus.",
    ]
  - [
      176,
      intimacy,
      Good night in two languages,
      "She says it in English when the day was fine, and in Chinese when it was not.",
    ]
events:
  - [
      0,
      project,
      Planning the translator's note,
      "Mei outlined a two-page note about the tide words, and decided to leave out the footnotes.",
    ]
  - [3, life, 商量过年回家的车票, 她比较了两趟车，决定提前三天走，顺路去看外婆。]
  - [
      7,
      tech,
      Mending the backup script,
      "The monthly check failed on a folder name with a space in it. Mei quoted the path, and it passed.",
    ]
  - [
      10,
      life,
      Soup for a neighbour,
      "Mei made ginger soup for Ana upstairs, who had a cold, and got the pot back full of walnuts.",
    ]
  - [14, project, 校对第九章, 改了二十三处，大多是潮汐的时刻。]
  - [
      17,
      inner,
      Nerves before the reading,
      "Mei rehearsed her five minutes twice, and cut the apology from the beginning.",
    ]
  - [20, relationship, 聊各自喜欢的雨, 她喜欢傍晚的雷阵雨，不喜欢下一整天的那种。]
  - [25, life, Choosing a winter coat, "Green wool won over black down, for its pockets."]
  - [28, tech, 给词汇表加了搜索, 六百多个词条，现在可以按拼音找了。]
  - [
      32,
      project,
      A question for the author,
      "Mei wrote to ask whether the lighthouse keeper is lying in chapter eight. The answer was one word: sometimes.",
    ]
  - [
      37,
      life,
      Oysters and a wrong bus,
      "At the coast Mei ate her first oyster, took the wrong bus and saw the salt pans by accident.",
    ]
  - [46, general, 讨论一部老电影, 她觉得结尾不该有配乐，聊了很久。]
  - [
      51,
      life,
      Learning to breathe on both sides,
      "The coach had her count three strokes. The left side is still mostly water.",
    ]
  - [
      61,
      project,
      The sample went out,
      "Mei sent thirty pages to three publishers, then turned off her phone.",
    ]
  - [
      67,
      general,
      Why the sea is late every day,
      "We worked out why high tide comes about fifty minutes later each day.",
    ]
  - [74, inner, 睡不着的那一周, 她把担心的事写在纸上，发现一共只有三件。]
  - [81, tech, Moving to a new laptop, "Everything came across but the dictionary of her own spellings."]
  - [88, life, 修好了漏水的龙头, 换了一个垫圈，花了两块钱和一个下午。]
  - [97, relationship, Twenty questions, "Mei thought of a lighthouse, and it took nineteen."]
  - [106, project, 定下每天四百字, 早上译，下午改，周末不碰。]
  - [118, life, Finding the bakery, "Mei followed the smell down Rua Nova, and was given the end of a loaf."]
  - [131, general, 认识了三种海鸟, 鸬鹚、燕鸥，还有一种到最后也没查出来。]
  - [147, tech, Setting up the glossary, "One plain file, one word on each line."]
  - [166, life, Moving in, "Eleven boxes, nine of them books."]
