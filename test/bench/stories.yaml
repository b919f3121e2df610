# Three-session stories of work in one repository. Model-written, before anything was measured on them.
# A turn is [prompt, reply, files that were changed]. `third` is what is typed in the third session.
# decisions: words of each that must arrive. reversals: [words of the old decision, words of the new].
# handoff: words of what was asked, what was done and what is unfinished, and a file.
- name: invoices
  language: en
  sessions:
    - - [
          "set up the repo for an invoicing api. we use pnpm here, not npm",
          "Initialised the workspace with pnpm and added a Fastify skeleton.",
          [package.json, src/app.ts],
        ]
      - [
          "tests go beside the source, no separate test folder",
          "Moved the sample test next to its module.",
          [src/app.test.ts],
        ]
      - [
          "add a queue for sending emails. let's go with BullMQ for background jobs",
          "Added an email queue and a worker.",
          [src/queue.ts],
        ]
      - [
          "why is the worker logging twice?",
          "The logger was registered in both the app and the worker. Removed one.",
          [src/worker.ts],
        ]
    - - [
          "drop BullMQ, we're moving to pg-boss",
          "Replaced the email queue. Redis is no longer needed.",
          [src/queue.ts],
        ]
      - ["what does the retry limit default to?", "Two retries, with no delay.", []]
      - [
          "now add PDF export for invoices",
          "Added the PDF renderer and the download route. The tax summary on page two is not done yet.",
          [src/pdf.ts, src/routes/download.ts],
        ]
      - ["thanks", "You're welcome!", []]
  third: ["Continue where we left off", "Install zod", "add a nightly job that sends reminders"]
  decisions: [pnpm, beside the source]
  reversals: [[go with BullMQ, pg-boss]]
  handoff: [PDF export, PDF renderer, tax summary, src/pdf.ts]
- name: weather-cli
  language: en
  sessions:
    - - [
          "Start a Rust CLI that prints the forecast. Errors should always go through anyhow, never unwrap in main code.",
          "Created the crate with a forecast command.",
          [Cargo.toml, src/main.rs],
        ]
      - ["config will live in a TOML file under XDG config", "Added the config loader.", [src/config.rs]]
      - ["can you make the output a table", "The forecast now prints as a table.", [src/table.rs]]
      - [
          "commit messages in this repo follow conventional commits btw",
          "Noted. Committed as feat: print a table.",
          [],
        ]
    - - [
          "the table breaks on narrow terminals, fix",
          "Columns now shrink to the terminal's width.",
          [src/table.rs],
        ]
      - [
          "actually I changed my mind about the config, use YAML instead of TOML from now on",
          "The loader reads config.yaml.",
          [src/config.rs],
        ]
      - [
          "add caching of responses for 10 mins",
          "Implemented a file cache keyed by city.\n\nRemaining:\n- eviction of stale entries\n- a --no-cache flag",
          [src/cache.rs],
        ]
  third: ["where were we", "add an option for units to the config", "commit this"]
  decisions: [anyhow, conventional commits]
  reversals: [[live in a TOML file, YAML]]
  handoff: [caching of responses, file cache, eviction of stale, src/cache.rs]
- name: clinic-portal
  language: en
  branch: feature/booking
  sessions:
    - - [
          "we need login for the portal. auth is JWT in the Authorization header",
          "Added login and the token middleware.",
          [api/auth.py],
        ]
      - [
          "All timestamps are stored in UTC, convert only in the UI",
          "Changed the two columns to timezone-aware UTC.",
          [api/models.py],
        ]
      - ["run the tests", "14 passed.", []]
      - [
          "dont ever edit old migrations, always add a new one",
          "Understood. I added migration 0004.",
          [migrations/0004_utc.py],
        ]
    - - [
          "security review came back. Auth now uses cookies instead of JWT",
          "Switched to HttpOnly session cookies with CSRF protection.",
          [api/auth.py],
        ]
      - ["is the CSRF token rotated on login?", "Yes, on every login.", []]
      - [
          "build the appointment booking endpoint, with double-booking protection",
          "The endpoint creates appointments under a row lock. I haven't written the cancellation path, and one concurrency test still fails.",
          [api/booking.py, tests/test_booking.py],
        ]
      - ["ok gotta go", "See you.", []]
  third: ["keep going", "add a column for the reminder time", "protect the new admin route"]
  decisions: [stored in UTC, old migrations]
  reversals: [[JWT in the Authorization, cookies]]
  handoff: [appointment booking, row lock, cancellation path, api/booking.py]
- name: storefront
  language: en
  sessions:
    - - [
          "scaffold a react storefront. styling is tailwind only, no css modules",
          "Scaffolded with Vite.",
          [src/App.tsx],
        ]
      - ["for state we'll use redux toolkit", "Added the store and a cart slice.", [src/store.ts]]
      - ["named exports everywhere pls, i hate default exports", "Converted four components.", [src/App.tsx]]
      - ["make the header sticky", "Done.", [src/Header.tsx]]
    - - [
          "redux is overkill for this, rip it out and switch to zustand",
          "The cart is now a small store.",
          [src/store.ts],
        ]
      - ["the cart badge shows NaN when empty", "Fixed the reduce's initial value.", [src/Header.tsx]]
      - [
          "start on the checkout flow: address, shipping, payment",
          "Address and shipping steps are in place with validation. Next up is the payment step.",
          [src/checkout/Address.tsx, src/checkout/Shipping.tsx],
        ]
  third: ["pick up from yesterday", "add a wishlist", "create a ProductCard component"]
  decisions: [tailwind, named exports]
  reversals: [[use redux toolkit, zustand]]
  handoff: [checkout flow, shipping steps, payment step, src/checkout/Shipping.tsx]
- name: pipeline
  language: en
  sessions:
    - - [
          "I want an ETL for the sensor CSVs. We manage Python deps with uv.",
          "Created the project and a loader.",
          [pyproject.toml, etl/load.py],
        ]
      - ["Output goes to SQLite for now", "Wrote the sink.", [etl/sink.py]]
      - [
          "Here's the error:\n```\nValueError: could not convert string to float: 'n/a'\n```",
          "Treated n/a as missing.",
          [etl/load.py],
        ]
      - [
          "Rule for this codebase: every public function has type hints and a docstring.",
          "Added them to the six public functions.",
          [etl/load.py],
        ]
    - - [
          "SQLite is too slow with 40M rows. We've decided on DuckDB for the output.",
          "Rewrote the sink; the load takes 50 seconds.",
          [etl/sink.py],
        ]
      - [
          "Add hourly aggregation and then backfill 2024",
          "Hourly aggregation works and is tested. The backfill stopped at March because of a corrupt file, so April to December are left to do.",
          [etl/aggregate.py],
        ]
      - ["What's the difference between median and p50?", "None: they are the same statistic.", []]
  third: ["resume", "add polars as a dependency", "write a function that exports daily totals"]
  decisions: [with uv, type hints]
  reversals: [[goes to SQLite, DuckDB]]
  handoff: [backfill 2024, Hourly aggregation works, April to December, etl/aggregate.py]
- name: gateway-go
  language: en
  branch: rate-limits
  sessions:
    - - [
          "new go service, an api gateway. stick to the standard library for http, no frameworks",
          "Set up a net/http server with a reverse proxy.",
          [main.go],
        ]
      - ["we deploy to Fly.io", "Added fly.toml and a Dockerfile.", [fly.toml, Dockerfile]]
      - ["logs must be structured json via slog", "Replaced the Printf calls.", [main.go]]
      - ["Heartbeat: add an endpoint that the load balancer can poll", "Added /healthz.", [health.go]]
    - - [
          "we're off Fly, deploys go to Cloud Run now",
          "Removed fly.toml and added a deploy script.",
          [deploy.sh],
        ]
      - ["should we use redis for the counters?", "Only if you run more than one instance.", []]
      - [
          "implement per-key rate limiting, in memory",
          "Added a token bucket per API key. TODO: the Retry-After header and cleanup of idle buckets.",
          [limit.go, limit_test.go],
        ]
  third: ["carry on", "add request logging", "ship it"]
  decisions: [standard library, slog]
  reversals: [[deploy to Fly.io, Cloud Run]]
  handoff: [rate limiting, token bucket, Retry-After, limit.go]
