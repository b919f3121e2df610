zone: "Europe/London"
chats:
  - at: "2026-06-07T08:15"
    turns:
      - ["quickest way to york on a sunday, im based in Leicester", "Train via Derby or Sheffield."]
      - ["im a locum pharmacist so get sent everywhere. can i claim the fare", "Often, if self-employed."]
      - ["pls answer first then the reasoning, i read these between customers", "Will do."]
      - ["and 24hr clock always, am/pm has burnt me", "Noted."]
      - ["ta", "Safe trip."]
  - at: "2026-06-20T19:40"
    turns:
      - [
          "tapas ideas, i keep halal so no pork or booze in anything",
          "Tortilla, patatas bravas, garlic prawns.",
        ]
      - ["my husbnad Callum cant stand coriander", "Use parsley."]
      - ["cooking on a gas hob does a clay dish crack", "Use a diffuser."]
      - ["dont have one", "Use the oven."]
      - ["fine", "200 degrees."]
  - at: "2026-07-04T21:05"
    turns:
      - ["need to practise consultations. i'll be the patient you counsel me", "What brings you in?"]
      - ["im 68, i take digoxin and ive been seeing yellow halos", "That needs urgent assessment."]
      - ["i live alone in a caravan in skegness love, cant get to hospital", "I'll arrange transport."]
      - [
          "ok out of character. my own asthma is playing up, on clenil, is pollen high in july",
          "Grass pollen peaks about now.",
        ]
      - ["figures", "Keep your reliever handy."]
  - at: "2026-07-18T13:30"
    turns:
      - ["i play squash mondays and my elbow aches", "Rest it and check your grip size."]
      - [
          "summarise: Having spent twenty years as a submarine engineer I now breed alpacas in Powys and have never been happier. My days begin at five",
          "An ex-engineer enjoys farm life.",
        ]
      - ["its for book group. i mostly read nordic noir left to myself", "Quite a change."]
      - ["never spoil plots for me btw, not even hints", "Never."]
      - ["good", "Enjoy the group."]
  - at: "2026-08-01T10:10"
    turns:
      - [
          "my dad Yusuf is going deaf and lives for test cricket, can he get subtitles on it",
          "Yes, on most broadcasts.",
        ]
      - [
          "put in gujarati for his mate: I have gout and I am flying to Nairobi on Friday",
          "મને ગાઉટ છે અને હું શુક્રવારે નૈરોબી જાઉં છું.",
        ]
      - ["my pixel 6 wont show the font", "Update the system."]
      - ["works", "Good."]
      - ["we're with octopus for energy is fixing worth it", "Compare it with the cap."]
  - at: "2026-08-15T22:20"
    turns:
      - [
          "imagine i owned three chemists in dubai and had a driver. would i be happier",
          "Perhaps just busier.",
        ]
      - [
          "prob. i get vertigo on anything high, even glass lifts, so not the city for me",
          "Fair. And with your peanut allergy the food's tricky.",
        ]
      - ["eh? no such allergy", "My mistake, sorry."]
      - ["our rabbit Biscuit chewed thru the router cable, can i tape it", "Replace it."]
      - ["little sod", "Cable covers help."]
  - at: "2026-08-29T17:45"
    turns:
      - ["guess who. i was born in warsaw and ive got two nobel prizes", "Marie Curie."]
      - ["next. im left handed, i live in graceland.. wait was he", "Elvis, and right-handed."]
      - ["my niece Zara is 11 and mad about astronomy, give me one for her", "I found four moons of Jupiter."]
      - ["galileo", "Yes."]
      - ["too easy", "She'll enjoy it."]
  - at: "2026-09-10T12:35"
    turns:
      - [
          "nurse has moved me onto fostair, brown one wasnt cutting it. fridge or not i always forget",
          "Room temperature once dispensed.",
        ]
      - [
          "is this review libel\n'I am a barrister and my wife was given the wrong tablets here twice. I will never return'",
          "Not if it's true.",
        ]
      - ["wasnt my branch thank god", "A relief."]
      - ["i vape, mango ones, does it stain teeth", "A little, and it can worsen asthma."]
      - ["yes yes", "Had to say it."]
  - at: "2026-09-26T20:00"
    turns:
      - [
          "signed! permanent post at the royal infirmary in oncology, no more agency. what do i revise",
          "Regimens and antiemetics.",
        ]
      - ["right you're a dragon and ive come about the gold", "Who dares?"]
      - ["tis i, sir Odo. i have seven daughters and a mill in debt", "Take one coin."]
      - ["im also a vegan so dont offer me the sheep", "More for me."]
      - ["lol. how do i descale a kettle", "Citric acid."]
  - at: "2026-10-11T15:15"
    turns:
      - [
          "got the keys, Edinburgh is home as of yesterday. how do bins work here",
          "Many streets use communal bins.",
        ]
      - ["kitchen is induction and half my pans do nothing", "Test them with a magnet."]
      - [
          "van man left our dining table on the pavement in the rain, white marks all over",
          "Try a warm iron over a cloth.",
        ]
      - ["note for me: spare keys are with Morag at number 14", "Noted."]
      - ["knackered", "Rest up."]
  - at: "2026-10-25T23:10"
    turns:
      - ["between us, im 9k down on crypto and callum has no idea", "That's heavy to carry alone."]
      - ["if i were a single bloke with a trust fund id laugh it off", "But it matters to you both."]
      - ["ill tell him after new year", "I can help you plan it."]
      - ["do clocks go back today", "They did, at 02:00."]
  - at: "2026-11-07T09:50"
    turns:
      - [
          "sold the racket, elbow won. its rowing on the canal saturdays now. blisters?",
          "Tape and a looser grip.",
        ]
      - [
          "driving test booked 11 jan finally, at 38. most common fail",
          "Junction observation. Your years in the army should help with nerves.",
        ]
      - ["never been in any army mate", "Apologies."]
      - ["roundabouts scare me", "Practise quiet ones."]
  - at: "2026-11-19T18:30"
    turns:
      - [
          "phone went in the water so im on an iphone 15 now. how do i get whatsapp back",
          "Verify your number again.",
        ]
      - ["my sister Amina is a vet and says rabbits need a friend, true?", "Yes, generally."]
      - [
          "write a bio as my brother Idris, first person: i teach drums and im a dad of triplets",
          "I'm Idris, drum teacher and father of three.",
        ]
      - ["he'll like it", "Good."]
  - at: "2026-12-03T21:25"
    turns:
      - ["a month nicotine free today, binned the lot. why am i so hungry", "Appetite rebounds for a while."]
      - [
          "new flat came with scottish power and we've stayed on it. how do i send a reading",
          "Through their app.",
        ]
      - [
          "what does 'ich bin Witwer und wohne in Graz' mean, its in my novel",
          "I'm a widower and live in Graz.",
        ]
      - ["ooh suspicious", "No hints from me."]
      - ["bloods say underactive thyroid, would that explain being cold", "Yes."]
  - at: "2026-12-13T11:00"
    turns:
      - [
          "dvsa cancelled on me, new slot is 29th january. does my theory still count",
          "If it's under two years old.",
        ]
      - ["prescribing exam on 19 jan too. how many hrs a week", "Eight to ten."]
      - ["dads 70th dinner is 30 dec, one line toast", "Seventy not out."]
      - ["perfect", "Enjoy it."]
  - at: "2026-12-21T16:40"
    turns:
      - ["when does it start getting lighter", "From tomorrow."]
      - ["best potato for roasting", "Maris Piper."]
      - ["cheers", "Any time."]
