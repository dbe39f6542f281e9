"""Label and value pairs: the one answer to what a label is, and which value belongs to it."""

from structominer.analysis.pairs.reader import Pair, Strength
from structominer.analysis.pairs.search import label_of, pair_labelled_by, pairs_in, pairs_of

__all__ = ["Pair", "Strength", "label_of", "pair_labelled_by", "pairs_in", "pairs_of"]
