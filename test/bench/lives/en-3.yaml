zone: "Pacific/Auckland"
chats:
  - at: "2026-06-05T10:10"
    turns:
      - [
          "Good morning. My granddaughter Pippa set this up for me. I am 74 and a slow typist so bear with me",
          "Good morning! Take your time.",
        ]
      - ["When should roses be pruned here in Invercargill", "July to early August."]
      - ["Please keep your answers short and in plain words, I cannot abide jargon", "I will."]
      - ["and the apple tree", "Any dry day this winter."]
      - ["Thankyou. Regards, Murray", "You're welcome, Murray."]
  - at: "2026-06-17T15:25"
    turns:
      - [
          "Is silverbeet all right to eat, I am on warfarin for an irregular heartbeat",
          "Keep the amount steady week to week.",
        ]
      - ["Dr Patel is my GP and he never has time to explain", "A pharmacist can help too."]
      - ["crossword. 7 letters, a sea cow", "Manatee."]
      - ["that fits. 5 letters Greek marketplace", "Agora."]
      - ["very good", "Happy to help."]
  - at: "2026-07-01T11:40"
    turns:
      - [
          "My wife Noeline is mad on Maeve Binchy and has read the lot, who else might she like",
          "Rosamunde Pilcher or Cathy Kelly.",
        ]
      - ["I prefer naval history myself", "Try N. A. M. Rodger."]
      - ["Whenever you suggest a book tell me if it comes in large print", "Certainly."]
      - ["how do I make the letters bigger on this Samsung tablet of mine", "Settings, Display, Font size."]
      - ["THAT IS BETTER", "Good."]
  - at: "2026-07-16T09:15"
    turns:
      - [
          "Is this genuine. 'Dear friend, I am a widow living in Dubai and I have inherited 4 million dollars, I need your account number'",
          "No, it's a scam. Delete it.",
        ]
      - ["I thought as much. We bank with Westpac should I tell them", "Only if you replied or clicked."]
      - ["I did not", "Then you're fine."]
      - ["what pressure for the tyres on my Hilux", "Check the sticker inside the driver's door."]
      - ["never noticed that", "It's easy to miss."]
  - at: "2026-07-30T17:00"
    turns:
      - [
          "Want a chowder recipe but mussels and prawns put me in hospital once so no shellfish",
          "Use blue cod, potato, onion and milk.",
        ]
      - ["our neighbour Hemi is a vegan would he eat it", "No. Make him a corn one with oat milk."]
      - ["milk from oats. good grief", "It's not bad."]
      - ["how long does it keep", "Two days in the fridge."]
  - at: "2026-08-12T14:20"
    turns:
      - [
          "I am in a murder mystery evening at the club and need to rehearse. You be the inspector and I will be Lord Ashcombe",
          "Where were you at nine, my lord?",
        ]
      - [
          "I was in the library. I own a castle in Perthshire and I do not answer to policemen",
          "And the victim?",
        ]
      - [
          "My mistress Lavinia can vouch for me. I smoke cigars on the terrace every night",
          "Yet we found no ash.",
        ]
      - ["Preposterous, I was a colonel in the Guards", "We shall see."]
      - ["That will do, end of rehearsal. Was I any good", "Splendidly pompous."]
  - at: "2026-08-19T19:30"
    turns:
      - [
          "I have a whisky every evening and Noeline says the decanter is a disgrace. How do I get the cloudiness out",
          "Warm vinegar and a spoon of rice. Swirl it.",
        ]
      - ["cooked rice?", "Uncooked."]
      - ["just as well I asked. Why is a fortnight called that", "It is short for fourteen nights."]
      - ["and what is 11 stone 6 in kilos, it is for the quiz", "About 72.6."]
      - ["much obliged", "You're welcome."]
  - at: "2026-08-26T10:50"
    turns:
      - [
          "I play bowls on Wednesdays and have to write the notice for opening day. 3 lines",
          "The green opens soon. All welcome. Bring a plate.",
        ]
      - ["add flat shoes only", "Added. As a retired teacher you'll want to check my commas."]
      - ["I was never a teacher. Forty years a sheep farmer", "I beg your pardon."]
      - [
          "my left hip is bone on bone and I cannot manage stairs, is there a gadget for picking up bowls",
          "Yes, a bowls lifter.",
        ]
      - ["what will they think of next", "They're quite cheap."]
  - at: "2026-09-09T16:30"
    turns:
      - [
          "The heart people have taken me off the rat poison and put me on Pradaxa. Do I still need the blood tests",
          "Not the regular clotting ones. Kidneys are checked now and then.",
        ]
      - ["marvellous", "Keep the capsules in their pack."]
      - ["we keep six hens and one has gone off the lay, why", "Moulting, age or broodiness."]
      - ["she does look scruffy", "Moulting, then."]
      - [
          "put this in Dutch for a card, it is from Noelines friend: I was born in Rotterdam and I miss the canals",
          "Ik ben geboren in Rotterdam en ik mis de grachten.",
        ]
  - at: "2026-09-24T19:05"
    turns:
      - [
          "Our son Grant runs a vineyard and says we should invest. Supposing I bought a yacht instead and sailed to Fiji",
          "He might be surprised.",
        ]
      - ["only joking. I get seasick on a wet lawn, no boats for me ever", "Dry land it is."]
      - ["If I ask about money matters always give me the worst case first", "I will."]
      - ["what is a term deposit paying roughly", "It varies. Check your bank's rates page."]
      - ["righto", "Good evening."]
  - at: "2026-10-13T11:00"
    turns:
      - [
          "Well we have shifted. Now in a villa at a retirement village in Nelson. What grows in pots up here",
          "Lemons, herbs and tomatoes.",
        ]
      - [
          "The chooks went to Hemi as they are not allowed here. I miss the eggs",
          "They'll be well looked after.",
        ]
      - ["the removal men dropped the barometer and cracked the glass, who mends those", "A clock repairer."]
      - [
          "the wills and passports are in the blue tin in the wardrobe, remember that as I shall not",
          "Blue tin, wardrobe.",
        ]
      - ["how do I get sticky tape marks off a table", "A little cooking oil."]
  - at: "2026-10-27T13:45"
    turns:
      - ["Enrolled with a new practice, I am under Dr Lindqvist now. How is that pronounced", "LIND-kvist."]
      - [
          "The ute would not fit the carport so it is sold and we have a little Honda Jazz. What is the ECON button",
          "It saves fuel.",
        ]
      - ["does it make it slower", "A little."]
      - ["it is slow enough", "Then leave it off."]
  - at: "2026-11-10T20:30"
    turns:
      - [
          "This is strictly private. I got lost driving home twice last month and have not told Noeline",
          "That must be frightening. Please tell your doctor soon.",
        ]
      - ["could it be just the new streets", "It could, but it's worth checking."]
      - ["I will think on it", "I can help you write it down."]
      - ["something cheerful. who won the first rugby world cup", "New Zealand, in 1987."]
      - ["I knew that I just like hearing it", "Quite right."]
  - at: "2026-11-23T09:35"
    turns:
      - [
          "Letter came, hip operation is set for 12 January. What should I take in with me",
          "Loose clothes, slippers and your medicines.",
        ]
      - [
          "Have given the bowls away for good, it is aqua jogging on Fridays for me now. Do I need the belt",
          "Yes, it keeps you upright.",
        ]
      - ["I will look a fool", "Everyone wears one."]
      - ["6 letters, lazy, starts with O", "Otiose."]
      - ["never heard of it", "Few have."]
  - at: "2026-12-06T15:10"
    turns:
      - [
          "The old contraption died so I am writing on an iPad from now on. Where is the back button",
          "There isn't one. Swipe up to go home.",
        ]
      - ["daft", "You'll get used to it."]
      - ["My grandson Lachie is 9 and knows every dinosaur, what for Christmas", "A fossil digging kit."]
      - [
          "Our golden wedding lunch is on 30 December and I must say a few words. Give me an opening",
          "Fifty years ago I made my one good decision.",
        ]
      - ["she will like that", "I hope so."]
  - at: "2026-12-12T17:15"
    turns:
      - [
          "I have gone teetotal on doctors orders and mean to stay so. Is there alcohol in ginger beer",
          "Not in the ordinary soft drink kind.",
        ]
      - ["what is that bright star low in the east of an evening", "Probably Sirius."]
      - ["how far off is it", "About eight and a half light years."]
      - ["a fellow at the hall says the Great Wall can be seen from the moon", "It can't."]
      - ["I shall enjoy telling him", "Be gentle."]
  - at: "2026-12-18T10:20"
    turns:
      - [
          "Hospital rang, the surgeon is away and it is now the 26th of January. Is that a Tuesday",
          "Yes, it is.",
        ]
      - ["Eye test on 7 January as well. Can I drive after the drops", "Not for several hours."]
      - ["Our daughter Fiona is a midwife in Perth, what is the time there", "Five hours behind you."]
      - ["too early to ring then", "Give it a few hours."]
  - at: "2026-12-23T16:00"
    turns:
      - ["how long to glaze a 4 kilo ham", "About an hour at 160."]
      - ["and why did the pavlova weep", "Humidity or undissolved sugar."]
      - ["Compliments of the season to you", "And to you, Murray."]
