# Model-written examples. They place each embedder's and reranker's raw scores on the scale that the recall
# thresholds use, and `keepsake calibrate` fits the thresholds to them.

# A message, the memory that it should bring, and a cue for that memory. Neighbouring pairs are unrelated.
pairs:
  - query: What was the name of that noodle place we liked?
    memory: After the concert we ate at Golden Bowl, a tiny noodle shop by the bridge, and agreed to go back.
    cue: noodles after the concert
  - query: When is my sister's operation?
    memory: Her sister has knee surgery on the ninth of March and will stay with her for a week afterwards.
    cue: sister's surgery
  - query: Why did we stop using the message queue?
    memory: The queue was removed from the billing service because retries were charging customers twice.
    cue: billing queue
  - query: I'm nervous about driving again tomorrow.
    memory: He has not driven since the accident on the icy ring road, and still avoids motorways.
    cue: afraid to drive
  - query: Which plant did I kill by overwatering?
    memory: The fiddle-leaf fig died of root rot. She had watered it every morning out of worry.
    cue: dead houseplant
  - query: Do you remember what I wanted to be as a child?
    memory: At seven he wanted to be a lighthouse keeper, and drew the same tower in every notebook.
    cue: childhood dream
  - query: How do I like my coffee?
    memory: She takes her coffee black with a pinch of salt, a habit from her grandfather.
    cue: coffee habits
  - query: Did the landlord ever fix the heating?
    memory: The boiler was finally replaced in January, after three letters to the landlord.
    cue: broken heating
  - query: 我们上次在海边捡到了什么？
    memory: 退潮以后我们沿着沙滩走了很久，捡到一只蓝色的玻璃浮球，她把它摆在了窗台上。
    cue: 海边捡的东西
  - query: 我为什么从上一家公司辞职？
    memory: 他因为连续半年周末加班、错过了外婆的生日，最后决定离开那家广告公司。
    cue: 辞职的原因
  - query: 今晚又睡不着了。
    memory: 她一到换季就失眠，试过褪黑素没有用，听雨声的录音反而能睡着。
    cue: 失眠
  - query: 数据库迁移最后定在哪天？
    memory: 团队决定在十一月的第二个周六凌晨迁移订单库，先切只读流量。
    cue: 数据库迁移
  - query: 我家猫几岁了？
    memory: 橘猫年糕是三年前在车库里捡到的，当时大约两个月大。
    cue: 家里的猫
  - query: 你还记得我答应过爸爸什么吗？
    memory: 她向父亲保证，明年春天一定陪他回一趟老家，看看那棵枣树。
    cue: 对爸爸的承诺
  - query: 有什么东西是我不能吃的？
    memory: 他对芒果和虾过敏，吃了嘴唇会肿，包里常备着氯雷他定。
    cue: 食物过敏
  - query: 我的吉他学到哪一步了？
    memory: 练了两个月吉他，已经会弹四个基本和弦，只是大横按还按不响。
    cue: 学吉他

# Messages that should bring none of those memories.
silent:
  - How are noodles made?
  - What does a lighthouse keeper do?
  - Explain how a boiler works.
  - Which countries grow coffee?
  - Write a limerick about a fig.
  - How long is a marathon?
  - that sounds about right
  - Do you ever get bored?
  - 吉他有几根弦？
  - 芒果原产于哪里？
  - 写一段介绍海洋潮汐的文字。
  - 猫一天要睡几个小时？
  - 数据库索引是什么原理？
  - 这也太巧了吧
  - 你会做梦吗？
  - 水在多少度结冰？
