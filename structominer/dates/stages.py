"""The stages of a search that follow the header. Each loads when a page first needs it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property, partial

from structominer.dates import views
from structominer.dates.address import from_address, month_in_address
from structominer.dates.body import Body
from structominer.dates.evidence import Candidate, Finding
from structominer.dates.guesses import best_guess
from structominer.dates.header import Header
from structominer.dates.headline import (
    HEADINGS_TRIED,
    HEADINGS_TRIED_IN_FAST_MODE,
    find_headline,
    find_title_elsewhere,
    is_in_title,
    start_of_story,
)
from structominer.dates.orders import Orders
from structominer.dates.permalinks import (
    address_named_for,
    address_of_other_edition,
    permalink_in,
)
from structominer.dates.query import Query
from structominer.dates.spots import find_spots
from structominer.dates.walk import Finder
from structominer.page import Page
from structominer.values.text import Element

_INDEX = re.compile(r"(?<!\S)(?:home|homepage|front|(?:path-)?frontpage|startseite)(?!\S)")


class Stages:
    def __init__(self, page: Page, header: Header, query: Query, orders: Orders) -> None:
        self._page, self._header, self._query, self._orders = page, header, query, orders
        body = _body_of(page.pruned(views.BODY if query.reads_text else views.SKETCH))
        tried = HEADINGS_TRIED if query.reads_text else HEADINGS_TRIED_IN_FAST_MODE
        headline = find_headline(body, header.titles, header.site_name, tried)
        if query.reads_text and headline is None and self._title_elsewhere is not None:
            body, headline = _body_of(page), self._title_elsewhere
        self._is_index = header.is_front_page or bool(_INDEX.search(body.get("class", "")))
        self._has_headline = headline is not None
        self._url = next(iter(header.addresses), None)
        self._linked = [] if self._url else self._adopt(permalink_in(headline))
        self._main = self._body(body, body if headline is None and self._is_index else headline)
        self._batches = self._main.collect()

    def advance(self) -> list[Candidate] | None:
        """The candidates of the next part of the body, if any is left."""
        batch = next(self._batches, None)
        linked, self._linked = self._linked, []
        return (linked or None) if batch is None else linked + self._with_month(batch)

    def far_lists(self) -> list[Candidate]:
        return self._with_month(self._main.far_lists())

    def last_resorts(self) -> Iterator[Candidate]:
        """The evidence that takes the whole tree: in scripts, in links and in odd forms."""
        from structominer.dates.scripts import from_scripts
        from structominer.dates.summaries import from_summaries

        titles, locale = self._header.titles, self._header.locale
        yield from from_scripts(self._page, titles, locale)
        yield from from_summaries(self._page, titles, locale)
        if not self._header.days_in_addresses() and (
            edition := address_of_other_edition(self._page.root)
        ):
            yield from self._adopt(edition)
        elif not self._url:
            yield from self._adopt(address_named_for(self._page.root, titles))
        yield from self._with_month(self._second_look())

    def _second_look(self) -> list[Candidate]:
        """Odd forms beside the headline. If that is in doubt, any form beside a likelier start."""
        from structominer.dates.oddities import find_odd_spots
        from structominer.dates.years import Years

        body, titles = _body_of(self._page), self._header.titles
        finders: list[Finder] = [partial(find_odd_spots, Years(self._page.root, self._month))]
        start = find_headline(body, titles, self._header.site_name)
        if not is_in_title(start, titles):
            other = self._title_elsewhere
            other = start_of_story(body, at_least=3) if other is None else other
            if other is not None:
                finders[:0] = [] if start is None else [find_spots]
                start = other
        if start is None:
            return []
        around = self._body(body, start)
        return [found for find in finders for found in around.beside_headline(find)]

    def move_to_local_day(self, stamps: list[Candidate]) -> None:
        """Give stamps the site's own day. "+00:00" is too often only a default to be moved."""
        from structominer.dates.scripts import local_day_in_scripts

        moments = [s.reading.moment for s in stamps if s.is_utc and s.reading.text[-1] == "Z"]
        if not (moments and moments[0]):
            return
        if day := local_day_in_scripts(self._page.pruned(views.SCRIPTS), moments[0]):
            for stamp in stamps:
                stamp.move_to(day)

    def guess(self, candidates: list[Candidate]) -> Finding | None:
        return best_guess(candidates, self._is_index, self._has_headline)

    @cached_property
    def _title_elsewhere(self) -> Element | None:
        return find_title_elsewhere(_body_of(self._page), self._header.titles)

    def _body(self, body: Element, headline: Element | None) -> Body:
        return Body(body, headline, self._url, self._query, self._header.locale)

    def _adopt(self, url: str | None) -> list[Candidate]:
        """Take a link for the page's own address, and give the day in it."""
        self._url = url
        return from_address(url) if url and not self._query.defers_url else []

    @property
    def _month(self) -> tuple[int, int] | None:
        return month_in_address(self._url) if self._url and not self._query.defers_url else None

    def _with_month(self, candidates: list[Candidate]) -> list[Candidate]:
        if month := self._month:
            for candidate in candidates:
                if candidate.label != "updated":
                    self._orders.follow_month(candidate, *month)
                    side = "in" if (candidate.day.year, candidate.day.month) == month else "outside"
                    candidate.note(f"{side} the address's month")
        return candidates


def _body_of(page: Page) -> Element:
    """The body of a page, or all of a fragment or an XML document."""
    root = page.root
    if root.tag != "html" or page.is_xml:
        return root
    body = root.find("body")
    return root.makeelement("body") if body is None else body
