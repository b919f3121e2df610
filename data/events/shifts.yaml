words: { threshold: 0, weights: {} }
meaning: { threshold: 0, weights: {} }