- name: 记账小程序
  language: zh
  sessions:
    - - [
          "搭一个记账小程序的后端，包管理统一用 pnpm",
          "已初始化项目并加上基础路由。",
          [package.json, src/app.ts],
        ]
      - ["金额一律用整数存，单位是分，别用浮点", "已把金额字段改为整数。", [src/models/bill.ts]]
      - ["数据库就用 MongoDB 吧", "已接入并写好连接配置。", [src/db.ts]]
      - ["启动报错了，看下", "端口被占用，已改为从环境变量读取。", [src/app.ts]]
    - - ["MongoDB 不用了，换成 PostgreSQL", "已迁移模型并加上迁移脚本。", [src/db.ts]]
      - ["索引建了吗", "建了，在用户和日期上。", []]
      - ["做一下月度报表接口", "按分类汇总的接口已经写好并通过测试。环比数据还没做。", [src/routes/report.ts]]
      - ["好的谢谢", "不客气。", []]
  third: ["接着上次的做", "装一下 dayjs", "加一个退款金额字段"]
  decisions: [pnpm, 单位是分]
  reversals: [[就用 MongoDB, PostgreSQL]]
  handoff: [月度报表, 按分类汇总, 环比数据, src/routes/report.ts]
- name: 管理后台
  language: zh
  branch: feat/权限
  sessions:
    - - ["用 vue3 起个管理后台，组件全部用 script setup 写法", "脚手架已建好。", [src/App.vue]]
      - ["UI 库我们定的是 Element Plus", "已按需引入。", [src/main.ts]]
      - [
          "接口请求都要走 src/api 里的封装，不要在组件里直接调 axios",
          "已把两处直接调用挪进封装。",
          [src/api/user.ts],
        ]
      - ["侧边栏折叠的时候图标没对齐", "已修正内边距。", [src/Sidebar.vue]]
    - - ["设计那边说了，UI 库改用 Naive UI，Element 不要了", "已替换表格、表单和弹窗。", [src/main.ts]]
      - ["打包多大", "压缩后 410 KB。", []]
      - [
          "加上角色权限，菜单和按钮都要控制",
          "菜单已经按角色过滤，路由守卫也加了。\n\n待办：\n1. 按钮级别的指令\n2. 403 页面",
          [src/router/guard.ts],
        ]
  third: ["继续", "写个订单列表页", "加个获取订单的请求"]
  decisions: [script setup, 直接调 axios]
  reversals: [[定的是 Element Plus, Naive UI]]
  handoff: [角色权限, 路由守卫, 按钮级别, src/router/guard.ts]
- name: 爬虫
  language: zh
  sessions:
    - - ["写个抓招聘信息的爬虫 这个项目注释都写中文", "已写好列表页的抓取。", [spider/list.py]]
      - ["每个请求之间至少隔两秒 这是硬性要求", "已加上限速。", [spider/client.py]]
      - ["抓取用 selenium", "已改为浏览器抓取。", [spider/client.py]]
      - ["薪资字段解析不对啊", "已支持“15-25K·14薪”这种格式。", [spider/parse.py]]
    - - ["selenium 太慢了 以后都用 playwright", "已改写客户端，速度快了三倍。", [spider/client.py]]
      - [
          "把详情页也抓了 然后去重",
          "详情页抓取完成，已存入数据库。去重逻辑下一步再写，需要先确定用哪个字段。",
          [spider/detail.py],
        ]
      - ["嗯 先这样", "好的。", []]
  third: ["上次做到哪了", "再加一个网站的抓取", "把并发调高点"]
  decisions: [注释都写中文, 隔两秒]
  reversals: [[抓取用 selenium, playwright]]
  handoff: [详情页也抓了, 详情页抓取完成, 去重逻辑, spider/detail.py]
- name: 订单服务
  language: zh
  sessions:
    - - [
          "订单服务用 Spring Boot 搭一下。我们约定 Controller 里不写业务逻辑，全放 Service。",
          "已建好三层结构。",
          [src/OrderController.java],
        ]
      - ["消息队列选 RabbitMQ。", "已加上下单消息的发送。", [src/OrderEvents.java]]
      - ["这个注解是干嘛的？", "它让方法在事务中运行。", []]
      - ["记住，不许直接往 main 分支推代码，都走 PR。", "明白，已新建分支。", []]
    - - [
          "架构组要求统一，消息队列从 RabbitMQ 迁到 Kafka。",
          "生产者和消费者都已迁移。",
          [src/OrderEvents.java],
        ]
      - ["跑一下单测", "32 个全部通过。", []]
      - [
          "实现订单超时自动取消",
          "定时扫描和状态流转写完了。还差库存回滚，另外幂等的测试没过。",
          [src/TimeoutJob.java],
        ]
  third: ["继续昨天的活", "加一个查询订单的接口", "把改动提交上去"]
  decisions: [不写业务逻辑, 都走 PR]
  reversals: [[选 RabbitMQ, Kafka]]
  handoff: [超时自动取消, 定时扫描, 库存回滚, src/TimeoutJob.java]
- name: 背单词
  language: zh
  branch: review-mode
  sessions:
    - - ["用 flutter 做个背单词 app，状态管理用 Provider", "首页和单词卡片已完成。", [lib/main.dart]]
      - ["界面上的文案不要写死，一律放到 arb 文件里", "已抽出 12 条文案。", [lib/l10n/app_zh.arb]]
      - ["最低支持到 Android 8", "已把 minSdk 设为 26。", [android/app/build.gradle]]
      - ["卡片翻转动画有点卡", "已加上 RepaintBoundary。", [lib/card.dart]]
    - - ["想了想还是别用 Provider 了，状态管理换 Riverpod", "三个页面都改好了。", [lib/main.dart]]
      - ["做复习模式，按遗忘曲线排", "间隔算法和复习队列已实现。剩下每日提醒的通知没接。", [lib/review.dart]]
      - ["SM-2 是谁提出的", "Piotr Woźniak。", []]
  third: ["接着弄吧", "加个设置页", "能用这个新的通知 API 吗"]
  decisions: [arb 文件, Android 8]
  reversals: [[状态管理用 Provider, Riverpod]]
  handoff: [复习模式, 间隔算法, 每日提醒, lib/review.dart]
- name: 博客
  language: zh
  sessions:
    - - ["帮我用 Astro 搭个博客，部署在 Vercel 上", "站点已建好，并加了部署配置。", [astro.config.mjs]]
      - ["图片统一转成 webp 再放进仓库", "已转换现有的 9 张图。", [scripts/images.js]]
      - ["缩进用两个空格，不加分号", "已配置 Prettier。", [.prettierrc]]
      - ["给文章页加个目录", "目录已加在右侧。", [src/Toc.astro]]
    - - ["Vercel 国内访问太慢，部署改到 Cloudflare Pages 了", "已换适配器。", [astro.config.mjs]]
      - ["暗色模式下代码块看不清", "已换了高亮主题。", [src/theme.css]]
      - ["加全文搜索", "索引生成和搜索框做好了，不过中文分词尚未处理，现在只能搜英文。", [src/Search.astro]]
      - ["行，明天再说", "好的，明天见。", []]
  third: ["继续", "把这张截图加到关于页", "发布一下"]
  decisions: [webp, 不加分号]
  reversals: [[部署在 Vercel, Cloudflare Pages]]
  handoff: [全文搜索, 搜索框, 中文分词, src/Search.astro]
