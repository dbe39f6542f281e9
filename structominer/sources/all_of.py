"""The source for a list whose items stand in several places."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Self

from structominer.errors import SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match, text_of
from structominer.sources.selectors import xpath_source
from structominer.xpath.syntax import Expr


class AllOf(Source):
    """The matches of every source, in the order of the sources.

    Args:
        distinct: Leave out a match whose text an earlier one has.
    """

    def __init__(self, *sources: str | Source, distinct: bool = False) -> None:
        if not sources or not all(isinstance(source, str | Source) for source in sources):
            raise SchemaError(f"AllOf takes XPaths and source objects, not {sources!r}")
        self.sources = [xpath_source(one) if isinstance(one, str) else one for one in sources]
        self.distinct = distinct
        self.reads_page = any(source.reads_page for source in self.sources)

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        matches = [match for source in self.sources for match in source.find_all(scope, page)]
        if not self.distinct:
            return matches
        firsts: dict[str, Match] = {}
        for match in matches:
            firsts.setdefault(text_of(match, page), match)
        return list(firsts.values())

    def needs(self) -> Sequence[Expr] | None:
        stated = [source.needs() for source in self.sources]
        return None if None in stated else [expr for exprs in stated for expr in exprs or ()]

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        sources = (source.with_namespaces(namespaces) for source in self.sources)
        return type(self)(*sources, distinct=self.distinct)

    def hint(self, scope: Match, page: Page) -> str | None:
        return next(filter(None, (source.hint(scope, page) for source in self.sources)), None)

    def __repr__(self) -> str:
        option = ", distinct=True" if self.distinct else ""
        return f"AllOf({', '.join(map(repr, self.sources))}{option})"
