def misspellings(word, others):
    return [word[:-2] + word[-1] + word[-2], word[:2] + word[1:]]
