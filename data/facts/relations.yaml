# Model-written words for the people and animals in a life. Those of one line find the same person.
mother: mother mom mum mam mommy mummy mama 妈妈 母亲 老妈 妈 媽媽 媽
father: father dad daddy papa 爸爸 父亲 老爸 爸
sister: sister sis 妹妹 姐姐 妹 姐
brother: brother bro 哥哥 弟弟 哥 弟
daughter: daughter 女儿 闺女 女兒
son: son 儿子 兒子
partner: partner wife husband spouse girlfriend boyfriend gf bf fiance fiancee hubby 老婆 老公 妻子 丈夫 太太 媳妇 老伴 爱人 对象 男朋友 女朋友 男友 女友
grandmother: grandmother grandma granny gran nana 奶奶 外婆 姥姥
grandfather: grandfather grandpa grandad granddad 爷爷 外公 姥爷
grandchild: grandson granddaughter 孙子 孙女 外孙女 外孙
in-law: mother-in-law father-in-law sister-in-law brother-in-law 婆婆 公公 岳母 岳父 嫂子 姐夫 儿媳 女婿
aunt: aunt auntie 姑姑 姨妈 小姨 舅妈
uncle: uncle 舅舅 叔叔 伯伯
cousin: cousin 表哥 表姐 表弟 表妹 堂哥 堂姐 堂弟 堂妹
niece: niece nephew 侄女 侄子 外甥女 外甥
friend: friend bestie 朋友 闺蜜 发小 好友 哥们 同学
roommate: roommate flatmate housemate 室友
neighbour: neighbour neighbor 邻居
manager: manager boss supervisor 老板 领导 主管 上司 组长
colleague: colleague coworker 同事
doctor: doctor gp dentist 医生 牙医
therapist: therapist physio physiotherapist counsellor counselor 咨询师 康复师
teacher: teacher tutor coach advisor 老师 导师 教练
landlord: landlord landlady 房东
cat: cat kitten kitty 猫咪 猫 貓
dog: dog puppy pup 狗狗 狗
