zone: "Europe/Berlin"
chats:
  - at: "2026-06-02T09:40"
    turns:
      - [
          "im a backend dev at Frachtwerk, mostly Go, and i need a second pair of eyes on a goroutine leak",
          "Sure. Paste the code that starts them.",
        ]
      - [
          "go func() { for msg := range ch { handle(msg) } }() and nobody ever closes ch",
          "That range never ends. Close the channel or select on a context.",
        ]
      - ["who should close it tho", "The sender."]
      - ["ok. and drop the pleasantries with me in general, code first, explanation after", "Understood."]
      - ["pprof still shows 4k of them parked in select", "Check that cancel is called on every return path."]
      - ["yep missing defer cancel. my lead Annika is gonna laugh", "It happens to everyone."]
  - at: "2026-06-09T19:20"
    turns:
      - [
          "quick dinner, have eggs noodles and cabbage. no sesame, it closes my throat up",
          "Fry the cabbage, add noodles, soy and egg. Use plain oil.",
        ]
      - ["can i sub vinegar for lime", "Yes, use about half as much."]
      - [
          "how do i keep a top floor flat in Neukölln cool, its 31 in here",
          "Shut blinds by day and open both sides at night.",
        ]
      - [
          "is a fan bad for a cat? Segfault is lying on the tiles like a rug",
          "A fan is fine. Leave extra water out.",
        ]
  - at: "2026-06-20T11:00"
    turns:
      - [
          "starting a side project called tidepool, a self hosted feed reader. sketch the tables",
          "feeds, entries, subscriptions and read_state.",
        ]
      - ["we'll keep everything in SQLite, one file, easy backups", "Turn on WAL mode."]
      - ["how do i dedupe entries when guid is missing", "Hash the link and title."]
      - ["rule for the repo: timestamps are always stored as unix millis", "Noted."]
      - ["write the fetch loop with etag support", "Send If-None-Match and skip on 304."]
      - ["getting database is locked", "Set busy_timeout and use one writer."]
      - [
          "better. seed it with a fake user, name Bob Tester, lives in Ohio, age 54",
          "INSERT INTO users VALUES ('Bob Tester', 'Ohio', 54);",
        ]
      - ["whenever you give me a shell command that deletes stuff, show a dry run version first", "Will do."]
      - ["tidepool gets deployed on fly.io btw, need the toml", "Here is a minimal config with a volume."]
      - ["works, ship it", "Done."]
  - at: "2026-07-04T15:30"
    turns:
      - [
          "chain keeps skipping on my Canyon gravel bike, which is how i get to the office so kinda urgent",
          "Check chain wear, then cable tension.",
        ]
      - ["which way do i turn the barrel thing", "Anticlockwise, a quarter turn at a time."]
      - [
          "also my girlfriend Mirela is obsessed with ceramics, any museum for sunday",
          "Try the Keramik-Museum in Charlottenburg.",
        ]
      - ["thx", "Any time."]
  - at: "2026-07-15T22:45"
    turns:
      - [
          "does omeprazole go before or after breakfast, i take 20mg daily for reflux",
          "About thirty minutes before.",
        ]
      - [
          "translate to german for a forum guy: I am a retired pilot and I own three horses",
          "Ich bin Pilot im Ruhestand und besitze drei Pferde.",
        ]
      - ["why is it besitze and not habe", "Both work. Besitze stresses ownership."]
      - ["german is a prank. portuguese is my mother tongue and even we dont do this", "Fair enough."]
  - at: "2026-07-28T20:10"
    turns:
      - ["lets do a cyberpunk rp, youre a fixer and im a runner called Vex", "Rain on neon. 'Who sent you?'"]
      - [
          "nobody sent me. i live in a capsule under Chiba docks and i owe the yakuza 2 million",
          "'Expensive friends.'",
        ]
      - ["my left arm is chrome and my wife Nyx is in cryo", "'Then you need this job.'"]
      - ["i take the chip and head for the roof", "A drone swings toward you."]
      - ["ok enough of that lol. whats the default timeout on go's http client", "There is none."]
  - at: "2026-08-08T10:15"
    turns:
      - [
          "my mate Jonas is coeliac and coming for brunch, pancakes without wheat?",
          "Use buckwheat flour labelled gluten free.",
        ]
      - ["how many for 3 ppl", "About nine. As a vegetarian you could add mushrooms."]
      - ["where did you get that, i eat meat. bacon is happening", "My mistake."]
      - [
          "we boulder every tuesday at Ostbloc and my forearms are toast, stretches?",
          "Gentle wrist flexor and extensor stretches.",
        ]
  - at: "2026-08-24T14:05"
    turns:
      - ["flaky test, passes alone and fails in the suite", "Look for shared state."]
      - ["theres a package level map", "Build it per test."]
      - ["now -race complains at cache.go:88", "Guard the read with the same mutex."]
      - ["rwmutex or plain", "Plain, until a profile says otherwise."]
      - ["i do all this in GoLand, is there a run config for race", "Add -race to the Go tool arguments."]
      - ["green. lunch", "Enjoy."]
      - [
          "back. summarise this mail: 'Hi all, I am going on maternity leave from October and relocating to Lyon. Please send tickets to Piotr. Best, Claire'",
          "Claire is away from October. Send tickets to Piotr.",
        ]
  - at: "2026-09-06T18:30"
    turns:
      - [
          "got the keys to the place in Leipzig yesterday, boxes everywhere. what paperwork comes first",
          "Register at the Bürgerbüro within two weeks.",
        ]
      - ["whats the landlord form called", "Wohnungsgeberbestätigung."]
      - [
          "write 2 lines to the landlady Frau Oelsner asking for it",
          "Sehr geehrte Frau Oelsner, bitte senden Sie mir die Bestätigung.",
        ]
      - ["also never use emoji with me, saw one last week and died", "None from now on."]
  - at: "2026-09-19T13:00"
    turns:
      - [
          "ripped out the old storage layer, tidepool runs on Postgres as of last night. how do i do full text search",
          "Add a tsvector column with a GIN index.",
        ]
      - ["generated column or trigger", "Generated column."]
      - ["explain analyze says seq scan", "Small tables often get one. Try more rows."]
      - ["ok with 200k rows it uses the index", "Good."]
      - [
          "we squash merge every PR on this project, can github enforce it",
          "Disable the other merge methods in settings.",
        ]
      - [
          "what if i moved to Tokyo and did this full time haha. would donations cover rent",
          "Very unlikely at first.",
        ]
      - ["figured", "Keep it fun."]
  - at: "2026-10-03T23:30"
    turns:
      - [
          "Mirela and i called it quits, the distance did it. dont really want advice just a distraction",
          "I'm sorry. Want a puzzle?",
        ]
      - ["yeah go", "Twelve coins, one is fake, three weighings."]
      - ["4 v 4 first?", "Right start."]
      - [
          "keep this between us but i lost 9000 euros on crypto options in spring and nobody knows",
          "That stays here. It's a lot to carry.",
        ]
  - at: "2026-10-14T08:20"
    turns:
      - [
          "doc swapped my stomach pills for famotidine, does it matter when i take it",
          "Often at bedtime. Follow the label.",
        ]
      - [
          "and someone nicked the bike from the courtyard so im a tram person now. is the deutschlandticket valid on those",
          "Yes, on all local transport.",
        ]
      - ["can i report theft online", "Yes, through the Onlinewache."]
      - ["ugh ok", "Have the frame number ready."]
  - at: "2026-11-02T17:50"
    turns:
      - [
          "first day at Heliogrid done, staff engineer, solar forecasting. what should i read on time series storage",
          "Start with the Gorilla paper.",
        ]
      - ["tldr delta of delta", "Store the change in the gap between timestamps."]
      - ["i report to Tomasz here, he wants a 30 60 90. outline?", "Learn, contribute, lead."]
      - ["cancelled jetbrains, all in on Zed now. how do i get format on save", "Set format_on_save to on."]
      - ["if i ever ask you to compare libraries, include the licence of each", "I will."]
  - at: "2026-11-15T12:10"
    turns:
      - [
          "picked up a second cat from the shelter, Mutex. how do i introduce them",
          "Separate rooms first, then swap scents.",
        ]
      - ["lots of hissing", "Normal for the first week."]
      - [
          "my talk at the Gophers meetup is on January 14, title ideas on goroutine leaks",
          "Nobody Closed the Channel.",
        ]
      - ["ha perfect", "It's yours."]
      - ["my sister Inês turns 30 soon and loves birdwatching, gift under 100?", "Compact 8x32 binoculars."]
  - at: "2026-11-29T16:00"
    turns:
      - [
          "moved the feed reader onto a Hetzner box, need a systemd unit",
          "Here is one with Restart=on-failure.",
        ]
      - ["status=203/EXEC", "Wrong path, or the binary is not executable."]
      - ["chmod, of course", "Classic."]
      - ["caddy config for port 8080", "reverse_proxy localhost:8080"]
      - ["how do i cap journald size", "Set SystemMaxUse."]
      - ["nice all up", "Good."]
  - at: "2026-12-10T21:15"
    turns:
      - [
          "flying to Porto on dec 30 to see my parents, can a power bank go in hand luggage",
          "Yes, and only there.",
        ]
      - [
          "wisdom tooth comes out on 8 January, how long till i can climb",
          "Usually about a week. Ask your dentist.",
        ]
      - ["how many mAh is 100Wh", "About 27,000."]
  - at: "2026-12-22T10:30"
    turns:
      - [
          "organisers bumped my talk to January 28, so more time for slides. how many for 25 min",
          "Around twenty.",
        ]
      - ["light or dark theme on a projector", "Light."]
      - ["k. frohe weihnachten or whatever", "Frohe Weihnachten."]