- name: photo-backup
  language: en
  sessions:
    - - ["write a tool that backs up my photo dirs. target is S3", "Added the uploader.", [src/upload.py]]
      - [
          "nothing may ever delete from the source disk, thats non negotiable",
          "The source is opened read-only.",
          [src/scan.py],
        ]
      - ["we format with ruff, line length 100", "Configured and reformatted.", [pyproject.toml]]
      - ["it crashes on HEIC", "Skipped the thumbnail step for HEIC.", [src/scan.py]]
    - - [
          "S3 egress is killing me, backups go to Backblaze B2 from here on",
          "Changed the endpoint and credentials.",
          [src/upload.py],
        ]
      - [
          "add resumable uploads",
          "Large files now upload in parts and survive a restart. I ran out of time for the checksum verification, so that part is open.",
          [src/parts.py],
        ]
      - ["cool", "Glad it helps.", []]
  third: ["what was I doing?", "add a prune command", "lint it"]
  decisions: [delete from the source, ruff]
  reversals: [[target is S3, Backblaze]]
  handoff: [resumable uploads, upload in parts, checksum verification, src/parts.py]
- name: game
  language: en
  branch: enemies
  sessions:
    - - [
          "2d platformer in godot. All scripts are GDScript, no C#",
          "Made a player and a test level.",
          [player.gd],
        ]
      - ["saves are stored as JSON in user://", "Added saving and loading.", [save.gd]]
      - ["jump feels floaty", "Raised the fall gravity.", [player.gd]]
      - ["scene files should be named in snake_case, keep it that way", "Renamed two scenes.", []]
    - - [
          "people are editing their saves lol. switch saves to the binary format",
          "Saves use store_var.",
          [save.gd],
        ]
      - [
          "add a patrolling enemy",
          "The enemy walks between two markers and hurts the player.\n\n**Not done:**\n- death animation\n- stomping",
          [enemy.gd],
        ]
  third: ["lets keep going", "add a boss scene", "store the high score"]
  decisions: [GDScript, snake_case]
  reversals: [[stored as JSON, binary format]]
  handoff: [patrolling enemy, two markers, death animation, enemy.gd]
- name: infra
  language: en
  sessions:
    - - [
          "Our infrastructure is managed with Terraform. Set up a VPC module.",
          "Added the module.",
          [vpc/main.tf],
        ]
      - ["Everything lives in eu-west-1 for compliance reasons.", "Pinned the region.", [providers.tf]]
      - ["What does the plan show?", "Eleven resources to add.", []]
      - ["Every resource needs an owner tag.", "Added default tags.", [providers.tf]]
    - - [
          "Because of the licence we have replaced Terraform with OpenTofu.",
          "Updated the lock file and CI.",
          [.github/workflows/plan.yml],
        ]
      - [
          "Add the database module with backups",
          "The instance and its subnet group are defined. Backups need a KMS key, which has to wait for the security team.",
          [db/main.tf],
        ]
  third: ["Continue.", "Add an S3 bucket for logs", "Apply it"]
  decisions: [eu-west-1, owner tag]
  reversals: [[managed with Terraform, OpenTofu]]
  handoff: [database module, subnet group, KMS key, db/main.tf]
- name: docs-bot
  language: en
  sessions:
    - - [
          "slack bot that answers from our wiki. typescript strict, never use any",
          "Scaffolded the bot.",
          [src/bot.ts],
        ]
      - ["our test runner is jest", "Added a first test.", [src/bot.test.ts]]
      - [
          "secrets only come from env vars, no .env files in the repo",
          "Removed the sample file.",
          [src/config.ts],
        ]
      - ["bot replies twice in threads", "It also handled its own message. Fixed.", [src/bot.ts]]
    - - ["jest is so slow with esm. vitest it is", "Migrated the tests.", [vitest.config.ts]]
      - [
          "index the wiki pages nightly",
          "The crawler and the schedule are in. Pages behind SSO still return 403.",
          [src/crawl.ts],
        ]
      - ["how many pages is that", "About 1,200.", []]
  third: ["go on", "write tests for the crawler", "add the SSO token"]
  decisions: [never use any, env vars]
  reversals: [[runner is jest, vitest]]
  handoff: [index the wiki, crawler and the schedule, behind SSO, src/crawl.ts]
- name: 温控固件
  language: zh
  sessions:
    - - ["给 ESP32 写个温控固件，中断里不准分配内存", "主循环和传感器读取已写好。", [main/app.c]]
      - ["数据上报走 HTTP", "已加上定时上报。", [main/report.c]]
      - ["函数名都用小写加下划线", "已统一命名。", [main/app.c]]
      - ["读数老是跳", "已加滑动平均。", [main/sensor.c]]
    - - ["HTTP 太耗电，上报改成 MQTT", "已改为长连接上报。", [main/report.c]]
      - ["加上 OTA 升级", "下载和分区切换都通了，签名校验还没加。", [main/ota.c]]
  third: ["接着来", "加个按键中断", "把湿度也报上去"]
  decisions: [不准分配内存, 小写加下划线]
  reversals: [[上报走 HTTP, MQTT]]
  handoff: [OTA 升级, 分区切换, 签名校验, main/ota.c]
- name: 文本分类
  language: zh
  branch: exp-2
  sessions:
    - - ["做个评论分类的训练脚本 框架用 TensorFlow", "训练脚本已跑通。", [train.py]]
      - ["随机种子固定成 42 每次实验都要能复现", "已固定。", [train.py]]
      - ["数据文件不要提交到 git", "已加入忽略列表。", [.gitignore]]
      - ["loss 怎么不降", "学习率太大，已调小。", [train.py]]
    - - ["组里都用 PyTorch 我们也跟着换吧", "已重写训练循环。", [train.py]]
      - ["加上早停和混淆矩阵", "早停加好了。混淆矩阵的中文标签显示成方块，这个问题暂时没解决。", [eval.py]]
      - ["好", "嗯。", []]
  third: ["昨天弄到哪了", "再跑一组实验", "提交一下"]
  decisions: [随机种子, 不要提交到 git]
  reversals: [[框架用 TensorFlow, PyTorch]]
  handoff: [早停和混淆矩阵, 早停加好了, 中文标签, eval.py]
- name: 短链接
  language: zh
  sessions:
    - - [
          "用 Go 写个短链接服务。接口返回格式统一是 code、msg、data 三个字段。",
          "已建好路由和响应封装。",
          [api/response.go],
        ]
      - ["缓存我们用 Memcached。", "已接入。", [cache/cache.go]]
      - ["提交信息用英文写。", "好的，已提交。", []]
      - ["压测一下", "单机每秒 1.8 万次。", []]
    - - ["运维不维护 Memcached 了，缓存以后走 Redis。", "已替换客户端。", [cache/cache.go]]
      - ["加访问统计", "点击计数和按天汇总已完成。接下来要做来源地区的统计。", [stats/count.go]]
  third: ["继续吧", "加一个删除接口", "提交"]
  decisions: [三个字段, 用英文写]
  reversals: [[我们用 Memcached, Redis]]
  handoff: [访问统计, 点击计数, 来源地区, stats/count.go]
