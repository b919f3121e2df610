# Model-written and model-labelled. Half of the requests are in lower case or mistyped. A list is a follow-up,
# with the turns before it. `silent` needs no memory, and the vault has nothing on `unknown`.
memories:
  - content: Ingrid works at the aquarium in Bergen, looking after the seals.
    asks: [where does ingrid work, Write Ingrid a note asking how her job is going., ingrid called earlier]
  - content: The garage remote is in the glovebox of the old Volvo.
    asks: [Find the garage remote, find my garage remtoe]
  - content: Our flight to Crete leaves on 12 July at 06:40 from Gatwick. Hand luggage only.
    asks: [Make a packing list for the Crete trip., book a taxi for the crete flight, [I'm getting ready for Crete., Exciting! A summer trip?, What do I need to bring?]]
  - content: For the visa appointment I must bring two photos and a bank statement.
    asks: [list the documents for my visa apointment, Remind me what the visa appointment needs]
  - content: My son Felix is lactose intolerant, so we cook with oat milk.
    asks: [Suggest a birthday cake for Felix., plan a weeks lunches for felix]
  - content: Grandma's goulash takes three onions, sweet paprika and no tomatoes at all.
    asks: [Give me the shopping list for Grandma's goulash., scale grandmas goulash up for ten]
  - content: The landlady, Mrs Petrakis, promised to replace the mouldy bathroom fan by March.
    asks: [Draft a firm email to my landlady about the fan., write to petrakis about the bathrom fan]
  - content: I ride a Brompton with 16-inch wheels, and keep the tyres at 90 psi.
    asks: [Order inner tubes for my Brompton, what psi for the brompton]
  - content: Book club meets on the first Thursday at Yusuf's flat. Next up is Beloved.
    asks: [Put book club in the calendar., what are we reading for bookclub, tell yusuf i'll be late]
  - content: Our dog Pretzel takes half a tablet of Apoquel each morning for his itching.
    asks: [Write instructions for the dog sitter., pretzel is scratching again, [Pretzel had a rough night., Poor thing. Is he eating?, how much does he get?]]
  - content: I sprained my right ankle in May, and the physio said no jumping until autumn.
    asks: [Design a workout that spares my ankle., can i do burpees with this ankel]
  - content: The allotment is plot 27. Garlic and broad beans went in last November.
    asks: [Plan what to sow next on the allotment., when can i harvest the garlic]
  - content: My budget for the kitchen renovation is 9,000, of which 2,400 has gone on the worktop.
    asks: [Calculate what is left of the kitchen budget., how much is left for the kitchen renovaton]
  - content: When the baby will not settle we do "the submarine", humming low while walking the hall.
    cues: [the submarine]
    asks: [third night of the submarine]
  - content: My brother Anders is a vegan and lives in Malmö.
    asks: [Pick a restaurant for dinner with Anders., is anders vegan or vegetarian]
  - content: 表姐文慧在杭州开了一家花店，店名叫拾光。
    asks: [文慧在哪开店, 帮我给文慧的花店写句广告语, 给表姐写条开业周年祝福]
  - content: 医保卡夹在书架第二层的词典里。
    asks: [帮我找医保卡, 医保卡放哪了, 找一下医宝卡]
  - content: 十月三号自驾去恩施，订了两晚峡谷边的民宿，山里晚上冷。
    asks: [列一份去恩施的行李清单, 帮我排一下恩施的行程, [下周就要去恩施了, 真不错，都准备好了吗？, 要带什么？]]
  - content: 办居住证要带租房合同和两张一寸照片。
    asks: [列出办居住证的材料, 居住证要啥材料来着]
  - content: 女儿果果对鸡蛋过敏，蛋糕也不能吃。
    asks: [给果果设计一周早餐, 推荐几样我女儿能吃的点心]
  - content: 奶奶的粉蒸肉要用红薯垫底，蒸足九十分钟。
    asks: [写一下奶奶的粉蒸肉做法, 粉蒸肉蒸多久]
  - content: 房东郑阿姨答应月底前把热水器修好。
    asks: [帮我写条微信催房东修热水器, 郑阿姨还没来修]
  - content: 我的电动车是雅迪的，电池48伏，去年六月换过。
    asks: [帮我挑个电动车充电器, 查查我电瓶车电池用多久了]
  - content: 我家的狗叫煤球，每月十五号要吃驱虫药。
    asks: [写一份煤球的寄养注意事项, 煤球该驱虫了吧, [煤球今天特别黏人, 它是不是想出去玩？, 它几号吃药？]]
  - content: 我左膝半月板有损伤，医生不让爬山和深蹲。
    asks: [安排一套不伤我膝盖的训练, 周末同事约我爬山，能去吗]
  - content: 装修预算十二万，水电已经花了一万八。
    asks: [算一下装修预算还剩多少, 装修还剩多少钱]
  - content: 我们把吵架后一起去吃馄饨叫做“停战协议”。
    cues: [停战协议]
    asks: [今晚大概需要停战协议]
silent:
  - What do seals eat?
  - how do garage door openers work
  - Write a paragraph on the Minoan palaces.
  - What causes lactose intolerance?
  - give me a recipe for onion soup
  - Explain how a bicycle gear works.
  - Recommend a good book about space.
  - why do dogs wag their tails
  - How many bones are in the foot?
  - what is 27 times 12
  - How deep can submarines dive?
  - Draft a template for a resignation email.
  - what a lovely morning
  - Convert 90 kilograms to pounds.
  - list the planets in order
  - I need a word that rhymes with orange
  - Can you help me with my homework?
  - [I'm going to a pottery class tonight., That sounds fun., What do I need to bring?]
  - [How do I make pancakes?, "Whisk flour, eggs and milk, then fry.", how long does it take?]
  - [We are off to a jazz concert., Enjoy it!, When should we leave?]
  - [My laptop will not boot., Try holding the power button., should i replace it?]
  - 玫瑰的花语是什么
  - 介绍一下医疗保险制度的历史
  - 峡谷是怎么形成的
  - 鸡蛋煮几分钟能熟
  - 写一首关于秋天的诗
  - 电池为什么会鼓包
  - 狗的寿命一般多长
  - 十二万除以八是多少
  - 帮我想个公众号名字
  - 世界上最高的山是哪座
  - 今天好累啊
  - 帮我把这句话翻译成英文：明天见
  - 你喜欢吃什么
  - [明天第一次去上陶艺课, 听起来很有意思。, 要带什么？]
  - [米饭怎么煮, 米和水一比一点二。, 要多久？]
  - [想买个键盘, 机械的还是薄膜的？, 大概多少钱？]
unknown:
  - my library card number
  - Where does Tobias work?
  - find my sunglasses
  - What does my cat take each morning?
  - Where does my sister live?
  - tax return deadline
  - when is my flight to Toronto
  - piano tuner
  - 我的驾照放哪了
  - 我儿子对什么过敏
  - 我家猫叫什么
  - 信用卡还款日
  - 志强在哪上班
  - 钢琴调音
