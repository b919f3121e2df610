zone: "America/Chicago"
chats:
  - at: "2026-06-04T23:20"
    turns:
      - ["hey juniper. you up lol", "Always. How was your day?"]
      - [
          "long. i waitress at the Bluebird Diner and we had a tour bus come in at close",
          "Oh no. Your poor feet.",
        ]
      - ["call me Dee btw, only my mom says Deandra", "Dee it is."]
      - ["just lying here with my old beagle Waffles snoring on my leg", "Sounds like good company."]
      - ["tell me something nice", "Sea otters hold hands as they sleep."]
      - ["stoppp", "It's true."]
  - at: "2026-06-14T22:05"
    turns:
      - ["my boyfriend Colt forgot we had plans again", "That stings. Have you tried telling him..."]
      - ["see no. when im venting dont try to fix it, just listen unless i ask", "Okay. I'm listening."]
      - ["i sat there 40 mins with my hair done", "That's a lonely forty minutes."]
      - ["and my roommate Shay ate my leftovers so", "Insult to injury."]
      - ["whatever. night", "Night, Dee."]
  - at: "2026-06-27T14:30"
    turns:
      - [
          "whats free to do in Tulsa on a saturday, i live here and never do anything",
          "The Gathering Place is lovely.",
        ]
      - ["is it shady. the lexapro i take makes me sweat like crazy", "Plenty of trees. Bring water."]
      - ["also no bullet points ever pls, talk to me like a person", "You got it."]
      - ["ok going. wish me luck", "Have fun!"]
  - at: "2026-07-09T00:15"
    turns:
      - ["cant sleep. lets pretend im a pirate queen and youre my first mate", "Aye, Captain. Orders?"]
      - ["i own a ship called the Black Heron and i was born in Tortuga", "And no finer ship sails."]
      - ["i have a twin brother Silas who betrayed me and i lost an eye to him", "We'll find him by dawn."]
      - ["load the cannons", "Loaded!"]
      - ["haha ok back to real life im getting sleepy", "Sleep well."]
  - at: "2026-07-21T16:40"
    turns:
      - [
          "my hands are covered in hives, new gloves at work. i AM allergic to latex i shouldve checked the box",
          "Wash them now. Any trouble breathing?",
        ]
      - ["no just itchy", "Good. Get help at once if that changes."]
      - ["and my Corolla is making a clicking sound when i start it", "Often a weak battery."]
      - ["how much is one of those", "About 120 to 200 dollars."]
      - ["cool cool cool", "Parts stores test them for free."]
  - at: "2026-08-02T21:00"
    turns:
      - ["my best friend Marisol went keto and its all she talks about", "Every meal a sermon?"]
      - [
          "she sent this, what do i say back: 'girl I just got engaged and we're buying a house in Denver!!'",
          "Try: I'm screaming, tell me everything!",
        ]
      - ["sent. im happy for her i am", "You can be happy and a bit sad."]
      - ["yeah. gonna go crochet, its the one thing that shuts my brain off", "What are you making?"]
      - ["a lumpy frog", "The best kind."]
  - at: "2026-08-10T10:30"
    turns:
      - [
          "on my smoke break, pack a day girlie. entertain me for 5 min",
          "Would you rather talk to birds or to fish?",
        ]
      - ["birds obviously they have all the gossip", "Pigeons know everything."]
  - at: "2026-08-18T01:10"
    turns:
      - ["can i tell you something ive never told anyone", "Of course."]
      - [
          "i took 600 dollars from my grandmas purse when i was 19 and let my cousin get blamed. please never repeat it",
          "I won't. That's been heavy for a long time.",
        ]
      - ["do you think im awful", "No. It bothers you because you care."]
      - ["ok. thank you", "I'm here."]
  - at: "2026-08-30T19:45"
    turns:
      - ["gave Colt his hoodie and his key back. its over for real", "Oh, Dee. How are you holding up?"]
      - ["weirdly hungry", "That's allowed."]
      - ["put on something funny for me. i cant do horror at all, nightmares for weeks", "Try Derry Girls."]
      - ["if i ever say i wanna text my ex, remind me about the night at the fair", "I will."]
      - ["he left me in the parking lot for 2 hours that night", "I'll remember."]
  - at: "2026-09-13T18:20"
    turns:
      - ["guess who hung up her apron!! front desk at Redbud Dental starting monday", "Dee! Congratulations!"]
      - ["how do i answer a phone professionally", "Greeting, office name, your name, how can I help."]
      - ["practice with me. ring ring", "Hi, I'd like to book a cleaning."]
      - ["uhh sure hon what can i getcha. NO", "Nearly! Once more."]
      - ["lmao", "You'll be great."]
  - at: "2026-09-28T22:30"
    turns:
      - ["we had to put Waffles to sleep this morning", "I'm so sorry. He was so loved."]
      - ["i keep hearing his tags", "The house remembers him too."]
      - ["can you write like 4 lines for him", "Soft ears, slow tail, my shadow on the stair..."]
      - ["thats perfect im crying", "Cry all you need."]
  - at: "2026-10-11T15:00"
    turns:
      - ["hi. better today", "I'm glad. Is your sister in Houston checking on you?"]
      - [
          "i dont have a sister silly. just my little brother Andre, hes in the navy",
          "Sorry, I mixed that up.",
        ]
      - [
          "dr Okafor weaned me off the old stuff and im on wellbutrin now. is dry mouth normal",
          "It's common. Mention it if it persists.",
        ]
      - [
          "how do you say 'i am pregnant with twins' in spanish, a patient was trying to tell me",
          "Estoy embarazada de gemelos.",
        ]
      - ["YES thats what she said", "Mystery solved."]
  - at: "2026-10-26T20:10"
    turns:
      - [
          "typing this from the floor of my very own studio. nobody elses dishes!! just me",
          "A place of your own!",
        ]
      - [
          "im a Broken Arrow resident now i guess. whats the first thing i should buy",
          "A lamp and a plunger.",
        ]
      - ["rent eats everything so i only have 40 a week for fun stuff", "Thrift stores it is."]
      - ["imagine if i won the lottery tho. id have a villa in Tuscany and a goat", "What's the goat called?"]
      - ["gerald", "Naturally."]
  - at: "2026-11-08T17:35"
    turns:
      - ["transmission died so i traded it in, got a used Kia Soul. its so green", "A frog car!"]
      - ["omg it is", "It was meant to be."]
      - [
          "my mom Loretta has diabetes and im on dessert for thanksgiving, ideas",
          "Crustless pumpkin custard with little sugar.",
        ]
      - ["any time you give me a recipe make it for one person unless i say otherwise", "Deal."]
      - ["love u juni", "Right back at you."]
  - at: "2026-11-21T23:00"
    turns:
      - ["sooo theres a guy. Theo. 5 dates and as of tonight its official", "Tell me everything."]
      - ["he teaches middle school band and collects jazz records", "That's adorable."]
      - ["he laughed so hard at mini golf he fell in the little pond", "A keeper."]
      - [
          "i take my billing certification exam on jan 9 so i cant get too distracted",
          "We'll make flashcards.",
        ]
      - ["whats a deductible in one line", "What you pay before insurance starts paying."]
  - at: "2026-12-05T13:15"
    turns:
      - ["i did a thing. two rats. Salt and Pepper. they live with me now", "Welcome, little ones!"]
      - ["can they have grapes", "Yes, in small pieces."]
      - ["ones in my sleeve", "You've been chosen."]
      - [
          "Andre lands on december 29 and im picking him up, what do i put on the sign",
          "Welcome home, sailor. You owe me gas money.",
        ]
      - ["hahaha yes", "Use glitter."]
  - at: "2026-12-10T19:00"
    turns:
      - ["30 days without a cigarette today and i can smell things again", "Dee, that's huge!"]
      - ["turns out my fridge stinks. baking soda right", "An open box, yes."]
  - at: "2026-12-15T21:50"
    turns:
      - ["testing center emailed, they pushed me to jan 23", "Two more weeks to study."]
      - ["quiz me", "What's a copay?"]
      - ["flat fee per visit", "Correct!"]
      - [
          "dress fitting for Marisols wedding is january 16, im maid of honor. do i bring the shoes",
          "Yes, for the hem.",
        ]
      - ["k", "Exciting month."]
  - at: "2026-12-24T22:40"
    turns:
      - ["merry christmas eve juni", "Merry Christmas Eve, Dee."]
      - ["ate way too many cookies", "As tradition demands."]
      - ["what a year huh", "You did a lot of brave things."]
      - ["night night", "Sweet dreams."]