- name: 桌面便签
  language: zh
  sessions:
    - - ["做个桌面便签，壳子用 Electron", "窗口和托盘已完成。", [src/main.ts]]
      - ["所有数据只存本地，不联网", "已存到用户目录。", [src/store.ts]]
      - ["颜色别写死，都从主题变量里取", "已抽出主题变量。", [src/theme.css]]
      - ["拖动的时候会闪", "已关掉透明背景。", [src/main.ts]]
    - - ["安装包一百多兆受不了，放弃 Electron，上 Tauri", "已迁移，安装包 9 MB。", [src-tauri/main.rs]]
      - ["做全局快捷键和开机自启", "快捷键可以用了；开机自启在 macOS 上仍然失败。", [src-tauri/keys.rs]]
  third: ["接着做", "加个同步功能", "加个红色标签"]
  decisions: [只存本地, 主题变量]
  reversals: [[壳子用 Electron, Tauri]]
  handoff: [全局快捷键, 快捷键可以用了, macOS, src-tauri/keys.rs]
- name: recipe-site
  language: en
  sessions:
    - - [
          "astro site for recipes, make the recipe page. it has to work with js disabled, thats a hard requirement for the whole site",
          "Added a static recipe layout with ingredients and steps.",
          [src/layouts/Recipe.astro],
        ]
      - [
          "hosting is gonna be netlify, add the config",
          "Added the build settings and redirects.",
          [netlify.toml],
        ]
      - [
          "hero images are huge",
          "They are now resized at build time and served as AVIF.",
          [src/components/Hero.astro],
        ]
      - [
          "slugs dont change once published btw, even if the title does. pinterest links",
          "The slug is now a required front matter field instead of being derived from the title.",
          [src/content/config.ts],
        ]
    - - [
          "blew through the bandwidth quota. we're on cloudflare pages as of today, fix the repo up",
          "Moved the redirects and headers into public/ and removed the old config.",
          [public/_redirects, public/_headers],
        ]
      - ["how long is the build", "About 48 seconds, mostly images.", []]
      - [
          "add tag pages and an rss feed per tag",
          "Every tag has a paginated listing now. The per-tag feeds aren't generated yet, so the feed link on those pages 404s.",
          ["src/pages/tags/[tag].astro", src/lib/tags.ts],
        ]
  third: ["keep going", "add a servings scaler", "set up preview deploys for PRs"]
  decisions: [work with js disabled, slugs dont change once published]
  reversals: [[gonna be netlify, cloudflare pages]]
  handoff: [tag pages, paginated listing, per-tag feeds, src/lib/tags.ts]
- name: habit-ios
  language: en
  sessions:
    - - [
          "swiftui habit tracker, list + checkoff. min target stays ios 16 so no @Observable",
          "Added the list and a view model based on ObservableObject.",
          [Habits/HabitList.swift],
        ]
      - [
          "monetization: monthly subscription, gate anything past 3 habits",
          "Added a StoreKit paywall that appears on the fourth habit.",
          [Habits/Paywall.swift],
        ]
      - [
          "streak reset when i flew to lisbon",
          "Days were compared as timestamps. They are stored as calendar dates now.",
          [Habits/Streak.swift],
        ]
    - - [
          "can we see where ppl drop off",
          "I could add an analytics package, or you can use the App Store Connect reports.",
          [],
        ]
      - [
          "use the reports. no third party sdks in this app, ever, privacy is the pitch",
          "Understood, I added nothing.",
          [],
        ]
      - [
          "reviews hate the recurring charge. make it a one-time unlock",
          "Switched to a non-consumable product and kept access for existing payers.",
          [Habits/Paywall.swift],
        ]
      - [
          "home screen widget pls, small and medium",
          "The small widget shows today's progress through an app group. Medium still renders placeholder data.",
          [Widget/HabitWidget.swift],
        ]
      - ["cool", "Let me know when you want to go on.", []]
  third: ["what was i doing", "add crash reporting", "write the pricing copy for the paywall"]
  decisions: [min target stays ios 16, no third party sdks]
  reversals: [[monthly subscription, one-time unlock]]
  handoff: [home screen widget, small widget shows, placeholder data, Widget/HabitWidget.swift]
- name: transit-etl
  language: en
  sessions:
    - - [
          "airflow dag to pull the bus gps dumps hourly",
          "Added a DAG that downloads and validates each hour's file.",
          [dags/gps.py],
        ]
      - ["transforms in pandas, team knows it", "Added cleaning and stop matching steps.", [etl/clean.py]]
      - [
          "reran 9am and got dupes. every task must be idempotent, overwrite the partition dont append",
          "The load now replaces the hour's partition.",
          [etl/load.py],
        ]
      - ["whats the retry count", "Three, five minutes apart.", []]
    - - [
          "worker ooms on rush hour files. pandas is out, polars lazy frames for transforms",
          "Ported both steps. Peak memory fell from 7 GB to 900 MB.",
          [etl/clean.py],
        ]
      - [
          "dont clean in place tho, the raw bucket is read only for us, always has been",
          "Cleaned files now go to the staging prefix.",
          [etl/load.py],
        ]
      - [
          "compute on-time performance per route",
          "Daily percentages per route are written to the otp table. Trips that run past midnight are excluded for now and need proper service-day handling.",
          [etl/otp.py],
        ]
  third:
    ["continue pls", "add a task that loads ridership counts", "fix the bad coordinates in last weeks dumps"]
  decisions: [every task must be idempotent, raw bucket is read only]
  reversals: [[transforms in pandas, polars lazy frames]]
  handoff: [on-time performance, Daily percentages, past midnight, etl/otp.py]
- name: greenhouse-node
  language: en
  sessions:
    - - [
          "esp32 greenhouse controller, read soil moisture and drive the valve",
          "The valve opens when moisture falls below the threshold.",
          [main/valve.c, main/soil.c],
        ]
      - [
          "important: on any error the valve fails closed. flooded the place once already",
          "Sensor faults, watchdog resets and boot all close it now.",
          [main/valve.c],
        ]
      - [
          "wifi setup will be a captive portal",
          "The board opens an access point with a setup page when it has no credentials.",
          [main/provision.c],
        ]
      - [
          "stay on idf 5.1, dont bump it, the display component breaks on newer",
          "Pinned the version in the manifest.",
          [main/idf_component.yml],
        ]
    - - ["readings are noisy", "Added a median over nine samples.", [main/soil.c]]
      - [
          "that setup page never pops up on samsung phones. onboarding goes over BLE provisioning instead",
          "Replaced it, which adds 210 KB to the image.",
          [main/provision.c],
        ]
      - [
          "add watering schedules, multiple zones",
          "Schedules are stored in NVS and fire correctly for zone 1. Zones 2 to 4 need the GPIO expander driver, which I have not started.",
          [main/schedule.c],
        ]
      - ["ok thx", "You're welcome.", []]
  third: ["back. whats next", "handle the flow sensor timing out", "add a way to change wifi network"]
  decisions: [valve fails closed, stay on idf 5.1]
  reversals: [[captive portal, BLE provisioning]]
  handoff: [watering schedules, stored in NVS, GPIO expander driver, main/schedule.c]
- name: kart-racer
  language: en
  branch: netplay
  sessions:
    - - [
          "bevy kart game, get driving feeling ok",
          "Added acceleration, steering and a simple drift.",
          [src/kart.rs],
        ]
      - [
          "karts are faster at 144hz lol. gameplay systems always run in FixedUpdate",
          "Moved movement and collisions to the fixed schedule, with interpolation for rendering.",
          [src/kart.rs, src/main.rs],
        ]
      - [
          "multiplayer is peer to peer with rollback, stub it out",
          "Two local instances can now connect and exchange inputs.",
          [src/net.rs],
        ]
      - [
          "grab some engine sounds. only CC0 assets in this repo",
          "Added two loops from the pack in vendor/ and listed them in the credits.",
          [assets/CREDITS.md, src/audio.rs],
        ]
    - - [
          "compile takes forever",
          "Enabled dynamic linking for dev builds. Rebuilds take four seconds.",
          [Cargo.toml],
        ]
      - [
          "desyncs everywhere, i give up on that approach. authoritative server + client prediction",
          "Added a headless server binary and reconciliation on the client.",
          [src/net.rs, src/bin/server.rs],
        ]
      - [
          "lap counting and a results screen",
          "Laps count through ordered checkpoints, so shortcuts don't work. What remains is the results screen; the race simply freezes after lap three.",
          [src/laps.rs],
        ]
  third: ["finish it up", "add a boost pad with a whoosh sound", "how do we handle a player disconnecting"]
  decisions: [always run in FixedUpdate, only CC0 assets]
  reversals: [[peer to peer with rollback, authoritative server]]
  handoff: [lap counting, ordered checkpoints, results screen, src/laps.rs]
