# More stories in the form of stories.yaml. Model-written, and only measured: nothing is fitted to them.
- name: trail-maps
  language: en
  sessions:
    - - [
          "map screen is blank on android 14, can u look",
          "The location permission was requested after the map had mounted. It is requested first now and the tiles load.",
          [app/map.tsx],
        ]
      - [
          "add saved trails. persist them in AsyncStorage, its just a list",
          "Added a bookmark button and a saved list that survives a restart.",
          [lib/saved.ts, app/saved.tsx],
        ]
      - [
          "you put feet in the model. distances are meters internally, only convert when displaying",
          "Changed the trail model and moved the conversion into the formatter.",
          [lib/trail.ts, lib/format.ts],
        ]
      - [
          "and dont hand edit the ios/ or android/ folders, prebuild wipes them. config plugins only",
          "Moved my permission string into app.config.ts and reverted the manifest.",
          [app.config.ts],
        ]
    - - [
          "saved list takes like 3s to open w 400 trails, why",
          "The whole list, with every track point, is parsed from one JSON value on each open.",
          [],
        ]
      - [
          "ok that was a bad call. saved trails go in expo-sqlite from here on",
          "Added a trails table and a one-time import of the existing bookmarks.",
          [lib/saved.ts, lib/db.ts],
        ]
      - [
          "next up offline region downloads, with progress and a way to delete them",
          "You can now pick a rectangle and download its tiles with a progress bar. The delete button is there but doesn't remove anything from disk yet.",
          [lib/offline.ts, app/regions.tsx],
        ]
      - ["k", "I'm here when you want to carry on.", []]
  third: ["where were we", "show elevation gain on the trail card", "let people add a note to a saved trail"]
  decisions: [meters internally, config plugins only]
  reversals: [[persist them in AsyncStorage, expo-sqlite]]
  handoff: [offline region downloads, download its tiles, remove anything from disk, lib/offline.ts]
- name: churn-warehouse
  language: en
  sessions:
    - - [
          "scaffold dbt models for the subscriptions source. staging models never join, just rename and cast",
          "Added three staging models and the source definition.",
          [models/staging/stg_subscriptions.sql, models/staging/sources.yml],
        ]
      - [
          "build fct_churn. a customer counts as churned after 30 days with no payment",
          "Built the model, with one row per customer per month.",
          [models/marts/fct_churn.sql],
        ]
      - [
          "unique test failing on stg_plans??",
          "The source has two rows for the legacy annual plan. I kept the one loaded last, and the test passes.",
          [models/staging/stg_plans.sql],
        ]
      - [
          "fyi raw emails cant appear in any mart, hash them. legal is strict on this",
          "Replaced the address column in the customer dimension with a salted hash.",
          [models/marts/dim_customers.sql],
        ]
    - - [
          "how many rows in fct_churn for march",
          "There are 18,204 rows for March, of which 611 are churned.",
          [],
        ]
      - [
          "talked to finance, churn window is 45 days now bc of the dunning retries",
          "Updated the model and its description. March drops to 488 churned customers.",
          [models/marts/fct_churn.sql],
        ]
      - [
          "do the cohort retention mart + tests + backfill from 2021",
          "Progress so far:\n- Built the monthly cohort model\n- Added not-null and range tests, all passing\n- The backfill timed out at 2022-06, so later months are empty",
          [models/marts/fct_retention.sql, models/marts/schema.yml],
        ]
  third:
    [
      "pick up from yesterday",
      "add a staging model for refunds",
      "need a winback list of churned customers for marketing",
    ]
  decisions: [staging models never join, raw emails cant appear in any mart]
  reversals: [[after 30 days with no payment, churn window is 45 days]]
  handoff: [cohort retention mart, monthly cohort model, timed out at 2022-06, models/marts/fct_retention.sql]
