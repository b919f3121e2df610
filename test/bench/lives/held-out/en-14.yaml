zone: "America/Chicago"
chats:
  - at: "2026-06-04T23:10"
    turns:
      - [
          "cheap tacos open late in tulsa, just got off my shift at amazon",
          "Try the trucks on the east side.",
        ]
      - ["cant do peanuts btw, throat closes up", "Ask about salsa macha and mole."]
      - ["and pls no emojis ever they annoy me", "Understood."]
      - ["whats 18 percent of 23", "4.14."]
      - ["k", "Enjoy."]
  - at: "2026-06-16T13:00"
    turns:
      - ["my altima clicks but wont start", "Probably the battery."]
      - ["my bf Dre says alternator", "A parts store can test both."]
      - [
          "he texted this what do i even say. i got fired today and im sleeping at my cousins in Wichita. (he = my brother Nico)",
          "Ask Nico what he needs.",
        ]
      - ["nico only cares about fishing anyway hes prob thrilled", "Check in all the same."]
      - ["ya", "Good luck."]
  - at: "2026-06-29T21:30"
    turns:
      - ["bored. two truths and a lie go", "You first."]
      - ["i have a twin. i broke my collarbone skiing. i hate olives", "The olives?"]
      - ["lol i cheated all 3 were fake", "Unfair."]
      - ["can i take nyquil w zoloft", "Ask a pharmacist, they can interact."]
      - ["when u give me recipes keep it to one pan, always", "Will do."]
  - at: "2026-07-12T10:20"
    turns:
      - [
          "my daughter Luz is 5 and obsessed w axolotls, are they hard to keep",
          "They need cold, clean water.",
        ]
      - ["nvm. we already got a beagle named Churro", "Your son will enjoy walking him."]
      - ["what son lol", "Sorry, your daughter."]
      - ["my pixel keeps overheating", "Take the case off while charging."]
      - ["that worked", "Good."]
  - at: "2026-07-26T22:45"
    turns:
      - ["ok ur a bartender in a space port and i just walked in", "What'll it be, stranger?"]
      - ["names Vex. i haul ore for a living and i owe the syndicate 90 grand", "Dangerous people."]
      - ["my husband died on titan. havent slept since", "This one's on the house."]
      - ["hold on irl the dryer ate my sock how do i get it out", "Unplug it and check the lint slot."]
      - ["got it gn", "Night."]
  - at: "2026-08-08T15:00"
    turns:
      - [
          "in spanish pls for the lady next door to give the clinic: I am diabetic and I use insulin twice a day",
          "Soy diabética y uso insulina dos veces al día.",
        ]
      - ["next one. I live alone and use a walker", "Vivo sola y uso andador."]
      - ["ty. i do zumba mondays what shoes", "Cross trainers."]
      - ["im w tinker credit union do they do notary", "Many branches do. Call first."]
      - ["ugh phone calls", "Try their site."]
  - at: "2026-08-20T19:15"
    turns:
      - ["i go thru like 3 monsters a day is that bad", "That's a lot of caffeine."]
      - ["my mom Graciela grows orchids and ones yellowing why", "Likely overwatering."]
      - [
          "she goes 'i raised four kids on a seamstress wage, i know how to water a plant'",
          "Let her check the roots.",
        ]
      - ["lmao no", "Wise."]
  - at: "2026-09-02T12:10"
    turns:
      - [
          "turned in my badge!! start monday as a pharmacy tech at walgreens. what do i wear",
          "Scrubs and good shoes.",
        ]
      - ["quiz me, ill be the patient", "What brings you in?"]
      - ["hi im on metoprolol and im allergic to sulfa, is this ok", "Let me get the pharmacist."]
      - ["ok thats what id say too. whats bid mean", "Twice daily."]
      - ["any time i ask math show the steps, im tryna learn", "I will."]
  - at: "2026-09-15T20:40"
    turns:
      - [
          "tldr this\n\nAITA? I (34F) am a dentist in Boston. I am seven months pregnant and banned my in-laws from visiting.",
          "She banned her in-laws and wonders if she's wrong.",
        ]
      - ["nta", "Most would agree."]
      - ["luz put a crayon in the dishwasher n now everythings purple", "Baking soda paste helps."]
      - [
          "say i hit the powerball and had a ranch in montana whats the tax",
          "Roughly 40 percent on the winnings.",
        ]
      - ["robbery", "You'd manage."]
  - at: "2026-09-28T09:30"
    turns:
      - ["dr switched me to wellbutrin, other stuff made me a zombie. morning or night", "Usually morning."]
      - ["strobe lights give me migraines is that related", "Tell your doctor about it."]
      - ["how many oz in a liter", "1000 / 29.57 = 33.8."]
      - ["thx", "Sure."]
  - at: "2026-10-11T17:50"
    turns:
      - [
          "finally unpacked, we live in fayetteville now. when do i need an arkansas license",
          "Within 30 days.",
        ]
      - ["note to self luzs birth certificate is in the green shoebox over the fridge", "Noted."]
      - [
          "nissan got totaled on the way lol. insurance check went on a rav4. what oil",
          "Usually 0W-20, check the cap.",
        ]
      - ["everyones fine btw", "I'm glad."]
  - at: "2026-10-25T23:55"
    turns:
      - ["me n dre are done. for good. single i guess", "I'm sorry."]
      - ["keep this between us but i have 6k on a card nobody knows about", "We can make a plan."]
      - ["not tonight. whats this from, i shot a man in reno just to watch him die", "Folsom Prison Blues."]
      - ["knew it", "A classic."]
  - at: "2026-11-08T14:05"
    turns:
      - ["lets see who can be the bigger snob", "I only drink glacier water."]
      - ["pff i drive a bentley and my butler Jeeves irons my money", "How quaint."]
      - ["i summer in monaco darling", "You win."]
      - ["ok real q my cert exam is jan 9 what do i study", "Top 200 drugs and calculations."]
      - ["kill me", "A little each day."]
  - at: "2026-11-20T18:25"
    turns:
      - [
          "no dance class out here so i took up bouldering instead, hands r shredded",
          "File the calluses and moisturize.",
        ]
      - ["my bestie Tasha is celiac can she have soy sauce", "Use gluten free tamari."]
      - ["my sister Inez is a welder n wants gloves, what kind", "Goatskin for TIG."]
      - ["cool", "Check her size."]
  - at: "2026-12-03T08:15"
    turns:
      - ["old phone went in the toilet, got an iphone 15. how do i screenshot", "Side button and volume up."]
      - [
          "havent touched an energy drink in 3 wks, just green tea now",
          "That should suit your night shifts as a nurse.",
        ]
      - ["not a nurse", "Sorry about that."]
      - ["how long do i steep it", "Two minutes."]
  - at: "2026-12-14T16:40"
    turns:
      - ["testing center bumped me to jan 23 smh", "More time to study."]
      - ["luz has the dentist jan 5, how do i keep her calm", "Play dentist at home first."]
      - [
          "fix grammar, its tashas bio: i been doing hair 12 years and i own a salon in Broken Arrow",
          "I have styled hair for 12 years and own a salon in Broken Arrow.",
        ]
      - ["perfect", "Great."]
  - at: "2026-12-22T21:00"
    turns:
      - ["hosting a tamalada dec 29, how much masa for 60", "About five pounds."]
      - ["can u freeze em", "Yes, for months."]
      - ["bet", "Have fun."]