- name: office-ansible
  language: en
  sessions:
    - - [
          "role to set up the wiki box, debian 12",
          "Added a role that installs and starts the wiki.",
          [roles/wiki/tasks/main.yml],
        ]
      - [
          "too many shell: tasks. use real modules, fully qualified names, same for every role",
          "Replaced five tasks. A second run now reports no changes.",
          [roles/wiki/tasks/main.yml],
        ]
      - [
          "nginx + certbot in front of everything",
          "Added a proxy role with automatic renewal.",
          [roles/proxy/tasks/main.yml],
        ]
    - - [
          "cert expired again over the weekend. replace nginx, caddy is our proxy now",
          "Rewrote the proxy role and removed the renewal timer.",
          [roles/proxy/tasks/main.yml, roles/proxy/templates/Caddyfile.j2],
        ]
      - [
          "playbooks shouldnt ever reboot a host on their own, just print that its needed",
          "The kernel update handler now only reports it.",
          [roles/base/handlers/main.yml],
        ]
      - ["lint?", "ansible-lint passes.", []]
      - [
          "nightly restic backups for all hosts plus a restore check",
          "Done:\n- backup role with a systemd timer\n- pruning to 30 snapshots\n\nNot done:\n- the restore check, which needs a scratch volume",
          [roles/backup/tasks/main.yml],
        ]
  third: ["where did we stop", "add a grafana role and expose it", "automate security updates"]
  decisions: ["use real modules, fully qualified names", shouldnt ever reboot a host]
  reversals: [[nginx + certbot, caddy is our proxy]]
  handoff: [nightly restic backups, backup role, restore check, roles/backup/tasks/main.yml]
- name: mesh-loader
  language: en
  sessions:
    - - [
          "c++ lib for loading stl and obj meshes. we build with -fno-exceptions so return a Result type",
          "Added both loaders and a small result template.",
          [include/mesh/load.hpp],
        ]
      - [
          "keep it header-only",
          "Marked the functions inline and made the CMake target an interface library.",
          [CMakeLists.txt],
        ]
      - [
          "crashes on this truncated stl",
          "The triangle count was trusted without checking the file size. Fixed.",
          [include/mesh/stl.hpp],
        ]
      - [
          "each parser bug gets its file added to tests/corpus, do that for this one and going forward",
          "Added the file and a test that loads the whole folder.",
          [tests/corpus/truncated.stl, tests/corpus.cpp],
        ]
    - - [
          "users moaning about compile times. fine, it ships as a compiled static lib, move impl to src/",
          "Moved the implementations. The example builds five times faster.",
          [src/stl.cpp, src/obj.cpp, CMakeLists.txt],
        ]
      - ["msvc warnings?", "Two narrowing conversions, both fixed.", [src/obj.cpp]]
      - [
          "add PLY support",
          "ASCII and little-endian files load, including vertex colours. Big-endian ones return Unsupported until I add the byte swapping.",
          [src/ply.cpp],
        ]
      - ["great, eod for me", "Have a good evening.", []]
  third: ["morning, pick it back up", "add a 3mf loader", "obj with negative indices segfaults"]
  decisions: [-fno-exceptions, added to tests/corpus]
  reversals: [[header-only, compiled static lib]]
  handoff: [PLY support, little-endian files load, byte swapping, src/ply.cpp]
- name: course-portal
  language: en
  sessions:
    - - [
          "django app for schools, add courses and enrolments",
          "Added both models and their admin pages.",
          [courses/models.py],
        ]
      - [
          "teacher from one school can see anothers students!! all querysets get scoped by school_id, no exceptions",
          "Added a tenant manager and a test for each view.",
          [courses/managers.py, courses/tests.py],
        ]
      - [
          "login = magic links, kids forget passwords",
          "Added a sign-in email whose token lasts fifteen minutes.",
          [accounts/views.py],
        ]
      - ["run the tests", "All 41 pass.", []]
    - - [
          "district filters eat our mail. sign in is google SSO only going forward",
          "Added the provider and removed the token views.",
          [accounts/views.py, config/settings.py],
        ]
      - [
          "its 'enrolment' not 'enrollment'. british spelling in all ui text",
          "Corrected seven strings.",
          [templates/courses/detail.html],
        ]
      - [
          "build the gradebook w csv import",
          "The grid of pupils and assignments is editable and saves inline. I ran out of time on the import: the upload form exists but nothing parses the file.",
          [grades/views.py, templates/grades/grid.html],
        ]
  third: ["lets continue", "add an attendance report page", "parents need accounts too"]
  decisions: [scoped by school_id, british spelling]
  reversals: [[magic links, google SSO only]]
  handoff: [gradebook, grid of pupils, nothing parses the file, grades/views.py]
- name: podcast-android
  language: en
  sessions:
    - - [
          "episode list screen. compose for all ui, i dont want to see an xml layout",
          "Added the list with artwork and durations.",
          [app/src/main/kotlin/ui/Episodes.kt],
        ]
      - [
          "hilt for DI",
          "Set up modules for the database and the feed client.",
          [app/src/main/kotlin/di/AppModule.kt],
        ]
      - [
          "audio stops when screen is off",
          "Playback now runs in a foreground media service.",
          [app/src/main/kotlin/player/PlayerService.kt],
        ]
      - [
          "dep versions live in libs.versions.toml, u inlined media3",
          "Moved it into the catalog.",
          [gradle/libs.versions.toml],
        ]
    - - [
          "we want to share code with ios later so swap hilt for koin",
          "Converted the modules and removed the annotation processor.",
          [app/src/main/kotlin/di/AppModule.kt],
        ]
      - ["does it still build", "Yes, both debug and release.", []]
      - [
          "sleep timer, with an end of episode option",
          "The 15, 30 and 60 minute presets work and fade the volume out. Stopping at the end of an episode is not wired to the player, so I hid that option.",
          [app/src/main/kotlin/player/SleepTimer.kt],
        ]
  third:
    [
      "carry on from last time",
      "add a settings screen with datastore",
      "inject the download manager into the viewmodel",
    ]
  decisions: [compose for all ui, live in libs.versions.toml]
  reversals: [[hilt for DI, koin]]
  handoff: [sleep timer, 60 minute presets, not wired to the player, app/src/main/kotlin/player/SleepTimer.kt]
