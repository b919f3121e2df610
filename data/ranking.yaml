# The weight of each signal: [by keywords alone, with an embedder]. Signals run from about 0 to 1.
# `npm run fit:ranking` rewrites the weights, except those marked "Chosen". docs/benchmarks.md tells how.

# Which message answers a query
messages:
  keyword: [3.89, 2.3] # Its own BM25, as a share of the best hit's
  coverage: [3.7, 2.2] # The share of the query's terms that it holds
  answer: [1.56, 1.48] # BM25 of the question that it answers
  reply: [0.86, 0.55] # BM25 of the reply to it
  earlier: [0.78, 0.71] # BM25 two messages back, where the talk is connected
  window: [2.47, 1.75] # The coverage that two neighbours on either side add, likewise
  sitting: [2.55, 1.72] # Coverage by its whole sitting, likewise
  speaker: [2.23, 1.48] # Spoken by someone whom the query names
  own_words: [2.58, 2.76] # If it names nobody: spoken by the person, or by the assistant when the query asks what "you" said
  period: [2.9, 2.96] # Said in the time that the query names
  asked_when: [0.99, 0.96] # It says when something happened, and the query asks when
  meaning: [0, 5.34] # Its nearness in meaning, against the nearest hit's
  meaning_sitting: [0, 0.85] # The best in its sitting, where the talk is connected

# The order of the first few, messages or cards, once the reranker has read them
reranked_messages:
  first: [0.6, 0.6] # The sum above
  reranker: [4, 4] # The reranker's verdict

# Which record answers a query
records:
  keyword: [2, 1.6] # BM25, as a share of the best hit's
  coverage: [1.8, 1.3] # The share of the query's terms that it holds
  meaning: [0, 4.1] # Nearness of its body, a passage or a cue
  period: [3, 3.3] # Dated in the time that the query names
  sources: [3, 2.7] # A message bound to it matches
  newer: [0.3, 0.2] # Chosen. Its date, against the newest candidate's
  latest: [1.5, 1.5] # Chosen. The same, when the query wants the present state
  excerpt: [-3, -3] # Chosen. A memory goes before an excerpt

# Whether a search has found anything: a logit, for each hit
found:
  base: [-3.3, -4.33]
  coverage: [4.8, 3.07] # The share of the query's words that it holds, the rarer counting more
  surprise: [5.82, 4.54]
  similarity: [0, 4.98]

# Whether a candidate is what the message refers to: a logit
admission:
  base: [-2.66, -3.68]
  standing: [2.18, 2.46] # Its rank, against the first candidate's
  surprise: [2.99, 1.96] # How much the message's words that it holds say together,
  rarest: [2.87, 2.4] # the most telling of them alone,
  missing: [-2.9, -2.77] # and those that it lacks
  phrase: [0.8, 0.65] # It has two of them side by side, as the message does
  similarity: [0, 2.55] # Its nearness in meaning
  looks_back: [1.04, 0.23] # The message points at the past, a date or a speaker: see wording.yaml
  own: [1.17, 1.03] # It is about the person's own life
  about_you: [-2.67, -2.36] # It is about the assistant alone
  unanchored: [-2.29, -2.39] # Nothing makes it particular: no "I", no name, no "the"
  indefinite: [-0.78, -0.41] # What they share, it calls "a" something
  crowd: [-0.65, -0.83] # The vault's size, unless the message is the person's own or looks back: more texts match by chance
  named: [5, 5] # Chosen. The message holds a cue or entity of its file, whole
  of_the_time: [14, 14] # Chosen. The message asks only what happened at its time
  definition: [-4, -4] # Chosen. It is unanchored, and only asks what a word means
  off_topic: [-4, -4] # Chosen. The message is a follow-up, and it shares nothing with the turns before
  other_relative: [-6, -6] # Chosen. The message is about "my cat", and it about the dog: see relatives.yaml

# The same, for a candidate in doubt that the reranker has read
reranked_admission:
  base: [-1.65, -1.65]
  first: [1, 1] # The logit above
  reranker: [3, 3]

# Chosen, not fitted
constants:
  common_rank: 60 # A word this frequent in its language says nothing,
  rare_rank: 20000 # and one this rare says all that a word can
  least_rarity: 0.1
  slight_word: 0.5 # For a lone character or a small number
  shared_characters: 0.5 # For holding the characters of a Chinese or Korean word, but not the word
  telling_weight: 1.2 # The weight of words at which a match is two thirds of the way to certain
  common_term: 0.5 # What the commonest word counts in BM25, against the rarest
  variant_term: 0.8 # What another spelling counts
  name_term: 0.1 # A speaker's name is matched against who spoke, so it counts little as a word
  period_term: 0.3 # Likewise the words of a date
  side_term: 0.3 # Words of the turns before, of the rest of a long message, and names that pronouns stand for
  short_query_terms: 10 # In a longer query, a date counts for less in proportion
  meaning_span: 0.8 # This far below the nearest text, nearness counts as none
  cue_handicap: 0.15 # A short cue is nearer to any query than a body is
  missing_across: 0.6 # What a lacking word counts against a memory in the other language
  similarity_across: 0.1 # A match in the other language scores this much lower than one in the message's own
  leaning_weight: 0.7 # A follow-up's own words weigh less than this
  doubt_below: 2.5 # The reranker reads a candidate whose logit is this near the threshold,
  doubt_above: 2 # on either side