- name: bike-light
  language: en
  branch: rev-c
  sessions:
    - - [
          "bring up pwm for the front led on the nrf52, 3 brightness levels",
          "The button now cycles through low, medium and high at 20 kHz.",
          [src/led.c],
        ]
      - [
          "whats that k_malloc doing there. no heap in this firmware, static buffers for everything",
          "Replaced it with a fixed array and set the heap size to zero.",
          [src/pattern.c, prj.conf],
        ]
      - [
          "we'll read battery level off the internal ADC thru the divider. wire that up",
          "The battery is sampled once a minute and mapped to a percentage.",
          [src/battery.c],
        ]
      - ["does it fit", "Yes, it uses 148 KB of flash and 31 KB of RAM.", []]
    - - [
          "percentage jumps all over under load. forget the ADC, battery level comes from the MAX17048 gauge now",
          "Added an I2C driver for the gauge and removed the divider code.",
          [src/battery.c, src/gauge.c],
        ]
      - [
          "pin numbers belong in the devicetree overlay, not in c files. you hardcoded the alert pin",
          "Moved the alert pin into the board overlay.",
          [boards/light.overlay, src/gauge.c],
        ]
      - [
          "add brake detection using the accelerometer",
          "The rear LED now flashes when deceleration passes 0.3 g. Potholes will trigger it too, as I haven't written the vibration filter.",
          [src/brake.c],
        ]
      - ["ok gotta go flash it tmrw", "Sounds good. The image is in build/zephyr.", []]
  third: ["continue", "add a ring buffer for ride logs", "blink red when battery is under 10%"]
  decisions: [no heap in this firmware, belong in the devicetree overlay]
  reversals: [[off the internal ADC, MAX17048]]
  handoff: [brake detection, rear LED now flashes, vibration filter, src/brake.c]
- name: crypt-crawler
  language: en
  sessions:
    - - [
          "godot 4 roguelike, get a player moving on a grid. typed gdscript everywhere pls",
          "The player moves one tile per key press and stops at walls.",
          [actors/player.gd],
        ]
      - [
          "levels get generated with BSP rooms. make a first pass",
          "Floors now have six to ten rooms joined by corridors.",
          [world/generator.gd],
        ]
      - [
          "same seed gave me two different floors",
          "Loot placement called the global randi(). It now uses the generator's own instance.",
          [world/loot.gd],
        ]
      - [
          "right so all randomness goes through the Rng autoload, daily runs depend on it",
          "Added the autoload and routed the four remaining calls through it.",
          [autoload/rng.gd, world/generator.gd],
        ]
    - - [
          "skeletons walk thru doors lol",
          "Closed doors weren't marked solid in the path grid. Fixed.",
          [world/pathing.gd],
        ]
      - [
          "the floors feel like an office building. scrap that generator, we're doing cellular automata caves",
          "Rewrote generation, with a flood fill to remove unreachable pockets.",
          [world/generator.gd],
        ]
      - ["whats the avg floor size now", "About 900 walkable tiles over 200 seeds.", []]
      - [
          "build the merchant shop, buy and sell",
          "A merchant appears on every third floor and buying works. Selling is only a stub, since items have no base price to work from.",
          [ui/shop.gd, actors/merchant.gd],
        ]
  third: ["whats left", "add crit chance to attacks", "generate a flooded variant of the levels"]
  decisions: [typed gdscript everywhere, through the Rng autoload]
  reversals: [[BSP rooms, cellular automata caves]]
  handoff: [merchant shop, buying works, Selling is only a stub, ui/shop.gd]
