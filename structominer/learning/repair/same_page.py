"""Tells whether a new page is about the same thing as a fixture, so that its values still hold."""

from __future__ import annotations

from collections.abc import Sequence

from structominer.learning.repair.spots import Layout
from structominer.learning.text_map import squeeze
from structominer.page import Page
from structominer.testing.fixtures import Fixture

_LEAST_SHARE = 0.6
_LONGEST_COUNTED = 40


def same_page_among(fixtures: Sequence[Fixture], page: Page) -> Fixture | None:
    """The fixture that is an earlier version of the page, if one is."""
    shares = {fixture: _share_in_common(fixture, page) for fixture in fixtures}
    best = max(shares, key=shares.__getitem__, default=None)
    return best if best is not None and shares[best] >= _LEAST_SHARE else None


def _share_in_common(fixture: Fixture, page: Page) -> float:
    """How much of the text that the fixture's fields read is on the page. Above 1 is certain."""
    explanation = fixture.document.explain()
    if explanation.page.markup == page.markup:
        return 3
    old, new = explanation.page.shared(Layout), page.shared(Layout)
    read = {squeeze(part.raw) for part in explanation.walk() if part.raw}
    # Another product's page may well list this one, but will not have it for its title.
    in_title = (text for text in read if len(text) > 3 and text.casefold() in old.title)
    if new.title and any(text.casefold() not in new.title for text in in_title):
        return 0
    markup = squeeze(page.text or "")
    sizes = {text: min(len(text), _LONGEST_COUNTED) for text in read}
    found = sum(size for text, size in sizes.items() if text in new.text_map.text or text in markup)
    return found / max(sum(sizes.values()), 1)
