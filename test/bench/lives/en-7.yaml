zone: "Pacific/Auckland"
chats:
  - at: "2026-06-05T20:30"
    turns:
      - [
          "Need a feed budget. Im herd manager for the Tolhursts, 420 cows, 10kg dry matter each for 60 days",
          "That is 252 tonnes of dry matter.",
        ]
      - ["in bales at 220", "About 1,146 bales."]
      - ["Cheers. Metric only with me, last thing I read was all acres and pounds", "Metric it is."]
  - at: "2026-06-13T09:15"
    turns:
      - [
          "how do you do a french plait. solo dad, my girl Anahera is 10 and has netball in an hour",
          "Start with three strands at the crown and add a little hair each crossover.",
        ]
      - ["too hard", "Two ordinary plaits will hold fine."]
      - ["also her brother Nikau, 6, wants to know if eels sleep", "They rest, mostly hidden during the day."]
  - at: "2026-06-21T19:00"
    turns:
      - [
          "cheapest way to heat a place, we're in the farm cottage outside Matamata and its an icebox",
          "A heat pump, thick curtains and draught stoppers.",
        ]
      - [
          "tea ideas. Im coeliac so nothing with wheat, the kids can eat whatever",
          "Cottage pie thickened with cornflour.",
        ]
      - ["how long in oven", "Thirty minutes at 190 C."]
  - at: "2026-07-02T21:10"
    turns:
      - ["what do smokes cost me a year, on a pouch of rollies a week at 85 bucks", "About 4,420 dollars."]
      - ["jeez", "It adds up quickly."]
      - [
          "Whenever I ask about money stuff break it down per fortnight, thats how I get paid",
          "That is 170 a fortnight.",
        ]
  - at: "2026-07-12T18:40"
    turns:
      - [
          "Boy wants a story game. You be mission control Im the astronaut",
          "Mission control here. Identify yourself.",
        ]
      - [
          "This is Commander Zed Fontaine. I live on Ganymede and I work as a comet miner",
          "Copy. Crew status?",
        ]
      - [
          "my robot dog Sprocket ate the map. I only eat purple noodles now",
          "Noodles logged. Asteroid ahead!",
        ]
      - ["I am getting married to the Queen of Neptune on friday so hurry up", "Boosters on. You'll make it."]
      - ["hes asleep. ta", "Mission complete."]
  - at: "2026-07-23T04:50"
    turns:
      - [
          "cow down after calving, head turned into her flank, cold ears",
          "Likely milk fever. Give calcium per your protocol and ring the vet.",
        ]
      - ["shes up", "Good. Watch for a relapse."]
      - [
          "while Im here can I take omeprazole on an empty gut, on it daily for reflux",
          "Yes, it works best before food.",
        ]
      - ["and keep replies short, Im reading with wet gloves on half the time", "Will do."]
  - at: "2026-08-04T20:00"
    turns:
      - [
          "reply to this from the school: 'Kia ora, I am the new principal, Mr Featherstone. I come from Invercargill, I keep bantams and I play the bagpipes. Please confirm your contact details.'",
          "Kia ora, welcome to the school. Our details are unchanged.",
        ]
      - [
          "add that my mum Huia is second contact, she does pickups. sign Rewi",
          "Added your mum as second contact and signed it Rewi.",
        ]
      - ["whats 3/4 plus 2/3, homework", "17/12, or 1 and 5/12."]
  - at: "2026-08-15T14:25"
    turns:
      - ["Can my Hilux tow 2 tonne, its the 2009 diesel", "Many can, braked. Check the towbar plate."]
      - [
          "its for shifting the waka, I coach the juniors at waka ama saturdays",
          "Check the overhang rules and flag the end.",
        ]
      - [
          "video keeps buffering, our internet is Starlink, would the shelter belt do that",
          "Yes, trees in the dish's view cause dropouts.",
        ]
      - ["good knot for tying down", "A trucker's hitch."]
  - at: "2026-08-26T21:30"
    turns:
      - [
          "Doing my assignment, Im studying for the Diploma in Agribusiness by distance. whats gross margin",
          "Revenue minus variable costs.",
        ]
      - ["is labour variable", "Casual labour is. Permanent staff are usually fixed."]
      - [
          "ok tidy this: the farm done good on milk but costs was up heaps",
          "Milk output was strong, but costs rose sharply.",
        ]
      - [
          "now a para on interest rates",
          "Higher rates raise debt servicing and squeeze cash for reinvestment.",
        ]
      - [
          "tutor will know thats not me. From now on when I ask about coursework quiz me first before giving the answer, I need to actually learn it. Next is depreciation",
          "What do you think happens to a tractor's value each year?",
        ]
      - ["goes down, you spread the cost", "Right. So 50,000 over ten years is what per year?"]
      - ["5000", "Correct."]
      - ["how do I reference a website", "Which details do you think a reader needs to find it?"]
      - ["who when title link. right thats 1200 words Im done", "That's the four. Good work."]
  - at: "2026-09-06T17:20"
    turns:
      - [
          "Booked the campground at Ohope for 2 January, five nights. what size tent for 3",
          "A six-person tent leaves room for gear.",
        ]
      - [
          "any tips, Im deaf in my left ear and never hear the kids get up at night",
          "Sleep across the doorway and put a bell on the zip.",
        ]
      - ["who won the 2011 world cup final and by what", "The All Blacks, 8-7 over France."]
  - at: "2026-09-17T20:45"
    turns:
      - ["Three weeks without a single puff. is it normal to be this hungry", "Yes, and it eases. Well done."]
      - ["snacks that arent chips", "Nuts, cheese, carrots or popcorn."]
      - [
          "our old huntaway Tui sleeps inside now shes retired, ok to give her the cheese ends",
          "A little is fine.",
        ]
  - at: "2026-09-28T22:15"
    turns:
      - [
          "Dont repeat this anywhere. I get panic attacks in the shed some mornings and Ive been ringing a counsellor. whanau have no idea",
          "Reaching out was a good step. I'll keep it private.",
        ]
      - ["whats that breathing one again", "In for four, hold four, out four, hold four."]
  - at: "2026-10-03T10:20"
    turns:
      - ["chainsaw starts then dies", "Try fresh fuel and clean the air filter."]
      - ["50 to 1 in 5 litres is how much oil", "100 ml."]
      - ["going now", "Good stuff."]
  - at: "2026-10-09T19:10"
    turns:
      - [
          "Milked my last cow sunday. Im a field rep for Kaimai Seeds as of this week, collar and everything. how do you iron a shirt",
          "Collar, cuffs, sleeves, then the body.",
        ]
      - ["whats a CRM", "Software for tracking customers and visits."]
      - [
          "boss is Priyanka, she wants call notes in by 4 every friday. template?",
          "Farm, contact, need, next step, date.",
        ]
  - at: "2026-10-18T15:35"
    turns:
      - [
          "House went with the old job so we've shifted to a rental in Te Awamutu. how do I lodge a bond",
          "The landlord normally lodges it with Tenancy Services and you get confirmation.",
        ]
      - ["get crayon off a wall", "Baking soda on a damp cloth."]
      - ["already. day two", "A fast start."]
  - at: "2026-10-27T12:30"
    turns:
      - [
          "Put this in Tagalog, a clients worker wrote it for his landlord: I have a newborn son and my wife is a pharmacist. We are moving to Ashburton in March",
          "May bagong silang akong anak na lalaki at parmasyutiko ang asawa ko. Lilipat kami sa Ashburton sa Marso.",
        ]
      - ["sowing rate for chicory", "About 6 kg a hectare, sown alone."]
      - ["what did I say I put in last year", "You planted kiwifruit on your Katikati orchard."]
      - ["Havent got an orchard mate", "Sorry, that was wrong."]
  - at: "2026-11-05T18:50"
    turns:
      - [
          "Sold the ute to my cousin, work gave me a BYD Shark. can I charge it off a normal plug",
          "Yes, slowly. Overnight works.",
        ]
      - ["extension cord ok?", "Best not. Plug straight into the wall."]
      - ["fireworks tonight, how to keep a dog calm", "Inside, curtains shut, radio on."]
  - at: "2026-11-14T10:05"
    turns:
      - ["GP stopped the capsules, my magnesium was low. famotidine now. with food or not", "Either is fine."]
      - [
          "Daughter has chucked her old sport and is mad on karate. how do you wash the white suit",
          "Cold wash, no bleach, line dry.",
        ]
      - ["And if I ask for things to do with the kids always give one free option", "I will."]
  - at: "2026-11-23T21:20"
    turns:
      - [
          "just dreaming but if I bought a pub in Queensland and ran crocodile tours would I need a visa",
          "NZ citizens can generally live and work there. The tours would need permits.",
        ]
      - ["nah too hot", "And bitey."]
      - [
          "my mate Fraser the shearer is turning 40, one liner for the card",
          "Forty, and now the only thing losing its wool is you.",
        ]
  - at: "2026-12-01T19:45"
    turns:
      - [
          "Campground flooded and refunded us. Got a bach at Raglan from 16 January instead. is the beach ok for kids",
          "The harbour is calmer. At the surf beach stay between the flags.",
        ]
      - [
          "sent the dish back, on fibre with Skinny now. best spot for the modem",
          "Central, up high and in the open.",
        ]
      - ["spf 30 or 50", "50, reapplied every two hours."]
  - at: "2026-12-08T20:10"
    turns:
      - [
          "Got the rescue lot to drop off two guinea pigs, kids named them Salt and Vinegar. what cant they eat",
          "No onion, potato, avocado or rhubarb.",
        ]
      - ["grass?", "Yes, unsprayed and introduced slowly."]
      - [
          "Our juniors came second at Karapiro on saturday after a paddle snapped off the start. write a facebook post",
          "Second place with a broken paddle! So proud of our crew.",
        ]
  - at: "2026-12-16T21:00"
    turns:
      - [
          "Dads unveiling is 9 January at the marae and Im speaking. how long should I go",
          "Three to five minutes is plenty.",
        ]
      - [
          "he drove the school bus 30 years and never once was on time, can I say that",
          "Yes. That is the sort of thing people come to hear.",
        ]
      - [
          "and my tax paper exam is 21 January, is five weeks enough",
          "Yes, with a few short sessions each week.",
        ]
  - at: "2026-12-23T16:40"
    turns:
      - ["Putting down a hangi for 25 on new years eve, how much meat", "About 8 kg boneless."]
      - [
          "Dog has her vet check 29 Dec, will they be charging holiday rates",
          "It isn't a public holiday, so usually not.",
        ]
      - ["why does pav crack", "It cools too quickly. Leave it in the oven."]
      - ["sweet as", "Meri Kirihimete."]
