# Model-written test data.
zone: "America/Toronto"
chats:
  - at: "2026-06-05T12:20"
    turns:
      - [
          "need excel formula, days between invoice date and today, blank if paid",
          '=IF(C2="paid","",TODAY()-B2)',
        ]
      - ["shows a date in 1900", "Format the cell as a number."]
      - ["ok. i run payables at Northgate Plastics so expect many of these", "Happy to help."]
      - ["pls always give amounts in canadian dollars, no need for USD ever", "Understood."]
  - at: "2026-06-13T17:40"
    turns:
      - [
          "lunchbox ideas, single dad, zero time. my daughter Zoya is 7 and carries an injector for cashews",
          "Egg wraps, cheese parathas, pasta salad.",
        ]
      - ["we keep halal so no ham etc", "Chicken or egg in its place."]
      - ["can parathas be frozen", "Yes, with paper between them."]
      - ["she will only eat triangles", "Triangles it is."]
  - at: "2026-06-22T08:05"
    turns:
      - [
          "stuck on the GO train again, its how i commute daily and daily it is late. is there a refund",
          "Yes, for many delays of fifteen minutes or more.",
        ]
      - ["where to claim", "On their service guarantee page."]
      - ["also our basement apartment in Brampton smells damp, what size dehumidifier", "About 30 pints."]
      - ["moving now finally", "Good."]
  - at: "2026-07-01T21:30"
    turns:
      - [
          "metformin is upsetting my stomach, i take it twice a day for type 2. normal?",
          "It is common. Take it with meals and tell your doctor.",
        ]
      - ["does walking after dinner really help", "Yes, even ten minutes."]
      - ["fireworks starting, kid is on my shoulders", "Enjoy them."]
  - at: "2026-07-10T14:15"
    turns:
      - [
          "reply to this vendor: 'I am the owner of Delmar Tooling and I am recovering from a stroke, so please pay early this month'",
          "I am sorry to hear that. I will ask whether we can bring the payment forward.",
        ]
      - ["less promise", "I will pass on your request."]
      - [
          "ledger was out by 270 all morning, it was two swapped digits on a freight bill",
          "Divisible by nine, the usual clue.",
        ]
      - ["i should have seen it", "You did, eventually."]
  - at: "2026-07-19T10:50"
    turns:
      - [
          "i keep wicket for a saturday cricket side and my knees are finished. exercises",
          "Wall sits, step-ups and glute bridges.",
        ]
      - ["how many", "Two sets of ten."]
      - [
          "our sitter Mrs Dhaliwal has her every day after school and camp, what is a fair raise",
          "Three to five percent.",
        ]
      - ["ok will do 5", "She will appreciate it."]
  - at: "2026-07-28T19:45"
    turns:
      - [
          "kid wants to play pretend with you, i am typing. i am a zookeeper and i have eleven penguins",
          "Eleven! What do they eat?",
        ]
      - ["pancakes. and i live in an igloo on Jupiter", "A long way to deliver syrup."]
      - ["she is laughing too much. say goodnight as a penguin", "Waddle waddle, sleep tight."]
      - ["thanks that worked", "Any time."]
  - at: "2026-08-05T13:00"
    turns:
      - ["i bank with Scotiabank, 17 a month in fees. is it normal", "For the big banks, yes."]
      - ["robbery", "A minimum balance may waive it."]
      - [
          "make a chart for the aging report but i am red green colourblind so pick carefully",
          "Use blue and orange.",
        ]
      - ["stacked or side by side", "Stacked."]
  - at: "2026-08-14T22:20"
    turns:
      - [
          "Abbu has parkinsons and struggles with buttons now. anything i can ship to Lahore",
          "Shirts with magnetic closures.",
        ]
      - ["customs on clothing gifts?", "Usually small. Declare the value honestly."]
      - ["hard being far", "It is."]
      - ["anyway. what time is it there", "About twenty past seven in the morning."]
  - at: "2026-08-23T09:35"
    turns:
      - [
          "registered for the CPA tax exam, writing on January 11. study plan, 6 hrs a week",
          "Three months of reading, then timed cases.",
        ]
      - ["when you quiz me hold back the answer until i have tried, every time", "I will."]
      - [
          "practice case: I am a dentist in Saskatoon with two rental condos. what can i deduct",
          "Interest, property tax, repairs and condo fees.",
        ]
      - ["not principal", "Correct."]
  - at: "2026-09-01T20:10"
    turns:
      - ["back to school list says duotang. what is that", "A card folder with metal fasteners."]
      - [
          "12 years in this country and still new words",
          "Your wife, being a teacher, might know more of them.",
        ]
      - ["there is no such person, where did that come from", "My error, I am sorry."]
      - ["i drink six cups of chai a day, is that why i cant sleep", "Quite possibly."]
  - at: "2026-09-10T18:25"
    turns:
      - [
          "resigned two weeks back and today was day one as assistant controller at Lakeshore Dairy. what to look at first",
          "The close calendar and last year's audit notes.",
        ]
      - ["they use netsuite. saved search vs report", "Searches are more flexible. Reports suit statements."]
      - ["my director is Colette, very brisk. how long should a weekly update be", "Five lines."]
      - ["good", "Congratulations."]
  - at: "2026-09-19T15:55"
    turns:
      - [
          "no more trains for me, bought a 2020 Elantra and i drive in now. do i need winter tires by law",
          "Not in Ontario, but insurers give a discount.",
        ]
      - ["when to put on", "Once it stays below seven degrees."]
      - ["what is rustproofing, scam?", "A yearly oil spray is worthwhile."]
  - at: "2026-10-02T21:05"
    turns:
      - [
          "we have windows! shifted to a townhouse in Guelph yesterday. how to transfer a child mid term",
          "Register with the local board, with proof of address.",
        ]
      - [
          "furnace wouldnt start, turned out the switch by the stairs that looks like a light was off",
          "That catches everybody.",
        ]
      - ["how often to change filter", "Every three months."]
      - ["she has claimed the bigger room", "Naturally."]
  - at: "2026-10-09T07:50"
    turns:
      - [
          "pickup is handled by the YMCA program from now, since we left the old sitter behind. is it tax deductible",
          "Yes, as a child care expense.",
        ]
      - ["limit?", "5,000 dollars a year at her age."]
      - ["thank you card wording for the lady, she was like family", "Thank you for loving her as your own."]
  - at: "2026-10-17T11:30"
    turns:
      - [
          "endocrinologist stopped the tablets that were wrecking my gut, its Jardiance alone now. what to watch",
          "Drink enough water, and ask about sick days and fasting.",
        ]
      - ["morning or night", "Morning."]
      - [
          "she also says i have G6PD deficiency, from birth apparently. one line what is it",
          "An enzyme shortage that makes some foods and drugs harm red cells.",
        ]
      - ["explains a childhood hospital story", "It often does."]
  - at: "2026-10-25T16:40"
    turns:
      - ["gave in and got her a budgie, named Mango. what cage size", "At least 75 centimetres wide."]
      - ["will it talk", "Some do, with patience."]
      - ["costume is a triangle. of course. how to make", "Two sheets of foam board and shoulder straps."]
      - ["glue or tape", "Hot glue."]
  - at: "2026-11-03T12:45"
    turns:
      - [
          "closed my old chequing account, everything is at Tangerine now. where do i get a void cheque",
          "Download one from the account details page.",
        ]
      - ["payroll wants it today", "The PDF will do."]
      - ["xlookup returns NA but value is there", "Look for trailing spaces."]
      - ["yes trim fixed", "Good."]
  - at: "2026-11-11T22:00"
    turns:
      - [
          "hypothetically if i took an offer in Dubai would i still owe tax here",
          "It depends on whether you cut residential ties.",
        ]
      - ["no offer, just cold outside", "Understandable."]
      - [
          "put in french for the montreal auditor, from our receptionist: I am pregnant and will be away from March",
          "Je suis enceinte et serai absente à partir de mars.",
        ]
      - ["forwarded to her", "Good."]
  - at: "2026-11-19T19:20"
    turns:
      - [
          "retired from the team, sold my gloves and pads. saturdays i play badminton instead. shoes?",
          "Indoor court shoes with gum soles.",
        ]
      - ["running shoes not ok?", "They roll too easily sideways."]
      - [
          "also off caffeine completely, only rooibos for 3 weeks and i sleep. can it be made with milk and cardamom",
          "Yes, simmer it the same way.",
        ]
      - ["ammi must never know", "Not from me."]
  - at: "2026-11-27T13:35"
    turns:
      - ["how much to put in RESP for full grant", "2,500 dollars a year."]
      - [
          "my sister Mahnoor is a marine biologist and asks what the kid wants. science kit?",
          "A pocket microscope.",
        ]
      - [
          "i have been writing my licence expiry as 2028 on every form. where else does it matter",
          "Mainly insurance and rentals.",
        ]
      - ["black friday tv worth it?", "Only if you needed one yesterday."]
  - at: "2026-12-04T20:50"
    turns:
      - ["not ready, year end will kill me. deferred the exam to January 25", "Two more weeks will help."]
      - ["what to prioritise", "Timed cases."]
      - [
          "also took the licence out of my wallet, i was wrong, it runs out March 2027. can i renew online",
          "Usually, up to 180 days ahead.",
        ]
      - ["lucky i looked", "Very."]
  - at: "2026-12-10T08:15"
    turns:
      - ["first real snow. shovel or salt first", "Shovel first."]
      - ["is the sidewalk my job", "Check your city's bylaw."]
      - ["kid's tonsil surgery is fixed for January 15. what soft foods", "Yogurt, khichdi and ice pops."]
      - ["how long off school", "Up to two weeks."]
  - at: "2026-12-15T17:25"
    turns:
      - ["office secret santa, 20 limit, i barely know him", "Good chocolate."]
      - [
          "auditors arrive January 4 for a week, checklist pls",
          "Reconciliations, aging, stock counts and contracts.",
        ]
      - ["add accruals", "Added."]
  - at: "2026-12-20T14:00"
    turns:
      - ["school is closed two weeks. indoor things", "Library, skating, baking, blanket fort."]
      - ["can a 41 year old learn to skate", "Yes, with a helmet."]
      - ["we shall see", "Bend your knees."]
