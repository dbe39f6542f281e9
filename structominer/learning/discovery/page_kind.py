"""Tells listings from detail pages, which have lists too: reviews, ingredients, related items."""

from __future__ import annotations

from collections.abc import Sequence

from structominer.analysis.regions import Region, is_peripheral, regions_of
from structominer.embedded.catalog import Catalog
from structominer.embedded.subject import PageSubject, can_be_subject
from structominer.learning.discovery.cells import fixed_wording
from structominer.learning.discovery.columns import find_columns
from structominer.learning.discovery.record_lists import (
    RecordList,
    is_in_menu,
    is_under_aside_heading,
    main_list,
)
from structominer.learning.examples import Sample
from structominer.learning.similar_rows import RowSet
from structominer.learning.text_map import TextMap
from structominer.page import Page
from structominer.sources.ranked.authors import Authors
from structominer.sources.ranked.price import Price
from structominer.values.text import collapse

_NOT_ONE_THING = ("WebPage", "WebSite", "Blog", "Organization")
_LISTING_SHARE = 0.75
_STRONG_LIST = 150
"""The score of about five cards, each with a picture, a heading and a link."""
_OVERWHELMING_LIST = 1500
"""The score of about fifty such cards, which is more than a carousel holds."""
_SURE = 1.0
"""How far a price or a byline must be above its threshold. Listings have doubtful ones."""
_OWN_FACTS = 3


def are_listings(samples: Sequence[Sample]) -> bool:
    """Whether the first page is a listing, and one of the next two as well."""
    first, wording = samples[0], fixed_wording(samples)
    found = main_list(first.page)
    if not found or not _is_listing(first.page, wording):
        return False
    if not any(_is_listing(sample.page, wording) for sample in samples[1:3]):
        return False
    if found.score >= _OVERWHELMING_LIST:
        return True
    rows = found.as_rows()
    own = (c for c in find_columns(samples) if c.variety and c.first_sample is first)
    return sum(c.is_labelled and rows.row_of(c.first.element) is None for c in own) < _OWN_FACTS


def _is_listing(page: Page, wording: set[str]) -> bool:
    if (found := main_list(page)) is None:
        return False
    rows = found.as_rows()
    if sum(rows.row_of(heading) is not None for heading in page.root.iter("h1")) == 1:
        return False  # The rows are the page's sections.
    share = _share_in(rows, page, wording)
    strength = found.score * share * found.linked_share()
    if strength >= _OVERWHELMING_LIST:
        return True
    is_prominent = share >= _LISTING_SHARE or strength >= _STRONG_LIST
    return is_prominent and not _is_aside(found, page) and not _has_subject(page, rows)


def _share_in(rows: RowSet, page: Page, wording: set[str]) -> float:
    """How many of the texts that differ between the pages are in the rows."""
    inside = outside = 0
    for text, parent, _ in page.shared(TextMap).text_nodes:
        if collapse(text) in wording:
            continue
        if rows.row_of(parent) is not None:
            inside += 1
        else:
            outside += not is_peripheral(parent, page) and not is_in_menu(parent, page)
    return inside / max(inside + outside, 1)


def _is_aside(found: RecordList, page: Page) -> bool:
    row = found.rows[0]
    is_named = not regions_of(row, page).isdisjoint((Region.RELATED, Region.COMMENTS))
    return is_named or is_under_aside_heading(row)


def _has_subject(page: Page, rows: RowSet) -> bool:
    """Whether the page is about one thing: it describes it, or has a price or byline of its own."""
    subject = page.shared(PageSubject)
    for item in filter(can_be_subject, page.shared(Catalog).items):
        rank = subject.rank(item)
        if rank.evidence and rank.is_unlisted and not item.is_a(*_NOT_ONE_THING):
            return True
    for source in (Price(), Authors()):
        for best in source.rank(page)[:1]:
            is_own = not isinstance(best.origin, str) and rows.row_of(best.origin) is None
            if is_own and best.score >= source.weights.threshold + _SURE:
                return True
    return False