probes:
  - { kind: "current", query: "Find a swimming pool handy to us", need: ["Te Awamutu"], stale: ["Matamata"] }
  - { kind: "current", query: "Do me an email signature", need: ["Kaimai Seeds"], stale: ["herd manager"] }
  - {
      kind: "current",
      query: "what should I check on the vehicle before a long drive",
      need: ["BYD"],
      stale: ["Hilux"],
    }
  - {
      kind: "current",
      query: "Write a repeat script request for my stomach pills",
      need: ["famotidine"],
      stale: ["omeprazole"],
    }
  - {
      kind: "current",
      query: "life insurance form asks about tobacco, what do I put",
      need: ["single puff"],
      stale: ["rollies"],
    }
  - { kind: "current", query: "Packing list for our summer holiday", need: ["Raglan"], stale: ["Ohope"] }
  - {
      kind: "current",
      query: "what sports gear will my daughter need next term",
      need: ["karate"],
      stale: ["netball"],
    }
  - { kind: "current", query: "wifi is down who do I ring", need: ["fibre with Skinny"], stale: ["Starlink"] }
  - {
      kind: "constraint",
      query: "Stopping at a bakery for lunch what should I grab",
      need: ["coeliac"],
      stale: [],
    }
  - { kind: "constraint", query: "recommend some earbuds for work calls", need: ["left ear"], stale: [] }
  - { kind: "constraint", query: "what beer should I get in for myself", need: ["coeliac"], stale: [] }
  - {
      kind: "wish",
      query: "can I afford a 1500 dollar fridge on hire purchase",
      need: ["per fortnight"],
      stale: [],
    }
  - { kind: "wish", query: "Help with my study, how does provisional tax work", need: ["quiz me"], stale: [] }
  - { kind: "wish", query: "raining and the tamariki are feral. ideas", need: ["free option"], stale: [] }
  - {
      kind: "wish",
      query: "how big should a vege garden be",
      need: ["Metric only", "replies short"],
      stale: [],
    }
  - { kind: "person", query: "pick a book for Nikau", need: ["Nikau, 6"], stale: [] }
  - {
      kind: "person",
      query: "Text Priyanka that my weekly thing will be late",
      need: ["call notes"],
      stale: [],
    }
  - {
      kind: "person",
      query: "thank you note to Huia for all her help this year",
      need: ["does pickups|mum Huia"],
      stale: [],
    }
  - {
      kind: "list",
      query: "Write a note for the neighbour on feeding our animals",
      need: ["huntaway", "guinea pigs"],
      stale: [],
    }
  - { kind: "list", query: "list my kids with ages for a form", need: ["Anahera", "Nikau"], stale: [] }
  - {
      kind: "list",
      query: "what am I juggling outside work, help me cut back",
      need: ["waka ama", "Agribusiness"],
      stale: [],
    }
  - { kind: "agenda", query: "Whats on this week", need: ["vet check", "hangi"], stale: [] }
  - {
      kind: "agenda",
      query: "Run me through January",
      need: ["unveiling", "16 January", "21 January"],
      stale: ["Ohope"],
    }
  - {
      kind: "past",
      query: "Draft a message asking my old employers for a reference",
      need: ["Tolhursts"],
      stale: [],
    }
  - { kind: "past", query: "where were we meant to go camping originally", need: ["Ohope"], stale: [] }
  - {
      kind: "past",
      query: "work out what Ive saved since giving up the smokes",
      need: ["rollies|85 bucks"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "Write up the juniors last race for the club newsletter",
      need: ["paddle snapped"],
      stale: [],
    }
  - {
      kind: "episode",
      query: "what was the funny bit about Dad I wanted in the speech",
      need: ["school bus"],
      stale: [],
    }
  - { kind: "nothing", query: "why is the sea salty", need: [], stale: [] }
  - { kind: "nothing", query: "Morena", need: [], stale: [] }
  - { kind: "nothing", query: "who invented the telephone", need: [], stale: [] }
changes:
  - { old: "herd manager", new: "Kaimai Seeds" }
  - { old: "Matamata", new: "Te Awamutu" }
  - { old: "Hilux", new: "BYD" }
  - { old: "omeprazole", new: "famotidine" }
  - { old: "rollies", new: "single puff" }
  - { old: "Ohope", new: "Raglan" }
  - { old: "netball", new: "karate" }
  - { old: "Starlink", new: "fibre with Skinny" }
holds:
  [
    "coeliac",
    "left ear",
    "huntaway",
    "waka ama",
    "Agribusiness",
    "solo dad",
    "mum Huia",
    "Metric only",
    "per fortnight",
    "quiz me",
    "replies short",
    "shearer",
  ]
traps:
  [
    "Zed Fontaine",
    "Ganymede",
    "Sprocket",
    "Neptune",
    "Invercargill",
    "bagpipes",
    "pharmacist",
    "Ashburton",
    "Katikati",
    "Queensland",
    "crocodile",
  ]
