"""What the ranked sources share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from structominer.analysis.ranking import RankedCandidate, Weights
from structominer.errors import ConversionError
from structominer.page import Page, PageInput, load_page
from structominer.sources.base import Source
from structominer.sources.matches import Found, Match
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

C = TypeVar("C", bound=RankedCandidate[Any])


class RankedSource(Source, Generic[C]):
    """Finds one fact about a whole page."""

    subject: ClassVar[str]
    """What it finds, for messages. Its weights are in the JSON file of that name."""
    reads: ClassVar[Sequence[str]]
    """XPaths for what it reads in the page that it is given. The rest may be pruned away."""
    decisive: ClassVar[float] = 0.0
    """How far above the threshold the best of `first_candidates` must be to end the search."""

    def first_candidates(self, page: Page) -> list[C]:
        """The candidates that are quick to find, and enough on most pages."""
        return []

    @abstractmethod
    def candidates(self, page: Page) -> list[C]:
        """Everything that may be the answer."""

    @abstractmethod
    def matches(self, ranked: Sequence[C], threshold: float, page: Page) -> Sequence[Match]:
        """The answer, given the candidates best first. The first one reaches the threshold."""

    @classmethod
    def weights_file(cls) -> Path:
        return Path(__file__).with_name(f"{cls.subject}.json")

    @property
    def weights(self) -> Weights:
        return _weights_of(type(self))

    def rank(self, page: Page, weights: Weights | None = None) -> list[C]:
        """The candidates that were needed to decide, best first."""
        weights = weights or self.weights
        ranked = weights.rank(self.first_candidates(page))
        if ranked and ranked[0].score >= weights.threshold + self.decisive:
            return ranked
        return weights.rank(self.candidates(page))

    def answer(self, page: Page, weights: Weights | None = None) -> Sequence[Match]:
        weights = weights or self.weights
        ranked = self.rank(page, weights)
        if not ranked or ranked[0].score < weights.threshold:
            return ()
        return self.matches(ranked, weights.threshold, page)

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        check_whole_page(self, scope, page)
        return self.answer(page)

    def explain(self, page: PageInput, url: str | None = None) -> str:
        """Each candidate that was weighed, with its score and the reasons for it, best first."""
        weights = self.weights
        ranked = self.rank(load_page(page, url).full)
        heading = f"{len(ranked)} candidates; an answer needs {weights.threshold:+.1f}"
        return "\n".join([heading, *map(weights.explain, ranked)])

    def needs(self) -> Sequence[Expr]:
        return tuple(map(parse_xpath, self.reads))

    def hint(self, scope: Match, page: Page) -> str:
        return (
            f"nothing on the page is credible as its {self.subject}, as {self!r}.explain(page) "
            "shows: give the field a selector, or pass optional=True"
        )

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class RankedText(Found):
    """A text that was chosen, and the element that shows it, if one does."""

    __slots__ = ("_element", "_text")

    def __init__(self, text: str, origin: str | Element) -> None:
        self._text = text
        self._element = None if isinstance(origin, str) else origin

    @property
    def text(self) -> str:
        return self._text

    @property
    def element(self) -> Element | None:
        return self._element


def check_whole_page(source: Source, scope: Match, page: Page) -> None:
    """Refuse a record's scope, where every record would get the page's one value."""
    if scope is not page.root:
        raise ConversionError(
            f"{source!r} reads a whole page, not a part of one", "give the field a selector"
        )


def has_tag(tags: str) -> str:
    """The XPath test for any of some tags, which are given with spaces between them."""
    return " or ".join(f"self::{tag}" for tag in tags.split())


@cache
def _weights_of(source: type[RankedSource[Any]]) -> Weights:
    return Weights.load(source.weights_file())
