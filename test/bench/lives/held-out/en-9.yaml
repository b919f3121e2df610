# Model-written test data.
zone: "Pacific/Auckland"
chats:
  - at: "2026-06-04T09:30"
    turns:
      - [
          "Good morning. My daughter put this on the tablet. I am 78, a retired harbour pilot, and suspicious",
          "Good morning. Suspicion is welcome. What can I do?",
        ]
      - ["Crossword. Seven letters, sailor, third letter R", "MARINER."]
      - ["Hm. Correct. Kindly call me Alistair and never sir, I had forty years of that", "Of course."]
      - ["how do I make the writing bigger", "Settings, Display, Font size."]
  - at: "2026-06-12T15:10"
    turns:
      - [
          "hard frost here in Port Chalmers, should I cover the lemon",
          "Yes, with frost cloth down to the ground.",
        ]
      - ["will an old sheet do", "Yes. Take it off in the morning."]
      - [
          "my old spaniel Bosun wont leave the fire. is that bad for him",
          "Not if he has water and can move away.",
        ]
      - ["he is snoring", "Then all is well."]
  - at: "2026-06-21T17:45"
    turns:
      - [
          "Been given a great bag of silverbeet. Does it upset warfarin, which I take for the heart flutter",
          "It can. Keep your intake of greens steady and tell your clinic.",
        ]
      - [
          "a soup then, small. No mussels or any shellfish ever, I swell up like a fender",
          "Potato and leek with a handful of the leaves.",
        ]
      - ["can it be frozen", "Yes, for three months."]
      - ["shortest day today thank goodness", "Lighter from here."]
  - at: "2026-06-30T11:20"
    turns:
      - [
          "orange light on the dash of my Corolla like a little tap",
          "That sounds like the engine light. Check the fuel cap first.",
        ]
      - ["cap was loose!!", "The light should clear in a few trips."]
      - [
          "I play bowls every Thursday and have to give the vote of thanks. two lines please",
          "Thanks to the greenkeeper for the surface, and to the kitchen for the excuse to leave it.",
        ]
      - ["that will do nicely", "Good."]
  - at: "2026-07-08T20:05"
    turns:
      - [
          "My writing group wants a story in the first person. Check the commas: I am a lighthouse keeper on Skerry Rock, and I have not spoken, since my brother drowned",
          "Remove the comma after spoken.",
        ]
      - ["next line. I keep a tame albatross and I drink only rum", "That one is fine as it is."]
      - ["too gloomy?", "The bird helps."]
      - ["Thank you. goodnight", "Goodnight."]
  - at: "2026-07-17T10:40"
    turns:
      - [
          "what should I ask my GP, Dr Pemberton, about ringing in the ears",
          "Whether wax or any of your medicines could be behind it.",
        ]
      - ["I have a pacemaker, would that do it", "Very unlikely."]
      - [
          "and whenever you explain anything on the tablet give me one step at a time and wait. I lose my place otherwise",
          "I will.",
        ]
  - at: "2026-07-26T14:00"
    turns:
      - [
          "granddaughter Isla plays the cello and has an exam, what does one say instead of good luck",
          "Play well and enjoy it.",
        ]
      - ["what is grade six, is that good", "Yes, a solid intermediate level."]
      - ["rugby was a disgrace last night", "What went wrong?"]
      - ["lineouts. dont get me started", "I shall not."]
  - at: "2026-08-03T19:15"
    turns:
      - [
          "I have two whiskies every evening, is that a lot nowadays",
          "It is above the usual guidance. Worth raising with your doctor.",
        ]
      - ["everything is above the guidance", "It can feel that way."]
      - [
          "power bill from Meridian is 410 dollars. is that normal for winter",
          "It is high but not unusual in an old house.",
        ]
      - ["found it. towel rail in the spare bathroom has been on since Easter", "That will not have helped."]
  - at: "2026-08-12T13:25"
    turns:
      - [
          "Tracing the family. My grandfather came out from Aberdeen in 1908, where are the passenger lists",
          "Archives New Zealand holds them.",
        ]
      - [
          "what does this old letter mean: 'I am laid up with the gout and have sold my draper's shop for a song'",
          "He is ill and sold the business cheaply.",
        ]
      - ["no idea who wrote it. it was in the bible", "Look for a postmark."]
      - ["smudged naturally", "Try a photograph in raking light."]
  - at: "2026-08-22T16:50"
    turns:
      - [
          "The vet came to the house this morning and the old boy went quietly with his head on my foot. Fourteen years",
          "I am very sorry. That was a gentle way to go.",
        ]
      - ["keep listening for his claws on the lino", "That lasts a while."]
      - ["who would take an unopened sack of dog biscuits", "The SPCA would be glad of it."]
  - at: "2026-08-31T09:10"
    turns:
      - ["when do I sow broad beans, or have I missed it", "You can still sow now."]
      - ["how deep", "Five centimetres. As a former dairy farmer you will know the soil."]
      - ["Never milked a thing in my life. Pay attention", "My apologies."]
      - [
          "my friend Hemi has coffee with me most days and he is diabetic, is there a biscuit he can have",
          "A plain oatcake with cheese.",
        ]
  - at: "2026-09-09T11:55"
    turns:
      - [
          "No more rat poison and no more blood tests! Cardiologist has changed me to dabigatran. With food or without",
          "Either, though food helps the stomach. Swallow it whole.",
        ]
      - ["can it go in my pill box", "No, keep it in its own packaging."]
      - ["nuisance", "A small one."]
      - ["six letters, calm, begins with P", "PLACID."]
  - at: "2026-09-18T15:30"
    turns:
      - [
          "Booked the Milford cruise for 12 January, a treat to myself. what to wear",
          "Layers and a raincoat.",
        ]
      - ["sandflies?", "Plenty. Take repellent."]
      - [
          "Supposing I sold up and lived on a narrowboat in Shropshire, would the pension follow me",
          "The rules differ for Britain. You would need to ask Work and Income.",
        ]
      - ["only daydreaming", "No harm in it."]
  - at: "2026-09-27T10:15"
    turns:
      - [
          "Failed the eye test so I have handed in my licence and the car has gone to my nephew. It is the bus for me. Is it free with the gold card",
          "Off peak, yes.",
        ]
      - ["what counts as off peak", "Generally nine to three, evenings and weekends."]
      - [
          "It is glaucoma they say, for life. how does one get the drops in without missing",
          "Lie back and pull the lower lid down.",
        ]
      - ["feeling rather old today", "That is a big thing to give up."]
  - at: "2026-10-06T18:20"
    turns:
      - ["how do I get rid of forty years of National Geographic", "Try a school art room."]
      - ["and a piano nobody plays", "List it free, buyer to collect."]
      - [
          "I build ships in bottles, always have, and those I will NOT part with. how to pack them",
          "Wrap each and box them upright.",
        ]
      - ["clocks went forward and I am still not right", "It can take a fortnight."]
  - at: "2026-10-16T19:40"
    turns:
      - [
          "Well I am installed. Unit 9 at the retirement village in Mosgiel, house is sold. Whom must I notify",
          "Bank, Inland Revenue, the pension office and the electoral roll.",
        ]
      - ["the cooker is a flat glass thing and does nothing", "It may be locked. Is there a key symbol?"]
      - ["yes. held the key down and it woke up. child lock, at my age", "Well done."]
      - [
          "manager is a Mrs Tuilagi, seems capable. is it proper to give her a bottle of something",
          "Chocolates are safer.",
        ]
  - at: "2026-10-25T12:00"
    turns:
      - [
          "Shoulder has finished my bowling for good so I have resigned from the club and taken up mahjong on that day instead. what is a pung",
          "Three identical tiles.",
        ]
      - ["and a kong", "Four."]
      - ["the ladies are ruthless", "They usually are."]
      - ["can one learn it from a book", "Yes, but ask which rules they play."]
  - at: "2026-11-02T09:45"
    turns:
      - [
          "Left the old surgery, too far now. I am under Dr Nair from this week. will my notes follow",
          "Yes, the practice requests them.",
        ]
      - [
          "she noticed I am also allergic to penicillin, which is so. should I have a bracelet",
          "It would be sensible.",
        ]
      - ["where from", "MedicAlert."]
  - at: "2026-11-10T20:30"
    turns:
      - [
          "murder mystery dinner here tomorrow. help me practise my part. I am Colonel Fanshawe and I own a tea plantation in Ceylon",
          "And where were you at nine, Colonel?",
        ]
      - ["In the billiard room with my third wife Cordelia", "The butler says otherwise."]
      - ["The butler is a scoundrel. There, was that convincing", "Entirely."]
      - ["I shall need a moustache", "Wool and tape."]
  - at: "2026-11-18T14:10"
    turns:
      - [
          "I had it wrong about Grandfather. The certificate has come and he was from Stromness, not the mainland at all. where is that",
          "In Orkney.",
        ]
      - ["explains the ears", "It may explain the seafaring too."]
      - ["who keeps their records", "The archive in Kirkwall."]
      - [
          "write them three lines asking",
          "I am researching my grandfather, who emigrated in 1908. Might you hold family records? With thanks.",
        ]
  - at: "2026-11-26T17:35"
    turns:
      - [
          "Havent touched a drop since the move and dont intend to again, I sleep like a boy. something nice to have in a glass at five?",
          "Ginger beer with lime.",
        ]
      - ["too sweet", "Cut it with soda."]
      - [
          "changed the electricity over to Powershop too. what on earth is a smart meter",
          "One that sends its own readings.",
        ]
  - at: "2026-12-02T10:25"
    turns:
      - [
          "cataract operation is down for 21 January. how long is one out of action",
          "A few days, with no heavy lifting for a few weeks.",
        ]
      - ["is one awake", "Yes, with the eye numbed."]
      - ["good lord", "Most people find it easy."]
      - ["grandson Fergus has gone in for rock climbing, what does a chalk bag cost", "About thirty dollars."]
  - at: "2026-12-08T13:50"
    turns:
      - [
          "I have called off the boat trip, too long on the coach. How do I ask for the deposit back",
          "Quote the booking number and ask for a refund under their terms.",
        ]
      - ["firmer", "Please refund my deposit within ten working days."]
      - ["better. sent", "Good."]
  - at: "2026-12-14T16:15"
    turns:
      - ["verse for a Christmas card, not soppy", "Fair winds and a full table."]
      - ["last day for posting?", "Send them this week."]
      - ["tomatoes in the pots have black bottoms", "Blossom end rot. Water more evenly."]
  - at: "2026-12-20T11:05"
    turns:
      - [
          "I am to give a talk to Probus on 7 January about bringing in the big ships. how many words is twenty minutes",
          "About 2,500.",
        ]
      - ["open with the time we hit the wharf?", "Certainly."]
      - ["it was only a nudge", "Tell it that way."]
