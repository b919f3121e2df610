zone: "America/Chicago"
chats:
  - at: "2026-06-03T23:10"
    turns:
      - [
          "cheapest way to cool a top floor apt, im in tulsa and its already 94",
          "Blackout curtains and a box fan.",
        ]
      - ["i work nights at the amazon warehouse so i gotta sleep thru the hot part", "Cool the bedroom only."]
      - ["can u not do bullet points ever, just talk normal", "Sure."]
      - ["does the bowl of ice thing work", "A little, up close."]
      - ["meh ok", "Worth a try."]
  - at: "2026-06-15T14:20"
    turns:
      - ["my corolla clicks when i turn the key wtf", "Probably the battery."]
      - ["my bf Andre says starter", "Try a jump first."]
      - [
          "anytime u give me repair stuff say what itll cost roughly bc im always broke",
          "Will do. About $150 here.",
        ]
      - ["jump worked", "Get the battery tested."]
      - ["im on cricket wireless do they have roadside", "Check the add-ons on your account."]
  - at: "2026-06-29T09:05"
    turns:
      - ["can i have coffee w topamax, i take it for migraines", "Usually, in moderation."]
      - ["also gloves that arent latex?? latex gives me hives and my throat gets tight", "Nitrile."]
      - ["my son Mateo is 6 and only cares about garbage trucks is that normal lol", "Very normal."]
      - ["he wants me to be one. what would a truck say", "Beep beep, feed me bins."]
      - ["lmao thx", "Any time."]
  - at: "2026-07-12T02:40"
    turns:
      - ["bored on break. lets roleplay, ur a border guard and im a smuggler", "Papers, please."]
      - ["names Vesna Korr. i live in trieste and i deal in antique clocks", "What's in the trunk?"]
      - ["nothing officer. im diabetic thats just my insulin cooler", "Open it."]
      - ["ugh bell rang gtg. real q how long is a turkey sandwich ok in a locker", "About two hours."]
      - ["welp", "Skip it."]
  - at: "2026-07-26T16:15"
    turns:
      - [
          "what do i say back to this\n\nHey girl!! I just moved to Scottsdale and I make 11k a month selling collagen from my phone, want in?",
          "No thanks, hope you're well.",
        ]
      - [
          "perfect. i go thru like 4 monsters a shift is that bad",
          "That's a lot of caffeine. Your night nursing shifts must be tough.",
        ]
      - ["not a nurse lol i pack boxes", "Sorry, my mistake."]
      - ["my sister Yesenia has celiac are corn tortillas ok", "If labeled gluten free."]
      - ["k", "Check for shared fryers too."]
  - at: "2026-08-09T11:30"
    turns:
      - [
          "my mom Lupe only speaks spanish, translate her neighbors note for her: I am having knee surgery and my parrot needs feeding",
          "Me operan de la rodilla y hay que alimentar a mi loro.",
        ]
      - ["moms obsessed w her orchids, why would the leaves go yellow", "Often overwatering."]
      - ["i do zumba tues and thurs what shoes", "Cross trainers."]
      - ["under 40 bucks", "Try last year's models."]
      - ["bet", "Have fun."]
  - at: "2026-08-22T21:50"
    turns:
      - [
          "two truths one lie go. i have a twin, ive been skydiving in maui, i won a spelling bee",
          "The twin is the lie?",
        ]
      - ["ha all three made up i cheated", "Unfair!"]
      - [
          "fr tho i cant swim at all and deep water freaks me out. are adult lessons embarrassing",
          "No, everyone's a beginner.",
        ]
      - ["maybe someday", "No rush."]
      - ["whats 15% of 62", "9.30."]
  - at: "2026-09-04T13:00"
    turns:
      - ["say i had a masters and made 120k in seattle, whats the take home", "Roughly 93k."]
      - ["must be nice. my actual rent is 840, how much should i be making", "About 2,800 a month."]
      - ["for recipes keep it to one pan from now on i HATE dishes", "One pan it is."]
      - [
          "mateo flushed a toy dumpster and flooded the bathroom, how do i dry the floor",
          "Towels, then a fan.",
        ]
      - ["this child", "He's committed."]
  - at: "2026-09-18T19:25"
    turns:
      - ["neuro switched me to emgality shots, the pills made me dumb. where do i inject", "Belly or thigh."]
      - ["does it sting", "Less at room temperature."]
      - [
          "ok ur the judge on a baking show. hi chef im a grandma of nine from vermont and this is my maple tart",
          "The crust is pale.",
        ]
      - ["my late husband Walter loved it how dare u", "Walter was kind."]
      - ["hahaha ok whats a good nap length", "Twenty minutes."]
  - at: "2026-10-03T10:45"
    turns:
      - [
          "turned in my badge!! start monday as front desk at a dental office, days like a human. how do i flip my sleep",
          "Morning light and a fixed wake time.",
        ]
      - ["whats a copay vs deductible", "A copay is per visit; a deductible is yearly."]
      - [
          "fix the grammar its my cousins cover letter: I has been a welder for 8 years and holds a CDL",
          "I have been a welder for eight years and hold a CDL.",
        ]
      - ["ty", "Good luck Monday."]
  - at: "2026-10-17T18:10"
    turns:
      - [
          "all unpacked, we officially live in broken arrow now. how do i forward mail",
          "Use the USPS change of address form.",
        ]
      - ["new place is 1025 a month ouch. is renters insurance worth it", "Yes, it's about $15."]
      - [
          "remember the birth certificates are in the red shoebox over the dryer",
          "Red shoebox, over the dryer.",
        ]
      - ["command strips on textured wall?", "They often fail."]
      - ["great", "Small nails work."]
  - at: "2026-10-31T23:35"
    turns:
      - [
          "he came and got his stuff today. 3 yrs and im single again. dont tell me itll be fine",
          "I won't. That hurts.",
        ]
      - [
          "havent told anyone but i been having panic attacks in the shower",
          "That's frightening. A doctor can help.",
        ]
      - [
          "this song keeps playing, 'i got a ranch out in abilene and a ring i never wore' is that a metaphor",
          "Sounds like regret.",
        ]
      - ["yeah", "I'm here."]
  - at: "2026-11-12T12:15"
    turns:
      - [
          "transmission died so i got a used kia soul. what oil, its a 2018",
          "Likely 5W-20, about $30. Check the cap.",
        ]
      - [
          "wisdom teeth come out jan 8 what do i stock up on",
          "Yogurt and soup. Your daughter Sofia can share.",
        ]
      - ["who?? i have one kid, a boy", "Sorry about that."]
      - ["no straws right", "Right."]
  - at: "2026-11-24T20:40"
    turns:
      - [
          "dropped the dance class, doing kickboxing saturdays instead. how do u wrap hands",
          "Wrist, thumb, then knuckles.",
        ]
      - ["*kicks open the tavern door* i am Brynn and i have a pet wyvern", "The barkeep ducks."]
      - ["i lost my left eye in the war. ale, now", "He pours."]
      - ["brb oven. how long for frozen taquitos", "About 15 minutes."]
      - ["my brother Nico is a barber and says i need layers, thoughts", "Layers add movement."]
  - at: "2026-12-05T08:30"
    turns:
      - ["3 weeks off energy drinks, just green tea now. when does the tired stop", "Usually around now."]
      - ["ported my number to mint mobile and voicemail is gone", "Set it up again by dialing 1."]
      - ["yesenias baby shower is dec 29, gimme one game", "Guess the baby food."]
      - ["gross love it", "Avoid the ones with wheat."]
  - at: "2026-12-14T17:20"
    turns:
      - ["oral surgeon bumped me to the 22nd of jan ugh. what day is that", "Friday."]
      - ["parent teacher conference jan 13 what do i ask", "Reading level and friendships."]
      - [
          "my coworker Deb goes 'im allergic to cats and i still own five' is that even safe",
          "If it's mild, people manage.",
        ]
      - ["wild", "Love is love."]
      - ["my doc says im anemic too, cheap iron foods?", "Beans, lentils and eggs."]
  - at: "2026-12-22T22:00"
    turns:
      - ["how long do tamales steam", "About 75 minutes."]
      - ["how do u wrap a ball", "Gather the paper at the top."]
      - ["ok merry xmas robot", "Merry Christmas!"]