- name: platform-terraform
  language: en
  sessions:
    - - [
          "write a vpc module, 3 azs",
          "Added the module with public and private subnets in each zone.",
          [modules/vpc/main.tf],
        ]
      - [
          "you only ever run plan here. apply happens in CI after review",
          "Understood. The plan shows 23 resources to add.",
          [],
        ]
      - [
          "split staging and prod using terraform workspaces",
          "Both environments now share one root module, each with its own variables file.",
          [main.tf, staging.tfvars, prod.tfvars],
        ]
      - [
          "add the uploads bucket. oh and every resource needs a cost_center tag or finops yells at us",
          "Added a private, versioned bucket and put the tag in the provider defaults.",
          [storage.tf, providers.tf],
        ]
    - - [
          "someone nearly hit prod thinking it was staging. no more workspaces, one directory per env",
          "Created envs/staging and envs/prod with separate backends.",
          [envs/staging/main.tf, envs/prod/main.tf],
        ]
      - ["plan clean?", "Both plans show no changes.", []]
      - [
          "set up the rds read replica w/ lag alarms",
          "I defined the replica and its security group for both environments. The alarms have no SNS target because I couldn't find the on-call topic ARN; once you send it I can hook them up.",
          [modules/db/replica.tf, modules/db/alarms.tf],
        ]
  third:
    [
      "lets finish that",
      "add an sqs queue for thumbnails and roll it out",
      "we need a sandbox environment too",
    ]
  decisions: [apply happens in CI, cost_center tag]
  reversals: [[using terraform workspaces, one directory per env]]
  handoff: [rds read replica, defined the replica, no SNS target, modules/db/replica.tf]
- name: duration-lib
  language: en
  sessions:
    - - [
          "tiny python lib to parse stuff like '1h30m'. stdlib only, thats the whole selling point",
          "Added parse(), which handles weeks down to milliseconds.",
          [src/spans/parse.py, pyproject.toml],
        ]
      - [
          "on bad input parse should return None rather than blow up",
          "Done, with tests for empty strings and unknown units.",
          [src/spans/parse.py, tests/test_parse.py],
        ]
      - ["ci red", "The match statement fails on the oldest interpreter in the matrix.", []]
      - [
          "yeah we have to keep supporting 3.9, rewrite it",
          "Replaced it with a dictionary lookup. All jobs pass.",
          [src/spans/parse.py],
        ]
    - - ["fix the typo in the readme install line", "Fixed.", [README.md]]
      - [
          "ppl keep missing failures silently. changed my mind, invalid strings raise SpanError with the position",
          "Added the exception as a ValueError subclass and updated the tests.",
          [src/spans/errors.py, src/spans/parse.py],
        ]
      - [
          "can you add ISO 8601 durations, both directions",
          "Parsing of forms like PT1H30M is in, with 22 new tests. I didn't get to the formatter, so it only goes one way for now.",
          [src/spans/iso.py, tests/test_iso.py],
        ]
      - ["nice ty", "Glad it helps.", []]
  third: ["resume", "add a humanize function w/ plurals", "what should happen if someone passes '5 bananas'"]
  decisions: [stdlib only, keep supporting 3.9]
  reversals: [[should return None, raise SpanError]]
  handoff: [ISO 8601 durations, Parsing of forms like PT1H30M, get to the formatter, src/spans/iso.py]
- name: vet-bookings
  language: en
  sessions:
    - - [
          "rails app for a vet clinic, add appointments crud",
          "Added the model, controller and views.",
          [app/models/appointment.rb, app/controllers/appointments_controller.rb],
        ]
      - [
          "reminders go out by SMS via twilio, the day before. add the job",
          "Added a job that runs each morning for the next day's visits.",
          [app/jobs/reminder_job.rb],
        ]
      - [
          "why is there a react component in here. this is a hotwire app and its staying that way",
          "Rebuilt the slot picker as a Turbo frame with a small Stimulus controller.",
          [app/views/appointments/_slots.html.erb],
        ]
      - ["seed some pets", "Added twelve pets across five households.", [db/seeds.rb]]
    - - [
          "cancel button destroys the row!! appointments are never hard deleted, we need the history",
          "Cancelling now sets cancelled_at and frees the slot.",
          [app/models/appointment.rb],
        ]
      - [
          "clinic wont pay for texts so reminders are email thru postmark instead",
          "Added a reminder mailer and removed the old gem.",
          [app/mailers/reminder_mailer.rb, Gemfile],
        ]
      - ["is the slot query indexed", "Yes, on vet_id and starts_at.", []]
      - [
          "now recurring appointments for vaccinations",
          "Creating a monthly or yearly series works and skips closed days.\n\nStill to do:\n- editing a whole series at once\n- conflict warnings",
          [app/models/series.rb, app/views/series/_form.html.erb],
        ]
  third:
    [
      "hey, carry on",
      "add a drag and drop calendar view",
      "notify owners when a vet is off sick, and clear out those bookings",
    ]
  decisions: [this is a hotwire app, never hard deleted]
  reversals: [[by SMS via twilio, email thru postmark]]
  handoff: [recurring appointments, monthly or yearly series, editing a whole series, app/models/series.rb]
