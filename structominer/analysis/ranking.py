"""Picks one value of a page, such as its date or its price, out of many candidates.

A collector yields candidates with named features. A candidate's score is the sum of its features'
weights, and the best one is the answer if it reaches the threshold. `scripts/fit_weights.py` fits
the weights and the threshold on labelled pages.

A collector keeps what it reads in one place, as XPaths or as a `pruning.Plan`, so that the rest of
a page is never parsed.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from itertools import islice, repeat
from operator import attrgetter
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from structominer.values.text import Element

V = TypeVar("V")
C = TypeVar("C", bound="RankedCandidate[Any]")


class RankedCandidate(Generic[V]):
    """A value that may be the answer, with the features that speak for and against it."""

    __slots__ = ("features", "origin", "score", "value")

    def __init__(self, value: V, origin: str | Element, features: Iterable[str]) -> None:
        self.value = value
        self.origin = origin
        """The element that holds the value, or a description such as "meta 'og:title'"."""
        self.features = list(features)
        self.score = 0.0

    @property
    def place(self) -> str:
        """Where it stood: the description, or the last steps of the element's path."""
        if isinstance(self.origin, str):
            return self.origin
        lineage = [self.origin, *islice(self.origin.iterancestors(), 2)]
        return " > ".join(map(_css_step, reversed(lineage)))

    def __repr__(self) -> str:
        return f"<Candidate {self.value} {self.score:+.1f} in {self.place}>"


class Weights(NamedTuple):
    """What each feature is worth, and the least score of an answer. Other features count zero."""

    table: Mapping[str, float]
    threshold: float

    @classmethod
    def load(cls, path: Path) -> Weights:
        stored = json.loads(path.read_bytes())
        return cls(stored["weights"], stored["threshold"])

    def save(self, path: Path) -> None:
        table = dict(sorted(self.table.items()))
        text = json.dumps({"threshold": self.threshold, "weights": table}, indent=1)
        path.write_text(text + "\n", encoding="utf-8")

    def score(self, features: Iterable[str]) -> float:
        return sum(map(self.table.get, features, repeat(0.0)))

    def rank(self, candidates: Iterable[C]) -> list[C]:
        """Score the candidates and list them best first. Equals keep their order."""
        ranked = list(candidates)
        for candidate in ranked:
            candidate.score = self.score(candidate.features)
        ranked.sort(key=attrgetter("score"), reverse=True)
        return ranked

    def explain(self, candidate: RankedCandidate[Any]) -> str:
        """One line with a candidate's value, score and place, and the weight of each feature."""
        terms = ", ".join(f"{name} {self.table.get(name, 0):+.1f}" for name in candidate.features)
        score = self.score(candidate.features)
        return f"{candidate.value} {score:+.1f} in {candidate.place} ({terms})"


def _css_step(element: Element) -> str:
    # A page's names end up in terminals and logs.
    name = ".".join([str(element.tag), *element.get("class", "").split()[:2]])
    return "".join(filter(str.isprintable, name))
