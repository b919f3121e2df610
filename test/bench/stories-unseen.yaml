# More stories in the form of stories.yaml. Model-written, and measured once: nothing is fitted to them.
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
