# Model-written words that speak for each default domain, for tagging without a chat model.
# Chinese is matched by one or two characters, so 咨询师 stands as 询师.
relationship: >-
  friend partner boyfriend girlfriend wife husband mother father sister brother family wedding anniversary promise
  together marry parent daughter son quarrel 朋友 家人 妈妈 爸爸 姐姐 妹妹 哥哥 弟弟 老婆 老公 结婚 约定 纪念 吵架 恋爱 女儿 儿子
intimacy: >-
  kiss cuddle sex sexual naked nude caress intimate intimacy orgasm libido condom erotic porn masturbate 亲吻 接吻 做爱 亲密
  缠绵 性爱 性欲 裸体 自慰 避孕
inner: >-
  anxious anxiety afraid fear scared lonely loneliness sad grief grieve depressed stress worry ashamed identity doubt cry
  therapy therapist counselling counsellor counselor psychologist psychiatrist trauma suicidal hopeless heartbroken
  antidepressant 焦虑 害怕 孤独 难过 抑郁 忧郁 压力 担心 情绪 迷茫 失落 心情 心理 询师 咨商 创伤 自卑 羞耻 内疚 绝望 委屈 伤心 寂寞 恐惧
  眼泪 哭 自杀 自残
life: >-
  cook dinner lunch breakfast trip travel hike walk park cat dog pet movie film book music paint garden doctor
  shop beach sea gym run recipe holiday concert vet 做饭 旅行 旅游 散步 公园 猫 狗 电影 读书 音乐 绘画 医院 跑步 健身 美食 海 书店
tech: >-
  code bug server database api compile deploy python typescript linux git query function install software cache
  代码 服务器 数据库 接口 编程 部署 报错 算法 软件 缓存
project: >-
  project deadline milestone release launch roadmap client meeting budget proposal sprint thesis 项目 截止 进度 上线
  需求 客户 会议 方案 预算 论文
