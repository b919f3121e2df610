zone: "America/Toronto"
chats:
  - at: "2026-06-06T08:05"
    turns:
      - [
          "need 3 cheap dinners, we only eat halal and i have 20 min max",
          "Keema with peas, egg fried rice, chicken wraps.",
        ]
      - [
          "my son Idris is 7 and carries an epipen for cashews so nothing w those",
          "All three are cashew free. Check sauce labels.",
        ]
      - ["can keema freeze", "Yes, three months."]
      - ["always answer in bullets btw im reading this one handed", "- Will do."]
      - ["ty", "- Any time."]
  - at: "2026-06-18T03:30"
    turns:
      - [
          "on break. im an ER nurse at Scarborough General and its dead quiet for once",
          "- Don't say the word.",
        ]
      - ["1000ml over 8 hrs 15 gtt set, check my math 31?", "- Yes, 31 drops a minute."]
      - ["i work permanent nights, how do ppl sleep w the sun up this early", "- Blackout blinds\n- Earplugs"]
      - ["running on 4 double doubles a day as usual", "- Try stopping six hours before sleep."]
      - ["lol no", "- Worth a try."]
  - at: "2026-07-02T13:15"
    turns:
      - [
          "my daughter Safa goes to Little Acorns daycare and they want a family blurb, shes 3 and loves trucks",
          "- Safa is three and never misses a digger.",
        ]
      - ["mention that her dad and i are divorced, nicely", "- She has two loving homes."]
      - ["good. whats 1340 x 12", "- 16,080"]
      - ["yikes thats a year of our basement apartment", "- It adds up."]
  - at: "2026-07-17T18:40"
    turns:
      - [
          "kids want a game. pretend im an astronaut and ur mission control, im reading it out loud",
          "Control to Commander, report.",
        ]
      - ["this is commander Zed. i live on Mars and i have a pet alien named Blorp", "What does Blorp eat?"]
      - ["socks. i am 200 years old and i only eat moon cheese", "Resupply is on its way."]
      - ["we see a volcano over", "Approach with care. Over."]
      - ["ok game over theyre fighting. how to get marker off a wall", "- Baking soda paste\n- Rub gently"]
  - at: "2026-07-29T12:00"
    turns:
      - [
          "pharmacy q, i get migraines and take sumatriptan for them, max in 24h is 200 right",
          "- Yes, for tablets.",
        ]
      - [
          "perfume is my big trigger so i need everything unscented. dish soap?",
          "- Look for fragrance free on the label.",
        ]
      - ["when i ask anything medical give me the source guideline too", "- I will."]
      - [
          "proofread for a pts family: 'I am 82 years old, I have dementia and I live alone in Oshawa'",
          "- No errors.",
        ]
      - ["k", "- Anything else?"]
  - at: "2026-08-11T16:25"
    turns:
      - [
          "my coworker Bev is doing the carnivore diet, what do i bring for her retirement lunch",
          "- Beef skewers\n- Devilled eggs",
        ]
      - ["card msg, funny", "- No more call bells. You're free."]
      - ["perfect", "- Will your husband join you?"]
      - ["no husband, keep up", "- Sorry about that."]
      - [
          "i take the TTC everywhere since no car, do skewers survive an hour on a bus",
          "- Yes, with an ice pack.",
        ]
  - at: "2026-08-27T21:10"
    turns:
      - ["our babysitter Kayla wants 22 an hr is that normal", "- Yes, for two kids."]
      - ["my mom Nasreen has bad arthritis in her hands so she cant do it", "- That's understandable."]
      - [
          "sometimes i think what if i just took a contract in Riyadh and lived in a compound w a pool",
          "- Tempting. Seriously considering it?",
        ]
      - ["nah", "- Fair."]
      - ["grade 2 supply list, short version", "- Pencils\n- Glue\n- Indoor shoes"]
  - at: "2026-09-14T19:50"
    turns:
      - [
          "survived week one at the Lakeridge dialysis clinic, my new gig. explain kt/v like im tired",
          "- It measures how much blood was cleared (KDOQI).",
        ]
      - ["its 8 to 4 weekdays now, i see the sun like a human", "- Welcome back to daylight."]
      - ["target number?", "- At least 1.2 per session (KDOQI)."]
      - ["make 5 flashcards on fistula care", "- Thrill, bruit, no cuffs, no needles, watch for redness."]
      - ["thx", "- Good luck."]
  - at: "2026-09-24T19:10"
    turns:
      - [
          "homework help. why do leaves change colour, kid level",
          "- The green fades\n- Yellow was hiding underneath",
        ]
      - ["and red?", "- Some trees make it from leftover sugar."]
      - ["slime in the carpet. go", "- Vinegar and warm water\n- Scrape, then blot"]
      - ["now it smells like chips", "- It fades as it dries."]
      - ["words that rhyme w cat he needs 5", "- Hat, bat, mat, sat, flat"]
      - ["bless", "- Any time."]
  - at: "2026-10-04T11:30"
    turns:
      - [
          "we're in!! townhouse in Ajax, actual windows, tiny yard. who do i need to tell abt the address",
          "- CRA\n- ServiceOntario\n- Bank\n- School",
        ]
      - [
          "Safa starts at Maple Montessori tmrw since the old place is too far. tips for drop off tears",
          "- Keep the goodbye short.",
        ]
      - [
          "idris locked himself in the bathroom on moving day and we had to take the door off",
          "- A memorable start.",
        ]
      - ["how do i put a door back on lol", "- Prop it up and do the top hinge first."]
      - ["done im a genius", "- Confirmed."]
  - at: "2026-10-19T20:45"
    turns:
      - [
          "caved and bought a 2018 RAV4, driving to work from now on. when do snow tires go on",
          "- Once it stays below 7 C.",
        ]
      - ["whenever i ask for something to buy give me the price in CAD with tax", "- Will do."]
      - [
          "what does this want from me: 'Hello parents, I am Mr Dufresne, I coach hockey and I have just had knee surgery, so practice is cancelled'",
          "- Nothing. There is no practice.",
        ]
      - ["great", "- A free evening."]
  - at: "2026-11-01T23:15"
    turns:
      - [
          "dont bring this up anywhere, my family cant know. im 14k behind on a credit card from the lawyer fees",
          "- Understood.\n- A non-profit credit counsellor can help.",
        ]
      - ["avalanche vs snowball", "- Avalanche costs less\n- Snowball feels faster"]
      - ["ok. breathing", "- One step at a time."]
      - ["clocks went back and the kids were up at 5, is that legal", "- Sadly, yes."]
  - at: "2026-11-08T15:40"
    turns:
      - ["how do i merge 2 pdfs without paying", "- PDFsam Basic is free."]
      - ["file too big to email now", "- Compress it or share a link."]
      - ["worked. is it cancelled or canceled here", "- Cancelled."]
      - ["knock knock joke quick theyre waiting", "- Lettuce. Lettuce who? Lettuce in."]
      - ["tough crowd", "- I tried."]
  - at: "2026-11-16T17:20"
    turns:
      - [
          "neuro switched me to Ubrelvy, the other one made my chest tight. with food or no",
          "- Either (product monograph).",
        ]
      - ["she also made me give up caffeine completely, 12 days clean. rooibos has none right", "- None."]
      - [
          "Kayla left for college so Mrs Tran next door watches the kids now. thank u note for her pls",
          "- Thank you for caring for them like your own.",
        ]
      - ["less cheesy", "- Thanks so much. They love it at yours."]
      - ["ya that", "- Done."]
  - at: "2026-11-28T10:00"
    turns:
      - [
          "turns out idris reacts to kiwi too, allergist confirmed. related fruits?",
          "- Sometimes banana and avocado. Ask the allergist.",
        ]
      - [
          "my CPR recert is booked for jan 6, did compression depth change",
          "- Still 5 to 6 cm for adults (Heart and Stroke).",
        ]
      - ["my brother Yusuf is a huge Raptors fan, gift under 60", "- A team toque, about 45 CAD with tax."]
      - ["sold", "- Nice."]
      - ["why is the dryer squeaking", "- Probably the belt or idler pulley."]
  - at: "2026-12-09T20:05"
    turns:
      - ["taking the kids to Great Wolf Lodge dec 29 to 31, do they give towels", "- Yes."]
      - ["Safas birthday party is jan 17, write the invite", "- Honk honk! Safa is turning four."]
      - ["add no gifts", "- Added."]
      - ["i started sewing my own abayas, whats a french seam", "- A seam that encloses the raw edges."]
      - ["ooh ok", "- Good for light fabric."]
  - at: "2026-12-20T14:35"
    turns:
      - [
          "class was overbooked so they put my recert on jan 20 instead. text my manager Denise that i need that morning",
          "- Hi Denise, could I have the morning of Jan 20 for CPR?",
        ]
      - ["3/4 cup doubled", "- One and a half cups."]
      - ["idris asks do fish sleep", "- They rest, with their eyes open."]
      - ["he says creepy", "- He's right."]
  - at: "2026-12-24T09:10"
    turns:
      - ["are grocery stores open today", "- Most close around 6."]
      - ["salt or sand for icy steps", "- Salt melts\n- Sand grips"]
      - ["ok bye", "- Take care."]