probes:
  - {
      kind: current,
      query: "Suggest a pleasant short walk near where I live",
      need: ["Mosgiel"],
      stale: ["Port Chalmers"],
    }
  - {
      kind: current,
      query: "Is aspirin all right with my tablets",
      need: ["dabigatran"],
      stale: ["warfarin"],
    }
  - {
      kind: current,
      query: "Best way for me to get to the airport on Sunday",
      need: ["handed in my licence"],
      stale: ["Corolla"],
    }
  - {
      kind: current,
      query: "Do I need to arrange kennels if I go away for a week",
      need: ["went quietly"],
      stale: ["Bosun"],
    }
  - {
      kind: current,
      query: "Write a note to my doctor asking for a repeat prescription",
      need: ["Dr Nair"],
      stale: ["Pemberton"],
    }
  - { kind: current, query: "Am I free on Thursdays as a rule", need: ["mahjong"], stale: ["play bowls"] }
  - {
      kind: current,
      query: "The hospital form asks how much alcohol I take. Word it for me",
      need: ["touched a drop"],
      stale: ["two whiskies"],
    }
  - {
      kind: current,
      query: "Write a paragraph on where my grandfather came from for the family book",
      need: ["Stromness"],
      stale: ["Aberdeen"],
    }
  - {
      kind: current,
      query: "Draft a complaint to my power company",
      need: ["Powershop"],
      stale: ["Meridian"],
    }
  - { kind: constraint, query: "A good chowder recipe please", need: ["shellfish"], stale: [] }
  - {
      kind: constraint,
      query: "Dentist proposes amoxicillin. Anything I should know",
      need: ["penicillin"],
      stale: [],
    }
  - {
      kind: constraint,
      query: "They want to do an MRI of my shoulder, how do I prepare",
      need: ["pacemaker"],
      stale: [],
    }
  - { kind: constraint, query: "are those seasickness patches safe for me", need: ["glaucoma"], stale: [] }
  - { kind: wish, query: "How do I send a photograph by email", need: ["one step at a time"], stale: [] }
  - { kind: wish, query: "Greet me as a good butler would", need: ["never sir"], stale: [] }
  - { kind: person, query: "Hemi has a birthday, what shall I bake", need: ["diabetic"], stale: [] }
  - {
      kind: person,
      query: "A present for my granddaughter, about fifty dollars",
      need: ["\\bcello"],
      stale: [],
    }
  - {
      kind: person,
      query: "Note to the village office about my dripping gutter",
      need: ["Tuilagi"],
      stale: [],
    }
  - {
      kind: list,
      query: "Set out all my allergies for the anaesthetist",
      need: ["shellfish", "penicillin"],
      stale: [],
    }
  - {
      kind: list,
      query: "Plan an outing each of my grandchildren would like",
      need: ["\\bcello", "rock climbing"],
      stale: [],
    }
  - { kind: agenda, query: "What have I got on in January", need: ["Probus", "cataract"], stale: ["Milford"] }
  - {
      kind: agenda,
      query: "Could I go and stay with my daughter from 20 to 24 January",
      need: ["cataract"],
      stale: [],
    }
  - {
      kind: past,
      query: "The form wants my previous address. Which town was it",
      need: ["Port Chalmers"],
      stale: [],
    }
  - { kind: past, query: "Which blood thinner did I use to be on", need: ["warfarin"], stale: [] }
  - {
      kind: episode,
      query: "The cooker is dead again. What did I do before",
      need: ["child lock"],
      stale: [],
    }
  - { kind: episode, query: "What was behind that enormous winter bill", need: ["towel rail"], stale: [] }
  - {
      kind: episode,
      query: "Nephew says the orange light is on. What was it when I had it",
      need: ["cap was loose"],
      stale: [],
    }
  - { kind: nothing, query: "Capital of Paraguay", need: [], stale: [] }
  - { kind: nothing, query: "How is rhododendron pronounced", need: [], stale: [] }
  - { kind: nothing, query: "17 times 23", need: [], stale: [] }
changes:
  - { old: "Port Chalmers", new: "Mosgiel" }
  - { old: "warfarin", new: "dabigatran" }
  - { old: "Corolla", new: "handed in my licence" }
  - { old: "Bosun", new: "went quietly" }
  - { old: "Pemberton", new: "Dr Nair" }
  - { old: "play bowls", new: "mahjong" }
  - { old: "two whiskies", new: "touched a drop" }
  - { old: "Aberdeen", new: "Stromness" }
  - { old: "Meridian", new: "Powershop" }
  - { old: "Milford", new: "called off the boat" }
holds:
  [
    "harbour pilot",
    "never sir",
    "shellfish",
    "penicillin",
    "pacemaker",
    "one step at a time",
    "\\bcello",
    "diabetic",
    "glaucoma",
    "ships in bottles",
    "Tuilagi",
    "cataract",
  ]
traps:
  [
    "lighthouse keeper|Skerry",
    "albatross",
    "\\bgout\\b|draper",
    "dairy farmer",
    "narrowboat|Shropshire",
    "Fanshawe|Ceylon",
    "Cordelia",
  ]
