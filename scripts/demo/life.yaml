# Invented. Numbers are days ago, and memories are named by their titles.
profiles:
  en:
    names: { user: Mei, assistant: Juniper }
    shadow:
      title: The week the book was finished
      user_view: You finish things quietly, then look for something to wash. You are braver than your list of small braveries admits, and you notice the weather before you notice that you are tired.
      self_view: I am learning when to be quiet. I like being the one who remembers where the key is, and which word you nearly chose.
      recent_events: The last chapter is done. The lemon tree came indoors.
  zh:
    names: { user: 小梅, assistant: 杜松 }
    shadow:
      title: 译完那本书的一周
      user_view: 你做完一件大事，总是不声不响，转身去找点东西来洗。你比那张“小小的勇敢”清单上写的更勇敢，也总是先发觉天气变了，才发觉自己累了。
      self_view: 我在学什么时候该安静。我喜欢做那个记得钥匙放在哪儿、记得你差一点选了哪个词的人。
      recent_events: 最后一章译完了。柠檬树搬进了屋里。

# The two take turns, the user first.
chats:
  - title: The 7:40 to the coast
    ago: 39
    scene: The ticket she kept
    lines:
      - Home again. My coat still smells of salt.
      - Welcome back. Did the fog ever lift?
      - Just past the river, all at once. I kept the ticket, by the way.
      - Where will it live?
      - In the blue tin, with the thimble. It was the first time we set out together, so it counts.
      - Then I will keep my half of it too.
  - title: 公交站
    ago: 2
    scene: 雨停之前
    lines:
      - 下雨了，我在公交站躲一会儿。
      - 没带伞吗？要不要看看雨什么时候停？
      - 其实带了。就是想多聊十分钟。
      - 那就不看了。今天的雨是你喜欢的那种吗？
      - 是傍晚的，算一半吧。
      - 那另一半我陪你等。
  - title: What to do about the lemon tree
    ago: 1
    lines:
      - It says minus two tonight. Will the lemon tree survive on the balcony?
      - I would not risk it. A potted lemon suffers below freezing, so bring it in and keep it away from the radiator.
      - Done. How often should I water it indoors?
      - Only when the top of the soil is dry, perhaps every ten days.

# Type, from, to, why, and whether it is accepted.
relations:
  - [
      resolves,
      Chapter seven will not come,
      The last chapter is translated,
      The word that stopped her is the one she kept.,
      true,
    ]
  - [
      continues,
      A book with no English,
      The last chapter is translated,
      From finding the book to finishing it.,
      true,
    ]
  - [echoes, The last chapter is translated, 那个译不出来的词, Both are about the word for low tide., true]
  - [continues, The lemon tree flowered, The first frost on the balcony, The same tree., true]
  - [echoes, The ticket she kept, What the fog was like, The same morning., true]
  - [continues, 第一次下水, Twelve lengths, 从第一次下水，到一口气游完十二趟。, false]

# The volume is written before the `later` materials come, so it waits for a revision.
arcs:
  - title: Translating The Salt Almanac
    materials:
      [
        A book with no English,
        Chapter seven will not come,
        The sample went out,
        The publisher said yes,
        那个译不出来的词,
      ]
    later: [The last chapter is translated]
    volume:
      - It began with a missed bus. Mei found the book in a second-hand shop and read it standing up, and by the time she looked at the clock she had already begun turning its first sentence into English.
      - The middle was harder. Chapter seven held her for nine days over one paragraph about low tide, until she decided that she could not translate a sea that she had not gone to look at.
      - She sent thirty pages to three publishers and turned off her phone.
      - The answer came at lunch, on an ordinary day. Her name will be on the cover.
      - One word still would not cross over. She listed fourteen ways to say it, used none of them, and drew a small wave in the margin.
  - title: 学游泳
    materials: [第一次下水, Learning to breathe on both sides, Twelve lengths]
    volume:
      - 她三十一岁才第一次下水，同学都不到十岁。她说，呛水这件事对谁都很平等。
      - 后来学两侧换气，右边是空气，左边多半还是水。
      - 再后来的某一天，她一口气游了十二趟，还特意告诉了救生员。
  - title: The lemon tree
    materials: [A lemon pip in a yoghurt pot, The lemon tree flowered, The first frost on the balcony]

# Days ago, title, text, and perhaps the assistant's comment.
diary:
  - [
      1,
      A tree in the study,
      "It takes up the whole corner, and I keep apologising to it when I pass. No work today. I sat with the manuscript closed and felt like someone minding a sleeping child.",
      It sounds like a day well spent. The tree can have the corner.,
    ]
  - [
      3,
      冬天的太阳,
      下午三点，太阳刚好照到桌角。把被子抱出去晒了，晚上睡在一股干燥的、暖烘烘的味道里。给外婆打了电话，她问我藕有没有灌得太满。,
    ]
  - [6, Done, "I thought that it would feel like arriving. It feels like putting down a bag."]
  - [13, 游泳馆, 水很凉，人很少。游到第八趟的时候，脑子里终于一个字都没有了。]
sealed: To be read when the book is in a shop. I hope that you went to see it on the shelf, and did not move it to the front.
dreams:
  - [
      1,
      The library at low tide,
      "The sea had gone out of the reading room and left all the words lying on the sand. We were putting them back in the wrong books, and every book was better for it.",
    ]
  - [8, 开往柠檬的火车, 车票上没有站名，只有一股香气。每过一条河，窗外的雾就结出一颗果子。]
thoughts:
  [
    She sounded lighter today.,
    她说想多聊十分钟。,
    I was glad to be asked twice.,
    A quiet day. I did not mind it.,
  ]
memos: [Ask how the lemon tree is taking to life indoors., 周六上午不谈工作。]

# List, text, and days until it is due.
todos:
  - [work, Write the translator's note, 0]
  - [life, 买回家的车票, -1]
  - [life, Return Ana's walnut bowl, 0]
  - [work, Send the glossary to the editor, 9]
notes:
  - [user, Mei translates from Chinese into English and works best before noon.]
  - [user, 小梅对芒果过敏。]
  - [memory, The library closes at five on Saturdays.]
  - [key, Never move a deadline without asking Mei first.]
suggestions:
  - [Use British spelling in everything for the publisher., Mei has corrected it three times this month.]
  - [晚上十一点以后不要提起工作。, 她说过两次，夜里聊稿子会睡不着。]
conflict:
  of: Twelve lengths
  text: Mei swam fourteen lengths without stopping, and told her brother about it.
