# The weight of each signal: [by keywords alone, with an embedder]. Signals run from about 0 to 1.
# `npm run fit:ranking` rewrites the weights, except those marked "Chosen". docs/benchmarks.md tells how.

# Which message answers a query
messages:
  keyword: [2.13, 1.12] # Its own BM25, as a share of the best hit's
  coverage: [3.38, 2.47] # The share of the query's terms that it holds
  topic: [1.53, 1.11] # How near its topics are to the query's: see topics/
  aspect: [3.72, 3.14] # It is about an aspect of life that the query needs, by the classifiers of facts
  telling: [1.3, 1.4] # It tells something, and is no small talk, request or general knowledge
  answer: [1.34, 1.21] # BM25 of the question that it answers
  reply: [0.9, 0.77] # BM25 of the reply to it
  earlier: [0.94, 0.93] # BM25 two messages back, where the talk is connected
  window: [2.1, 1.62] # The coverage that two neighbours on either side add, likewise
  sitting: [2.32, 1.25] # Coverage by its whole sitting, likewise
  speaker: [2.4, 1.13] # Chosen, a little above a fit, so that an answer goes before its question. Spoken by someone whom the query names
  own_words: [2.81, 2.74] # If it names nobody: spoken by the person, or by the assistant when the query asks what "you" said
  period: [2.89, 2.8] # Said in the time that the query names
  newer: [2.5, 2.5] # Chosen, at half of what a fit gives. How near today it was said, if the query names no time
  asked_when: [1.08, 1.17] # It says when something happened, and the query asks when
  meaning: [0, 4.56] # Its nearness in meaning, against the nearest hit's
  meaning_sitting: [0, 2.01] # The best in its sitting, where the talk is connected

# The order of the first few, messages or cards, once the reranker has read them
reranked_messages:
  first: [0.6, 0.6] # Chosen. The sum above
  reranker: [2.5, 2.5] # Chosen. The reranker's verdict

# Which record answers a query
records:
  keyword: [3.38, 2.3] # BM25, as a share of the best hit's
  coverage: [1.4, 0.9] # Chosen. The share of the query's terms that it holds, by which it compares with an excerpt
  topic: [1.03, 1.2] # As for messages
  aspect: [3.25, 2.37]
  telling: [1.92, 2.03]
  meaning: [0, 3.97] # Nearness of its body, a passage or a cue
  period: [1.51, 1.87] # Dated in the time that the query names
  sources: [1.42, 1.31] # A message bound to it matches
  newer: [0.3, 0.2] # Chosen. Its date, against the newest candidate's
  latest: [1.5, 1.5] # Chosen. The same, when the query wants the present state
  excerpt: [-3, -3] # Chosen. A memory goes before an excerpt

# Whether a search has found anything: a logit, for each hit
found:
  base: [-3.08, -3.35]
  coverage: [0.95, 0.52] # The share of the query's words that it holds, the rarer counting more
  surprise: [8.22, 4.65]
  topic: [3.87, 3.65] # As for messages
  aspect: [1.55, -0.25]
  other_kind: [-3, -1.5] # Chosen. It has a phrase's end, but not its start: "office wifi" is not "cabin wifi"
  relative: [1.23, 0.86] # It tells of the relative or pet that the query does, or else of another
  question: [-0.8, -0.84] # A question wants one thing, where bare words browse
  peak: [0, 7.09] # How much nearer it is in meaning than unrelated texts are

# Whether a candidate is what the message refers to: a logit
admission:
  base: [-0.81, -0.92]
  standing: [1.85, 2.12] # Its rank, against the first candidate's
  surprise: [0.79, -0.2] # How much the message's words that it holds say together,
  rarest: [1.15, 1.64] # the most telling of them alone,
  subject: [1.03, 0.11] # those in its title or first clause,
  missing: [-0.94, -0.08] # and those that it lacks
  unanswered: [-1.24, -1.55] # The share that it lacks, unless the message sets a task, most of whose words are new
  outdone: [-2, 0] # Chosen. Another candidate holds nearly all of those words, and it far fewer
  other_name: [-1.5, -0.5] # Chosen. It lacks a name that the message and other memories have
  same_relative: [1.63, 1.12] # Both speak of the same relative or pet: see relatives.yaml
  lead: [0, 2.33] # How much nearer it is in meaning than any other candidate,
  peak: [0, 2.31] # and than all but a few
  aspect: [2.77, 1.42] # These two as for messages, as far as words and topics tie it to the message
  telling: [2, 1.92]
  text_length: [-0.62, -0.59] # The longer the candidate, the more it shares by chance
  self_contained: [-3.43, -3.74] # A classifier takes the message for one that anyone could have sent
  small_talk: [-1.1, -1.34] # Another takes it for small talk
  about_you: [-1.52, -1.55] # It is about the assistant alone,
  in_general: [-1.14, -0.7] # or about things in general
  aside: [-3, -1.2] # Chosen. The message says nothing of the person, and the candidate has its words only in passing,
  lone: [-0.39, -1.05] # or has only one of them
  definition: [-3, -3] # Chosen. It only asks what a word means, and that is no name of the candidate's
  named: [5, 5] # Chosen. The message holds a cue or entity of its file, whole
  of_the_time: [14, 14] # Chosen. The message asks only what happened at its time
  unasked_excerpt: [-2, -3] # Chosen. It is only an old exchange, and the message says nothing of the person or the past
  off_topic: [-4, -4] # Chosen. The message is a follow-up, and it shares nothing with the turns before
  other_relative: [-6, -6] # Chosen. The message is about "my cat", and it about the dog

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
  probe_span: 0.213 # How much nearer to an adapted query the right memory is than the mean, as training prints it
  meaning_span: 0.8 # This far below the nearest text, nearness counts as none
  cue_handicap: 0.15 # A short cue is nearer to any query than a body is
  missing_across: 0.4 # What a lacking word counts against a memory in the other language, or in one with no wording here
  similarity_across: 0.1 # A match in the other language scores this much lower than one in the message's own
  translation: 0.55 # A memory in the other language is found when its nearness and its lead over the next come to this
  same_topic: 0.6 # A record that has none of a search's words is a hit from this nearness of topics on
  opening_words: 4 # By this word of a text, a mention is two thirds of the way to an aside
  leaning_weight: 0.7 # A follow-up's own words weigh less than this
  meaning_veto: 1 # An embedder takes at most this much from the logit by keywords alone
  doubt_below: 0.6 # The reranker reads a candidate whose logit is this near the threshold,
  doubt_above: 2 # on either side