- name: parcel-tracker
  language: en
  branch: feat/webhooks
  sessions:
    - - [
          "go service that polls carriers for parcel status. handwritten sql with sqlc, i dont want an orm",
          "Added the poller, the parcels table and the generated queries.",
          [cmd/tracker/main.go, db/queries.sql],
        ]
      - [
          "list endpoint next, paginate with limit/offset",
          "GET /parcels returns fifty at a time.",
          [internal/api/list.go],
        ]
      - [
          "race detector is complaining",
          "Two pollers wrote to the same token cache. It is behind a mutex now.",
          [internal/carrier/token.go],
        ]
    - - [
          "ur test mocks the db. tests here hit real postgres via testcontainers, redo it",
          "Rewrote the store tests. They take about six seconds.",
          [internal/store/store_test.go],
        ]
      - [
          "deep pages are slow and skip rows. lets do opaque cursors for all list endpoints",
          "The endpoint now returns a next token built from the update time and id.",
          [internal/api/list.go, db/queries.sql],
        ]
      - ["bump go to 1.23", "Bumped it in go.mod and the Dockerfile.", [go.mod, Dockerfile]]
      - [
          "implement outbound webhooks on status change, signed, with retries",
          "Deliveries are sent and signed with HMAC-SHA256. A failed one is just logged at the moment; the backoff loop is the next piece.",
          [internal/hooks/send.go],
        ]
      - ["what header is the signature in", "It's in X-Parcel-Signature.", []]
  third:
    [
      "go on with the webhook stuff",
      "add an endpoint listing delivery attempts",
      "write tests for the carriers table",
    ]
  decisions: [handwritten sql with sqlc, real postgres via testcontainers]
  reversals: [[paginate with limit/offset, opaque cursors]]
  handoff: [outbound webhooks, signed with HMAC-SHA256, backoff loop, internal/hooks/send.go]
- name: milk-tea-miniapp
  language: zh
  sessions:
    - - [
          "做个奶茶点单小程序，先把菜单页搭出来",
          "菜单页搭好了，左侧分类，右侧商品列表。",
          [pages/menu/index.ts],
        ]
      - [
          "价格怎么出现 18.900001 了。金额一律用分存整数，展示的时候再除",
          "已把价格字段改为整数，并加了格式化函数。",
          [utils/price.ts],
        ]
      - ["购物车就放本地 storage 吧，简单点", "购物车做好了，退出再进也还在。", [store/cart.ts]]
      - ["主包快 2M 了，以后新页面都进分包，先把订单页挪过去", "订单页已挪走，主包现在 1.4M。", [app.json]]
    - - [
          "ios 上规格弹窗滚动穿透 修下",
          "给遮罩加了 catchtouchmove，背景不再跟着滚。",
          [components/spec/index.wxml],
        ]
      - [
          "用户换个手机东西就没了，不行，购物车改存服务端，按 openid 走",
          "已接上 cart 接口，登录时会合并旧数据。",
          [store/cart.ts, api/cart.ts],
        ]
      - [
          "接着做优惠券，领券和下单抵扣",
          "领券中心和我的券列表已经能用。结算页的抵扣还没接，后端的核销接口目前返回 404。",
          [packages/coupon/index.ts],
        ]
      - ["行 先这样", "好的。", []]
  third: ["接着昨天的搞", "加个会员充值页面", "购物车加一个再来一单"]
  decisions: [用分存整数, 新页面都进分包]
  reversals: [[放本地 storage, 购物车改存服务端]]
  handoff: [优惠券, 领券中心, 结算页的抵扣, packages/coupon/index.ts]