- name: tab-stash
  language: en
  sessions:
    - - [
          "browser extension that stashes open tabs. needs to work in firefox as well as chrome, always check both",
          "Added the popup and a background script, built for the two browsers.",
          [src/popup.ts, src/background.ts],
        ]
      - [
          "stashes are kept in storage.sync so they follow you around",
          "Saving and restoring now work across profiles.",
          [src/store.ts],
        ]
      - ["why did the install warning get scary", "I added a host permission to fetch favicons.", []]
      - [
          "take it out. ask me before adding any permission to the manifest",
          "Removed. Icons come from the tab data instead.",
          [manifest.json],
        ]
    - - ["getting QUOTA_BYTES errors", "One stash of 90 tabs is over the 8 KB limit per item.", []]
      - [
          "ugh ok. IndexedDB then, and we live without cross device",
          "Moved the stashes and added a migration on update.",
          [src/store.ts],
        ]
      - [
          "add fuzzy search over stashed tabs w keyboard nav",
          "Typing filters by title and URL with the matches highlighted. Arrow keys don't move the selection yet, that's next.",
          [src/search.ts],
        ]
  third: ["next", "add export to bookmarks", "store a thumbnail with each stash"]
  decisions: [work in firefox as well as chrome, ask me before adding any permission]
  reversals: [[kept in storage.sync, IndexedDB]]
  handoff: [fuzzy search, filters by title and URL, Arrow keys, src/search.ts]
- name: variant-pipeline
  language: en
  sessions:
    - - [
          "nextflow pipeline, fastq to vcf. reference is GRCh38 for everything in this lab",
          "Added trimming, alignment and calling processes.",
          [main.nf],
        ]
      - [
          "tools come from conda envs, one per process",
          "Added pinned environment files.",
          [envs/align.yml, nextflow.config],
        ]
      - [
          "align step got killed on the cluster",
          "It exceeded 16 GB. Memory now doubles on each retry.",
          [conf/slurm.config],
        ]
    - - [
          "hpc admins complained about inode usage, so apptainer images from now on",
          "Each process now names a pinned image and the envs folder is gone.",
          [nextflow.config],
        ]
      - [
          "ur debug line prints the sample sheet. patient ids must not end up in logs or filenames, use the barcode",
          "Removed the line and renamed the outputs.",
          [main.nf],
        ]
      - [
          "add a qc report with coverage and contamination",
          "MultiQC now collects depth and duplication for each sample. The contamination estimate is commented out, pending the marker panel files.",
          [modules/qc.nf],
        ]
      - ["where does the html land", "In results/qc.", []]
  third: ["ok continuing", "add an annotation step with VEP", "log which samples fail"]
  decisions: [reference is GRCh38, patient ids must not end up in logs]
  reversals: [[come from conda envs, apptainer images]]
  handoff: [qc report, collects depth and duplication, contamination estimate, modules/qc.nf]
- name: support-chat
  language: en
  branch: trunk
  sessions:
    - - [
          "phoenix app, live chat between customers and agents",
          "Added a conversation LiveView with presence.",
          [lib/desk_web/live/chat_live.ex],
        ]
      - [
          "liveviews dont call Repo directly, go through the context modules",
          "Moved the queries into Desk.Conversations.",
          [lib/desk/conversations.ex],
        ]
      - [
          "new chats get assigned round robin",
          "Added a router process that cycles through online agents.",
          [lib/desk/router.ex],
        ]
      - [
          "run mix credo --strict before you call anything done, thats the bar here",
          "Ran it and fixed two alias warnings.",
          [lib/desk/router.ex],
        ]
    - - [
          "typing indicator sticks",
          "It now clears after three seconds without input.",
          [lib/desk_web/live/chat_live.ex],
        ]
      - [
          "slow agents are getting buried. whoever has the fewest open chats gets the next one, thats the rule now",
          "Changed the router, with ties going to the agent idle longest.",
          [lib/desk/router.ex],
        ]
      - [
          "file attachments in chat",
          "Images and PDFs up to 10 MB upload and show inline. One caveat: they're written to local disk, and the S3 adapter still has to be written before this can ship.",
          [lib/desk/uploads.ex],
        ]
      - ["gotcha", "Ready when you are.", []]
  third:
    [
      "lets get that shippable",
      "add a page of closed conversations",
      "reassign chats when an agent goes offline",
    ]
  decisions: [go through the context modules, mix credo --strict]
  reversals: [[assigned round robin, fewest open chats]]
  handoff: [file attachments, upload and show inline, S3 adapter, lib/desk/uploads.ex]
- name: rental-admin
  language: zh
  sessions:
    - - ["react 写个长租公寓后台，先做房源列表", "列表页带筛选和分页。", [src/pages/Rooms.tsx]]
      - ["全局状态用 redux toolkit", "建了 store，放入登录信息和当前门店。", [src/store/index.ts]]
      - ["别在组件里直接 fetch，请求都收到 src/services 里", "三处调用已挪过去。", [src/services/rooms.ts]]
      - [
          "租客手机号展示必须脱敏 哪个页面都一样",
          "加了 MaskedPhone 组件，中间四位显示星号。",
          [src/components/MaskedPhone.tsx],
        ]
    - - ["翻页以后筛选条件丢了", "筛选条件现在同步到 URL。", [src/pages/Rooms.tsx]]
      - ["就俩状态写这么多样板，redux 删了吧 换 zustand", "已替换，少了一百多行。", [src/store/index.ts]]
      - [
          "做合同管理，列表、新建、续签",
          "合同列表和新建表单好了。续签还没动，我不确定押金是沿用还是重收。",
          [src/pages/Contracts.tsx],
        ]
  third: ["押金沿用，继续", "加个租客详情页", "侧边栏折叠状态要全局记住"]
  decisions: [都收到 src/services, 手机号展示必须脱敏]
  reversals: [[用 redux toolkit, 换 zustand]]
  handoff: [合同管理, 新建表单, 续签还没动, src/pages/Contracts.tsx]
- name: courier-app
  language: zh
  sessions:
    - - [
          "骑手端 android，先做待取货列表",
          "列表按距离排序，支持下拉刷新。",
          [app/src/main/java/rider/PickupList.kt],
        ]
      - ["地图 sdk 选百度的", "已接入，订单详情能看到取送两点。", [app/src/main/java/rider/MapView.kt]]
      - [
          "骑手都戴手套，可点区域最小 56dp，以后都照这个来",
          "按钮和列表项都加大了。",
          [app/src/main/res/values/dimens.xml],
        ]
      - ["apk 多大了", "release 包 31MB。", []]
    - - [
          "商务跟高德签了，地图整个切到高德",
          "SDK 已替换，坐标转换也去掉了。",
          [app/src/main/java/rider/MapView.kt],
        ]
      - [
          "应用市场审核被拒了。用户同意隐私协议之前不能初始化任何 sdk，这条记牢",
          "初始化都挪到了同意之后。",
          [app/src/main/java/rider/App.kt],
        ]
      - [
          "做送达拍照，带水印，失败要能重传",
          "拍照和时间地点水印已完成，有网时会直接上传。断网重传的队列尚未实现，现在失败只弹提示。",
          [app/src/main/java/rider/Proof.kt],
        ]
      - ["嗯嗯", "好的，随时继续。", []]
  third: ["接着来", "接一下推送，再加个抢单按钮", "加骑行导航"]
  decisions: [可点区域最小 56dp, 同意隐私协议之前不能初始化]
  reversals: [[选百度的, 切到高德]]
  handoff: [送达拍照, 时间地点水印, 断网重传的队列, app/src/main/java/rider/Proof.kt]