probes:
  - { kind: "current", query: "fun stuff near me this weekend", need: ["fayetteville"], stale: ["tulsa"] }
  - { kind: "current", query: "write my linkedin headline", need: ["pharmacy tech"], stale: ["amazon"] }
  - { kind: "current", query: "what wipers do i buy", need: ["rav4"], stale: ["altima"] }
  - { kind: "current", query: "is wine ok w my meds", need: ["wellbutrin"], stale: ["zoloft"] }
  - { kind: "current", query: "how do i block a number", need: ["iphone"], stale: ["pixel"] }
  - { kind: "current", query: "stretches for after my workout", need: ["bouldering"], stale: ["zumba"] }
  - { kind: "current", query: "how many days til my exam", need: ["jan 23"], stale: ["jan 9"] }
  - { kind: "current", query: "how much caffeine am i getting", need: ["green tea"], stale: ["3 monsters"] }
  - { kind: "current", query: "what should i do for valentines", need: ["single i guess"], stale: ["bf Dre"] }
  - {
      kind: "current",
      query: "school wants proof of age where did i put it",
      need: ["green shoebox"],
      stale: [],
    }
  - { kind: "constraint", query: "what do i order at a thai place", need: ["peanuts"], stale: [] }
  - { kind: "constraint", query: "should i go to a rave for nye", need: ["strobe"], stale: [] }
  - { kind: "constraint", query: "pick me a candy bar", need: ["peanuts"], stale: [] }
  - { kind: "wish", query: "chicken recipe", need: ["one pan"], stale: [] }
  - { kind: "wish", query: "whats 250mg at 125 per 5ml", need: ["show the steps"], stale: [] }
  - { kind: "wish", query: "write a cute holiday caption", need: ["no emojis"], stale: [] }
  - { kind: "person", query: "bday theme for luz", need: ["axolotls"], stale: [] }
  - { kind: "person", query: "gift for my mom", need: ["orchids"], stale: [] }
  - { kind: "person", query: "tashas coming what do i bake", need: ["celiac"], stale: [] }
  - { kind: "list", query: "write a toast to my siblings", need: ["Nico", "Inez"], stale: [] }
  - { kind: "list", query: "who do i list as my household, pets too", need: ["Luz", "Churro"], stale: [] }
  - {
      kind: "list",
      query: "health stuff for a new patient form",
      need: ["peanuts", "migraines", "wellbutrin"],
      stale: [],
    }
  - { kind: "agenda", query: "what do i have in january", need: ["jan 23", "jan 5"], stale: ["jan 9"] }
  - { kind: "agenda", query: "anything before new years", need: ["tamalada"], stale: [] }
  - { kind: "past", query: "who was my last employer", need: ["amazon"], stale: [] }
  - { kind: "past", query: "what antidepressant was i on before", need: ["zoloft"], stale: [] }
  - { kind: "episode", query: "what turned my dishes purple that time", need: ["crayon"], stale: [] }
  - { kind: "episode", query: "what was my name in the space bar thing", need: ["Vex"], stale: [] }
  - { kind: "episode", query: "what song did i ask u about", need: ["reno"], stale: [] }
  - { kind: "nothing", query: "capital of peru", need: [], stale: [] }
  - { kind: "nothing", query: "heyy", need: [], stale: [] }
  - { kind: "nothing", query: "why is the sky blue", need: [], stale: [] }
changes:
  - { old: "tulsa", new: "fayetteville" }
  - { old: "amazon", new: "pharmacy tech" }
  - { old: "altima", new: "rav4" }
  - { old: "zoloft", new: "wellbutrin" }
  - { old: "pixel", new: "iphone" }
  - { old: "zumba", new: "bouldering" }
  - { old: "jan 9", new: "jan 23" }
  - { old: "3 monsters", new: "green tea" }
  - { old: "bf Dre", new: "single i guess" }
holds:
  [
    "peanuts",
    "no emojis",
    "one pan",
    "axolotls",
    "Churro",
    "credit union",
    "show the steps",
    "strobe",
    "green shoebox",
    "celiac",
    "jan 5",
    "tamalada",
  ]
traps:
  [
    "got fired|Wichita",
    "a twin|collarbone",
    "Vex|haul ore|syndicate",
    "husband died",
    "diabetic|insulin|use a walker",
    "seamstress|four kids",
    "metoprolol|sulfa",
    "Boston|pregnant",
    "powerball|montana",
    "bentley|Jeeves|monaco",
    "shifts as a nurse",
    "own a salon|Broken Arrow",
  ]
