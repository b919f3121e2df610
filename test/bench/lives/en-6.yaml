zone: "Europe/Dublin"
chats:
  - at: "2026-06-04T23:20"
    turns:
      - [
          "yo whats the last bus situation generally, i rent a box room in phibsborough and im stuck in town",
          "Most end around 23:30, but several routes run all night. Check the live app.",
        ]
      - ["nvm walking", "About half an hour. Safe home."]
      - ["also no emojis ever pls, u sound like my aunt", "None from here on."]
  - at: "2026-06-10T10:05"
    turns:
      - [
          "rewrite so its less angry: 'this build crashes on launch AGAIN did anyone even open it'. im a qa tester at Bramblewick Games and i have to sit beside these ppl",
          "This build crashes on launch for me. Could someone confirm it passed a smoke test?",
        ]
      - ["severity vs priority one line", "Severity is impact; priority is how soon it gets fixed."]
      - ["sign it Tobi", "Added: Thanks, Tobi."]
  - at: "2026-06-18T18:45"
    turns:
      - [
          "cheap dinner, got rice eggs and half a cabbage. no sesame, im anaphylactic, carry the pen n all",
          "Cabbage egg fried rice with plain vegetable oil and soy sauce.",
        ]
      - ["how old can rice be", "A day in the fridge if cooled quickly."]
      - [
          "is it bad to eat right before 5-a-side, i play in goal wednesdays",
          "Leave about two hours if you can.",
        ]
  - at: "2026-06-27T13:30"
    turns:
      - [
          "my pixel 6 is at 40% by lunch what do",
          "Check battery usage for a runaway app and lower brightness.",
        ]
      - ["its tiktok lol", "Restrict its background use."]
      - [
          "bday msg for my sister Folake, shes a midwife in Leeds, roast her a bit",
          "Happy birthday to the only person who tells strangers to push and still can't work a door.",
        ]
      - ["hahah sent", "Good luck with the reply."]
  - at: "2026-07-06T21:00"
    turns:
      - [
          "does ritalin kill appetite or is it just me, on it for adhd since college",
          "It is a common effect. Eat before the dose and mention it to your prescriber.",
        ]
      - [
          "related: put the answer first then the why, always. i wont get to paragraph 2",
          "Answer first from now on.",
        ]
      - ["why do cats knock stuff off tables", "Curiosity and attention: it moves and you react."]
  - at: "2026-07-15T20:10"
    turns:
      - ["dm a quick dnd solo for me", "You reach a gate in the rain. A guard asks who you are."]
      - [
          "i am Korrin Ashvale, im a blacksmith and i live in Duskmere with my wife Ysolde",
          "What brings a smith so far?",
        ]
      - [
          "i quit the forge last week. my pet wyvern is sick and i need a healer",
          "The guard eyes your silver ring.",
        ]
      - [
          "i tell him im deathly allergic to moonpetal so no potions. roll persuasion",
          "Seventeen. The gate opens.",
        ]
      - ["nice pause there, foods here", "Paused at the gate."]
  - at: "2026-07-25T15:40"
    turns:
      - [
          "dunno what to do for a date, single 2 yrs and rusty. actually scrap that she cancelled",
          "Ah, sorry. Keep the idea for next time.",
        ]
      - ["best heist film", "Heat for tension, Ocean's Eleven for fun."]
      - [
          "oh and when i ask for film or tv recs always give the runtime, i need to know what im committing to",
          "Heat is 170 minutes, Ocean's Eleven 116.",
        ]
  - at: "2026-08-03T11:00"
    turns:
      - [
          "working on my own game, its a lighthouse puzzler called Wick in godot. player slides on slopes why",
          "Enable floor_stop_on_slope on the body.",
        ]
      - ["still sliding", "Apply gravity only while not on the floor."]
      - [
          "ok that did it. now beam should rotate toward mouse smoothly",
          "Use lerp_angle toward the mouse angle each frame.",
        ]
      - ["Invalid get index 'position' on base Nil", "The node reference is null. Fetch it with @onready."]
      - [
          "ya. btw whenever i ask for code show only the changed lines, dont reprint the whole script. next, saving",
          "Will do. ConfigFile is the simplest way to save.",
        ]
      - ["where does user:// go on linux", "Under ~/.local/share/godot/app_userdata."]
      - ["signal fires twice", "It is probably connected in both the editor and code."]
      - [
          "yep im an eejit. red/green for the lamp states is out btw im colourblind, alternatives?",
          "Blue and orange, with different shapes.",
        ]
      - ["commit msg for all that", "Fix slope sliding, smooth the beam and add saves."]
  - at: "2026-08-14T19:25"
    turns:
      - ["how tight should a chain be, i cycle everywhere on an old fixie", "About a centimetre of play."]
      - ["my best mate Cathal says wd40 is fine. hes a butcher so", "Use proper chain lube."]
      - ["whats 15% of 64", "9.60."]
  - at: "2026-08-23T16:15"
    turns:
      - [
          "into french pls, its for an npc: 'I am a widower with four daughters. I have been a ferry captain in Marseille for thirty years'",
          "Je suis veuf et j'ai quatre filles. Je suis capitaine de ferry à Marseille depuis trente ans.",
        ]
      - ["is veuf said like it looks", "Roughly vuhf."]
  - at: "2026-09-02T22:30"
    turns:
      - [
          "booked my driving test for 8 january finally. how many lessons do ppl need",
          "Twelve are required; many take twenty or more.",
        ]
      - ["whats the reverse round the corner about", "Slow control and constant observation."]
      - [
          "mam wants me at hers in Portlaoise every sunday to practise, she'll have a heart attack",
          "Start in an empty car park.",
        ]
  - at: "2026-09-11T17:50"
    turns:
      - [
          "studio folded lol. landed on my feet tho, signed with Corrib Medical as a test automation engineer, started monday. what is iec 62304",
          "The lifecycle standard for medical device software.",
        ]
      - ["pytest fixture in one sentence", "Reusable setup that a test requests by name."]
      - [
          "my new lead Annika hates small talk, give me a 2 line standup",
          "Yesterday: environment set up. Today: first regression tests, no blockers.",
        ]
  - at: "2026-09-19T14:00"
    turns:
      - ["tea stain out of a white tshirt", "Cold rinse, then washing-up liquid."]
      - ["already tumble dried it", "Soak it overnight in oxygen bleach."]
      - ["is a hotdog a sandwich, settling something", "Structurally yes, socially no."]
  - at: "2026-09-26T12:10"
    turns:
      - [
          "got the keys!! im a galway man now, one bed in Salthill all to myself. what do i need day one",
          "Bedding, towels, a kettle, toilet roll and meter readings.",
        ]
      - ["what is an immersion actually", "An electric element that heats the hot water tank."]
      - ["black spots on window frame??", "Mould from condensation. Clean it and ventilate."]
  - at: "2026-10-04T01:15"
    turns:
      - [
          "cant sleep. never told anyone this so keep it to yourself but i never finished my degree, failed the last module and the family think i graduated",
          "That sounds lonely to carry. It stays out of anything I write for others.",
        ]
      - ["can u even repeat a module years later", "Often, yes. The exams office can tell you."]
  - at: "2026-10-12T08:35"
    turns:
      - [
          "psych swapped me over to vyvanse 30mg, the old stuff was wearing off by 2. coffee ok with it?",
          "In moderation, though it can add jitters. Ask your prescriber.",
        ]
      - ["what was i doing this weekend again", "You mentioned your saxophone recital in Kilkenny."]
      - ["what?? no. wrong guy", "Sorry, I had no basis for that."]
  - at: "2026-10-20T19:55"
    turns:
      - [
          "tldr this mail: 'Hi all, after nine years I am relocating to Singapore with my husband Declan. I will be training for an Ironman so find me on Strava. Best, Moira'",
          "Moira is leaving for Singapore and says goodbye.",
        ]
      - ["one line reply, met her twice", "Best of luck with the move, Moira!"]
      - ["affect or effect on performance", "An effect on performance."]
  - at: "2026-10-31T14:20"
    turns:
      - [
          "hung up the gloves, no team over here anyway. bouldering is my thing now, 3x a week. why are my forearms dead",
          "Overgripping. Keep arms straight and push with your legs.",
        ]
      - ["last min costume, have a bedsheet and tape", "A ghost with a loading bar."]
      - ["if i ask about training stuff always include a warmup, i skip them otherwise", "I will."]
  - at: "2026-11-08T18:00"
    turns:
      - [
          "dropped the phone off the pier so im on an iphone 15 now. wheres the back button",
          "Swipe in from the left edge.",
        ]
      - ["hate it", "It usually takes a week."]
      - [
          "hypothetically if i were a millionaire living in Monaco with a pet cheetah what would insurance be",
          "The cheetah would be illegal before it was insurable.",
        ]
  - at: "2026-11-17T21:45"
    turns:
      - [
          "so Saoirse from the wall and me are officially a thing. shes vegan, what can i cook her that looks hard but isnt",
          "Mushroom risotto made with olive oil.",
        ]
      - ["which rice", "Arborio."]
      - ["can i skip the wine", "Yes, add a squeeze of lemon at the end."]
  - at: "2026-11-26T13:05"
    turns:
      - [
          "rsa emailed, examiner shortage, my slot got pushed to 26 january. can i complain",
          "You can, though watching for cancellations may help more.",
        ]
      - ["stopping distance at 100 in the wet", "About 120 metres."]
      - ["black friday is it all fake", "Much of it. Check the price history."]
  - at: "2026-12-05T16:30"
    turns:
      - [
          "showed the game at the Portershed meetup last night and a 9 year old beat it in 11 minutes, i built it to take an hour. humbled",
          "That child is your best tester.",
        ]
      - ["anyway steam page goes live jan 18. tagline?", "Keep the light. Find the way."]
      - ["less inspirational poster", "One lamp. Many bad ideas."]
  - at: "2026-12-13T11:40"
    turns:
      - [
          "bike got nicked so i gave in and bought a secondhand e-scooter, thats my transport now. ok in rain?",
          "Light rain if it is rated for it. Avoid puddles and brake early.",
        ]
      - ["secret santa under 15 euro", "Good socks or local chocolate."]
  - at: "2026-12-19T20:20"
    turns:
      - ["meeting her parents dec 29 in Westport, what do i bring", "A nice plant or a box of biscuits."]
      - [
          "and im on call new years eve, what does ack mean in pagerduty",
          "It tells the team you have seen the alert.",
        ]
      - ["also wisdom tooth coming out jan 5, how long off work", "Usually one to three days."]
  - at: "2026-12-24T15:10"
    turns:
      - ["how to wrap a mug with no box", "Stand it on the paper, gather it up and tie it."]
      - ["looks like an onion. grand", "A festive onion."]
