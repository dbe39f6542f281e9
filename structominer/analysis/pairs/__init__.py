"""Finds label and value pairs, for `Label`, the learner and drift checks.

`items` summarizes each node, and `blocks` splits an element's content into such items. `reader`
pairs a label with its value, by `lines`, `cells` or `siblings`. `search` finds all the pairs.
"""

from structominer.analysis.pairs.reader import Pair, Strength
from structominer.analysis.pairs.search import label_of, pair_labelled_by, pairs_in, pairs_of

__all__ = ["Pair", "Strength", "label_of", "pair_labelled_by", "pairs_in", "pairs_of"]