probes:
  - { kind: "current", query: "anything fun near me this weekend", need: ["broken arrow"], stale: ["tulsa"] }
  - {
      kind: "current",
      query: "write a text to my boss saying im sick",
      need: ["dental office"],
      stale: ["amazon warehouse"],
    }
  - { kind: "current", query: "what size wipers do i need", need: ["kia soul"], stale: ["corolla"] }
  - { kind: "current", query: "is nyquil ok w my meds", need: ["emgality"], stale: ["topamax"] }
  - {
      kind: "current",
      query: "who should i bring as my plus one",
      need: ["single again"],
      stale: ["bf Andre"],
    }
  - { kind: "current", query: "stretches for after my workout", need: ["kickboxing"], stale: ["zumba"] }
  - { kind: "current", query: "help me make a monthly budget", need: ["1025"], stale: ["rent is 840"] }
  - {
      kind: "current",
      query: "will my phone work in mexico",
      need: ["mint mobile"],
      stale: ["cricket wireless"],
    }
  - { kind: "current", query: "how much caffeine am i getting", need: ["green tea"], stale: ["4 monsters"] }
  - { kind: "current", query: "wheres mateos birth certificate", need: ["red shoebox"], stale: [] }
  - {
      kind: "constraint",
      query: "what decorations should i blow up for the party",
      need: ["latex"],
      stale: [],
    }
  - { kind: "constraint", query: "plan us a lake day for summer", need: ["cant swim"], stale: [] }
  - {
      kind: "constraint",
      query: "what should i warn the surgeon about",
      need: ["latex", "anemic"],
      stale: [],
    }
  - { kind: "wish", query: "dinner idea w chicken thighs", need: ["one pan"], stale: [] }
  - { kind: "wish", query: "brakes are squealing what now", need: ["itll cost"], stale: [] }
  - { kind: "wish", query: "explain how to file taxes", need: ["bullet points"], stale: [] }
  - { kind: "person", query: "bday theme for mateo", need: ["garbage trucks"], stale: [] }
  - { kind: "person", query: "what do i cook when yesenia comes over", need: ["celiac"], stale: [] }
  - { kind: "person", query: "gift for my mom", need: ["orchids"], stale: [] }
  - {
      kind: "list",
      query: "name ideas for a group chat w my siblings",
      need: ["sister Yesenia", "brother Nico"],
      stale: [],
    }
  - { kind: "list", query: "list my health conditions for a form", need: ["migraines", "anemic"], stale: [] }
  - {
      kind: "agenda",
      query: "what do i have in january",
      need: ["22nd of jan", "parent teacher"],
      stale: ["jan 8"],
    }
  - { kind: "agenda", query: "anything before new years", need: ["baby shower"], stale: [] }
  - { kind: "past", query: "whos my last employer for the w2", need: ["amazon warehouse"], stale: [] }
  - { kind: "past", query: "what migraine med did i try before", need: ["topamax"], stale: [] }
  - { kind: "episode", query: "how did the bathroom flood that time", need: ["toy dumpster"], stale: [] }
  - { kind: "episode", query: "what was that mlm girl selling", need: ["collagen"], stale: [] }
  - { kind: "episode", query: "what was my smuggler name", need: ["Vesna"], stale: [] }
  - { kind: "nothing", query: "how many oz in a cup", need: [], stale: [] }
  - { kind: "nothing", query: "heyyy", need: [], stale: [] }
  - { kind: "nothing", query: "how tall is everest", need: [], stale: [] }
changes:
  - { old: "tulsa", new: "broken arrow" }
  - { old: "amazon warehouse", new: "dental office" }
  - { old: "corolla", new: "kia soul" }
  - { old: "topamax", new: "emgality" }
  - { old: "bf Andre", new: "single again" }
  - { old: "zumba", new: "kickboxing" }
  - { old: "rent is 840", new: "1025" }
  - { old: "cricket wireless", new: "mint mobile" }
  - { old: "4 monsters", new: "green tea" }
  - { old: "jan 8", new: "22nd of jan" }
holds:
  [
    "latex",
    "cant swim",
    "bullet points",
    "itll cost",
    "one pan",
    "garbage trucks",
    "celiac",
    "orchids",
    "red shoebox",
    "baby shower",
    "parent teacher",
    "anemic",
  ]
traps:
  [
    "Vesna|trieste",
    "diabetic|insulin",
    "Scottsdale|11k",
    "night nursing",
    "knee surgery|parrot",
    "a twin|skydiving",
    "120k|seattle",
    "grandma of nine|Walter",
    "welder|CDL",
    "abilene",
    "daughter Sofia",
    "wyvern|left eye",
    "allergic to cats",
  ]