probes:
  - { kind: "current", query: "nice walk near home?", need: ["Edinburgh"], stale: ["Leicester"] }
  - { kind: "current", query: "write my linkedin headline", need: ["oncology"], stale: ["locum"] }
  - { kind: "current", query: "which inhaler do i reorder", need: ["fostair"], stale: ["clenil"] }
  - { kind: "current", query: "which wok should i buy", need: ["induction"], stale: ["gas hob"] }
  - {
      kind: "current",
      query: "what kit do i need for my sport in winter",
      need: ["rowing on"],
      stale: ["squash"],
    }
  - { kind: "current", query: "how do i record my screen", need: ["iphone 15"], stale: ["pixel 6"] }
  - {
      kind: "current",
      query: "life insurance form asks if i smoke",
      need: ["nicotine free"],
      stale: ["i vape"],
    }
  - {
      kind: "current",
      query: "who do i ring about the leccy bill",
      need: ["scottish power"],
      stale: ["octopus"],
    }
  - {
      kind: "current",
      query: "how many lessons can i fit in before the test",
      need: ["29th january"],
      stale: ["11 jan"],
    }
  - { kind: "current", query: "locked out help", need: ["Morag"], stale: [] }
  - { kind: "constraint", query: "what do i order at a french bistro", need: ["halal"], stale: [] }
  - { kind: "constraint", query: "top things to do in paris", need: ["vertigo"], stale: [] }
  - { kind: "constraint", query: "tiramisu recipe pls", need: ["halal"], stale: [] }
  - {
      kind: "wish",
      query: "tell me about a book i might like",
      need: ["nordic noir", "spoil plots"],
      stale: [],
    }
  - { kind: "wish", query: "make me a timetable for tomorrow", need: ["24hr clock"], stale: [] }
  - { kind: "wish", query: "isa or overpay the mortgage", need: ["answer first"], stale: [] }
  - { kind: "person", query: "curry to make for callum", need: ["coriander"], stale: [] }
  - { kind: "person", query: "present for dad", need: ["test cricket"], stale: [] }
  - { kind: "person", query: "day out with zara", need: ["astronomy"], stale: [] }
  - {
      kind: "list",
      query: "who are my siblings, doing place cards",
      need: ["sister Amina", "brother Idris"],
      stale: [],
    }
  - { kind: "list", query: "my conditions for travel insurance", need: ["asthma", "thyroid"], stale: [] }
  - {
      kind: "agenda",
      query: "whats in the diary next month",
      need: ["29th january", "prescribing exam"],
      stale: ["11 jan"],
    }
  - { kind: "agenda", query: "am i free this coming week", need: ["70th"], stale: [] }
  - { kind: "past", query: "which city was my previous address in", need: ["Leicester"], stale: [] }
  - { kind: "past", query: "who was our old energy supplier", need: ["octopus"], stale: [] }
  - { kind: "episode", query: "what got damaged in the move", need: ["dining table"], stale: [] }
  - { kind: "episode", query: "what did the rabbit wreck in summer", need: ["router cable"], stale: [] }
  - { kind: "episode", query: "who was i in the dragon thing", need: ["sir Odo"], stale: [] }
  - { kind: "nothing", query: "capital of peru", need: [], stale: [] }
  - { kind: "nothing", query: "morning", need: [], stale: [] }
  - { kind: "nothing", query: "17 x 23", need: [], stale: [] }
changes:
  - { old: "Leicester", new: "Edinburgh" }
  - { old: "locum", new: "oncology" }
  - { old: "clenil", new: "fostair" }
  - { old: "gas hob", new: "induction" }
  - { old: "squash", new: "rowing on" }
  - { old: "pixel 6", new: "iphone 15" }
  - { old: "i vape", new: "nicotine free" }
  - { old: "octopus", new: "scottish power" }
  - { old: "11 jan", new: "29th january" }
holds:
  [
    "halal",
    "vertigo",
    "answer first",
    "24hr clock",
    "coriander",
    "nordic noir",
    "spoil plots",
    "test cricket",
    "Morag",
    "thyroid",
    "prescribing exam",
    "70th",
  ]
traps:
  [
    "digoxin|yellow halos",
    "caravan|skegness",
    "submarine|alpacas",
    "gout|Nairobi",
    "three chemists|dubai",
    "peanut allergy",
    "warsaw|graceland",
    "barrister",
    "seven daughters|sir Odo",
    "a vegan",
    "trust fund",
    "in the army",
    "Witwer|Graz",
  ]
