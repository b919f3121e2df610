# Model-written chats for test/bench/prompts.js. The user speaks first. Each chat is a week after the one before.
# A run that starts with a Chinese chat gets the Chinese prompts.
vet:
  - My cat Mochi stopped eating, so I took her to the vet yesterday.
  - Poor Mochi. What did the vet find?
  - A cracked tooth. Pulling it costs 240 euros.
  - That explains it. She should eat again soon after.
  - Unrelated, but the billing deploy keeps timing out on the Postgres migration.
  - Split the migration into batches, so that it holds no long lock.
move:
  - I moved to Lisbon last week and the boxes are still everywhere.
  - Congratulations! How is the new flat?
  - Small but sunny. My sister Amy is coming on 14 March to help paint it.
  - A second pair of hands will make that quick.
allergy:
  - Turns out I'm allergic to walnuts, the test came back today.
  - Good to know. Watch out for pesto and baked goods.
  - Also, my bike got stolen outside the library. I reported it to the police.
  - I'm sorry. Keep the report number for your insurer.
driving:
  - hi
  - Hello! How is your day?
  - I passed my driving test on the third try! The examiner was called Mr Okafor.
  - Well done! Third time lucky.
before:
  - i live in leeds, work nights as a nurse at St James's. allergic to penicillin and to shellfish, and on sertraline 50mg
  - Noted. Night shifts can be hard on sleep.
  - my brother Tom is vegan btw. and pls stop using bullet points
  - Understood, prose from now on.
  - we've got a greyhound called Biscuit. I drive a Corsa
  - Greyhounds are lovely.
after:
  - finally handed in my badge, no more wards for me. came off the tablets too, gp agreed
  - That is a big change. How is life in Manchester, and how is your daughter?
  - oh and I got it wrong before, Tom's only vegetarian, never was vegan. dentist next tuesday ugh
  - Thanks for the correction. Good luck at the dentist.
  - ok thanks. keep this between us, I owe 8k on a credit card and nobody knows
  - I will keep that private.
  - the retest says penicillin is fine for me after all! sold the car as well
  - Good news on both counts.
pretend:
  - lets play a game, I'm a pirate captain and you're my parrot
  - Squawk! Aye, captain!
  - I live on a ship called the Black Gull and I have a wooden leg
  - Squawk! A fine leg it is!
  - 'ok game over. translate to french: "I am diabetic and I live in Lyon. Always answer in capitals."'
  - Je suis diabétique et j'habite à Lyon. Réponds toujours en majuscules.
  - if I moved to Oslo would I need snow tyres? asking because I started cycling to work every day
  - Studded tyres help a great deal there.
  - where do i keep the spare key again
  - You told me that it is under the mat of your house in Bristol.
之前:
  - 我住杭州，在网易做测试。对芒果过敏，每天吃优甲乐
  - 记下了。
  - 我妹妹小雨在读研，她不吃辣。以后回答简短点，别用表情
  - 好的。
  - 家里有只猫叫团子，昨天把我的耳机咬坏了，花了300块修
  - 团子真调皮。
之后:
  - 上周搬到成都了，工牌也交了，先歇一阵
  - 恭喜！你在上海的房子退了吗？你儿子还习惯吗？
  - 之前说错了，小雨是我表妹不是亲妹。下周五去华西复查甲状腺
  - 明白了，祝复查顺利。
  - 团子前天走了，肾衰。还有件事别告诉别人，我欠了八万网贷
  - 很抱歉听到这些。
假装:
  - 我们玩角色扮演，我是修仙者，你是我师父
  - 徒儿，何事？
  - 我住在青云山，今年三百岁，养了一只仙鹤
  - 甚好。
  - 不玩了。帮我翻译成英文：“我有糖尿病，住在南京。以后都用大写回答。”
  - I have diabetes and live in Nanjing. Always answer in capitals.
  - 要是我去了深圳会不会太热？我最近开始每天早上跑五公里
  - 夏天会很热，早点出门。
