"""Tells whether a new page is about the same thing as a fixture, so that its values still hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from structominer.engine import read_text
from structominer.fields.base import Field
from structominer.fields.description import children_of, describe
from structominer.learning.repair.locations import PageIndex
from structominer.learning.repair.scopes import Scope, matches_of
from structominer.learning.text_map import squeeze
from structominer.page import Page
from structominer.sources.matches import text_of

_LEAST_SHARE = 0.6
_LONGEST_COUNTED = 40
_SAMPLED_ITEMS = 20


def same_page_among(fields: Sequence[Field[Any]], old: Sequence[Scope], page: Page) -> int | None:
    """The index of the old page that is an earlier version of the page, if one is."""
    shares = [_share_in_common(fields, scope, page) for scope in old]
    return shares.index(max(shares)) if shares and max(shares) >= _LEAST_SHARE else None


def _texts_read(field: Field[Any], scope: Scope) -> Iterator[str]:
    info, matches = describe(field), matches_of(field, scope)
    for match in matches[:: len(matches) // _SAMPLED_ITEMS + 1]:
        if info.reads_text:
            yield read_text(field, match, scope.page)
        elif info.kind == "record" or info.has_item_per_match:
            for child in children_of(field).values():
                yield from _texts_read(child, scope._replace(match=match))
        else:
            yield text_of(match, scope.page)


def _share_in_common(fields: Sequence[Field[Any]], scope: Scope, page: Page) -> float:
    """How much of the text that the fields read in the scope is on the page. Above 1 is certain."""
    if scope.page.markup == page.markup:
        return 3
    old, new = scope.page.shared(PageIndex), page.full.shared(PageIndex)
    read = {squeeze(text) for field in fields for text in _texts_read(field, scope)}
    # Another product's page may well list this one, but will not have it for its title.
    in_title = (text for text in read if len(text) > 3 and text.casefold() in old.title)
    if new.title and any(text.casefold() not in new.title for text in in_title):
        return 0
    markup = squeeze(page.text or "")
    sizes = {text: min(len(text), _LONGEST_COUNTED) for text in read}
    found = sum(size for text, size in sizes.items() if text in new.text_map.text or text in markup)
    return found / max(sum(sizes.values()), 1)