- name: water-meter
  language: zh
  sessions:
    - - [
          "stm32l0 的水表，写下脉冲计数。驱动只用 LL 库，HAL 太占 flash",
          "用 LPTIM 做了计数，休眠时也不丢脉冲。",
          [Src/pulse.c],
        ]
      - [
          "上报走 MQTT，模组是 BC26，一天一次",
          "加了 AT 指令状态机，每天凌晨发送读数。",
          [Src/modem.c, Src/report.c],
        ]
      - [
          "休眠电流 80uA 太高了 查查",
          "串口 RX 脚悬空在漏电，休眠前已改成模拟输入。需要你上板再量一下。",
          [Src/power.c],
        ]
    - - [
          "量了 4uA 可以。另外中断里只许置标志位，活放主循环干，你那个 RTC 回调改下",
          "已把写 EEPROM 的逻辑从回调挪了出来。",
          [Src/rtc.c, Src/main.c],
        ]
      - ["MQTT 握手太费电，不用了，上报换 CoAP", "已替换，每次发送少了三个来回。", [Src/report.c]]
      - ["现在 flash 剩多少", "还剩 19KB。", []]
      - [
          "把远程升级做了",
          "目前进度：\n- 分片下载和 CRC 校验已完成\n- bootloader 能跳转到新固件\n- 掉电回滚只留了个空函数，先别往现场推",
          [Src/ota.c, Boot/boot.c],
        ]
  third: ["继续", "加个磁干扰检测的外部中断", "电池电压也要上报"]
  decisions: [驱动只用 LL 库, 中断里只许置标志位]
  reversals: [[上报走 MQTT, 上报换 CoAP]]
  handoff: [远程升级, 分片下载, 掉电回滚, Src/ota.c]
- name: review-classifier
  language: zh
  sessions:
    - - ["写个商品评论情感分类的训练脚本", "加了 train.py，三分类，每个 epoch 评估一次。", [train.py]]
      - ["实验记录统一打到 wandb", "loss 和 F1 都会上传了。", [train.py, tracking.py]]
      - ["f1 0.98？是不是泄漏了", "是的，同一个商品的模板好评同时出现在训练集和验证集里。", []]
      - [
          "那记住 切数据永远按商品 id 分组，不能随机切",
          "已改用 GroupShuffleSplit，F1 现在是 0.87。",
          [data/split.py],
        ]
      - [
          "超参别写死在代码里，都放 configs 下的 yaml",
          "学习率、batch size 等已抽到 base.yaml。",
          [configs/base.yaml, train.py],
        ]
    - - ["batch 64 就 OOM", "开了混合精度和梯度累积，显存降到 9G。", [train.py]]
      - ["安全那边说数据不能出内网，实验以后记到自建的 MLflow", "已切换，地址从环境变量读取。", [tracking.py]]
      - [
          "导出 onnx 再做个 int8 量化",
          "导出脚本写好了，输出和原模型误差在 1e-5 以内。量化后 F1 掉了 6 个点，原因我还没定位到，所以那部分没提交。",
          [export.py],
        ]
  third: ["上次弄到哪了", "加个五折交叉验证", "试下 warmup，把曲线记下来对比"]
  decisions: [按商品 id 分组, 都放 configs 下的 yaml]
  reversals: [[统一打到 wandb, 自建的 MLflow]]
  handoff: [导出 onnx, 导出脚本写好了, 掉了 6 个点, export.py]
