# The weight of each signal: [by keywords alone, with an embedder]. Signals run from about 0 to 1.
# `npm run fit:ranking` rewrites the weights, except those marked "Chosen". docs/benchmarks.md tells how.

# Which message answers a query
messages:
  keyword: [3.76, 2.22] # Its own BM25, as a share of the best hit's
  coverage: [3.62, 2.15] # The share of the query's terms that it holds
  answer: [1.47, 1.35] # BM25 of the question that it answers
  reply: [0.79, 0.4] # BM25 of the reply to it
  earlier: [0.8, 0.7] # BM25 two messages back, where the talk is connected
  window: [2.36, 1.59] # The coverage that two neighbours on either side add, likewise
  sitting: [2.42, 1.64] # Coverage by its whole sitting, likewise
  speaker: [2.25, 1.5] # Spoken by someone whom the query names
  own_words: [2.64, 2.81] # If it names nobody: spoken by the person, or by the assistant when the query asks what "you" said
  period: [2.8, 2.97] # Said in the time that the query names
  newer: [2.5, 2.5] # Chosen, at half of what a fit gives. How near today it was said, if the query names no time
  asked_when: [0.99, 1.08] # It says when something happened, and the query asks when
  meaning: [0, 5.5] # Its nearness in meaning, against the nearest hit's
  meaning_sitting: [0, 1.27] # The best in its sitting, where the talk is connected

# The order of the first few, messages or cards, once the reranker has read them
reranked_messages:
  first: [0.6, 0.6] # The sum above
  reranker: [4, 4] # The reranker's verdict

# Which record answers a query
records:
  keyword: [4.29, 2.97] # BM25, as a share of the best hit's
  coverage: [1.09, 1.14] # The share of the query's terms that it holds
  meaning: [0, 3.58] # Nearness of its body, a passage or a cue
  period: [1.77, 1.69] # Dated in the time that the query names
  sources: [1.64, 1.02] # A message bound to it matches
  newer: [0.3, 0.2] # Chosen. Its date, against the newest candidate's
  latest: [1.5, 1.5] # Chosen. The same, when the query wants the present state
  excerpt: [-3, -3] # Chosen. A memory goes before an excerpt

# Whether a search has found anything: a logit, for each hit
found:
  base: [-1.53, -2.35]
  coverage: [4.6, 3.88] # The share of the query's words that it holds, the rarer counting more
  surprise: [7.13, 4.04]
  other_kind: [-3.85, -2.51] # It has a phrase's end, but not its start: "office wifi" is not "cabin wifi"
  no_referent: [-0.3, -1.23] # How much it lacks of what the query calls "the" or "my" something
  relative: [5.46, 2.81] # It tells of the relative or pet that the query does, or else of another
  question: [-1.55, -1.29] # A question wants one thing, where bare words browse
  peak: [0, 6.64] # How much nearer it is in meaning than unrelated texts are

# Whether a candidate is what the message refers to: a logit
admission:
  base: [-1.66, -0.88]
  standing: [2.2, 1.54] # Its rank, against the first candidate's
  surprise: [3.06, 1.46] # How much the message's words that it holds say together,
  rarest: [1.84, 2.22] # the most telling of them alone,
  held: [0.51, 0.97] # how many they are,
  subject: [2.41, 1.42] # those in its title or first clause,
  missing: [-2.31, -1.29] # and those that it lacks
  referent: [0.4, 0.42] # It holds what the message calls "the" or "my" something
  same_relative: [2.31, 1.56] # Both speak of the same relative or pet: see relatives.yaml
  similarity: [0, 1.32] # Its nearness in meaning,
  lead: [0, 3.93] # and how much nearer it is than any other candidate
  length: [-0.55, -1.34] # The longer the message,
  text_length: [-1.37, -1.26] # or the candidate, the more they share by chance
  looks_back: [0.19, 0.11] # The message points at the past, a date or a speaker: see wording.yaml
  own: [0.84, 0.82] # It is about the person's own life,
  first_person: [0.14, 0.09] # or says "I" at all
  about_you: [-2.87, -2.53] # It is about the assistant alone,
  in_general: [-1.78, -1.69] # or about things in general
  unanchored: [-1.14, -1.18] # Nothing makes it particular: no "I", no name, no "the"
  aside: [-2.2, -2.2] # Chosen. It is unanchored, and the candidate has its words only in passing
  definition: [-3, -3] # Chosen. It is unanchored, and only asks what a word means
  named: [5, 5] # Chosen. The message holds a cue or entity of its file, whole
  of_the_time: [14, 14] # Chosen. The message asks only what happened at its time
  unasked_excerpt: [-1, -1] # Chosen. It is only an old exchange, and the message says nothing of the person or the past
  off_topic: [-4, -4] # Chosen. The message is a follow-up, and it shares nothing with the turns before
  other_relative: [-6, -6] # Chosen. The message is about "my cat", and it about the dog

# The same, for a candidate in doubt that the reranker has read
reranked_admission:
  base: [-0.2, -0.2]
  first: [1, 1] # Chosen. The logit above
  reranker: [0.5, 0.5] # Chosen. Heavier, it turns down requests and admits general questions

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
  missing_across: 0.4 # What a lacking word counts against a memory in the other language, or in one with no wording here
  similarity_across: 0.1 # A match in the other language scores this much lower than one in the message's own
  no_articles: 0.4 # In Chinese, what is left of unanchored for each further word that is shared
  opening_words: 4 # By this word of a text, a mention is two thirds of the way to an aside
  leaning_weight: 0.7 # A follow-up's own words weigh less than this
  meaning_veto: 0.25 # An embedder takes at most this much from the logit by keywords alone
  doubt_below: 0.6 # The reranker reads a candidate whose logit is this near the threshold,
  doubt_above: 2 # on either side
