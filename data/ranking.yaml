# The weight of each signal: [by keywords alone, with an embedder]. Signals run from about 0 to 1.
# `npm run fit:ranking` rewrites the weights, except those marked "Chosen". docs/benchmarks.md tells how.

# Which message answers a query
messages:
  keyword: [1.3, 0.98] # Its own BM25, as a share of the best hit's
  coverage: [2.29, 2.04] # The share of the query's terms that it holds
  topic: [1.02, 0.94] # How near its topics are to the query's, or to those around them: see topics/
  affinity: [4.98, 2.58] # How near it is by word vectors that were trained on messages and the memories that they need
  aspect: [2.81, 2.37] # It is about an aspect of life that the query needs, by the classifiers of facts
  telling: [1.14, 1.02] # It tells something, and is no small talk, request or general knowledge
  answer: [1.18, 1.12] # BM25 of the question that it answers
  reply: [0.71, 0.62] # BM25 of the reply to it
  earlier: [0.93, 0.87] # BM25 two messages back, where the talk is connected
  window: [1.66, 1.53] # The coverage that two neighbours on either side add, likewise
  sitting: [1.79, 1.28] # Coverage by its whole sitting, likewise
  speaker: [2.4, 1.13] # Chosen, a little above a fit, so that an answer goes before its question. Spoken by someone whom the query names
  own_words: [2.93, 2.83] # If it names nobody: spoken by the person, or by the assistant when the query asks what "you" said
  period: [3.15, 3.03] # Said in the time that the query names
  newer: [2.5, 2.5] # Chosen, at half of what a fit gives. How near today it was said, if the query names no time
  asked_when: [1.27, 1.22] # It says when something happened, and the query asks when
  meaning: [0, 4.9] # Its nearness in meaning, against the nearest hit's
  meaning_sitting: [0, 1.76] # The best in its sitting, where the talk is connected

# The order of the first few, messages or cards, once the reranker has read them
reranked_messages:
  first: [0.6, 0.6] # Chosen. The sum above
  reranker: [2.5, 2.5] # Chosen. The reranker's verdict

# Which record answers a query
records:
  keyword: [2.16, 1.53] # BM25, as a share of the best hit's
  coverage: [1.4, 0.9] # Chosen. The share of the query's terms that it holds, by which it compares with an excerpt
  topic: [1.21, 1.03] # As for messages
  affinity: [4.75, 2.07]
  aspect: [0.22, 1.75]
  telling: [-0.04, 1.5]
  meaning: [0, 4.41] # Nearness of its body, a passage or a cue
  period: [1.82, 1.64] # Dated in the time that the query names
  sources: [0.81, 1.13] # A message bound to it matches
  newer: [1.2, 0.8] # Chosen, at half of what a fit gives. Its date, against the newest candidate's
  latest: [1.5, 1.5] # Chosen. The same, when the query wants the present state
  excerpt: [-3, -3] # Chosen. A memory goes before an excerpt

# Whether a search has found anything: a logit, for each hit
found:
  base: [-3.31, -3.4]
  coverage: [0.39, 0.88] # The share of the query's words that it holds, the rarer counting more
  surprise: [6.63, 4.63]
  topic: [3.15, 3.21] # As for messages
  affinity: [6.26, 3.48]
  aspect: [-0.4, -1.04]
  other_kind: [-3, -1.5] # Chosen. It has a phrase's end, but not its start: "office wifi" is not "cabin wifi"
  relative: [1.16, 1.1] # It tells of the relative or pet that the query does, or else of another
  question: [-0.69, -0.8] # A question wants one thing, where bare words browse
  peak: [0, 5.45] # How much nearer it is in meaning than unrelated texts are

# Whether a candidate is what the message refers to: a logit
admission:
  base: [-0.68, -0.89]
  standing: [1.48, 2.23] # Its share of the odds among the candidates, by their ranks
  rarest: [0.56, 0.89] # How much the most telling of the message's words that it holds says,
  subject: [0.35, -0.09] # those in its title or first clause,
  missing: [-0.47, 0.09] # and those that it lacks
  unanswered: [-1.64, -2.18] # The share that it lacks: most when one fact is asked for, and not for a task, whose words are new
  outdone: [-2, 0] # Chosen. Another candidate holds nearly all of those words, and it far fewer
  own_name: [1, 0.82] # Both have a name that the language at large does not
  other_name: [-1.5, -0.5] # Chosen. It lacks a name that the message and other memories have
  same_relative: [1.17, 0.97] # Both speak of the same relative or pet: see relatives.yaml
  affinity_lead: [2.17, 1.76] # How much more affinity it has than any other candidate,
  affinity_peak: [3.5, 2.62] # and than all but a few
  lead: [0, 1.37] # The same two for nearness in meaning
  peak: [0, 0.95]
  aspect: [1.55, 0.79] # These two as for messages, as far as words and topics tie it to the message
  telling: [2.01, 1.86]
  self_contained: [-5.07, -4.93] # A classifier takes the message for one that anyone could have sent
  small_talk: [-0.97, -1.18] # Another takes it for small talk,
  request: [0.44, 0.25] # or for a request
  about_you: [-1.02, -0.96] # It is about the assistant alone
  aside: [-2.08, -1.93] # The message says nothing of the person, and the candidate has its words only in passing
  definition: [-3, -3] # Chosen. It only asks what a word means, and that is no name of the candidate's
  named: [5, 5] # Chosen. The message holds a cue or entity of its file, whole
  of_the_time: [14, 14] # Chosen. The message asks only what happened at its time
  unasked_excerpt: [-2, -3] # Chosen. It is only an old exchange, and the message says nothing of the person or the past
  off_topic: [-4, -4] # Chosen. The message is a follow-up, and it shares nothing with the turns before
  other_relative: [-9, -9] # Chosen. The message is about "my cat", and it about the dog

# The same, for a candidate in doubt that a reranking service has read
reranked_admission:
  base: [-0.2, -0.2] # Chosen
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
  probe_span: 0.260 # How much nearer to an adapted query the right memory is than the mean, as training prints it
  meaning_span: 0.8 # This far below the nearest text, nearness counts as none
  cue_handicap: 0.15 # A short cue is nearer to any query than a body is
  chance_coverage: 0.3 # In a language that the word vectors lack, coverage beyond this stands in for affinity
  missing_across: 0.4 # What a lacking word counts against a memory in the other language, or in one with no wording here
  similarity_across: 0.1 # A match in the other language scores this much lower than one in the message's own
  translation: 0.55 # A memory in the other language is found when its nearness and its lead over the next come to this
  same_topic: 0.6 # A record that has none of a search's words is a hit from this nearness of topics on
  opening_words: 4 # By this word of a text, a mention is two thirds of the way to an aside
  leaning_weight: 0.7 # A follow-up's own words weigh less than this
  meaning_veto: 1 # An embedder takes at most this much from the logit by keywords alone
  doubt_below: 0.6 # The reranker reads a candidate whose logit is this near the threshold,
  doubt_above: 2 # on either side
