# Model-written and model-labelled, in the form of requests-home.yaml. Never fitted on, nor used to choose a signal.
memories:
  - content: Oksana teaches chemistry at a school in Dundee.
    asks: [what does oksana teach, Write a good-luck message for Oksana's new term.]
  - content: The projector cable is in the bottom drawer of the grey filing cabinet.
    asks: [Locate the projector cable, find the projecter cable]
  - content: The queue broker for preview builds runs on port 5673, with the virtual host "preview".
    asks: [Generate a config for the preview queue broker., give me the url of the queue brokr]
  - content: My thesis is on peat bog restoration. Professor Lindqvist wants chapter two by 15 February.
    asks: [Make a writing schedule for my thesis., email lindqvist for an extension]
  - content: Our choir rehearses on Mondays at St Bride's. I sing second alto.
    asks: [Suggest warm-ups for my part in the choir., when is choir rehersal]
  - content: The campervan is 2.6 metres high and takes diesel.
    asks: [Check whether the campervan fits under a 2.4 m barrier., what fuel for the campervan]
  - content: Uncle Bartek turns eighty on 4 April. He loves steam trains and hates speeches.
    asks: [Think of a present for Uncle Bartek., plan barteks party]
  - content: I take 10 mg of ramipril at night, and was told to avoid ibuprofen.
    asks: [List my medication for the hospital form., can i take ibuprofin]
  - content: Invoices to Marlowe Press go out on the 25th, at 60 an hour, payable in 30 days.
    asks: [Prepare an invoice for Marlowe Press for 12 hours., chase marlowe for payment]
  - content: The sourdough starter is fed 50 g of rye every evening.
    asks: [Write a note telling the neighbour how to feed the starter., how much rye for the sourdough]
  - content: CSV exports must use semicolons, because the accountants open them in German Excel.
    asks: [Add a CSV export to the orders page., write the csv exporter]
  - content: The aquarium holds 120 litres, with neon tetras and two snails.
    asks: [Work out the conditioner dose for my aquarium., pick a new fish for my aqaurium]
  - content: 师妹唐悦在南京读博，研究方向是古气候。
    asks: [唐悦研究什么的, 给唐悦写段生日祝福]
  - content: 房产证锁在书房的保险柜里。
    asks: [帮我找房产证, 房产正在哪]
  - content: 预发环境的对象存储桶叫 pre-assets，区域在上海。
    asks: [写个上传到预发存储桶的脚本, 预发的桶叫啥]
  - content: 我在备考注册会计师，今年报了审计和税法，八月底考试。
    asks: [帮我做个备考计划, 给我出几道我要考的税法题]
  - content: 外公有痛风，海鲜和啤酒都不能碰。
    asks: [给外公的寿宴拟个菜单, 外公能喝啤酒不]
  - content: 羽毛球局固定在周日上午，场地是城东体育馆六号场。
    asks: [写个羽毛球局的群通知, 羽毛球在几号场]
  - content: 给青禾出版社翻译的稿费是千字一百八，交稿后两个月结。
    asks: [算算青禾三万字的稿费, 写封邮件催青禾结款]
  - content: 我的相机是富士 X-T4，只有一支 35 毫米定焦。
    asks: [给我的相机推荐个镜头, 帮我买块相机电池]
  - content: 接口返回的时间一律用毫秒时间戳，不带时区。
    asks: [给订单接口加个返回时间的字段, 接口时间用什么格式]
  - content: 阳台上种了两盆茉莉和一棵柠檬，柠檬最近生了红蜘蛛。
    asks: [写个阳台浇花的安排, 我的柠檬叶子又黄了]
silent:
  - Balance this chemistry equation, H2 + O2 = H2O
  - how does a projector work
  - What is a priority queue?
  - Write a sonnet about the sea.
  - who invented the steam engine
  - How is whisky made?
  - what is 60 times 25
  - Name three kinds of fish.
  - how do i freeze a row in excel
  - had a long day
  - Explain inflation to a child.
  - help me name my startup
  - [I have a job interview tomorrow., Good luck!, What should I take?]
  - [How do I boil rice?, Use twice as much water., and how long for?]
  - 南京有哪些名胜古迹
  - 保险有哪几种
  - 啤酒是怎么酿的
  - 写一篇关于春天的作文
  - 一百八乘以三是多少
  - 光圈和快门是什么关系
  - 地球有几个时区
  - 好无聊啊
  - 帮我起个网名
  - 蜘蛛是昆虫吗
  - [明天去面试, 加油！, 要准备什么？]
  - [想学做蛋挞, 先买蛋挞皮。, 要烤多久？]
unknown:
  - my locker combination
  - What does Henrietta teach?
  - find the lawnmower manual
  - mortgage rate
  - When is my aunt's birthday?
  - ski boots
  - 我的社保号
  - 帮我找结婚证
  - 李想在哪读书
  - 滑雪装备
