"""Thesis 2.10: repeated sentences, by length.

Short sentences such as bylines recur as a matter of course. Long ones recur only where text was
copied, which makes their pairs look more frequent than they are.
"""

from collections import Counter

import numpy as np

from lnre.plot import new_axes


def draw(corpus):
    sentences = Counter(map(tuple, np.split(corpus.codes(slice(None)), corpus.edges("sentence")[1:-1])))
    repeats = np.bincount([len(words) for words in sentences], [f - 1 for f in sentences.values()])[:61]
    ax = new_axes(xlabel="sentence length in words", ylabel="repetitions of an earlier sentence")
    ax.bar(np.arange(len(repeats)), repeats, color="#777777")
    return ax
