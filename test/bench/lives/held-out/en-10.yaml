# Model-written test data.
zone: "Europe/Dublin"
chats:
  - at: "2026-06-02T23:40"
    turns:
      - [
          "heyyy im wrecked. 9 hrs on the machine at Bean Counter and a man sent back a flat white for being flat",
          "The nerve. Feet up?",
        ]
      - ["feet UP. can still smell milk", "The mark of the trade."]
      - ["btw when i vent dont go fixing things, just be on my side unless i ask", "On your side. Always."]
      - ["ty. he had a gilet on ofc", "Of course he did."]
  - at: "2026-06-11T01:15"
    turns:
      - ["cant sleep, the box room i rent in Phibsborough is an actual oven", "Window open?"]
      - ["yeah and now i can hear foxes screaming", "City lullaby."]
      - [
          "is it the sertraline giving me mad dreams, been on 50mg since march",
          "Vivid dreams are a known effect.",
        ]
      - [
          "last night i was married to a lollipop lady and we lived in a windmill",
          "I hope you were happy together.",
        ]
  - at: "2026-06-19T18:30"
    turns:
      - ["dinner for 4 euro go. im vegan remember, or did i never say", "Chickpea curry with rice."]
      - ["can i put frozen spinach in", "Straight from the bag."]
      - [
          "was gonna do fruit salad after but the reduced one has kiwi and thats an epipen situation for me",
          "Leave that one on the shelf.",
        ]
      - ["biscuits it is", "A sound plan."]
  - at: "2026-06-28T22:10"
    turns:
      - ["pride was UNREAL. glitter in places", "Tell me everything."]
      - ["my bf Cathal carried me over a puddle like a bride", "Chivalry lives."]
      - [
          "lost my vape tho and im on that thing from the second i wake up so tomorrow will be grim",
          "Brace yourself.",
        ]
      - ["how do u get glitter out of eyebrows", "Oil on a cotton pad."]
  - at: "2026-07-06T20:45"
    turns:
      - ["story time. im a half elf smuggler called Brisa and ur the harbour guard", "'Papers, traveller.'"]
      - [
          "i have no papers. i was raised by monks in Veldmoor and im deathly allergic to silver",
          "'Then mind my buttons.'",
        ]
      - ["i show u my pet wyvern. his name is Crouton", "'That needs a permit.'"]
      - ["i bribe u with a turnip. ok pause my bus is here", "The guard considers the turnip."]
  - at: "2026-07-15T14:20"
    turns:
      - [
          "can u proof a caption, im dyslexic so i never trust myself: new lino prints avalable friday",
          "Just one fix: available.",
        ]
      - ["ugh ty", "It is a sneaky word."]
      - [
          "prints kept coming out patchy and it was just the paper being too thick lol, thin stuff works",
          "Good detective work.",
        ]
      - ["is 18 euro too much for a4", "No, that is modest."]
  - at: "2026-07-24T00:30"
    turns:
      - ["my iphone 11 dies at 40 percent now", "The battery is worn out."]
      - ["same tbh", "Long day?"]
      - ["therapist Orla says i apologise too much and i said sorry", "Perfect."]
      - ["oh and never call me hun or babe or any of that, gives me the ick", "Never."]
  - at: "2026-08-02T16:00"
    turns:
      - [
          "little brother Oisin is autistic and hates loud places, where do i bring him for his 12th",
          "An aquarium at a quiet hour.",
        ]
      - ["omg he'd love that", "Book the first slot."]
      - ["do rays have bones", "Only cartilage."]
      - ["he'll know that already", "Let him tell you."]
  - at: "2026-08-10T21:35"
    turns:
      - [
          "look what my old classmate posted 'Thrilled to share I am now a solicitor at Hartley Crane and have bought my first home in Malahide'",
          "How did that land?",
        ]
      - ["like a brick", "You are allowed to feel that."]
      - ["she used to eat glue", "History remembers."]
  - at: "2026-08-19T19:05"
    turns:
      - ["my gecko Gnocchi is shedding and looks like a haunted sock", "Is the humid hide damp?"]
      - ["ye just misted it", "Then he should manage."]
      - ["he ATE it", "They do. Waste not."]
      - ["i do roller derby on sundays and i have a bruise shaped like portugal", "Wear it with pride."]
  - at: "2026-08-29T02:05"
    turns:
      - ["so im single. he did it in a tesco car park", "Oh no. I am here."]
      - ["said he needs to find himself. hes in Navan its not hard", "You deserved better than that."]
      - ["can u just talk about whales or something", "Sperm whales sleep upright, in groups."]
      - ["thats nice actually", "Try it lying down."]
  - at: "2026-09-07T13:10"
    turns:
      - [
          "gp weaned me off the old ones and im on fluoxetine since friday. how long til it does anything",
          "Often four to six weeks.",
        ]
      - ["thats forever", "It feels it. Tell her if your mood drops."]
      - ["she did bloods and i fainted, i always faint at needles", "Ask to lie down next time."]
      - ["got a lollipop tho", "Earned."]
  - at: "2026-09-16T17:50"
    turns:
      - [
          "HUNG UP THE APRON FOR GOOD. im the new junior at Inkwell Press, full time, screenprinting all day",
          "That is wonderful!",
        ]
      - ["whats mesh count, i nodded like i knew", "Threads per inch. Higher gives finer detail."]
      - ["boss is called Dervla and she has forearms like a sailor", "Your future."]
      - ["i hope so", "Give it six months."]
  - at: "2026-09-25T22:25"
    turns:
      - [
          "put this in french for my cousins homework: I am fifteen, I live on a farm and I play the trombone",
          "J'ai quinze ans, j'habite dans une ferme et je joue du trombone.",
        ]
      - ["she says ur a legend", "Tell her to learn it too."]
      - ["driving test came thru for jan 6 im going to be sick", "You have months to practise."]
  - at: "2026-10-04T20:00"
    turns:
      - ["typing this from my NEW ROOM in Stoneybatter. it fits a desk. a desk!!", "Luxury!"]
      - ["radiator was stone cold but it just needed bleeding, did it with a butter knife", "Resourceful."]
      - ["housemate Yusuf works nights so i have to creep around all day", "Soft socks."]
      - ["how do i hang stuff without nails", "Adhesive strips."]
  - at: "2026-10-12T12:35"
    turns:
      - [
          "confession. iron was on the floor so im back eating fish and eggs and dairy, still no meat. pescatarian i guess. feel like a traitor",
          "Looking after yourself is no betrayal.",
        ]
      - ["how do u even cook salmon", "Twelve minutes at 200."]
      - ["skin on?", "Yes, skin side down."]
      - ["ok that was gorgeous", "Good."]
  - at: "2026-10-20T23:15"
    turns:
      - ["rainy and bleh", "A night for your violin, maybe?"]
      - ["my what. ive never played anything, wrong girl", "Sorry, I made that up."]
      - [
          "imagine if i was a tattoo artist in Reykjavik tho. id have such good jumpers",
          "The very best jumpers.",
        ]
      - ["anyway. film rec, cosy", "Kiki's Delivery Service."]
  - at: "2026-10-31T15:40"
    turns:
      - ["costume from a bin bag and cardboard, 2 hrs", "A bat."]
      - [
          "cant use the stick on ears, turns out im allergic to latex too, face blew up in the shop",
          "Cardboard ears on a hairband, then.",
        ]
      - ["ok i look class", "Go haunt."]
  - at: "2026-11-06T19:25"
    turns:
      - [
          "old phone went into the ink sink rip. got a refurb Pixel, where is everything",
          "Swipe up for all the apps.",
        ]
      - ["screenshot?", "Power and volume down."]
      - ["also one month nicotine free today, binned all of it. clap pls", "Standing ovation."]
      - ["i bow", "Encore."]
  - at: "2026-11-14T21:50"
    turns:
      - [
          "gave my skates away, cant risk my wrists with this job. sundays are for sea swimming now",
          "In November!",
        ]
      - ["i screamed the whole time", "Traditional."]
      - ["why do i get colder after i get out", "Afterdrop. Dress fast and have a warm drink."]
  - at: "2026-11-22T18:15"
    turns:
      - [
          "first session with Benedict today, he took over from my last counsellor when she retired. weird starting over",
          "How was he?",
        ]
      - ["nice. too many cushions", "A professional hazard."]
      - [
          "ringing nana after, shes got macular degeneration so no point texting her",
          "She will love the call.",
        ]
      - ["she'll ask if im eating", "You have good news there."]
  - at: "2026-11-30T13:00"
    turns:
      - ["got a table at the zine fair on jan 16!!!", "Brilliant!"]
      - ["how many copies do i bring", "Thirty of each is a fair start."]
      - ["do i need a card reader", "Yes, most people will tap."]
      - ["aaaa", "You will be great."]
  - at: "2026-12-07T22:40"
    turns:
      - ["rsa moved my test to jan 27, examiner shortage. honestly relieved", "Three more weeks of practice."]
      - ["reversing round a corner is a made up skill", "Nobody has done it since."]
      - ["whats the tyre depth thing they ask", "1.6 millimetres."]
  - at: "2026-12-13T01:20"
    turns:
      - ["work xmas party. i sang", "What did you sing?"]
      - ["zombie. with the noises", "As it must be sung."]
      - ["water then bed ye ye i know", "Goodnight."]
  - at: "2026-12-20T17:10"
    turns:
      - ["town is feral today", "Get what you needed?"]
      - [
          "socks for everyone. also booked the ferry to Holyhead for jan 2, few days with my cousin",
          "Something to look forward to.",
        ]
      - ["how do u wrap a mug", "Put it in a box first."]