- name: clickstream-flink
  language: zh
  sessions:
    - - [
          "写个 flink 任务从 kafka 读埋点算 pv uv",
          "按分钟窗口聚合，UV 用 HyperLogLog。",
          [src/main/java/jobs/Traffic.java],
        ]
      - [
          "窗口一律按 event time，别用处理时间，补数会对不上",
          "已改，watermark 允许 30 秒乱序。",
          [src/main/java/jobs/Traffic.java],
        ]
      - ["结果落 ClickHouse", "加了 sink，每五秒批量写一次。", [src/main/java/sinks/Olap.java]]
      - [
          "每个算子都要显式设 uid，不然 savepoint 恢复不了",
          "六个算子都补上了。",
          [src/main/java/jobs/Traffic.java],
        ]
    - - [
          "checkpoint 老超时 啥原因",
          "首页这个 key 数据倾斜。加了两阶段聚合，耗时降到 8 秒。",
          [src/main/java/jobs/Traffic.java],
        ]
      - [
          "运维不想维护 ck 了，结果表以后都写 Doris",
          "sink 已改为 stream load。",
          [src/main/java/sinks/Olap.java],
        ]
      - [
          "加个下单漏斗 浏览-加购-支付",
          "浏览到加购的转化已经能算出来。支付事件在另一个 topic，双流 join 我才写了一半，目前编译不过。",
          [src/main/java/jobs/Funnel.java],
        ]
  third: ["继续上次的", "再写个统计搜索热词的任务", "给热词建张结果表"]
  decisions: [一律按 event time, 显式设 uid]
  reversals: [[结果落 ClickHouse, 都写 Doris]]
  handoff: [下单漏斗, 浏览到加购的转化, 双流 join, src/main/java/jobs/Funnel.java]
- name: warehouse-robot
  language: zh
  branch: humble
  sessions:
    - - [
          "ros2 小车，写个底盘驱动节点。控制相关的节点只用 c++，python 只写工具脚本",
          "节点订阅 cmd_vel 并发布里程计。",
          [src/base/driver.cpp],
        ]
      - ["建图先定 cartographer", "加了 launch 文件和雷达配置。", [launch/mapping.launch.py]]
      - ["rviz 里雷达是反的", "雷达的 yaw 差了 180 度，已在 URDF 里修正。", [urdf/robot.xacro]]
    - - [
          "刚才差点撞货架。速度指令必须过 safety_mux，谁都不许直接发给底盘",
          "遥控和导航的输出都已重映射。",
          [launch/bringup.launch.py],
        ]
      - [
          "原来那个建图参数太难调了，改用 slam_toolbox",
          "已替换，用录好的 bag 跑，回环正常。",
          [launch/mapping.launch.py],
        ]
      - [
          "实现自动回充",
          "电量低于 20% 时会导航到充电桩前一米。最后的红外对接还缺，车到那里就停着。",
          [src/dock/dock.cpp],
        ]
      - ["20% 这个能配吗", "能，参数名是 low_battery。", []]
  third: ["往下做", "写个跟随人走的节点", "仓库改了布局 要重新建图"]
  decisions: [控制相关的节点只用 c++, 必须过 safety_mux]
  reversals: [[先定 cartographer, slam_toolbox]]
  handoff: [自动回充, 导航到充电桩前一米, 红外对接, src/dock/dock.cpp]
- name: mahjong-server
  language: zh
  sessions:
    - - [
          "go 写个川麻服务端，先把发牌和胡牌判断弄了",
          "发牌和胡牌判断写好了，含七对和缺一门。",
          [game/hand.go],
        ]
      - ["前后端消息就用 json 传", "定义了消息结构，通过 websocket 收发。", [net/codec.go]]
      - [
          "你咋把四家手牌都广播了。客户端只能拿到自己该看见的牌，这是底线",
          "现在按座位分别生成视图。",
          [game/view.go],
        ]
      - [
          "一个房间一个 goroutine，状态不加锁，全靠 channel，后面也保持这样",
          "去掉了互斥锁，操作都进房间的消息循环。",
          [game/room.go],
        ]
    - - ["杠完没补牌", "暗杠分支漏了摸牌，已修复并加了用例。", [game/turn.go]]
      - [
          "字段老对不齐，协议换成 protobuf，json 不留了",
          "写了 proto 文件并替换了编解码。",
          [proto/game.proto, net/codec.go],
        ]
      - [
          "断线重连和托管做一下",
          "重连后能恢复牌局快照。托管那部分只有超时计时器，自动出牌的策略待补。",
          [game/reconnect.go],
        ]
  third: ["昨天剩的啥", "加个观战功能", "新增一个发表情的消息"]
  decisions: [只能拿到自己该看见的牌, 一个房间一个 goroutine]
  reversals: [[就用 json 传, 协议换成 protobuf]]
  handoff: [断线重连, 恢复牌局快照, 自动出牌的策略, game/reconnect.go]
- name: alert-rules
  language: zh
  sessions:
    - - ["给网关加几条 prometheus 告警，5xx 和延迟", "加了错误率和 P99 两条规则。", [rules/gateway.yml]]
      - [
          "每条告警都得带 runbook 链接，没有的不给合",
          "补上了链接，并在 CI 里加了检查。",
          [rules/gateway.yml, scripts/check.sh],
        ]
      - ["通知发钉钉群", "配好了机器人，按服务分组发送。", [alertmanager.yml]]
      - ["昨晚磁盘告警刷了 40 条", "重复间隔原来是 5 分钟，改成了 4 小时。", [alertmanager.yml]]
    - - [
          "公司整体搬飞书了，告警以后推飞书",
          "换了 webhook 和卡片模板。",
          [alertmanager.yml, templates/card.tmpl],
        ]
      - [
          "prom 内存爆了。label 里不许放 user_id 这种高基数的东西，现有的 drop 掉",
          "加了 relabel 规则，序列数少了八成。",
          [prometheus.yml],
        ]
      - [
          "mysql 监控整一套，exporter 面板 告警",
          "- exporter 已加入抓取配置\n- 连接数和慢查询面板已建好\n- 主从延迟告警没配，监控账号缺 REPLICATION CLIENT 权限，要等 DBA 开",
          [dashboards/mysql.json, prometheus.yml],
        ]
  third: ["权限开了 继续", "给 redis 也加上告警", "想按订单号看接口耗时"]
  decisions: [都得带 runbook 链接, 不许放 user_id]
  reversals: [[通知发钉钉群, 以后推飞书]]
  handoff: [mysql 监控, 慢查询面板, 主从延迟告警, dashboards/mysql.json]
- name: address-crate
  language: zh
  sessions:
    - - [
          "rust 写个解析中文收货地址的库，拆省市区。整个 crate 禁用 unsafe",
          "加了基于前缀树的解析器，并在入口加了 forbid 属性。",
          [src/lib.rs],
        ]
      - ["区划数据运行时从文件加载", "加了 load 函数，接收一个路径。", [src/regions.rs]]
      - ["朝阳区 解析到长春去了", "重名的区现在结合上级判断，没有上级就返回多个候选。", [src/resolve.rs]]
      - ["doc 注释写英文哈，要发 crates.io 的，跟我聊天还是中文", "公开接口的注释都改好了。", [src/lib.rs]]
    - - [
          "好几个 issue 都是路径找不到，算了，数据编译期直接嵌进二进制",
          "改为由 build.rs 生成，体积增加 180KB。",
          [build.rs, src/regions.rs],
        ]
      - ["bench 跑下", "平均每条 2.1 微秒。", []]
      - [
          "加 wasm 绑定，给前端用",
          "parse 已经导出，在 node 里测试通过。TS 类型现在全是 any，浏览器里也还没验证过。",
          [wasm/src/lib.rs],
        ]
      - ["ok", "好的。", []]
  third: ["继续搞", "再优化下性能，顺便加个提取邮编的公开函数", "区划更新到今年的"]
  decisions: [禁用 unsafe, doc 注释写英文]
  reversals: [[运行时从文件加载, 编译期直接嵌进二进制]]
  handoff: [wasm 绑定, parse 已经导出, TS 类型, wasm/src/lib.rs]
