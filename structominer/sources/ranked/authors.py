"""The source for the authors of a page."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter

from structominer.analysis.headings import letters
from structominer.analysis.ranking import RankedCandidate
from structominer.page import Page
from structominer.sources.matches import Match, is_visible
from structominer.sources.ranked.base import RankedSource, RankedText
from structominer.sources.ranked.bylines import (
    AUTHOR_MARKS,
    BYLINE_NEEDS,
    CREDITED,
    CREDITED_OTHERWISE,
    find_bylines,
)
from structominer.sources.ranked.headline import Headline, main_heading, site_names
from structominer.sources.ranked.metadata import (
    IN_SHOP,
    main_texts,
    main_values,
    meta_texts,
    page_kind,
)
from structominer.sources.ranked.names import CREDIT, is_role, stated_names
from structominer.sources.ranked.placement import Placement, placement_needs
from structominer.sources.schema_item import SchemaItem
from structominer.values.text import Element

_SHOWN, _STATED = "shown", "stated"
_TYPES = ("Article", "Recipe", "WebPage")
_META_NAMES = {
    "the author meta tag": ("author",),
    "article:author": ("article:author",),
    "a citation meta tag": ("citation_author", "dc.creator", "dcterms.creator"),
    "an analytics meta tag": ("parsely-author", "sailthru.author", "cxenseparse:author", "byl"),
}
_NOT_A_WRITER = "named for something else"
_ROW_FEATURES = AUTHOR_MARKS | {_NOT_A_WRITER, "hidden"}
_MANY_NAMES = 5
_SHORTEST_SERIES = 3


class AuthorNames(tuple[str, ...]):
    __slots__ = ()

    def __str__(self) -> str:
        return "; ".join(self)


class Byline(RankedCandidate[AuthorNames]):
    """The names that one place gives."""

    __slots__ = ("keys", "position")

    def __init__(
        self, names: Sequence[str], origin: str | Element, features: list[str], position: int = -1
    ) -> None:
        super().__init__(AuthorNames(names), origin, features)
        self.keys = list(map(letters, names))
        self.position = position
        """Its place in the page's order, if it is shown."""


class Authors(RankedSource[Byline]):
    """The names of those who wrote the page. A list field gets them all, and others the first."""

    subject = "authors"
    reads = (*Headline.reads, *BYLINE_NEEDS, *placement_needs("/*"))

    def candidates(self, page: Page) -> list[Byline]:
        return compare_bylines([*stated_bylines(page), *shown_bylines(page)], page)

    def matches(self, ranked: Sequence[Byline], threshold: float, page: Page) -> Sequence[Match]:
        # Markup often has room for one name, so a byline that adds co-authors is preferred.
        best = ranked[0]
        shown = [
            byline
            for byline in ranked
            if byline.score >= threshold and byline.position >= 0 and byline.keys[0] == best.keys[0]
        ]
        rows = [[best], *([byline] for byline in shown), *(_row_of(b, ranked) for b in shown[:1])]
        fuller = (names for names in map(_distinct_names, rows) if names.keys() >= set(best.keys))
        names, sites = max(fuller, key=len), page.shared(site_names)
        people = [name for key, name in names.items() if key not in sites]
        return people or list(names.values())


def _row_of(byline: Byline, bylines: Sequence[Byline]) -> list[Byline]:
    """The byline and those that are marked up alike beside it, in the page's order."""

    def pattern(other: Byline) -> object:
        if isinstance(holder := other.origin, str):
            return None
        around = list(islice(holder.iterancestors(), 2))[-1:]
        return holder.tag, holder.get("class"), around, _ROW_FEATURES.intersection(other.features)

    own = pattern(byline)
    if AUTHOR_MARKS.isdisjoint(byline.features):
        return [byline]
    row = [b for b in bylines if b is byline or (pattern(b) == own and _is_person(b.value[0]))]
    return sorted(row, key=attrgetter("position"))


def _is_person(name: str) -> bool:
    return " " in name and not is_role(name)


