"""Tells listings from detail pages, which have lists too: reviews, ingredients, related items."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from structominer.analysis.regions import Region, is_peripheral, region_by_heading, regions_of
from structominer.embedded.catalog import Catalog
from structominer.embedded.subject import PageSubject, can_be_subject
from structominer.learning.discovery.cells import fixed_wording
from structominer.learning.discovery.columns import find_columns
from structominer.learning.discovery.record_lists import (
    RecordList,
    find_lists,
    is_in_menu,
    main_list,
)
from structominer.learning.discovery.selection import headline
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
_LISTS_TRIED = 4


def listing_number(samples: Sequence[Sample]) -> int:
    """Which of the first page's lists to read, from 1, or 0 unless two of three are listings."""
    first, wording = samples[0], fixed_wording(samples)
    if (found := _own_list(first.page, wording)) is None:
        return 0
    pages = [sample.page for sample in samples[:3]]
    is_paged = len({page.shared(headline) for page in pages}) == 1
    votes = (_is_listing(page, wording, is_paged) for page in pages)
    one, other = next(votes), next(votes)
    if not (one if one == other else next(votes, False)):
        return 0
    if found.score < _OVERWHELMING_LIST and _facts_outside(found, samples) >= _OWN_FACTS:
        return 0
    return first.page.shared(find_lists).index(found) + 1


def _own_list(page: Page, wording: set[str]) -> RecordList | None:
    """The likeliest list that the other pages do not repeat, as they do a menu or a showcase."""
    lists = page.shared(find_lists)[:_LISTS_TRIED] if main_list(page) else ()
    return next((found for found in lists if _share_in(found.as_rows(), page, wording)), None)


def _facts_outside(found: RecordList, samples: Sequence[Sample]) -> int:
    rows = found.as_rows()
    own = (c for c in find_columns(samples) if c.variety and c.first_sample is samples[0])
    return sum(c.is_labelled and rows.row_of(c.first.element) is None for c in own)


def _is_listing(page: Page, wording: set[str], is_paged: bool) -> bool:
    """With `is_paged`, the pages have one headline, so a price or byline is that of the list."""
    if (found := _own_list(page, wording)) is None:
        return False
    rows = found.as_rows()
    if sum(rows.row_of(heading) is not None for heading in page.root.iter("h1")) == 1:
        return False  # The rows are the page's sections.
    share = _share_in(rows, page, wording)
    strength = found.score * share * found.linked_share()
    if strength >= _OVERWHELMING_LIST or (is_paged and share >= _LISTING_SHARE):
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
    """Whether a class, or a heading such as "You may also like", marks the list as an extra."""
    row = found.rows[0]
    is_named = not regions_of(row, page).isdisjoint((Region.RELATED, Region.COMMENTS))
    return is_named or any(map(region_by_heading, islice(row.iterancestors(), 1, 3)))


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
