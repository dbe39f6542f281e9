"""The sources for a page's own dates."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

from structominer.dates.evidence import Finding
from structominer.dates.search import DateSearch
from structominer.dates.stages import DateQuery, Stages
from structominer.meta import check_locale
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Found, MachineText, Match
from structominer.xpath.syntax import Expr


class PageDate(Found):
    """A page's date. Its `text` is the publisher's day."""

    __slots__ = ("_finding", "_search")

    def __init__(self, search: DateSearch, finding: Finding) -> None:
        self._search = search
        self._finding = finding

    @property
    def text(self) -> str:
        return MachineText(self._finding.day)

    @property
    def timed_text(self) -> str:
        moment = self._search.moment_of(self._finding)
        return MachineText(moment.isoformat()) if moment else self.text


class _PageDateSource(Source):
    def __init__(self, *, locale: str | None = None) -> None:
        self._query = DateQuery(locale=check_locale(locale))

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        search = self._search(page)
        finding = self._ask(search)
        return (PageDate(search, finding),) if finding.day else ()

    def needs(self) -> Sequence[Expr]:
        return ()  # The search makes views of its own.

    def hint(self, scope: Match, page: Page) -> str:
        reason = self._ask(self._search(page)).reason
        return f"{reason}: give the field a selector, or pass optional=True"

    def _search(self, page: Page) -> DateSearch:
        known: dict[DateQuery, Stages] = page.full.cache("date stages")
        if self._query not in known:
            known[self._query] = Stages(page, self._query)
        return DateSearch(known[self._query])

    @abstractmethod
    def _ask(self, search: DateSearch) -> Finding: ...

    def __repr__(self) -> str:
        locale = self._query.locale
        return f"{type(self).__name__}({f'locale={locale!r}' if locale else ''})"


class Published(_PageDateSource):
    """When the page was first published.

    Args:
        locale: Says how to read `05/08/2021`, in place of the page's language.
    """

    def _ask(self, search: DateSearch) -> Finding:
        finding = search.published()
        if finding.is_update:
            return Finding(None, "the page states only an update, which Modified() finds", [])
        return finding


class Modified(_PageDateSource):
    """When the page was last updated. It is missing if the page states no update."""

    def _ask(self, search: DateSearch) -> Finding:
        return search.updated()
