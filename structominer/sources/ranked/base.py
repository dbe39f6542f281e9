"""What the ranked sources share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from structominer.analysis.ranking import Candidate, Weights
from structominer.errors import ConversionError
from structominer.page import Page, PageInput, load_page
from structominer.sources.base import Source
from structominer.sources.matches import Found, Match
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

C = TypeVar("C", bound=Candidate[Any])


class RankedSource(Source, Generic[C]):
    """Finds one fact about a whole page."""

    subject: ClassVar[str]
    """What it finds, for messages. Its weights are in the JSON file of that name."""
    reads: ClassVar[Sequence[str]]
    """XPaths for all that `candidates` reads. The rest of the page may be pruned away."""

    @abstractmethod
    def candidates(self, page: Page) -> list[C]:
        """Everything that may be the answer, with its features."""

    @abstractmethod
    def matches(self, ranked: Sequence[C], page: Page) -> Sequence[Match]:
        """The answer, given the candidates best first. The first one reaches the threshold."""

    @classmethod
    def weights_file(cls) -> Path:
        return Path(__file__).with_name(f"{cls.subject}.json")

    @property
    def weights(self) -> Weights:
        return _weights_of(type(self))

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        check_whole_page(self, scope, page)
        weights = self.weights
        ranked = weights.rank(self.candidates(page))
        return self.matches(ranked, page) if ranked and ranked[0].score >= weights.threshold else ()

    def explain(self, page: PageInput, url: str | None = None) -> str:
        """Each candidate on a page with its score and the reasons for it, best first."""
        weights = self.weights
        ranked = weights.rank(self.candidates(load_page(page, url).full))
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