- name: tower-defence
  language: zh
  branch: develop
  sessions:
    - - ["unity 塔防，先做箭塔自动索敌", "箭塔会攻击射程内离终点最近的敌人。", [Assets/Scripts/Tower.cs]]
      - [
          "怪一多就卡。子弹和怪都得走对象池，战斗中不准 Instantiate",
          "加了通用的 Pool，三百个敌人时不再有 GC 尖峰。",
          [Assets/Scripts/Pool.cs],
        ]
      - ["数值配置用 ScriptableObject 来管", "塔和敌人的属性已抽成资源文件。", [Assets/Scripts/TowerData.cs]]
      - ["血条朝向不对", "血条现在始终面向相机。", [Assets/Scripts/HealthBar.cs]]
    - - [
          "策划不会开 unity，ScriptableObject 那套废掉，数值全部从 Excel 用 Luban 导",
          "建了塔表和敌人表，读取代码已替换。",
          [Config/tower.xlsx, Assets/Scripts/Tables.cs],
        ]
      - ["对了 .unity 场景文件你别碰，合并老冲突，要改就改 prefab", "明白，不会改动场景。", []]
      - [
          "做一下塔的升级和出售",
          "三级升级和扣金币都通了，点塔会弹出面板。出售按钮暂时是灰的，返还比例的计算留到下一步。",
          [Assets/Scripts/Upgrade.cs, Assets/Prefabs/TowerPanel.prefab],
        ]
      - ["好嘞", "有需要随时说。", []]
  third: ["把剩下的做完", "加个冰塔，带减速和命中特效", "主界面放个倍速按钮"]
  decisions: [都得走对象池, 场景文件你别碰]
  reversals: [[用 ScriptableObject 来管, 用 Luban 导]]
  handoff: [升级和出售, 三级升级, 返还比例, Assets/Scripts/Upgrade.cs]
- name: cluster-charts
  language: zh
  sessions:
    - - ["给 order 服务写个 helm chart", "加了 Deployment、Service 和 HPA 模板。", [charts/order/values.yaml]]
      - [
          "镜像 tag 禁止 latest，固定写 commit sha",
          "tag 现在是必填项，不填会渲染失败。",
          [charts/order/templates/deployment.yaml],
        ]
      - [
          "日志收集定了用 ELK，配下 filebeat",
          "加了采集用的 DaemonSet，按 namespace 建索引。",
          [logging/filebeat.yaml],
        ]
      - [
          "数据库密码咋明文写 values 里了？？密钥只能通过 ExternalSecret 引",
          "已改为引用，那次明文改动没有提交过。",
          [charts/order/templates/secret.yaml],
        ]
    - - [
          "pod 一直重启 看下",
          "应用启动要 40 秒，存活探针 10 秒就开始了。补了 startupProbe。",
          [charts/order/templates/deployment.yaml],
        ]
      - [
          "es 一个月烧太多钱，老板拍板日志迁到 Loki",
          "加了新的 values 和采集配置，旧的已删除。",
          [logging/loki.yaml],
        ]
      - [
          "搞下金丝雀发布，错误率高了自动回滚",
          "Rollout 已按 10%、50%、100% 分三步放量。自动回滚差一个 AnalysisTemplate，得先确认错误率用哪个指标。",
          [charts/order/templates/rollout.yaml],
        ]
  third: ["继续吧", "给 pay 服务也来个 chart，要连 redis 带密码", "日志保留改成 14 天"]
  decisions: [固定写 commit sha, 只能通过 ExternalSecret]
  reversals: [[定了用 ELK, 日志迁到 Loki]]
  handoff: [金丝雀发布, 分三步放量, AnalysisTemplate, charts/order/templates/rollout.yaml]
- name: vue-widgets
  language: zh
  sessions:
    - - [
          "起个 vue3 组件库，先来 Button。class 前缀统一 qx-",
          "Button 有三种尺寸和 loading 状态。",
          [src/button/Button.vue],
        ]
      - ["产物 esm 和 umd 两份都要出", "配好了 vite 的 lib 模式，类型声明也会生成。", [vite.config.ts]]
      - ["写个 Modal", "Modal 支持 Esc 关闭和焦点锁定。", [src/modal/Modal.vue]]
      - [
          "nuxt 里报 document is not defined。咱们所有组件必须能跑 SSR",
          "访问 DOM 的代码挪到了 onMounted，并补了服务端渲染测试。",
          [src/modal/Modal.vue, test/ssr.test.ts],
        ]
    - - ["现在包多大", "gzip 后 11KB。", []]
      - [
          "看了下根本没人用 script 标签引，往后只发 ESM",
          "去掉了另一份产物，exports 也更新了。",
          [vite.config.ts, package.json],
        ]
      - [
          "来个 Select，要多选、搜索、虚拟滚动",
          "多选和搜索过滤做完了，键盘也能操作。虚拟滚动这轮没来得及，选项上千会卡。",
          [src/select/Select.vue],
        ]
      - ["辛苦", "不客气。", []]
  third: ["还有啥没做完的", "加个 Tooltip 组件", "准备发 0.3，检查下打包配置"]
  decisions: [前缀统一 qx-, 必须能跑 SSR]
  reversals: [[esm 和 umd 两份, 只发 ESM]]
  handoff: [来个 Select, 多选和搜索过滤, 虚拟滚动这轮没来得及, src/select/Select.vue]