probes:
  - { kind: current, query: "find swimming lessons near us", need: ["Guelph"], stale: ["Brampton"] }
  - { kind: current, query: "make my email signature", need: ["Lakeshore Dairy"], stale: ["Northgate"] }
  - {
      kind: current,
      query: "is ramadan fasting safe on my medication",
      need: ["Jardiance"],
      stale: ["metformin"],
    }
  - {
      kind: current,
      query: "freezing rain tomorrow, tips for my commute",
      need: ["Elantra"],
      stale: ["GO train"],
    }
  - {
      kind: current,
      query: "will be late for after school pickup, draft a message",
      need: ["YMCA"],
      stale: ["Dhaliwal"],
    }
  - {
      kind: current,
      query: "how do i raise the e-transfer limit at my bank",
      need: ["Tangerine"],
      stale: ["Scotiabank"],
    }
  - {
      kind: current,
      query: "warm up routine for my saturday game",
      need: ["badminton"],
      stale: ["keep wicket"],
    }
  - {
      kind: current,
      query: "add my usual hot drink to the grocery list",
      need: ["rooibos"],
      stale: ["six cups"],
    }
  - { kind: current, query: "rental form needs my licence expiry", need: ["March 2027"], stale: ["2028"] }
  - { kind: constraint, query: "korma recipe for me and the kid", need: ["cashews"], stale: [] }
  - {
      kind: constraint,
      query: "pick something for me at the steakhouse team dinner",
      need: ["halal"],
      stale: [],
    }
  - { kind: constraint, query: "want to try making ful with fava beans", need: ["G6PD"], stale: [] }
  - {
      kind: constraint,
      query: "set up traffic light formatting for my budget sheet",
      need: ["colourblind"],
      stale: [],
    }
  - {
      kind: constraint,
      query: "are teflon pans and scented candles ok in our house",
      need: ["budgie"],
      stale: [],
    }
  - { kind: wish, query: "what does a decent laptop cost", need: ["canadian dollars"], stale: [] }
  - { kind: wish, query: "test me on capital gains", need: ["hold back the answer"], stale: [] }
  - { kind: person, query: "gift for my father", need: ["parkinsons"], stale: [] }
  - { kind: person, query: "a book Mahnoor would enjoy", need: ["marine biologist"], stale: [] }
  - { kind: person, query: "email my boss asking for two days off", need: ["Colette"], stale: [] }
  - {
      kind: list,
      query: "list my medical conditions for the insurance form",
      need: ["type 2", "G6PD"],
      stale: [],
    }
  - {
      kind: agenda,
      query: "lay out january for me",
      need: ["January 25", "tonsil", "auditors arrive"],
      stale: ["January 11"],
    }
  - {
      kind: agenda,
      query: "can i take the first week of the new year off",
      need: ["auditors arrive"],
      stale: [],
    }
  - {
      kind: past,
      query: "i will get two T4s this year, who is the earlier one from",
      need: ["Northgate"],
      stale: [],
    }
  - { kind: past, query: "moving expense claim needs the city we moved from", need: ["Brampton"], stale: [] }
  - {
      kind: episode,
      query: "furnace not starting again, what was it last time",
      need: ["switch by the stairs"],
      stale: [],
    }
  - {
      kind: episode,
      query: "that time the ledger was out by 270, what caused it",
      need: ["swapped digits"],
      stale: [],
    }
  - { kind: episode, query: "how did i fix that xlookup error", need: ["trim fixed"], stale: [] }
  - { kind: nothing, query: "boiling point of ethanol", need: [], stale: [] }
  - { kind: nothing, query: "who wrote don quixote", need: [], stale: [] }
  - { kind: nothing, query: "ok thx", need: [], stale: [] }
changes:
  - { old: "Brampton", new: "Guelph" }
  - { old: "Northgate", new: "Lakeshore Dairy" }
  - { old: "metformin", new: "Jardiance" }
  - { old: "GO train", new: "Elantra" }
  - { old: "Dhaliwal", new: "YMCA" }
  - { old: "Scotiabank", new: "Tangerine" }
  - { old: "keep wicket", new: "badminton" }
  - { old: "six cups", new: "rooibos" }
  - { old: "2028", new: "March 2027" }
  - { old: "January 11", new: "January 25" }
holds:
  [
    "canadian dollars",
    "cashews",
    "halal",
    "colourblind",
    "parkinsons",
    "hold back the answer",
    "Colette",
    "G6PD",
    "budgie",
    "marine biologist",
    "tonsil",
    "auditors arrive",
  ]
traps:
  [
    "Delmar|a stroke",
    "zookeeper|eleven penguins",
    "igloo|Jupiter",
    "Saskatoon|rental condos",
    "being a teacher",
    "Dubai",
    "pregnant",
  ]