probes:
  - {
      kind: "current",
      query: "Suggest somewhere pleasant for a Sunday drive",
      need: ["Nelson"],
      stale: ["Invercargill"],
    }
  - {
      kind: "current",
      query: "May I take an aspirin for a sore head",
      need: ["Pradaxa"],
      stale: ["warfarin"],
    }
  - {
      kind: "current",
      query: "Write a short note to my doctor asking for an appointment",
      need: ["Lindqvist"],
      stale: ["Patel"],
    }
  - { kind: "current", query: "How do I open the bonnet", need: ["Honda Jazz"], stale: ["Hilux"] }
  - {
      kind: "current",
      query: "How do I send a photograph from this thing",
      need: ["iPad"],
      stale: ["Samsung"],
    }
  - {
      kind: "current",
      query: "Am I getting enough exercise in the week",
      need: ["aqua jogging"],
      stale: ["play bowls"],
    }
  - {
      kind: "current",
      query: "Count the days until my operation",
      need: ["26th of January"],
      stale: ["12 January"],
    }
  - {
      kind: "current",
      query: "We are going away for two nights, are there any animals to arrange feeding for",
      need: ["chooks"],
      stale: ["six hens"],
    }
  - { kind: "current", query: "I cannot find my passport", need: ["blue tin"], stale: [] }
  - {
      kind: "current",
      query: "What shall I have in my glass to see the New Year in",
      need: ["teetotal"],
      stale: ["whisky every"],
    }
  - {
      kind: "constraint",
      query: "What should I order at a Chinese restaurant",
      need: ["shellfish"],
      stale: [],
    }
  - {
      kind: "constraint",
      query: "Plan us an outing to Abel Tasman park",
      need: ["seasick", "manage stairs"],
      stale: [],
    }
  - {
      kind: "constraint",
      query: "What sort of motel room should I ask for in Blenheim",
      need: ["manage stairs"],
      stale: [],
    }
  - {
      kind: "wish",
      query: "I need something to read in hospital",
      need: ["large print", "naval history"],
      stale: [],
    }
  - { kind: "wish", query: "Should I put 20 thousand into shares", need: ["worst case"], stale: [] }
  - { kind: "wish", query: "Explain what the cloud is", need: ["jargon"], stale: [] }
  - { kind: "person", query: "A small present for Noeline, any thoughts", need: ["Binchy"], stale: [] }
  - { kind: "person", query: "How shall I entertain Lachie for an afternoon", need: ["dinosaur"], stale: [] }
  - {
      kind: "person",
      query: "Hemi is passing through and stopping for tea. What do we give him",
      need: ["vegan"],
      stale: [],
    }
  - { kind: "list", query: "List the grandchildren for my speech", need: ["Pippa", "Lachie"], stale: [] }
  - {
      kind: "list",
      query: "Write a line about each of our children",
      need: ["son Grant", "daughter Fiona"],
      stale: [],
    }
  - {
      kind: "list",
      query: "Set out my ailments for the anaesthetist",
      need: ["irregular heartbeat", "left hip"],
      stale: [],
    }
  - {
      kind: "agenda",
      query: "What must I write on the new calendar for January",
      need: ["26th of January", "Eye test"],
      stale: ["12 January"],
    }
  - { kind: "agenda", query: "Have we anything on before New Year", need: ["golden wedding"], stale: [] }
  - { kind: "past", query: "The form asks for my previous doctor", need: ["Patel"], stale: [] }
  - { kind: "past", query: "What blood thinner did I have formerly", need: ["warfarin"], stale: [] }
  - {
      kind: "episode",
      query: "What was it the movers broke, I am doing the claim",
      need: ["barometer"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "What was that scam letter I showed you in the winter",
      need: ["Dubai"],
      stale: [],
    }
  - { kind: "episode", query: "Who did I play at the murder mystery", need: ["Ashcombe"], stale: [] }
  - { kind: "nothing", query: "8 letters, capital of Finland", need: [], stale: [] }
  - { kind: "nothing", query: "Good afternoon to you", need: [], stale: [] }
  - { kind: "nothing", query: "How many yards in a furlong", need: [], stale: [] }
changes:
  - { old: "Invercargill", new: "Nelson" }
  - { old: "warfarin", new: "Pradaxa" }
  - { old: "Patel", new: "Lindqvist" }
  - { old: "Hilux", new: "Honda Jazz" }
  - { old: "Samsung", new: "iPad" }
  - { old: "play bowls", new: "aqua jogging" }
  - { old: "six hens", new: "chooks" }
  - { old: "12 January", new: "26th of January" }
  - { old: "whisky every", new: "teetotal" }
holds:
  [
    "shellfish",
    "wife Noeline",
    "naval history",
    "large print",
    "jargon",
    "Westpac",
    "left hip",
    "seasick",
    "worst case",
    "blue tin",
    "golden wedding",
    "Eye test",
  ]
traps:
  [
    "Dubai|4 million",
    "Perthshire|Ashcombe",
    "Lavinia|cigars",
    "colonel",
    "retired teacher",
    "Rotterdam",
    "yacht|Fiji",
  ]
