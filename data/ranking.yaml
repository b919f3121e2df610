# The weight of each signal: [by keywords alone, with an embedder, with a reranker too]. Signals run from about 0
# to 1. docs/benchmarks.md tells how the weights were fitted.

# Which message answers a query
messages:
  keyword: [0.5, 0.3, 0.3] # Its own BM25, as a share of the best hit's
  coverage: [2.5, 1.7, 0.4] # The share of the query's terms that it holds
  before: [0, 0, -1.4] # BM25 of the message before
  answer: [1.9, 0.9, 1.3] # The same, if that was a question
  far_before: [0.6, 0.6, 0.5] # BM25 two messages back
  window: [3.4, 3.3, 2.3] # Coverage by it and two neighbours on either side
  sitting: [2.2, 1.8, 0.1] # Coverage by its whole sitting
  sitting_best: [0.4, 0.2, 0.3] # The best BM25 in its sitting
  speaker: [1.3, 0.8, 1.6] # Spoken by someone named, or meant by "I" or "you"
  first_speaker: [1.4, 1.3, 1.6] # By the first one named
  absent: [-2.5, -1.5, -1.5] # Nobody named takes part in its conversation
  period: [3.3, 3.3, 4] # Said in the time that the query names
  tells_when: [0.4, 0.4, 0.4] # It says when something happened
  asked_when: [1.5, 1.4, 1.6] # The same, when the query asks when
  asking: [-0.5, -0.5, -0.3] # It ends in a question
  personal: [0.2, 0.3, 0.3] # The speaker speaks of themselves
  opening: [0.4, 0.4, 0.5] # It opens a sitting, where news is told
  meaning: [0, 2.6, 0.5] # Its nearness in meaning, against the nearest hit's
  meaning_answer: [0, 0.8, 0.4] # That of the question before it
  meaning_after: [0, 0.3, 0.8] # That of the message after
  meaning_sitting: [0, 2.3, 1.5] # The best in its sitting
  reranker: [0, 0, 4] # The reranker's verdict
  reranker_before: [0, 0, 0.4] # On the message before
  reranker_sitting: [0, 0, 1.6] # The best in its sitting

# Which record answers a query
records:
  keyword: [2, 1.6, 0.5] # BM25, as a share of the best hit's
  coverage: [1.8, 1.3, 0.7] # The share of the query's terms that it holds
  wordy: [12, 0, 0] # BM25 again, for a long query
  meaning: [0, 4.1, 1.3] # Nearness of its body, a passage or a cue
  gist: [0, 5, 5] # The same again, for a long query
  reranker: [0, 0, 3.9] # The reranker's verdict
  period: [3, 3.3, 2.8] # Dated in the time that the query names
  sources: [3, 2.7, 2.5] # A message bound to it matches
  newer: [0.3, 0.2, 0.2] # Its date, against the newest candidate's
  latest: [1.5, 1.5, 1.5] # The same, when the query wants the present state
  named: [2, 2, 2] # The query holds one of its cues or entities whole
  other_relative: [-2, -2, -2] # See relatives.yaml
  excerpt: [-3, -3, -3] # A memory goes before an excerpt

# Whether a message needs any memory: a logit
need:
  base: [-3.6, -5.8, -7.1]
  looks_back: [3.1, 3.1, 3.1] # Wording: see wording.yaml
  own: [1.2, 0.9, 0.8]
  own_question: [2.1, 1.9, 1.7]
  first_person: [0.8, 1, 1.3]
  task: [-2.4, -2.2, -2.1]
  calculates: [-7, -7, -7]
  about_you: [-2.5, -2.2, -2] # Addressed to the assistant alone
  names_someone: [4.2, 4.2, 4.1] # Someone whom the vault knows well
  dated: [2.2, 2.3, 2.5] # It names a time
  follows_up: [3, 3, 3] # A short question after earlier turns
  one_word: [-2.2, -2, -2]
  long: [-4.1, -3.9, -3.9]
  foreign: [-0.8, -0.6, -0.4] # The share of its words that the vault lacks
  crowd: [-0.35, -0.35, -0.35] # For each tenfold of texts past a thousand, since more of them match by chance
  coverage: [3.5, 2.7, 2] # From here on, the best that any candidate has
  count: [0.3, 0, 0.3]
  surprise: [3.1, 2.5, 2.2]
  proper: [2.7, 2.3, 2.3]
  named: [5, 5, 5]
  of_the_time: [12, 12, 12]
  similarity: [0, 2, 1]
  stands_out: [0, 2.9, 2.4] # The nearest candidate is far nearer than the fourth
  reranker: [0, 0, 3.3]

# Whether a candidate is about the message: a logit
admission:
  base: [-5, -6.3, -6.9]
  standing: [2.3, 2.3, 2.2] # Its rank, against the first candidate's
  coverage: [2.6, 1.7, 1.1] # These four are of src/recall/word-match.ts
  count: [5.1, 2, 1.7]
  surprise: [2.5, 1.8, 1.7]
  proper: [2, 1.1, 1]
  named: [4, 4, 4]
  similarity: [0, 6.6, 5.6]
  reranker: [0, 0, 3]
  period: [1.5, 1.5, 1.5]
  sources: [0.7, 0.7, 0.7]
  person: [0.7, 0.7, 0.7] # The query names someone whom the vault knows well
  other_relative: [-4, -5, -5] # The query is about "my cat", and it about the dog
  of_the_time: [14, 14, 14] # The query asks only what happened at its time
