# How the signs in src/events/extractive/shifts.ts add up to a change of subject before an exchange, without an
# embedder and with one. The weights are a logistic regression on the training split of TIAGE (Xie et al., 2021).
words:
  threshold: -1
  weights:
    bias: -2.16
    was_asked: -0.91
    was_opened: -0.85
    asks: 0.96
    opens: 1.61
    refers_back: -0.7
    reply_opens: -0.56
    substance: 0.78
    previous_substance: 0.68
    meets_previous: -0.62
    meets_before: -0.37
    reply_meets_before: -0.73
    reply_meets: 0.53
    cohesion: -0.55
meaning:
  threshold: -0.7
  weights:
    bias: -2.23
    was_asked: -0.79
    was_opened: -0.8
    asks: 0.96
    opens: 1.62
    refers_back: -0.71
    reply_opens: -0.55
    substance: 0.79
    previous_substance: 0.46
    meets_previous: -0.2
    meets_before: -0.37
    reply_meets_before: -0.73
    reply_meets: 0.35
    cohesion: -0.41
    near_previous: -2.1
    near_across: -1.66
    near_reply: 0.79
    near_within: 0.21