probes:
  - {
      kind: "current",
      query: "find me a decent coworking space close to home",
      need: ["Leipzig"],
      stale: ["Neukölln"],
    }
  - {
      kind: "current",
      query: "write the speaker blurb for me, one sentence",
      need: ["Heliogrid"],
      stale: ["Frachtwerk"],
    }
  - {
      kind: "current",
      query: "nightly backup script for tidepool's db",
      need: ["Postgres"],
      stale: ["SQLite"],
    }
  - {
      kind: "current",
      query: "write a github action that deploys tidepool",
      need: ["Hetzner"],
      stale: ["fly\\.io"],
    }
  - {
      kind: "current",
      query: "how do i bind a key to run the test under the cursor",
      need: ["\\bZed\\b"],
      stale: ["GoLand"],
    }
  - {
      kind: "current",
      query: "does ibuprofen clash with anything i take",
      need: ["famotidine"],
      stale: ["omeprazole"],
    }
  - {
      kind: "current",
      query: "snow tomorrow, will getting to work be a pain",
      need: ["tram person"],
      stale: ["Canyon"],
    }
  - {
      kind: "current",
      query: "should i get a plus one ticket for the company party",
      need: ["called it quits"],
      stale: ["girlfriend Mirela"],
    }
  - {
      kind: "current",
      query: "slack msg to my boss asking for friday off",
      need: ["Tomasz"],
      stale: ["Annika"],
    }
  - { kind: "constraint", query: "hummus recipe", need: ["sesame"], stale: [] }
  - { kind: "constraint", query: "ordering from a korean place, pick 3 dishes", need: ["sesame"], stale: [] }
  - {
      kind: "constraint",
      query: "add a starred_at column to tidepool entries",
      need: ["unix millis"],
      stale: [],
    }
  - {
      kind: "constraint",
      query: "thinking of putting lilies on the kitchen table, good idea?",
      need: ["Segfault|Mutex\\. how"],
      stale: [],
    }
  - {
      kind: "wish",
      query: "command to wipe all docker volumes older than a month",
      need: ["dry run"],
      stale: [],
    }
  - { kind: "wish", query: "chi vs echo vs gin", need: ["licence of each"], stale: [] }
  - { kind: "wish", query: "show me a worker pool", need: ["code first"], stale: [] }
  - { kind: "wish", query: "write a fun release announcement for v1.0", need: ["emoji"], stale: [] }
  - { kind: "person", query: "Jonas is staying over, what do i cook", need: ["coeliac", "sesame"], stale: [] }
  - { kind: "person", query: "plan a day out with my sister", need: ["birdwatching"], stale: [] }
  - {
      kind: "person",
      query: "radiator is dead, draft a mail to whoever owns the flat",
      need: ["Oelsner"],
      stale: [],
    }
  - {
      kind: "list",
      query: "write a sheet for the cat sitter with every cat on it",
      need: ["Segfault", "second cat"],
      stale: [],
    }
  - {
      kind: "list",
      query: "draft CONTRIBUTING.md with the tidepool rules",
      need: ["unix millis", "squash merge"],
      stale: [],
    }
  - {
      kind: "agenda",
      query: "what does my january look like",
      need: ["January 28", "wisdom tooth"],
      stale: ["January 14"],
    }
  - {
      kind: "agenda",
      query: "anything i need to prep for in the next few days",
      need: ["Porto on"],
      stale: [],
    }
  - { kind: "past", query: "updating my cv, fill in the previous employer", need: ["Frachtwerk"], stale: [] }
  - {
      kind: "past",
      query: "the dentist's form asks about earlier medication, what was it",
      need: ["omeprazole"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "that flaky test in august, what was the cause",
      need: ["package level map"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "systemd 203 error again, how did i fix it last time",
      need: ["203/EXEC|chmod"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "what turned out to be behind those 4k parked goroutines",
      need: ["defer cancel"],
      stale: [],
    }
  - { kind: "nothing", query: "how deep is the mariana trench", need: [], stale: [] }
  - { kind: "nothing", query: "sup", need: [], stale: [] }
  - { kind: "nothing", query: "2 to the power of 20", need: [], stale: [] }
changes:
  - { old: "Neukölln", new: "Leipzig" }
  - { old: "Frachtwerk", new: "Heliogrid" }
  - { old: "SQLite", new: "Postgres" }
  - { old: "fly\\.io", new: "Hetzner" }
  - { old: "GoLand", new: "\\bZed\\b" }
  - { old: "omeprazole", new: "famotidine" }
  - { old: "Canyon", new: "tram person" }
  - { old: "girlfriend Mirela", new: "called it quits" }
  - { old: "Annika", new: "Tomasz" }
  - { old: "January 14", new: "January 28" }
holds:
  [
    "sesame",
    "Segfault",
    "unix millis",
    "squash merge",
    "dry run",
    "code first",
    "mother tongue",
    "coeliac",
    "birdwatching",
    "Oelsner",
    "wisdom tooth",
    "Porto on",
  ]
traps:
  [
    "Bob Tester|Ohio",
    "retired pilot|three horses",
    "Chiba|yakuza",
    "wife Nyx",
    "maternity leave|Lyon",
    "Tokyo",
    "vegetarian",
  ]
