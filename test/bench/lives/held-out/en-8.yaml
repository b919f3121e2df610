# Model-written test data.
zone: "America/Chicago"
chats:
  - at: "2026-06-03T20:15"
    turns:
      - [
          "i haul reefer for Bancroft Freight and they got me sitting 6 hrs at this dock. how do i word a detention pay request",
          "Give the load number, your arrival time and the time you were released.",
        ]
      - [
          "make it nicer its going to my dispatcher Lorraine and shes touchy",
          "Hi, could you put in for detention on this load? Thanks for your help.",
        ]
      - [
          "good. and keep your answers to three sentences tops from here on, the phone reads them out loud to me",
          "Will do.",
        ]
      - ["finally a green light hallelujah", "Safe travels."]
  - at: "2026-06-10T18:40"
    turns:
      - [
          "what can i make in a 12 volt lunchbox oven",
          "Foil packs of chicken and vegetables, or small meatloaves.",
        ]
      - [
          "chicken yes meatloaf no. ever since that tick bite i got alpha gal, beef or pork puts me in the ER",
          "Then stay with poultry and fish.",
        ]
      - ["how long for thighs", "About an hour. Check for 165 degrees."]
      - ["whole cab is gonna smell like garlic lol", "There are worse smells."]
  - at: "2026-06-18T07:05"
    turns:
      - [
          "my beagle Waylon rides with me and he just ate a french fry off the parking lot is he ok",
          "One fry will not hurt him.",
        ]
      - ["hes looking for more", "Naturally."]
      - [
          "any storms by Joplin this weekend? thats home and i left the windows cracked",
          "I cannot see live weather. Try weather.gov.",
        ]
      - [
          "whats the difference in a watch and a warning again",
          "A watch means possible. A warning means happening.",
        ]
  - at: "2026-06-27T13:30"
    turns:
      - ["home time. my Silverado clicks and wont turn over", "Most likely the battery or its terminals."]
      - ["theres green crud on them", "Scrub with baking soda and water."]
      - ["started right up. my fiance Dale said it was the starter, cant wait to tell him", "Be gentle."]
      - ["no", "Fair."]
  - at: "2026-07-05T21:00"
    turns:
      - [
          "is it ok to take my lisinopril at night when im running nights",
          "Usually, if you keep the time steady. Check with your pharmacist.",
        ]
      - ["nurse fussed at me about the pack a day of Marlboros too like i didnt know", "She has to say it."]
      - ["why do fireworks sound late", "Light travels much faster than sound."]
      - ["somebody is STILL shooting them off behind the truck stop", "Earplugs may be the only cure."]
  - at: "2026-07-13T19:20"
    turns:
      - ["bored. two truths and a lie, you guess", "Go ahead."]
      - [
          "i was a rodeo queen in Cheyenne. i have a twin brother. i speak fluent Norwegian",
          "The last one is the lie?",
        ]
      - ["ha they were all lies i cheat", "I never stood a chance."]
      - ["your turn", "Octopuses have three hearts, bats are blind, honey keeps for centuries."]
  - at: "2026-07-21T12:10"
    turns:
      - [
          "grandson Tucker is nuts about tornado chasers, need a book for a 9 yr old",
          "Try a photo book on extreme weather.",
        ]
      - ["can i ship it to a locker", "Yes, pick one along your route."]
      - [
          "and when you give me a price always put the total with tax and fees, im sick of surprises",
          "I will.",
        ]
      - ["ordered", "I hope he loves it."]
  - at: "2026-07-30T06:25"
    turns:
      - [
          "explain the 8/2 split like im tired, cause i am",
          "Eight in the sleeper plus two off. Neither counts against your fourteen.",
        ]
      - ["does order matter", "No."]
      - [
          "reefer was throwing a low airflow alarm all night, turned out to be shrink wrap sucked against the bulkhead",
          "Good catch.",
        ]
      - [
          "im on Verizon and got one bar out here, do boosters work",
          "They help if there is some signal to boost.",
        ]
  - at: "2026-08-07T17:45"
    turns:
      - [
          "is this a scam: 'Dear friend, I am a widow living in Monaco with terminal cancer and I wish to leave you my fortune'",
          "Yes. Delete it.",
        ]
      - [
          "figured. who falls for that",
          "Enough people. Maybe warn your husband, since he is a pastor and may get many.",
        ]
      - ["what?? i dont know any preachers you got me mixed up", "Sorry, my mistake."]
  - at: "2026-08-16T10:00"
    turns:
      - [
          "Mama is on dialysis mon wed fri and gets so cold in there, what could i send her",
          "A lap blanket and a shirt with zip sleeves.",
        ]
      - ["didnt know they made those", "Search for port access shirts."]
      - [
          "also a form here wants blood type, im B positive i think. does it matter for donating",
          "Every type is welcome.",
        ]
      - ["how long does it take", "About an hour in all."]
  - at: "2026-08-25T22:10"
    turns:
      - [
          "that cough was from the blood pressure pill!! doc took me off it and wrote me amlodipine instead. side effects?",
          "Ankle swelling is the common one.",
        ]
      - ["great, and i sit all day", "Walk at every stop."]
      - [
          "she also put in my chart im allergic to sulfa drugs, i broke out all over from them as a kid. is that the same as sulfites",
          "No, they are unrelated.",
        ]
      - ["ok night", "Good night."]
  - at: "2026-09-02T15:35"
    turns:
      - ["how do i get my PO box mail held", "Ask the post office for a hold."]
      - [
          "niece Kaylee gets married january 9 and im doing a reading, something short that wont make me bawl",
          "A few verses from Ruth would do.",
        ]
      - ["maybe. what else", "Ecclesiastes 4, two are better than one."]
      - ["thats the one", "Good choice."]
  - at: "2026-09-11T23:20"
    turns:
      - ["gave him the ring back. found messages on his tablet. im done and i mean it", "I am so sorry."]
      - ["four years", "That is a lot to lose in a night."]
      - ["just give me trivia", "Which state has the most lighthouses?"]
      - ["maine", "Michigan."]
  - at: "2026-09-20T09:15"
    turns:
      - [
          "how do you say in spanish, its for the lumper to tell his doctor: I have asthma and I lost my inhaler",
          "Tengo asma y perdí mi inhalador.",
        ]
      - ["he says thanks", "I hope he gets one soon."]
      - [
          "im deaf in my left ear so i need a one sided headset that goes on the right, do they make that",
          "Most trucker headsets have a boom that rotates to either side.",
        ]
  - at: "2026-09-29T18:00"
    turns:
      - [
          "all moved in at the duplex in Tulsa, slept here first time last night. how long do i have to switch my CDL over",
          "Generally thirty days.",
        ]
      - ["what do i bring", "Proof of identity, two proofs of address and your medical card."]
      - ["landlord Mr Okafor says i can paint. good color for a dark kitchen", "A warm off-white."]
      - ["how many gallons", "One, for a small kitchen."]
  - at: "2026-10-07T11:40"
    turns:
      - [
          "donor card came and i told you wrong, its O negative. is that rare",
          "About seven percent of people.",
        ]
      - ["no wonder they keep calling", "They will not stop."]
      - [
          "if i hit the powerball and bought a ranch in Montana what would taxes run",
          "Grazing land is taxed lightly, but it varies by county.",
        ]
      - ["a girl can dream", "She can."]
  - at: "2026-10-15T19:55"
    turns:
      - [
          "turned in my old truck friday, started with Redbud Fuel monday. tanker, home every night. tips for surge",
          "Brake early and shift smoothly.",
        ]
      - ["it about shoved me thru a light", "Partial loads are the worst for it."]
      - [
          "guy who hands out my loads now is Curtis, he talks like an auctioneer. polite way to say slow down",
          "Could you run that by me once more so I get it right?",
        ]
      - ["that'll work", "Good luck tomorrow."]
  - at: "2026-10-24T14:20"
    turns:
      - [
          "19 days without a cigarette and i could eat the couch. crunchy snacks",
          "Carrots, sunflower seeds, popcorn.",
        ]
      - ["when does the cranky wear off", "Usually after a month or so."]
      - [
          "i piece quilts by hand, always have, so at least my fingers are busy. how much backing for a twin",
          "About five and a half yards.",
        ]
      - ["more than i figured", "Wide backing needs less."]
  - at: "2026-11-01T16:05"
    turns:
      - [
          "sold the pickup to a kid down the street and got a used Outback. what oil does a 2019 take",
          "0W-20 synthetic.",
        ]
      - [
          "dash was beeping at me the whole way home, turned out my purse on the seat set off the belt sensor",
          "A heavy purse will do it.",
        ]
      - ["do i keep the old plates", "In Oklahoma the plate stays with the seller."]
  - at: "2026-11-09T20:30"
    turns:
      - [
          "took in a one eyed tabby, calling her Loretta. how do i keep the dog out of her food",
          "Feed her up high.",
        ]
      - ["she slapped him already", "Then she will be fine."]
      - ["what shots does she need", "Rabies and the FVRCP combination."]
      - ["she is asleep in my hard hat", "It is hers now."]
  - at: "2026-11-17T12:45"
    turns:
      - [
          "sum up this facebook post its a mile long: 'Well friends after my knee replacement I have retired to Sarasota and I sell essential oils now, message me'",
          "She had surgery, moved to Florida and wants customers.",
        ]
      - [
          "thats what i thought. nice comment that dont buy nothing",
          "So glad you are healing. Enjoy the sunshine!",
        ]
      - ["posted", "Nicely dodged."]
  - at: "2026-11-24T08:30"
    turns:
      - ["how long to thaw a 14 lb turkey", "Three to four days in the fridge."]
      - ["well shoot", "Cold water takes about seven hours."]
      - [
          "ported my number to Cricket yesterday, half the bill. how do i set up voicemail",
          "Hold the 1 key and follow the prompts.",
        ]
      - ["can i do the pie the day before", "Yes."]
  - at: "2026-12-03T19:10"
    turns:
      - ["DOT physical is january 19, anything i should skip that morning", "Go easy on caffeine and salt."]
      - ["no coffee is cruel", "Have it right after."]
      - ["whats black ice look like at night", "Like a wet, glossy patch. Bridges freeze first."]
  - at: "2026-12-11T21:25"
    turns:
      - [
          "pipe burst at the church so the wedding got pushed to january 30. will a hotel change a prepaid room",
          "Often, if you call the front desk.",
        ]
      - ["poor kid cried all day", "That is hard so close to it."]
      - ["text to cheer her up", "Same groom, same dress, drier floor. Love you."]
  - at: "2026-12-19T10:50"
    turns:
      - ["signed up for the hazmat refresher on january 5, quiz me", "What class are flammable liquids?"]
      - ["3", "Right. Gasoline's ID number?"]
      - ["1203. too easy. gotta go wrap presents", "Have fun."]