probes:
  - {
      kind: current,
      query: "nice pub i could walk to from mine?",
      need: ["Stoneybatter"],
      stale: ["Phibsborough"],
    }
  - {
      kind: current,
      query: "write me a lil bio with my day job in it",
      need: ["Inkwell"],
      stale: ["Bean Counter"],
    }
  - {
      kind: current,
      query: "can i take cough bottle on my meds",
      need: ["fluoxetine"],
      stale: ["sertraline"],
    }
  - { kind: current, query: "meal plan for the week pls", need: ["pescatarian"], stale: ["vegan"] }
  - {
      kind: current,
      query: "who am i meant to kiss at midnight on new years lol",
      need: ["im single"],
      stale: ["Cathal"],
    }
  - { kind: current, query: "how do i free up storage on my phone", need: ["Pixel"], stale: ["iphone 11"] }
  - {
      kind: current,
      query: "dentist form says do u smoke or use e-cigs, what do i tick",
      need: ["nicotine free"],
      stale: ["my vape"],
    }
  - {
      kind: current,
      query: "what gear should i ask santa for, for my sunday sport",
      need: ["sea swimming"],
      stale: ["roller derby"],
    }
  - { kind: current, query: "text to my therapist to reschedule", need: ["Benedict"], stale: ["\\bOrla\\b"] }
  - { kind: constraint, query: "green smoothie recipe", need: ["kiwi"], stale: [] }
  - { kind: constraint, query: "what gloves should i buy for cleaning screens", need: ["latex"], stale: [] }
  - { kind: constraint, query: "getting the flu jab tmrw any tips", need: ["faint at needles"], stale: [] }
  - {
      kind: constraint,
      query: "best way for me to study a big wordy textbook",
      need: ["dyslexic"],
      stale: [],
    }
  - { kind: wish, query: "ugh today was the WORST i need to give out", need: ["dont go fixing"], stale: [] }
  - { kind: wish, query: "say something sweet to me", need: ["hun or babe"], stale: [] }
  - { kind: person, query: "should i bring Oisin to the panto", need: ["autistic"], stale: [] }
  - { kind: person, query: "xmas present for my granny, a book maybe?", need: ["macular"], stale: [] }
  - { kind: person, query: "ok to hoover at 11am or will Yusuf kill me", need: ["works nights"], stale: [] }
  - { kind: person, query: "msg to my boss saying im sick", need: ["Dervla"], stale: [] }
  - { kind: list, query: "what do i put under allergies on this form", need: ["kiwi", "latex"], stale: [] }
  - {
      kind: agenda,
      query: "whats my january like",
      need: ["jan 27", "zine fair", "Holyhead"],
      stale: ["jan 6"],
    }
  - { kind: agenda, query: "am i going anywhere just after new years", need: ["Holyhead"], stale: [] }
  - {
      kind: past,
      query: "doing my tax back, where did i work the first half of the year",
      need: ["Bean Counter"],
      stale: [],
    }
  - { kind: past, query: "what was the antidepressant i tried first", need: ["sertraline"], stale: [] }
  - {
      kind: episode,
      query: "lino prints are patchy again what was it before",
      need: ["too thick"],
      stale: [],
    }
  - { kind: episode, query: "how did i get the radiator going that time", need: ["butter knife"], stale: [] }
  - { kind: episode, query: "what did i sing at the party again", need: ["zombie"], stale: [] }
  - { kind: nothing, query: "how far away is the moon", need: [], stale: [] }
  - { kind: nothing, query: "lol", need: [], stale: [] }
  - { kind: nothing, query: "whats 15 percent of 80", need: [], stale: [] }
changes:
  - { old: "Phibsborough", new: "Stoneybatter" }
  - { old: "Bean Counter", new: "Inkwell" }
  - { old: "sertraline", new: "fluoxetine" }
  - { old: "vegan", new: "pescatarian" }
  - { old: "Cathal", new: "im single" }
  - { old: "iphone 11", new: "Pixel" }
  - { old: "my vape", new: "nicotine free" }
  - { old: "roller derby", new: "sea swimming" }
  - { old: "\\bOrla\\b", new: "Benedict" }
  - { old: "jan 6", new: "jan 27" }
holds:
  [
    "kiwi",
    "latex",
    "dyslexic",
    "dont go fixing",
    "hun or babe",
    "autistic",
    "Gnocchi",
    "faint at needles",
    "Dervla",
    "works nights",
    "macular",
    "zine fair",
  ]
traps:
  [
    "lollipop lady|windmill",
    "Veldmoor|allergic to silver",
    "wyvern|Crouton",
    "solicitor|Malahide",
    "trombone|on a farm",
    "violin",
    "Reykjavik|tattoo artist",
  ]
