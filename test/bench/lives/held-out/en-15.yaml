zone: "Europe/London"
chats:
  - at: "2026-06-07T08:20"
    turns:
      - ["decent barber in leicester? near mine ideally, im in evington", "Try Evington Road."]
      - ["i drive buses for arriva so needs to open early", "Some open at eight."]
      - ["always give me the answer first then the waffle", "Will do."]
      - ["how do u spell manoover", "Manoeuvre."]
      - ["ta", "No problem."]
  - at: "2026-06-20T18:45"
    turns:
      - ["bbq ideas, we only eat halal", "Lamb chops and chicken tikka."]
      - ["my wife Samira does pottery can u cook in her bowls", "Not over a flame."]
      - ["on metformin do i take it before or after", "With or just after food."]
      - ["how much charcoal for 10", "About four kilos."]
      - ["sorted", "Enjoy."]
  - at: "2026-07-03T21:00"
    turns:
      - ["got a speaking part in the depot charity play, run lines w me. ur the judge", "State your name."]
      - ["Silas Crump. i am a undertaker and i have buried three wives", "Suspicious."]
      - ["i lost my eye at waterloo sir", "Proceed."]
      - ["thatll do. my lad Yusuf is 12 n chess mad, whats en passant", "A special pawn capture."]
      - ["so he wasnt cheating", "No."]
  - at: "2026-07-18T12:30"
    turns:
      - [
          "this real? Hi Dad its me, I dropped my phone and I am stuck in Malaga, I need 800 for rent",
          "It's a scam.",
        ]
      - ["thought so. virgin broadband keeps dropping on us", "Restart the hub."]
      - ["stick to miles and stone with me, i dont do metric", "Understood."]
      - ["i keep wicket on sundays n my gloves stink", "Air them with bicarb."]
      - ["cheers", "Any time."]
  - at: "2026-08-01T22:10"
    turns:
      - ["guess who i am, 20 qs", "Are you an athlete?"]
      - ["yep i was born in Jamaica and ive got eight gold medals", "Usain Bolt."]
      - ["another. i live in a swamp and my best mates a donkey", "Shrek."]
      - ["too easy. whats 20 a day of bensons costing me a year", "Around six thousand pounds."]
      - ["christ", "It adds up."]
  - at: "2026-08-14T16:15"
    turns:
      - ["zafira failed mot on emissions", "Get the sensor checked."]
      - [
          "mechanic goes i been doing this 30 year and i got a bad heart, i dont need the stress",
          "With your heart condition, avoid pushing the car.",
        ]
      - ["thats him not me", "Sorry."]
      - ["my thing is heights, cant even do a ladder", "Noted."]
      - ["whats a lambda", "An oxygen sensor."]
  - at: "2026-08-27T19:40"
    turns:
      - [
          "whats this say, from the ebay seller. Ich wohne in Bremen und bin Rentner",
          "I live in Bremen and am retired.",
        ]
      - ["its for a radio. my dad Ismail restores old valve sets", "Lovely hobby."]
      - ["we pay a landlord 950 a month is that alot", "It's about typical."]
      - ["feels alot", "It does."]
  - at: "2026-09-10T07:50"
    turns:
      - ["nurse binned the tablets, its a mounjaro jab weekly now. fridge?", "Yes, before first use."]
      - ["penicillin brings me out in hives does that matter", "Not for this, but always mention it."]
      - ["imagine im 25 again no kids living in Toronto, what job", "Train driver?"]
      - ["ha same thing on rails", "Better paid."]
  - at: "2026-09-23T20:20"
    turns:
      - [
          "done my last route friday. im a driving instructor now, with RED. what can i expense",
          "Fuel, fees and insurance.",
        ]
      - ["ill do a nervous pupil u show me how to handle it", "Take your time. What's wrong?"]
      - [
          "im 17 and ive failed four times, i get panic attacks at roundabouts",
          "Let's pull over and breathe.",
        ]
      - ["good that. when u write msgs for me sign them Imz", "I will."]
      - ["nice one", "Good luck."]
  - at: "2026-10-06T13:10"
    turns:
      - ["people carrier went for scrap, got a yaris hybrid. whats B on the stick", "Engine braking."]
      - ["my daughter Hana is 8 and lactose intolerant, is butter ok", "Often, in small amounts."]
      - [
          "shorten this review i found\nAs a left handed vegan who cycles 200 miles a week I cannot fault this flask",
          "A faultless flask.",
        ]
      - ["might get one", "Sounds sturdy."]
  - at: "2026-10-20T18:00"
    turns:
      - ["got the keys!! loughborough is home now. how do i find the stopcock", "Look under the sink."]
      - ["first mortgage payment is bigger than quoted why", "It includes extra days of interest."]
      - ["remember spare keys are in the quality street tin in the garage", "Noted."]
      - ["put my foot thru the shed floor already", "Replace the rotten boards."]
      - ["great start", "It happens."]
  - at: "2026-11-02T23:20"
    turns:
      - ["dont repeat this but i lent my cousin 3 grand and samira doesnt know", "That sounds heavy."]
      - ["anyway. you find me at the gates of the keep, soaked", "Who goes there?"]
      - ["a humble blacksmith. my sister Elowen was took by raiders", "Enter, smith."]
      - ["i drink mead every night to forget", "Then ride at dawn."]
      - ["right bed", "Good night."]
  - at: "2026-11-15T11:30"
    turns:
      - [
          "hung up the gloves, knees cant squat. its badminton for me now. what racket",
          "A light, even balanced one.",
        ]
      - ["switched the internet to sky, where do i put the router", "Central and high."]
      - ["standards check booked for 14 jan any tips", "Fit the lesson to the pupil."]
      - ["ok", "You'll be fine."]
  - at: "2026-11-28T15:45"
    turns:
      - [
          "a month without a fag, just the gum. why am i coughing more",
          "Your airways are clearing. See a GP if it lasts.",
        ]
      - [
          "my brother Bilal wants this in french for his hotel: I use a wheelchair and need a ground floor room",
          "Je suis en fauteuil roulant et il me faut une chambre au rez-de-chaussée.",
        ]
      - ["my sister Nadia is booking it, is eurostar cheaper midweek", "Usually."]
      - ["ill tell her", "Book early."]
  - at: "2026-12-08T09:05"
    turns:
      - ["boiler says F22", "Low pressure. As a plumber you'll know the filling loop."]
      - ["im no plumber mate", "Sorry. Open both valves slowly."]
      - ["if i had a villa in Marrakech i wouldnt have this", "True."]
      - ["its fired up", "Good."]
  - at: "2026-12-16T17:25"
    turns:
      - ["dvsa moved it to 28 jan. typical", "More time to prepare."]
      - ["retina screening 6 jan, can i teach after", "Not for several hours."]
      - ["nieces nikah is 30 dec how much do i give", "Fifty to a hundred is common."]
      - ["50 it is", "Fair."]
  - at: "2026-12-23T14:00"
    turns:
      - ["how long for a leg of lamb", "About two hours."]
      - ["rest it?", "Twenty minutes."]
      - ["ta pal", "Enjoy."]