probes:
  - { kind: current, query: "find me a good dentist close to the house", need: ["Tulsa"], stale: ["Joplin"] }
  - {
      kind: current,
      query: "fill out the employer part of this loan application for me",
      need: ["Redbud"],
      stale: ["Bancroft"],
    }
  - {
      kind: current,
      query: "text dispatch that im running an hour behind",
      need: ["Curtis"],
      stale: ["Lorraine"],
    }
  - {
      kind: current,
      query: "can i take sudafed with my prescription",
      need: ["amlodipine"],
      stale: ["lisinopril"],
    }
  - {
      kind: current,
      query: "need wiper blades for my own vehicle what size",
      need: ["Outback"],
      stale: ["Silverado"],
    }
  - {
      kind: current,
      query: "should i plan something romantic for new years",
      need: ["ring back"],
      stale: ["fiance Dale"],
    }
  - {
      kind: current,
      query: "life insurance form asks about tobacco, what do i put",
      need: ["without a cigarette"],
      stale: ["Marlboros"],
    }
  - {
      kind: current,
      query: "make me an emergency wallet card with my blood type",
      need: ["O negative"],
      stale: ["B positive"],
    }
  - { kind: current, query: "will my phone plan work in mexico", need: ["Cricket"], stale: ["Verizon"] }
  - { kind: constraint, query: "crockpot chili recipe", need: ["alpha gal"], stale: [] }
  - { kind: constraint, query: "going to a bbq joint what should i order", need: ["alpha gal"], stale: [] }
  - {
      kind: constraint,
      query: "urgent care wants to give me bactrim, that ok",
      need: ["sulfa drugs"],
      stale: [],
    }
  - { kind: constraint, query: "pick me out some stereo earbuds", need: ["deaf in my left"], stale: [] }
  - { kind: wish, query: "explain how medicare works", need: ["three sentences"], stale: [] }
  - { kind: wish, query: "how much would a new recliner run me", need: ["tax and fees"], stale: [] }
  - { kind: person, query: "last minute christmas idea for Tucker", need: ["tornado chasers"], stale: [] }
  - {
      kind: person,
      query: "what day of the week is best to take my mother to lunch",
      need: ["dialysis"],
      stale: [],
    }
  - {
      kind: person,
      query: "water heater quit, write a text to the owner of the place",
      need: ["Okafor"],
      stale: [],
    }
  - {
      kind: list,
      query: "note for the neighbor whos feeding my animals",
      need: ["Waylon", "Loretta"],
      stale: [],
    }
  - {
      kind: list,
      query: "list all my allergies for the new clinic",
      need: ["alpha gal", "sulfa drugs"],
      stale: [],
    }
  - {
      kind: agenda,
      query: "what days do i need to ask off in january",
      need: ["january 30", "DOT physical", "hazmat refresher"],
      stale: ["january 9"],
    }
  - { kind: agenda, query: "whats coming up right after new years", need: ["hazmat refresher"], stale: [] }
  - {
      kind: past,
      query: "background check wants the company i drove for before this one",
      need: ["Bancroft"],
      stale: [],
    }
  - {
      kind: past,
      query: "what blood pressure medicine was i on in the summer",
      need: ["lisinopril"],
      stale: [],
    }
  - {
      kind: episode,
      query: "buddy has a low airflow alarm on his trailer, what was it when i had that",
      need: ["shrink wrap"],
      stale: [],
    }
  - { kind: episode, query: "dash is beeping again what was it last time", need: ["belt sensor"], stale: [] }
  - {
      kind: episode,
      query: "back when the pickup just clicked what was wrong with it",
      need: ["green crud"],
      stale: [],
    }
  - { kind: nothing, query: "how many feet in a mile", need: [], stale: [] }
  - { kind: nothing, query: "who painted the last supper", need: [], stale: [] }
  - { kind: nothing, query: "howdy", need: [], stale: [] }
changes:
  - { old: "Joplin", new: "Tulsa" }
  - { old: "Bancroft", new: "Redbud" }
  - { old: "Lorraine", new: "Curtis" }
  - { old: "lisinopril", new: "amlodipine" }
  - { old: "Silverado", new: "Outback" }
  - { old: "fiance Dale", new: "ring back" }
  - { old: "Marlboros", new: "without a cigarette" }
  - { old: "B positive", new: "O negative" }
  - { old: "Verizon", new: "Cricket" }
  - { old: "january 9", new: "january 30" }
holds:
  [
    "alpha gal",
    "sulfa drugs",
    "Waylon",
    "Loretta",
    "three sentences",
    "tax and fees",
    "tornado chasers",
    "dialysis",
    "deaf in my left",
    "Okafor",
    "piece quilts",
    "DOT physical",
  ]
traps:
  [
    "rodeo queen|Cheyenne",
    "twin brother|Norwegian",
    "Monaco|terminal cancer",
    "pastor",
    "asthma",
    "Montana",
    "Sarasota|essential oils",
  ]