def _distinct_names(bylines: Sequence[Byline]) -> dict[str, Match]:
    found: dict[str, Match] = {}
    for byline in bylines:
        for key, name in zip(byline.keys, byline.value, strict=True):
            found.setdefault(key, RankedText(name, byline.origin))
    return found


def stated_bylines(page: Page) -> Iterator[Byline]:
    for origin, texts in _stated_authors(page):
        if names := dict.fromkeys(name for text in texts for name in stated_names(text)):
            yield Byline(list(names), origin, [_STATED, origin])


def _stated_authors(page: Page) -> Iterator[tuple[str, list[str]]]:
    for type_name in _TYPES:
        if texts := main_texts(page, type_name, "author"):
            first = main_values(page, type_name, "author")[0]
            is_body = isinstance(first, SchemaItem) and first.descriptions[0].is_a("Organization")
            origin = f"the {type_name}'s author"
            yield f"{origin}, an organization" if is_body else origin, texts
            break
    for origin, names in _META_NAMES.items():
        yield origin, next(filter(None, (meta_texts(page, name) for name in names)), [])
    if any(map(CREDIT.search, meta_texts(page, "twitter:label1"))):
        yield "twitter:data1", meta_texts(page, "twitter:data1")


def shown_bylines(page: Page) -> list[Byline]:
    placement = Placement(page, page.root, page.shared(main_heading))
    found = find_bylines(page.root, page.shared(site_names))
    writers = (holder for (holder, _), signs in found.items() if CREDITED_OTHERWISE not in signs)
    below = filter(placement.is_below, writers)
    first = min(below, key=placement.order.__getitem__, default=None)
    bylines = []
    for (holder, names), signs in found.items():
        features = [_SHOWN, *signs, *placement.features(holder)]
        if holder is first:
            features.append("the first below the heading")
        if not is_visible(holder, page):
            features.append("hidden")
        bylines.append(Byline(names, holder, features, placement.order[holder]))
    _mark_series(bylines, placement)
    return bylines


def _mark_series(bylines: list[Byline], placement: Placement) -> None:
    """Mark the names in boxes that repeat, as teasers do. Co-authors share one box."""
    alike: dict[object, list[tuple[Byline, Element]]] = defaultdict(list)
    for byline in bylines:
        if not isinstance(holder := byline.origin, str):
            around = [holder, *islice(holder.iterancestors(), 3)]
            classes = tuple(node.get("class") for node in around[:2])
            alike[holder.tag, classes, placement.level(holder)].append((byline, around[-1]))
    for group in alike.values():
        boxes, names = {box for _, box in group}, {byline.value for byline, _ in group}
        if len(boxes) >= _SHORTEST_SERIES and len(names) > 1:
            for byline, _ in group:
                byline.features.append("one of a series")


def compare_bylines(bylines: list[Byline], page: Page) -> list[Byline]:
    """Add what each byline's first name looks like, and what the other bylines say of it."""
    said: dict[str, set[str]] = defaultdict(set)
    for byline in bylines:
        for key in byline.keys:
            said[key].update(byline.features)
    sites = page.shared(site_names)
    is_product = page.shared(page_kind) == IN_SHOP
    has_many = sum(_SHOWN in features for features in said.values()) >= _MANY_NAMES
    for byline in bylines:
        features, key = byline.features, byline.keys[0]
        kind, anywhere = features[0], said[key]
        if _SHOWN in anywhere and _STATED in anywhere:
            features.append("both stated and shown")
        if CREDITED in anywhere:
            if CREDITED not in features:
                features.append("credited elsewhere")
        elif CREDITED_OTHERWISE in anywhere:
            features.append(_NOT_A_WRITER)
        if has_many and kind == _SHOWN:
            features.append("one of many names")
        if is_product:
            features.append(IN_SHOP)
        if key in sites:
            features.append(f"{kind}, and is the site's name")
        features.append(f"{kind} {_shape(byline.value[0])}")
    return bylines


def _shape(name: str) -> str:
    if name.islower():
        return "in lower case"
    spaces = name.count(" ")
    return "in one word" if not spaces else "in a few words" if spaces < 3 else "in many words"