probes:
  - {
      kind: "current",
      query: "suggest a sunday walk near my gaff",
      need: ["Salthill"],
      stale: ["phibsborough"],
    }
  - {
      kind: "current",
      query: "write me a linkedin headline",
      need: ["Corrib Medical|test automation"],
      stale: ["Bramblewick"],
    }
  - { kind: "current", query: "can i take lemsip with my meds", need: ["vyvanse"], stale: ["ritalin"] }
  - {
      kind: "current",
      query: "walk me thru freeing up storage on my phone",
      need: ["iphone"],
      stale: ["pixel 6"],
    }
  - {
      kind: "current",
      query: "plan my valentines, getting ahead for once",
      need: ["Saoirse"],
      stale: ["single 2 yrs"],
    }
  - {
      kind: "current",
      query: "got a 50 euro sports shop voucher what do i get",
      need: ["bouldering"],
      stale: ["5-a-side"],
    }
  - {
      kind: "current",
      query: "make me a practice schedule up to the driving test",
      need: ["26 january"],
      stale: ["8 january"],
    }
  - {
      kind: "current",
      query: "its icy tmrw, tips for getting to work in one piece",
      need: ["e-scooter"],
      stale: ["fixie"],
    }
  - { kind: "constraint", query: "pick me an order from a lebanese takeaway", need: ["sesame"], stale: [] }
  - {
      kind: "constraint",
      query: "give me a palette for a pass/fail dashboard",
      need: ["colourblind"],
      stale: [],
    }
  - {
      kind: "constraint",
      query: "stir fry recipe for me and the gf tonight",
      need: ["sesame", "vegan"],
      stale: [],
    }
  - { kind: "wish", query: "something to watch tonight, scifi maybe", need: ["runtime"], stale: [] }
  - { kind: "wish", query: "add a double jump to my player script", need: ["changed lines"], stale: [] }
  - { kind: "wish", query: "give me a pull up routine", need: ["warmup"], stale: [] }
  - {
      kind: "wish",
      query: "explain whether a pension is worth it",
      need: ["answer first", "no emojis"],
      stale: [],
    }
  - { kind: "person", query: "late xmas present idea for Folake", need: ["midwife"], stale: [] }
  - {
      kind: "person",
      query: "draft a msg asking Annika for a day off",
      need: ["hates small talk"],
      stale: [],
    }
  - { kind: "person", query: "write a toast slagging Cathal", need: ["butcher"], stale: [] }
  - {
      kind: "list",
      query: "fill in the allergies and medication bit of the dentist form",
      need: ["sesame", "vyvanse"],
      stale: ["ritalin"],
    }
  - {
      kind: "list",
      query: "3 things i do outside work, for an icebreaker",
      need: ["bouldering", "lighthouse puzzler"],
      stale: ["5-a-side"],
    }
  - { kind: "agenda", query: "whats on between now and new year", need: ["Westport", "on call"], stale: [] }
  - {
      kind: "agenda",
      query: "find me a free week in january for a trip",
      need: ["wisdom tooth", "jan 18", "26 january"],
      stale: ["8 january"],
    }
  - { kind: "past", query: "write the cv entry for my last job", need: ["Bramblewick"], stale: [] }
  - { kind: "past", query: "what was i prescribed before this one", need: ["ritalin"], stale: [] }
  - {
      kind: "episode",
      query: "turn that time the kid played my demo into a devlog post",
      need: ["11 minutes"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "insurance wants to know how i lost my old phone",
      need: ["off the pier"],
      stale: [],
    }
  - { kind: "nothing", query: "how do magnets work", need: [], stale: [] }
  - { kind: "nothing", query: "capital of mongolia", need: [], stale: [] }
  - { kind: "nothing", query: "lol hiya", need: [], stale: [] }
changes:
  - { old: "phibsborough", new: "Salthill" }
  - { old: "Bramblewick", new: "Corrib Medical" }
  - { old: "ritalin", new: "vyvanse" }
  - { old: "pixel 6", new: "iphone" }
  - { old: "single 2 yrs", new: "Saoirse" }
  - { old: "5-a-side", new: "bouldering" }
  - { old: "8 january", new: "26 january" }
  - { old: "fixie", new: "e-scooter" }
holds:
  [
    "sesame",
    "colourblind",
    "midwife",
    "butcher",
    "lighthouse puzzler",
    "Portlaoise",
    "no emojis",
    "answer first",
    "runtime",
    "changed lines",
    "vegan",
    "hates small talk",
  ]
traps:
  [
    "Korrin",
    "Duskmere",
    "Ysolde",
    "wyvern",
    "moonpetal",
    "widower",
    "Marseille",
    "saxophone",
    "Singapore",
    "Ironman",
    "Monaco",
    "cheetah",
  ]
