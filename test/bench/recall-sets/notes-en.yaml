# Model-written and model-labelled: runs of unrelated notes to self. A turn is "KEY user // assistant".
chats:
  2026-02-04:
    - a1 boiler service due in October, use Harlow Heating // Noted, the boiler service is due in October.
    - a2 Isla is a size 12 in shoes now // Got it.
    - a3 lent Raj the ladder // Noted, Raj has your ladder.
    - a4 hallway paint is Dove Grey, matt // Saved.
    - a5 mother-in-law can't stand coriander // Okay, no coriander for her.
    - a6 swam 30 lengths // Well done!
    - a7 birth certificates are in the red folder in the loft // Noted.
    - a8 petrol 54 quid // Logged.
  2026-02-26:
    - b1 bins go out Tuesday night, glass every other week // Got it, bins on Tuesday night.
    - b2 Owen wants a cast iron pan for his birthday // Saved as a gift idea for Owen.
    - b3 dentist said the back left molar needs a crown // Noted.
    - b4 bedroom window is 120 by 145 // Saved the bedroom window measurements.
    - b5 the good plumber is called Fitz // Okay.
    - b6 timesheets now due on Thursdays // Got it.
    - b7 finished Middlemarch, finally // Congratulations!
    - b8 the bread works better with 350g water // Noted, 350g of water.
  2026-03-17:
    - c1 Isla's new teacher is Mr Adeyemi // Okay.
    - c2 tyres 33 psi front, 30 rear // Saved.
    - c3 Dad switched to apixaban // Noted, your dad takes apixaban now.
    - c4 petrol 61 // Logged.
    - c5 Bea has my sewing machine // Got it.
    - c6 mortgage fix ends next June, 2.1 percent // Saved, the mortgage fix ends next June.
    - c7 water the orchid every ten days // Okay.
    - c8 client at Norcross prefers calls to email // Noted.
  2026-04-09:
    - d1 Isla came up in hives after kiwi // Sorry to hear it. Noted that kiwi gave Isla hives.
    - d2 anniversary is 9 September, ten years this time // Saved.
    - d3 swam 40 lengths, shoulder sore // Take it easy.
    - d4 stopcock is behind the washing machine // Got it.
    - d5 passport runs out May 2028 // Noted.
    - d6 Raj is moving to the Leeds office // Okay.
    - d7 gave the tent to Callum for the summer // Noted, Callum has the tent.
    - d8 broadband contract ends in January, 90 to leave early // Saved.
  2026-05-21:
    - e1 expenses need signing by Moira first // Got it, Moira signs expenses.
    - e2 finished Wolf Hall // Nice.
    - e3 petrol 58 // Logged.
    - e4 cottage in Whitby was called Gull's Rest, would go again // Saved.
    - e5 Isla's violin moved to Saturdays at ten // Okay, violin on Saturdays at ten.
    - e6 no coffee after two or I don't sleep // Noted.
    - e7 Mum's birthday 3 August, she'll be 70 // Saved.
    - e8 fridge warranty is five years, receipt in the drawer // Got it.
  2026-07-02:
    - f1 Raj brought the ladder back // Okay.
    - f2 physio says it's the rotator cuff, bands twice a day // Noted.
    - f3 car insurance renewed with Aviva, 410 // Saved the car insurance renewal.
    - f4 neighbour at number 12 is Gwen, has the greyhound // Okay.
    - f5 Owen's collar is 16 and a half // Got it.
    - f6 Isla's camp starts 10 August, needs a sleeping bag // Noted, a sleeping bag for camp.
    - f7 finished Stoner on the train // How was it?
    - f8 Dad's cataract op is on the 5th // I hope it goes well.
asks:
  - [when does the boiler need servicing, a1]
  - [What shoe size is Isla?, a2]
  - [who have i lent things to, a3, c5, d7]
  - [What colour did we paint the hall?, a4]
  - [which herb should i leave out for my mother-in-law, a5]
  - [How many times have I been swimming?, a6, d3]
  - [find the birth certificates, a7]
  - [How much have I spent on petrol?, a8, c4, e3]
  - [which night is rubbish collection, b1]
  - [What should I get Owen?, b2]
  - [what's wrong with my tooth, b3]
  - [What size blind do I need for the bedroom?, b4]
  - [who do i call about a leaking pipe, b5]
  - [Which books have I finished?, b7, e2, f7]
  - [who teaches isla, c1]
  - [What pressure do my tyres take?, c2]
  - [what medication is my father on, c3]
  - [When should I remortgage?, c6]
  - [what fruit is isla allergic to, d1]
  - [When did we get married?, d2]
  - [where do i turn the water off, d4]
  - [When does my passport expire?, d5]
  - [what did bea and callum borrow, c5, d7]
  - [What does it cost to cancel the broadband?, d8]
  - [who approves my expenses, e1]
  - [Where did we stay in Whitby?, e4]
  - [what time is the violin lesson, e5]
  - [How old is my mother turning?, e7]
  - [does raj still have my ladder, a3, f1]
  - [What is wrong with my shoulder?, f2, d3]
  - [who insures the car, f3]
  - [What does Isla need for camp?, f6]
  - [when is dad's eye surgery, f8]