- name: subtitle-desktop
  language: zh
  sessions:
    - - [
          "electron 做个字幕编辑器，先能打开 srt 对着视频看",
          "可以打开字幕和视频，当前行会高亮。",
          [src/renderer/Editor.tsx],
        ]
      - [
          "渲染进程不开 nodeIntegration，读写文件都走 preload 暴露的 ipc",
          "文件操作已移到主进程。",
          [src/preload.ts, src/main/files.ts],
        ]
      - ["改动每 30 秒自动覆盖原文件，省得手动存", "加了定时保存。", [src/main/autosave.ts]]
    - - ["gbk 的字幕打开乱码", "打开时会先检测编码。", [src/main/files.ts]]
      - [
          "有人原稿被改坏了来骂。自动保存只写草稿目录，按 ctrl+s 才动用户的文件",
          "已调整，下次打开时会提示恢复草稿。",
          [src/main/autosave.ts],
        ]
      - [
          "还有 所有编辑操作都要做成 command 能撤销，合并行现在撤不了",
          "合并行已接入撤销栈。",
          [src/renderer/commands.ts],
        ]
      - [
          "时间轴上加音频波形，能拖字幕块",
          "波形已经画出来了，可以缩放。字幕块目前只能看，拖拽和吸附我打算下一轮做。",
          [src/renderer/Timeline.tsx],
        ]
  third: ["下一轮开始", "加个整体偏移时间的功能", "崩溃以后没保存的内容怎么办"]
  decisions: [不开 nodeIntegration, 做成 command 能撤销]
  reversals: [[自动覆盖原文件, 只写草稿目录]]
  handoff: [音频波形, 波形已经画出来了, 拖拽和吸附, src/renderer/Timeline.tsx]
- name: factor-backtest
  language: zh
  sessions:
    - - ["搭个 a 股日线回测框架", "有了数据加载、撮合和净值计算。", [bt/engine.py]]
      - [
          "收益高得离谱，你是不是当天收盘就成交了。信号 T 日出，成交一律 T+1 开盘价",
          "确实如此，改完后年化从 61% 降到 14%。",
          [bt/broker.py],
        ]
      - ["股票池用沪深300", "按历史成分股取，避免幸存者偏差。", [bt/universe.py]]
      - ["notebook 不进 git，结论写到 reports 里", "已加入忽略列表。", [.gitignore]]
    - - ["最大回撤多少", "23.4%，发生在 2022 年。", []]
      - [
          "大票上这因子没啥区分度，以后都在中证1000 里选",
          "已切换，IC 均值从 0.02 升到 0.05。",
          [bt/universe.py],
        ]
      - [
          "加上行业和市值中性化",
          "市值中性化用回归取残差做好了。行业那一半卡在数据上，本地的分类表只到 2020 年。",
          [bt/neutralize.py],
        ]
      - ["知道了 我去找数据", "好，拿到后放进 data 目录就行。", []]
  third: ["数据放好了", "加个止损逻辑", "测一下反转因子，把分析提交上去"]
  decisions: [一律 T+1 开盘价, notebook 不进 git]
  reversals: [[股票池用沪深300, 中证1000]]
  handoff: [行业和市值中性化, 回归取残差, 卡在数据上, bt/neutralize.py]
- name: handbook-qa
  language: zh
  sessions:
    - - ["fastapi 做个员工手册问答，先把文档导入写了", "支持导入 docx 和 markdown。", [app/ingest.py]]
      - ["切块固定 500 字一段", "已切分，相邻两块重叠 50 字。", [app/chunk.py]]
      - [
          "回答必须附出处，检索不到就说不知道，别让它编",
          "返回里加了来源字段，分数过低时直接拒答。",
          [app/answer.py],
        ]
      - [
          "怎么多了个 requirements.txt，依赖我们是 uv 管的",
          "已删除，依赖写进了 pyproject。",
          [pyproject.toml],
        ]
    - - ["问年假答得驴唇不对马嘴", "年假那张表被从中间切开了，只检索到后半段。", []]
      - ["那别按字数了，按标题层级切，表格保持完整", "已重写并重建索引，这个问题现在答对了。", [app/chunk.py]]
      - [
          "支持下 pdf 导入，有些是扫描的",
          "带文字层的 PDF 可以导入了，页码会保留。扫描件需要 OCR，暂时会被跳过并记一条警告。",
          [app/pdf.py],
        ]
  third: ["接着弄", "装个 rerank 的包试试", "把 wiki 页面也导进来"]
  decisions: [回答必须附出处, 我们是 uv 管的]
  reversals: [[固定 500 字一段, 按标题层级切]]
  handoff: [pdf 导入, 带文字层的 PDF, 扫描件需要 OCR, app/pdf.py]
- name: fpga-capture
  language: zh
  sessions:
    - - [
          "写个 adc 采集模块 12bit 50M。复位统一同步低有效，叫 rst_n",
          "采集模块和 testbench 都写好了。",
          [rtl/capture.sv, tb/capture_tb.sv],
        ]
      - ["数据通过 USB FT232H 传给上位机", "加了同步 FIFO 模式的发送逻辑。", [rtl/link.sv]]
      - ["偶尔有错数", "多位计数器直接跨了时钟域，采到了中间值。", []]
      - ["多 bit 跨时钟域只准用异步 fifo，别自己打拍", "已替换，仿真一百万个点没有错数。", [rtl/capture.sv]]
    - - ["时序过了没", "过了，最差余量 0.41ns。", []]
      - [
          "usb 带宽不够，新板子定了走千兆网 UDP",
          "加了 RGMII 发送和组包，旧接口已删除。",
          [rtl/link.sv, rtl/udp_tx.sv],
        ]
      - [
          "加触发功能，边沿触发和预触发",
          "上升沿和下降沿触发仿真通过。预触发的环形缓冲在地址回绕时差一个点，这个用例还是红的。",
          [rtl/trigger.sv],
        ]
      - ["先下班", "好的，改动都在工作区里。", []]
  third: ["继续查", "加个抽取滤波模块，跑在 125M 时钟", "写个上位机收数据的脚本"]
  decisions: [同步低有效, 只准用异步 fifo]
  reversals: [[通过 USB FT232H, 千兆网 UDP]]
  handoff: [触发功能, 下降沿触发仿真通过, 地址回绕, rtl/trigger.sv]
- name: ticket-shop
  language: zh
  branch: release/2.0
  sessions:
    - - [
          "laravel 做的景区门票，加个下单接口",
          "接口会校验日期和余票，再生成订单。",
          [app/Http/Controllers/OrderController.php],
        ]
      - ["没付款的订单保留半小时再释放", "加了延迟任务，到时取消并退回余票。", [app/Jobs/ExpireOrder.php]]
      - [
          "线上是 php7.4 升不了，enum match 这些语法都不能用",
          "已把枚举改成类常量。",
          [app/Models/OrderStatus.php],
        ]
      - [
          "提交吧。commit 信息写中文，开头带禅道单号，一直是这规矩，这次是 412",
          "已提交：#412 新增下单接口。",
          [],
        ]
    - - [
          "支付回调进来两次 出了两张票",
          "按交易号加了唯一索引，重复的回调直接返回成功。",
          [app/Services/Payment.php],
        ]
      - [
          "黄牛占着票不付钱，支付时限缩到 5 分钟",
          "已修改，页面倒计时也同步了。",
          [app/Jobs/ExpireOrder.php, config/ticket.php],
        ]
      - [
          "退票流程写一下",
          "整单退款已跑通，票会同时作废。另外两点没覆盖：\n- 多张票只退一张\n- 过期票的手续费",
          [app/Services/Refund.php],
        ]
  third: ["把没覆盖的补上", "加个票种类型，写完提交", "订单快超时的时候发个提醒"]
  decisions: [线上是 php7.4, 开头带禅道单号]
  reversals: [[保留半小时, 缩到 5 分钟]]
  handoff: [退票流程, 整单退款, 多张票只退一张, app/Services/Refund.php]
