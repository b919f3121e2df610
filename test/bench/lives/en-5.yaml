zone: "America/Chicago"
chats:
  - at: "2026-06-02T05:40"
    turns:
      - [
          "need a notice for the drivers board, summer route bids close friday noon NO exceptions. Im the dispatcher at Northland Transit so sign it Lorraine in dispatch",
          "Summer route bids close Friday at noon. Late bids cannot be accepted. Lorraine, Dispatch.",
        ]
      - [
          "little friendlier they are already mad about the coffee machine",
          "Morning all! Get your summer bids in by Friday noon so you don't miss out. Thanks, Lorraine.",
        ]
      - ["ok. whats 37.5 hrs times 24.80", "That is 930."]
  - at: "2026-06-07T14:15"
    turns:
      - [
          "what will grow along the north wall of my house on Vermilion Road, gets maybe 2 hrs sun. has to be safe for Pickles my beagle he eats everything",
          "Astilbe, coral bells and ostrich fern suit shade and are considered dog safe.",
        ]
      - ["what about hostas", "They can upset a dog's stomach, so skip those."]
      - [
          "and please quit calling things amazing or wonderful, no cheerleading with me I am 59 not 5",
          "Understood.",
        ]
  - at: "2026-06-14T18:30"
    turns:
      - [
          "is grapefruit ok with lisinopril, I take 10mg for my pressure and somebody gave me a whole bag",
          "It has no known significant interaction with that one.",
        ]
      - [
          "good. the only thing I really cant have is sulfa drugs, put me in the ER in 98 with my skin peeling",
          "That is worth telling every prescriber and pharmacist.",
        ]
      - ["how long does cut fruit keep", "Three or four days, covered in the fridge."]
  - at: "2026-06-22T20:05"
    turns:
      - ["my Buick LeSabre is making a clicking when I turn left, what is that", "Often a worn CV joint."]
      - ["ballpark", "Roughly 300 to 600 dollars a side."]
      - [
          "my brother Wendell says he can do it but he also said that about my deck. hes a retired welder not a mechanic",
          "A shop quote would give you something to compare.",
        ]
      - ["7 letter word for stubborn starts with a", "Adamant."]
  - at: "2026-07-01T19:20"
    turns:
      - [
          "rhubarb bars recipe. and any time I ask you for a recipe give me the amounts for two servings only, I am sick of throwing food out",
          "For a mini pan: half a cup flour, 3 tbsp butter, 3 tbsp sugar, a cup of rhubarb and one yolk. Bake at 350 for 30 minutes.",
        ]
      - ["can I use frozen", "Yes, thaw and drain it first."]
      - [
          "will it travel, I bowl Tuesday nights with the Gutter Gals and might bring a bite for Marge",
          "Chill it and pack it flat.",
        ]
  - at: "2026-07-11T10:00"
    turns:
      - [
          "gift ideas for my granddaughter Juniper, turning 7, she is nuts about octopuses",
          "An ocean picture book, a plush or an aquarium visit.",
        ]
      - [
          "has to be mailable, my daughter Colleen has them all out in Spokane",
          "The book and plush will fit one box.",
        ]
      - ["do they really have 3 hearts", "Yes, two for the gills and one for the body."]
  - at: "2026-07-19T21:10"
    turns:
      - [
          "lets play a game Im bored. I am a saloon owner in 1880 and you are the sheriff",
          "The sheriff pushes through the doors. Evening, ma'am. Name?",
        ]
      - [
          "My name is Belle Starling and I own the Gilded Spur. I have buried three husbands",
          "And where were you when the bank was robbed?",
        ]
      - [
          "I live upstairs with my parrot Deuteronomy and never left. I dont touch whiskey it gives me hives",
          "Then explain the mud on those boots.",
        ]
      - ["Im moving to Tombstone tomorrow sheriff and you cant stop me", "Not before I see that cellar."]
      - ["ha ok thats enough, bed", "Good night."]
  - at: "2026-07-28T12:25"
    turns:
      - [
          "what do I wear to a fish fry at the yacht club, I've been seeing Gordon since easter and its the first time meeting his friends",
          "Slacks, a nice top and a cardigan.",
        ]
      - ["flats ok?", "Flats are ideal on a dock."]
      - [
          "he wants to take the boat out after but I get terribly seasick, even on a pontoon, so thats a no forever",
          "You could offer to wait on the patio.",
        ]
  - at: "2026-08-06T17:45"
    turns:
      - [
          "that dry cough was the pills!! Dr Abara took me off them and wrote losartan instead. morning or night for that one",
          "Either works. Keep it the same time daily.",
        ]
      - ["is 134 over 82 bad", "Mildly raised. Keep a log for your doctor."]
  - at: "2026-08-15T09:30"
    turns:
      - [
          "help me with the church books, I am treasurer at Bethany Lutheran and the excel is a mess. how do I total column D",
          "Use =SUM(D2:D200).",
        ]
      - ["says #VALUE in one of the boxes", "A cell probably holds text instead of a number."]
      - ["somebody typed 'forty' good grief", "Replace it with 40."]
      - ["now only the ones marked roof fund in column B", "=SUMIF(B:B,B2,D:D), if B2 is a roof fund row."]
      - [
          "where does that go?? whenever I ask about spreadsheets tell me which cell to click first, otherwise Im lost. ok so where",
          "Click F2 first, then type it in.",
        ]
      - ["got 8215. make it show dollars", "Click F2, then the dollar button on the Home tab."]
      - ["top row keeps scrolling away", "Click A2, then View, Freeze Panes."]
      - ["and print on one page", "Click A1, then File, Print, Fit Sheet on One Page."]
      - ["done finally", "Save a copy before closing."]
  - at: "2026-08-24T19:00"
    turns:
      - [
          "is this real, came in my email: 'Dear member, your timeshare at Coral Palms in Sarasota has an overdue fee of $1,940. As a Platinum Voyager you must remit today. Regards, Preston Vail'",
          "It looks like a scam. Don't pay or click.",
        ]
      - ["figured. how do I block", "Open the message menu and choose Block sender."]
  - at: "2026-09-03T20:40"
    turns:
      - [
          "turned in my radio and keys friday after 19 years. tuesday I start at the front desk of Lakewalk Dental. what does prophy mean so I dont look dumb",
          "A routine cleaning.",
        ]
      - ["and bitewings", "X-rays that show the crowns of the back teeth."]
      - ["give me a nice way to answer the phone", "Good morning, this is Lorraine, how can I help?"]
  - at: "2026-09-12T11:15"
    turns:
      - [
          "booked the train to see the kids, Empire Builder leaving December 29. what do people pack for a night in coach",
          "A blanket, neck pillow, earplugs and snacks.",
        ]
      - ["which side has the view", "Both have good stretches. Try the lounge car."]
      - ["write things in full sentences for me by the way, I dont care for bullet points", "I will."]
  - at: "2026-09-20T16:00"
    turns:
      - [
          "the old girl threw a rod on 35 and went for scrap. drove home a used Forester yesterday. whats the X mode button",
          "It helps traction at low speed on snow or mud.",
        ]
      - ["do I leave it on", "No, only when it is slippery."]
      - ["what oil did I say it takes", "You said your Silverado takes diesel oil."]
      - ["I never said any such thing", "You're right, my mistake. Check the oil cap or manual."]
  - at: "2026-09-29T22:50"
    turns:
      - [
          "this stays between us, nobody in the family knows. I lost $6,000 at the casino last winter and Im still paying the card off",
          "That is a lot to carry alone. I won't bring it up unprompted.",
        ]
      - [
          "havent been back since March. how long to clear 3800 at 300 a month, 22 percent",
          "About fifteen months.",
        ]
  - at: "2026-10-08T18:10"
    turns:
      - [
          "put this in spanish for a patient, its her words for the form: I am pregnant with twins and I am allergic to latex. I work nights at the cannery",
          "Estoy embarazada de gemelos y soy alérgica al látex. Trabajo de noche en la fábrica de conservas.",
        ]
      - ["how do you say have a seat", "Tome asiento, por favor."]
      - ["my office manager Tamsin is going to think Im a genius", "Two useful phrases in one day."]
  - at: "2026-10-17T08:20"
    turns:
      - [
          "had to have my sweet boy put to sleep thursday. kidneys. 13 years. who takes unopened kibble",
          "I'm so sorry, Lorraine. Shelters and food shelves usually do.",
        ]
      - [
          "the vet made a clay paw print and I bawled in the parking lot for an hour",
          "Thirteen years is a long friendship.",
        ]
      - [
          "write 2 lines to thank them",
          "Thank you for your gentleness with him and with me. I won't forget it.",
        ]
  - at: "2026-10-27T19:35"
    turns:
      - [
          "how do I word a note to go with a box of a mans things. we called it quits sunday, he wants Arizona and I dont. single again at my age",
          "Here are your things. I'm glad of our time and wish you well.",
        ]
      - ["take out the glad", "Here are your things. I wish you well."]
      - ["what was the movie with Cher and the baker", "Moonstruck."]
  - at: "2026-11-07T13:00"
    turns:
      - [
          "closing went through and Im all unpacked in the condo in Hermantown, no more shoveling. who all needs my new address",
          "The post office, bank, license bureau, insurers, doctor and employer.",
        ]
      - ["how to hang a mirror without a stud", "Use toggle bolts rated for its weight."]
      - [
          "neighbor across the hall Mrs Okerlund has my spare key now, is a plant a good thank you",
          "Yes, a small one is just right.",
        ]
  - at: "2026-11-15T15:30"
    turns:
      - [
          "gave my ball and shoes to Marge, shoulder cant take the league anymore. doing water aerobics at the Y instead. how do I get chlorine out of a suit",
          "Rinse in cold water right away and dry it flat.",
        ]
      - [
          "when I ask about buying anything always tell me the return policy to look for, got burned on a lamp. now whats a decent swim cap",
          "A silicone one. Look for 30-day returns that cover opened items.",
        ]
      - [
          "say I won the powerball and lived in Tuscany raising alpacas, would I still owe US taxes",
          "Yes, citizens file wherever they live.",
        ]
      - ["well never mind then", "The dream was free, at least."]
      - ["why is it dark at 430 I hate it", "The clock change and your latitude together."]
  - at: "2026-11-24T20:15"
    turns:
      - [
          "well I went to drop off blankets at the shelter and came home with a cat. gray, one ear, Im calling her Mabel. how much do I feed her",
          "About 200 calories a day for an average adult. Check the can.",
        ]
      - ["shes under the bed", "Normal. Give her a few quiet days."]
      - [
          "how long to thaw a 12 lb turkey",
          "Three days in the fridge, or six hours in cold water changed often.",
        ]
  - at: "2026-12-03T12:20"
    turns:
      - [
          "cant get the week off so Amtrak rebooked me for January 15. write a text breaking it to Colleen",
          "Work can't spare me over New Year, so I'm coming January 15. Can't wait to see you all.",
        ]
      - [
          "add that Im bringing the quilt. Ive been hand quilting a log cabin one for her since spring",
          "And I'm bringing the quilt!",
        ]
      - ["whats the shipping cutoff for christmas usually", "Around December 17 for ground mail."]
  - at: "2026-12-12T09:45"
    turns:
      - [
          "can I drink coffee before a bone density scan, mine is January 6 at 8am",
          "Usually yes. Skip calcium supplements for a day before.",
        ]
      - [
          "also Im driving Wendell to his cataract surgery Dec 30, how long does that take",
          "Plan on two or three hours in all.",
        ]
      - ["word for a group of crows", "A murder."]
  - at: "2026-12-20T17:05"
    turns:
      - [
          "the lefse sale brought in $1,260 today even though the fuse blew twice. one line for the bulletin",
          "Thank you all: our sale raised $1,260, fuses notwithstanding.",
        ]
      - [
          "I have to present the year end report to council January 10, how long should I talk",
          "Five minutes, then questions.",
        ]
  - at: "2026-12-24T10:30"
    turns:
      - ["is tinsel bad for cats", "Yes, it can block the gut. Leave it off."]
      - ["ok its coming down. merry christmas", "Merry Christmas, Lorraine."]