- name: warehouse-stock
  language: zh
  sessions:
    - - [
          "springboot 仓储系统，加入库单接口。controller 不要直接返回 entity，包一层 VO",
          "加了入库单的创建和查询接口。",
          [src/main/java/wms/InboundController.java],
        ]
      - [
          "扣库存的并发用 redis 分布式锁控制",
          "按 SKU 加锁，等待超时三秒。",
          [src/main/java/wms/StockService.java],
        ]
      - ["单测跑一下", "34 个用例全部通过。", []]
    - - [
          "主从切换的时候超卖了一次。锁拿掉，扣库存靠数据库 version 乐观锁",
          "更新语句带上了版本条件，冲突时最多重试三次。",
          [src/main/java/wms/StockService.java],
        ]
      - [
          "你加字段怎么改的 init.sql，表结构变更都是新建 flyway 脚本的，老的不能动",
          "已还原，并新增了 V12 迁移。",
          [src/main/resources/db/migration/V12__stock_version.sql],
        ]
      - [
          "盘点功能写一下 建单 录入 差异调整",
          "建单和实盘录入两个接口已完成并有测试。差异调整涉及审批，我只定义了接口，里面还是 TODO。",
          [src/main/java/wms/StocktakeService.java],
        ]
      - ["盘点单号啥格式", "PD 加八位日期，再加四位流水号。", []]
  third: ["接着写", "库位表加个温区字段，查询接口带出来", "做调拨，注意并发扣减"]
  decisions: [不要直接返回 entity, 新建 flyway 脚本]
  reversals: [[redis 分布式锁, version 乐观锁]]
  handoff: [盘点功能, 实盘录入, 差异调整涉及审批, src/main/java/wms/StocktakeService.java]
- name: vocab-cards
  language: zh
  sessions:
    - - [
          "flutter 背单词 app，做个翻卡片的页面",
          "点击翻面，左右滑动表示认识或不认识。",
          [lib/review/card_page.dart],
        ]
      - ["复习间隔就按 SM-2 算", "调度逻辑写好了，附带单元测试。", [lib/review/scheduler.dart]]
      - [
          "好多人地铁上用，所以任何功能断网都得能用，词库先打进包里",
          "词库已内置，首次启动时导入本地数据库。",
          [lib/data/seed.dart],
        ]
      - ["界面文案不要硬编码 全走 arb", "抽出了 26 条文案。", [lib/l10n/app_zh.arb]]
    - - ["深色模式下音标看不清", "音标颜色改为跟随主题。", [lib/review/card_page.dart]]
      - [
          "内测都说复习量太大，SM-2 不要了 调度算法上 FSRS",
          "已替换，并用历史记录估算了每张卡的初始参数。",
          [lib/review/scheduler.dart],
        ]
      - [
          "加个听写模式",
          "播放发音和拼写判分可以用了。\n- 大小写和首尾空格会忽略\n- 错词还不会写回复习队列，这块下次补",
          [lib/dictation/dictation_page.dart],
        ]
  third: ["昨天那个继续", "加个每日打卡页", "太简单的词能不能少出现几次"]
  decisions: [断网都得能用, 全走 arb]
  reversals: [[就按 SM-2 算, 调度算法上 FSRS]]
  handoff: [听写模式, 拼写判分, 写回复习队列, lib/dictation/dictation_page.dart]
