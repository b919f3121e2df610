# Model-written and model-labelled, in the form of requests-home.yaml.
memories:
  - content: The analytics replica listens on port 6432 at db-ro.internal, behind pgbouncer.
    asks: [Write a psql command for the analytics replica., connect to the analytics replcia, what port is the replica on]
  - content: Release branches are named release/YYYY-MM and are cut on the last Monday of the month.
    asks: [Create the release branch for April., cut a relase branch]
  - content: Priyanka owns the invoicing module and wants to review every schema change.
    asks: [Pick a reviewer for this invoicing change., ping priyanka about the migration, who owns invoicing]
  - content: The checkout test is flaky because the mock clock is not reset between cases.
    asks: [Fix the flaky checkout test., checkout test failed agian, [The checkout suite is red., I see one failure., why does it do that?]]
  - content: We log with pino, in JSON, and never log email addresses.
    asks: [Add logging to the signup handler., set up the logger like we usually do]
  - content: The Halvorsen contract renews on 30 September at 48,000 a year.
    asks: [Draft a renewal email for Halvorsen., add 5% to the halvorsen price]
  - content: Thumbnails are stored in the bucket media-thumbs-eu and expire after 30 days.
    asks: [Write a script that lists the thumbnail bucket., how long do thumbnials live]
  - content: Standup is at 9:45 in the Kepler room, except on Fridays.
    asks: [Schedule a call right after standup., what time is standup]
  - content: The mobile app must keep supporting Android 9, because the warehouse scanners run it.
    asks: [Bump the minimum Android version of the app., can we drop android 9]
  - content: The partner API allows 120 requests a minute, and answers 429 with no Retry-After header.
    asks: [Implement backoff for the partner API., write a rate limiter for the partner api]
  - content: My talk at NordConf is 25 minutes on cache invalidation, and the slides are due on 2 May.
    asks: [Outline my conference talk., make a title slide for nordconf, [I should start on NordConf., Good idea. Where are you with it?, when is it due?]]
  - content: Feature flags live in flags.toml and must be removed within two releases.
    asks: [Put the new search behind a feature flag., add a feture flag for dark mode]
  - content: We call the nightly reconciliation job "the goblin". It starts at 02:00 UTC.
    cues: [the goblin]
    asks: [the goblin died again]
  - content: My manager Desmond wants status updates as three bullets, on Wednesdays.
    asks: [Write this week's update for Desmond., draft a status update for my manger]
  - content: 测试环境的 Redis 在 10.2.0.8，端口 6390，用 3 号库。
    asks: [写一段连接测试环境redis的代码, 测试环境 Redis 端口多少]
  - content: 提交信息统一用中文，开头带上工单号。
    asks: [帮我写提交信息, 提交信息有什么规范]
  - content: 邱磊负责风控模块，周五下午不排会。
    asks: [约邱磊开个会, 风控的问题找谁, 给邱磊写封邮件]
  - content: 导出报表超时是因为订单表缺少创建时间的索引。
    asks: [修一下导出报表超时, 报表导出又卡住了, [导出报表那个接口报警了, 我看到了告警。, 是什么原因？]]
  - content: 恒泰的合同年费二十六万，十一月底到期，对接人是苏经理。
    asks: [起草一份给恒泰的续约函, 算一下恒泰涨价一成是多少]
  - content: "小程序主色是 #1F7A5C，按钮圆角八像素。"
    asks: [写个小程序按钮的样式, 小程序主色调是啥]
  - content: 短信网关每秒最多发五十条，超了会被封十分钟。
    asks: [给短信网关加个限流, 写个批量发短信的脚本]
  - content: 我的晋升答辩在六月十八号，讲十五分钟，重点是搜索重构。
    asks: [帮我列晋升答辩的提纲, 答辨是哪天来着]
  - content: 线上发布只能在周二和周四晚上八点以后，要先在群里报备。
    asks: [安排一下这周的线上发布, 今晚能发布吗]
  - content: 我们把那台老构建机叫“拖拉机”，磁盘满了要手动清缓存。
    cues: [拖拉机]
    asks: [拖拉机又趴窝了]
silent:
  - What is a port in networking?
  - explain git rebase
  - Write a function that parses JSON in Go.
  - how do i mock a function in python
  - What does HTTP 404 mean?
  - Write a cover letter for a barista job.
  - what is the time complexity of quicksort
  - Who discovered the laws of planetary motion?
  - rename this variable to total
  - what is 120 divided by 30
  - run it again
  - Give me tips for public speaking.
  - looks good, ship it
  - Sort these numbers 9 45 25 2
  - how do i undo my last commit
  - Make this sentence shorter. The meeting was moved to a later time because of the weather.
  - [Here is my regex for dates., It misses leap years., can you fix it?]
  - [I'm learning Rust., Great choice., Where should I start?]
  - [The printer is jammed., Open the rear tray., what do i need to remove?]
  - 什么是哈希表
  - 用Python写个冒泡排序
  - 解释一下TCP三次握手
  - 劳动合同和劳务合同有什么区别
  - 红色和蓝色混合是什么颜色
  - 把这个变量改个名
  - 五十乘以十八等于几
  - 写一段年会主持词
  - 再跑一遍
  - 怎么提高写作水平
  - 帮我看看这段代码
  - 可以，就这么办
  - [我在学吉他, 挺好的，学多久了？, 该怎么安排？]
  - [这个正则匹配不到日期, 少了一个转义。, 是什么原因？]
unknown:
  - Which port does the mail server use?
  - kubernetes ingress
  - When does the Okonkwo contract renew?
  - my employee number
  - who owns the payroll system
  - vpn setup
  - 生产环境的 Kafka 地址
  - 我的年假还剩几天
  - 赵敏负责什么
  - 食堂饭卡
