"""The stages of a search that follow the header. Half of all pages never need them."""

from __future__ import annotations

from collections.abc import Iterator

from structominer.dates import views
from structominer.dates.address import from_address, month_in_address
from structominer.dates.body import Body
from structominer.dates.evidence import Candidate
from structominer.dates.header import Header
from structominer.dates.headline import (
    find_headline,
    find_title_elsewhere,
    permalink_in,
    starts_title,
)
from structominer.dates.leftovers import from_scripts, from_summaries
from structominer.dates.query import Query
from structominer.page import Page
from structominer.values.text import Element


class Stages:
    def __init__(self, page: Page, header: Header, query: Query) -> None:
        self._page, self._header, self._query = page, header, query
        body = _body_of(page.pruned(views.BODY if query.reads_text else views.BODY_WITHOUT_PROSE))
        self._headline = find_headline(body, header.titles, header.site_name)
        is_index = self._headline is None and header.is_front_page
        self._batches = self._collect(body, body if is_index else self._headline)
        self._has_lone_date = False

    def advance(self) -> list[Candidate] | None:
        """The candidates of the next part of the body, if any is left."""
        batch = next(self._batches, None)
        self._has_lone_date |= any(
            c.is_set_apart and "one of a list" not in c.reasons for c in batch or ()
        )
        return batch

    def last_resorts(self) -> Iterator[Candidate]:
        """The evidence of scripts, the title, and a headline that is not a heading."""
        titles, locale = self._header.titles, self._header.locale
        view = self._page.pruned(views.LEFTOVERS)
        yield from from_scripts(view, titles, locale)
        yield from from_summaries(view, titles, locale)
        if self._has_lone_date and not starts_title(self._headline, titles):
            body = _body_of(self._page)
            if (headline := find_title_elsewhere(body, titles)) is not None:
                for batch in self._collect(body, headline):
                    yield from batch

    def _collect(self, body: Element, headline: Element | None) -> Iterator[list[Candidate]]:
        url, reads_url = next(iter(self._header.addresses), None), not self._query.defers_url
        if not url and (url := permalink_in(headline)) and reads_url:
            yield from_address(url)
        month = month_in_address(url) if url and reads_url else None
        for batch in Body(body, headline, url, self._query).collect(self._header.locale):
            for candidate in batch:
                if month and candidate.label != "updated":
                    side = "in" if (candidate.day.year, candidate.day.month) == month else "outside"
                    candidate.reasons.append(f"{side} the address's month")
            yield batch


def _body_of(page: Page) -> Element:
    """The body of a page, or all of a fragment or an XML document."""
    root = page.root
    if root.tag != "html" or page.is_xml:
        return root
    body = root.find("body")
    return root.makeelement("body") if body is None else body