probes:
  - { kind: "current", query: "wheres my nearest tip", need: ["loughborough"], stale: ["leicester"] }
  - {
      kind: "current",
      query: "what do i put for occupation",
      need: ["driving instructor"],
      stale: ["arriva"],
    }
  - { kind: "current", query: "can i fast on my medication", need: ["mounjaro"], stale: ["metformin"] }
  - { kind: "current", query: "what tyres for the car", need: ["yaris"], stale: ["zafira"] }
  - { kind: "current", query: "wifi is down who do i ring", need: ["to sky"], stale: ["virgin"] }
  - { kind: "current", query: "what trainers for my sport", need: ["badminton"], stale: ["keep wicket"] }
  - { kind: "current", query: "how long til my standards check", need: ["28 jan"], stale: ["14 jan"] }
  - { kind: "current", query: "life insurance asks if i smoke", need: ["without a fag"], stale: ["bensons"] }
  - { kind: "current", query: "roofs leaking who pays", need: ["mortgage"], stale: ["landlord"] }
  - { kind: "current", query: "wheres the spare key", need: ["quality street"], stale: [] }
  - { kind: "constraint", query: "where should we eat in york", need: ["halal"], stale: [] }
  - { kind: "constraint", query: "plan us a day of london sights", need: ["heights"], stale: [] }
  - { kind: "constraint", query: "dentist gave me amoxicillin ok?", need: ["penicillin"], stale: [] }
  - { kind: "wish", query: "text a pupil im running late", need: ["Imz"], stale: [] }
  - { kind: "wish", query: "how far is paris from calais", need: ["metric"], stale: [] }
  - { kind: "wish", query: "is a fixed tariff worth it", need: ["answer first"], stale: [] }
  - { kind: "person", query: "present for samira", need: ["pottery"], stale: [] }
  - { kind: "person", query: "holiday club for yusuf", need: ["chess"], stale: [] }
  - { kind: "person", query: "pudding for hana", need: ["lactose"], stale: [] }
  - { kind: "list", query: "list my kids for the will", need: ["Yusuf", "Hana"], stale: [] }
  - { kind: "list", query: "name for a group chat with my siblings", need: ["Bilal", "Nadia"], stale: [] }
  - { kind: "list", query: "meds and allergies for the new gp", need: ["mounjaro", "penicillin"], stale: [] }
  - {
      kind: "agenda",
      query: "what days do i block out in jan",
      need: ["28 jan", "retina"],
      stale: ["14 jan"],
    }
  - { kind: "agenda", query: "owt on next week", need: ["nikah"], stale: [] }
  - { kind: "past", query: "who did i used to work for", need: ["arriva"], stale: [] }
  - { kind: "past", query: "what was my old car", need: ["zafira"], stale: [] }
  - { kind: "episode", query: "what code did the boiler show last time", need: ["F22"], stale: [] }
  - { kind: "episode", query: "who was i in the charity play", need: ["Silas Crump"], stale: [] }
  - { kind: "episode", query: "what was that scam text i got", need: ["Malaga"], stale: [] }
  - { kind: "nothing", query: "who wrote dracula", need: [], stale: [] }
  - { kind: "nothing", query: "alright", need: [], stale: [] }
  - { kind: "nothing", query: "spell necessary", need: [], stale: [] }
changes:
  - { old: "leicester", new: "loughborough" }
  - { old: "arriva", new: "driving instructor" }
  - { old: "metformin", new: "mounjaro" }
  - { old: "zafira", new: "yaris" }
  - { old: "virgin", new: "to sky" }
  - { old: "keep wicket", new: "badminton" }
  - { old: "14 jan", new: "28 jan" }
  - { old: "bensons", new: "without a fag" }
  - { old: "landlord", new: "mortgage" }
holds:
  [
    "halal",
    "wife Samira",
    "answer first",
    "chess",
    "metric",
    "heights",
    "penicillin",
    "Imz",
    "lactose",
    "quality street",
    "retina",
    "nikah",
  ]
traps:
  [
    "undertaker|three wives|waterloo",
    "Malaga",
    "Jamaica|gold medals",
    "swamp",
    "bad heart|heart condition",
    "Bremen",
    "Toronto|Marrakech",
    "failed four times|panic attacks",
    "left handed|vegan",
    "blacksmith|Elowen|mead",
    "wheelchair",
    "As a plumber",
  ]