probes:
  - {
      kind: "current",
      query: "find me somewhere close to home to walk indoors",
      need: ["Hermantown"],
      stale: ["Vermilion Road"],
    }
  - {
      kind: "current",
      query: "write an out of office message for my work email",
      need: ["Lakewalk Dental"],
      stale: ["Northland Transit"],
    }
  - {
      kind: "current",
      query: "make me a wallet card with what I take every day",
      need: ["losartan"],
      stale: ["lisinopril"],
    }
  - { kind: "current", query: "what wiper blades should I get", need: ["Forester"], stale: ["LeSabre"] }
  - {
      kind: "current",
      query: "write up instructions for the pet sitter",
      need: ["Mabel"],
      stale: ["Pickles"],
    }
  - {
      kind: "current",
      query: "wedding invite says plus one, help me fill in the rsvp",
      need: ["called it quits|single again"],
      stale: ["seeing Gordon"],
    }
  - {
      kind: "current",
      query: "plan me a week of exercise around what I already do",
      need: ["water aerobics"],
      stale: ["Gutter Gals"],
    }
  - {
      kind: "current",
      query: "count back from my train trip and tell me when to start packing",
      need: ["January 15"],
      stale: ["December 29"],
    }
  - {
      kind: "constraint",
      query: "think I have a bladder infection, going to urgent care. what will they give me",
      need: ["sulfa"],
      stale: [],
    }
  - {
      kind: "constraint",
      query: "Marge wants us to do an Alaska cruise, help me answer her",
      need: ["seasick"],
      stale: [],
    }
  - {
      kind: "constraint",
      query: "theres some leftover Bactrim in the cupboard would that help a sore tooth",
      need: ["sulfa"],
      stale: [],
    }
  - { kind: "wish", query: "how do I make wild rice soup", need: ["two servings"], stale: [] }
  - { kind: "wish", query: "need to sort my excel list by last name", need: ["which cell"], stale: [] }
  - { kind: "wish", query: "pick me out a good humidifier", need: ["return policy"], stale: [] }
  - {
      kind: "wish",
      query: "explain how medicare parts work",
      need: ["bullet points", "no cheerleading"],
      stale: [],
    }
  - { kind: "person", query: "what little present could I bring Juniper", need: ["octopuses"], stale: [] }
  - { kind: "person", query: "write a funny birthday verse for Wendell", need: ["retired welder"], stale: [] }
  - { kind: "person", query: "locked myself out!! what do I do", need: ["Okerlund"], stale: [] }
  - { kind: "person", query: "new years card wording for Tamsin", need: ["office manager"], stale: [] }
  - {
      kind: "list",
      query: "list my family for an emergency contact sheet",
      need: ["brother Wendell", "daughter Colleen"],
      stale: [],
    }
  - {
      kind: "list",
      query: "write a few lines about my hobbies and volunteering for the condo newsletter",
      need: ["hand quilting", "water aerobics", "treasurer"],
      stale: ["Gutter Gals"],
    }
  - { kind: "agenda", query: "what have I got going this week", need: ["cataract"], stale: ["December 29"] }
  - {
      kind: "agenda",
      query: "lay out my January for the fridge calendar",
      need: ["bone density", "year end report", "January 15"],
      stale: [],
    }
  - { kind: "past", query: "what was the pill that made me cough", need: ["lisinopril"], stale: [] }
  - {
      kind: "past",
      query: "form wants my previous employer and street, fill it in",
      need: ["Northland Transit", "Vermilion Road"],
      stale: [],
    }
  - { kind: "episode", query: "how much did we make at that church sale", need: ["1,260"], stale: [] }
  - { kind: "episode", query: "remind me what keepsake the vet gave me", need: ["paw print"], stale: [] }
  - { kind: "nothing", query: "how far away is the moon", need: [], stale: [] }
  - { kind: "nothing", query: "who wrote Little Women", need: [], stale: [] }
  - { kind: "nothing", query: "well good morning", need: [], stale: [] }
changes:
  - { old: "Northland Transit", new: "Lakewalk Dental" }
  - { old: "Vermilion Road", new: "Hermantown" }
  - { old: "lisinopril", new: "losartan" }
  - { old: "LeSabre", new: "Forester" }
  - { old: "Pickles", new: "put to sleep" }
  - { old: "seeing Gordon", new: "called it quits|single again" }
  - { old: "Gutter Gals", new: "water aerobics" }
  - { old: "December 29", new: "January 15" }
holds:
  [
    "sulfa",
    "seasick",
    "treasurer",
    "retired welder",
    "octopuses",
    "Spokane",
    "two servings",
    "which cell",
    "no cheerleading",
    "bullet points",
    "hand quilting",
    "Okerlund",
  ]
traps:
  [
    "Belle Starling",
    "Gilded Spur",
    "Deuteronomy",
    "Tombstone",
    "Coral Palms",
    "Platinum Voyager",
    "Silverado",
    "pregnant with twins",
    "latex",
    "Tuscany",
    "alpacas",
  ]
