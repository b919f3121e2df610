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