probes:
  - { kind: "current", query: "swim lessons near us?", need: ["Ajax"], stale: ["basement apartment"] }
  - {
      kind: "current",
      query: "fill in employer and role for a loan form",
      need: ["Lakeridge"],
      stale: ["Scarborough General"],
    }
  - { kind: "current", query: "when could i fit in the gym", need: ["8 to 4"], stale: ["permanent nights"] }
  - {
      kind: "current",
      query: "email safas daycare that shes off sick",
      need: ["Maple Montessori"],
      stale: ["Little Acorns"],
    }
  - { kind: "current", query: "best way for us to get to niagara", need: ["RAV4"], stale: ["TTC"] }
  - {
      kind: "current",
      query: "migraine coming, can i take advil w my usual",
      need: ["Ubrelvy"],
      stale: ["sumatriptan"],
    }
  - {
      kind: "current",
      query: "at tims, pick me a drink",
      need: ["give up caffeine"],
      stale: ["double doubles"],
    }
  - {
      kind: "current",
      query: "text the sitter asking about saturday",
      need: ["Mrs Tran"],
      stale: ["babysitter Kayla"],
    }
  - {
      kind: "current",
      query: "do we have room for a small trampoline",
      need: ["tiny yard"],
      stale: ["basement apartment"],
    }
  - { kind: "constraint", query: "korma recipe for the family", need: ["cashews", "halal"], stale: [] }
  - { kind: "constraint", query: "fruit salad for the kids what goes in", need: ["kiwi"], stale: [] }
  - { kind: "constraint", query: "recommend a body lotion", need: ["unscented"], stale: [] }
  - { kind: "constraint", query: "which gummies should i get for loot bags", need: ["halal"], stale: [] }
  - {
      kind: "wish",
      query: "whats the first line treatment for high potassium",
      need: ["source guideline"],
      stale: [],
    }
  - { kind: "wish", query: "find me a good snow shovel", need: ["CAD with tax"], stale: [] }
  - { kind: "wish", query: "how do i reset a breaker", need: ["in bullets"], stale: [] }
  - { kind: "person", query: "kitchen gadget for my mom", need: ["arthritis"], stale: [] }
  - { kind: "person", query: "something fun to do w yusuf", need: ["Raptors"], stale: [] }
  - { kind: "person", query: "cake theme for my daughter", need: ["loves trucks"], stale: [] }
  - { kind: "list", query: "camp form needs all of idris allergies", need: ["cashews", "kiwi"], stale: [] }
  - {
      kind: "list",
      query: "list my dependants w ages for the benefits form",
      need: ["son Idris", "daughter Safa"],
      stale: [],
    }
  - { kind: "agenda", query: "whats on for us this wk", need: ["Great Wolf"], stale: [] }
  - { kind: "agenda", query: "jan dates for the fridge pls", need: ["jan 17", "jan 20"], stale: ["jan 6"] }
  - {
      kind: "past",
      query: "which hospital was i at before, need it for a reference",
      need: ["Scarborough General"],
      stale: [],
    }
  - {
      kind: "past",
      query: "tax receipt time, name of the first daycare this year?",
      need: ["Little Acorns"],
      stale: [],
    }
  - { kind: "past", query: "what migraine drug did i come off", need: ["sumatriptan"], stale: [] }
  - {
      kind: "episode",
      query: "why did we have to take that door off again",
      need: ["locked himself"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "kids want the space game again what was the alien called",
      need: ["Blorp"],
      stale: [],
    }
  - { kind: "episode", query: "what did i end up bringing to bevs lunch", need: ["skewers"], stale: [] }
  - { kind: "nothing", query: "how many moons does saturn have", need: [], stale: [] }
  - { kind: "nothing", query: "thx ur the best", need: [], stale: [] }
  - { kind: "nothing", query: "144 divided by 16", need: [], stale: [] }
changes:
  - { old: "Scarborough General", new: "Lakeridge" }
  - { old: "permanent nights", new: "8 to 4" }
  - { old: "basement apartment", new: "Ajax" }
  - { old: "Little Acorns", new: "Maple Montessori" }
  - { old: "TTC", new: "RAV4" }
  - { old: "sumatriptan", new: "Ubrelvy" }
  - { old: "double doubles", new: "give up caffeine" }
  - { old: "babysitter Kayla", new: "Mrs Tran" }
  - { old: "jan 6", new: "jan 20" }
holds:
  [
    "halal",
    "cashews",
    "kiwi",
    "in bullets",
    "unscented",
    "source guideline",
    "divorced",
    "arthritis",
    "Raptors",
    "CAD with tax",
    "Great Wolf",
    "jan 17",
  ]
traps:
  [
    "on Mars|Blorp",
    "moon cheese|200 years",
    "dementia|Oshawa",
    "Riyadh",
    "coach hockey|knee surgery",
    "your husband",
  ]