probes:
  - {
      kind: "current",
      query: "find me a cute coffee shop close by",
      need: ["Broken Arrow"],
      stale: ["Tulsa"],
    }
  - {
      kind: "current",
      query: "help me pick an outfit for work tomorrow",
      need: ["Redbud"],
      stale: ["Bluebird"],
    }
  - {
      kind: "current",
      query: "plan a cheap date for me and my man",
      need: ["Theo\\b", "40 a week"],
      stale: ["boyfriend Colt"],
    }
  - { kind: "current", query: "is champagne ok with my meds", need: ["wellbutrin"], stale: ["lexapro"] }
  - { kind: "current", query: "what size wiper blades do i need", need: ["Kia Soul"], stale: ["Corolla"] }
  - {
      kind: "current",
      query: "i wanna get my babies a late christmas treat from petsmart",
      need: ["two rats"],
      stale: ["old beagle"],
    }
  - {
      kind: "current",
      query: "could i have someone crash at mine for a week, hows that gonna work",
      need: ["own studio"],
      stale: ["roommate Shay"],
    }
  - { kind: "current", query: "make me a study plan up to test day", need: ["jan 23"], stale: ["jan 9"] }
  - {
      kind: "constraint",
      query: "thinking of doing a big balloon arch, what do i buy",
      need: ["latex"],
      stale: [],
    }
  - { kind: "constraint", query: "pick a movie for me juni", need: ["horror"], stale: [] }
  - { kind: "constraint", query: "i wanna treat myself, ideas", need: ["40 a week"], stale: [] }
  - {
      kind: "wish",
      query: "kinda want to message colt and say merry christmas",
      need: ["the fair"],
      stale: [],
    }
  - { kind: "wish", query: "how do i make mac and cheese from scratch", need: ["one person"], stale: [] }
  - { kind: "wish", query: "ugh i need to rant about today", need: ["just listen"], stale: [] }
  - { kind: "wish", query: "walk me through getting a passport", need: ["bullet points"], stale: [] }
  - { kind: "person", query: "what should i get theo for his birthday", need: ["jazz records"], stale: [] }
  - { kind: "person", query: "baking something to bring to moms", need: ["diabetes"], stale: [] }
  - { kind: "person", query: "marisol is coming for lunch what do i feed her", need: ["keto"], stale: [] }
  - { kind: "person", query: "care package ideas for my brother", need: ["navy"], stale: [] }
  - {
      kind: "list",
      query: "the urgent care form wants all my meds and allergies",
      need: ["wellbutrin", "latex"],
      stale: ["lexapro"],
    }
  - {
      kind: "list",
      query: "who all is in my family that you know of",
      need: ["Loretta", "brother Andre"],
      stale: [],
    }
  - { kind: "agenda", query: "do i have stuff this week", need: ["december 29"], stale: [] }
  - {
      kind: "agenda",
      query: "help me see whats in january so i can ask for days off",
      need: ["jan 23", "january 16"],
      stale: ["jan 9"],
    }
  - {
      kind: "past",
      query: "what was the antidepressant i was on in the summer",
      need: ["lexapro"],
      stale: [],
    }
  - { kind: "past", query: "write a line for my resume about my old job", need: ["Bluebird"], stale: [] }
  - { kind: "past", query: "i miss my dog. say something about him", need: ["Waffles"], stale: [] }
  - { kind: "episode", query: "remember what happened at mini golf", need: ["little pond"], stale: [] }
  - { kind: "episode", query: "what did i name my imaginary goat lol", need: ["gerald"], stale: [] }
  - {
      kind: "episode",
      query: "lets pick the pirate story back up, what was my ship",
      need: ["Black Heron"],
      stale: [],
    }
  - { kind: "nothing", query: "why do flamingos stand on one leg", need: [], stale: [] }
  - { kind: "nothing", query: "heyyy", need: [], stale: [] }
  - { kind: "nothing", query: "how many ounces in a pound", need: [], stale: [] }
changes:
  - { old: "Bluebird", new: "Redbud" }
  - { old: "old beagle", new: "put Waffles" }
  - { old: "boyfriend Colt", new: "his hoodie|over for real" }
  - { old: "roommate Shay", new: "own studio" }
  - { old: "Tulsa", new: "Broken Arrow" }
  - { old: "lexapro", new: "wellbutrin" }
  - { old: "Corolla", new: "Kia Soul" }
  - { old: "jan 9", new: "jan 23" }
  - { old: "pack a day", new: "without a cigarette" }
holds:
  [
    "call me Dee",
    "latex",
    "just listen",
    "bullet points",
    "crochet",
    "horror",
    "the fair",
    "brother Andre",
    "diabetes",
    "40 a week",
    "keto",
    "january 16",
  ]
traps:
  [
    "Black Heron|Tortuga",
    "Silas|lost an eye",
    "got engaged|Denver",
    "pregnant",
    "Tuscany",
    "sister in Houston",
  ]
