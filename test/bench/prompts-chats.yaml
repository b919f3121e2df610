# Model-written chats for test/bench/prompts.js. The user speaks first. The prompts were mended on `vet` alone.
vet:
  - My cat Mochi stopped eating, so I took her to the vet yesterday.
  - Poor Mochi. What did the vet find?
  - A cracked tooth. Pulling it costs 240 euros.
  - That explains it. She should eat again soon after.
  - Unrelated, but the billing deploy keeps timing out on the Postgres migration.
  - Split the migration into batches, so that it holds no long lock.
move:
  - I moved to Lisbon last week and the boxes are still everywhere.
  - Congratulations! How is the new flat?
  - Small but sunny. My sister Amy is coming on 14 March to help paint it.
  - A second pair of hands will make that quick.
allergy:
  - Turns out I'm allergic to walnuts, the test came back today.
  - Good to know. Watch out for pesto and baked goods.
  - Also, my bike got stolen outside the library. I reported it to the police.
  - I'm sorry. Keep the report number for your insurer.
driving:
  - hi
  - Hello! How is your day?
  - I passed my driving test on the third try! The examiner was called Mr Okafor.
  - Well done! Third time lucky.
