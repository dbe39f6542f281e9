"""The interface that every source shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from structominer.page import Page
from structominer.sources.columns import parts_named
from structominer.sources.matches import Data, Found, Match
from structominer.values.columns import Groups, grouped, one_each
from structominer.xpath.syntax import SELF, Expr, Path


class Source(ABC):
    """Finds matches on a page. A source never changes, and keeps nothing about any page."""

    reads_page = True
    """False for a source whose values come from elsewhere, and do not make a blank row count."""

    @abstractmethod
    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        """Every match within `scope`, which is the page's root or a record's match, in order.

        Raises `ConversionError` if the scope cannot be searched.
        """

    def find_each(self, scopes: Sequence[Match], page: Page) -> Groups[Match]:
        """What `find` gives for each of many scopes."""
        return grouped([self.find(scope, page) for scope in scopes])

    def find_all(self, scope: Match, page: Page) -> Sequence[Match]:
        """What a list or dict makes its items from."""
        matches = self.find(scope, page)
        if len(matches) == 1 and isinstance(matches[0], Data):
            return matches[0].members()
        return matches

    def nodes_behind(self, scope: Match, page: Page) -> Sequence[Match]:
        """The nodes that a computed text was made of."""
        return ()

    def needs(self) -> Sequence[Expr] | None:
        """Selectors, relative to the scope, for all that `find` reads; `None` is the whole page."""
        return None

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Source:
        """This source for a class that declares those XML prefixes."""
        return self

    def hint(self, scope: Match, page: Page) -> str | None:
        """What to change, given that nothing was found."""
        return None

    @abstractmethod
    def __repr__(self) -> str:
        """The source as it is written in Python. Errors show it."""


class Parent(Source):
    """The source of a field that names none: what its record or list hands it."""

    def __init__(self, name: str | None = None) -> None:
        self.name = name

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        if self.name is None or not isinstance(scope, Found):
            return (scope,)
        return scope.parts(self.name)

    def find_each(self, scopes: Sequence[Match], page: Page) -> Groups[Match]:
        parts = scopes if self.name is None else parts_named(self.name, scopes)
        return super().find_each(scopes, page) if parts is None else one_each(parts)

    def needs(self) -> Sequence[Expr]:
        return (Path((SELF,)),)

    def __repr__(self) -> str:
        return "its parent"
