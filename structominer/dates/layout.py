"""The features that an element's position gives, relative to the page's headline."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, deque
from functools import lru_cache
from itertools import count, takewhile

from structominer.analysis.ancestors import inherited
from structominer.analysis.headings import HEADLINE_TAGS, find_main_heading
from structominer.analysis.regions import SECTION_HEADINGS, Region, own_regions, region_by_heading
from structominer.analysis.visibility import hides_itself, is_rendered, is_struck, visible_text
from structominer.dates.evidence import (
    BEFORE_STORY,
    HIDDEN,
    IN_LIST,
    IN_STORY,
    INDEX_ENTRY,
    NEXT_TO_HEADLINE,
    OWN_PART,
)
from structominer.dates.metadata import Metadata
from structominer.values.text import Element

BREAKS = ("p", "h1", "h2", "h3", "nav")
"""Distance from the headline is counted in these elements."""
CLOSE = 2

_REMOTE = 15
_LONGEST_LEAD = 4
_FRONT_PAGE_CLASSES = frozenset(
    {"home", "homepage", "front", "frontpage", "path-frontpage", "startseite"}
)
_ARCHIVE_LINK = re.compile(r"/\d{4}/[\d/]+$")
_SHORTEST_PERMALINK = 12

_IN_HEADER, _IN_COMMENTS, _OWN_LINK = "in a header", "in comments", "in a link to this page"
_INERT = "struck out or inert"
_IN_CALENDAR = "in a calendar or event"
_EVENTS = re.compile(r"\s*(?:(?:upcoming )?events|termine|veranstaltungen)\s*", re.IGNORECASE)
_REGIONS = {
    Region.MAIN: IN_STORY,
    Region.NAVIGATION: "in navigation",
    Region.SIDEBAR: "in a sidebar",
    Region.HEADER: _IN_HEADER,
    Region.FOOTER: "in a footer",
    Region.COMMENTS: _IN_COMMENTS,
    Region.RELATED: "in related items",
}
_FRAME = frozenset(_REGIONS[region] for region in (Region.SIDEBAR, Region.HEADER, Region.FOOTER))
_DATED_PARTS = {
    feature: re.compile(pattern)
    for feature, pattern in {
        "in a figure or quotation": r"^(?:blockquote|code) |caption"
        r"|\b(?:tweet|citation|references)\b",
        _IN_CALENDAR: r"calendar|kalender|\bevents?\b|\btermine?\b|veranstaltung",
        "in a teaser": r"teaser|promo|carousel|slider|ticker",
        "in another item": r"org/(?:review|videoobject|imageobject|event|book|movie)$",
    }.items()
}
"""Other parts with dates of their own, by an element's tag, class and item type."""


class ArticleLayout:
    def __init__(self, body: Element, metadata: Metadata) -> None:
        self._url = next(iter(metadata.addresses), "").rstrip("/")
        self._is_product = metadata.is_product
        self.headline = find_main_heading(body, metadata.titles, metadata.site_names)
        classes = body.get("class", "").split()
        self.is_front_page = metadata.is_front_page or not _FRONT_PAGE_CLASSES.isdisjoint(classes)
        self._is_index = self.is_front_page or self.headline is None
        self.nodes = list(body.iter())
        self.positions = positions = dict(zip(self.nodes, count()))

        story = None if self.is_front_page else _first_paragraph(body)
        self._story_start = -1 if story is None else positions[story]
        self._around_story = frozenset(() if story is None else story.iterancestors())
        start = self.headline
        if start is None:
            start = body if story is None else _heading_of(story, body)
        self.start = start
        """The headline or, if there is none, the start of the story."""
        self._start = positions[start]
        self._breaks = [positions[node] for node in body.iter(*BREAKS) if node is not start]
        self._breaks_above = bisect_right(self._breaks, self._start)
        menus = (positions[menu] for menu in body.iter("nav"))
        self._navigation = max((at for at in menus if at < self._start), default=0)

        self._lineage = [start, *takewhile(positions.__contains__, start.iterancestors())]
        self._levels = dict(zip(self._lineage, count()))
        self._parts: dict[Element, frozenset[str]] = dict.fromkeys(self._lineage, frozenset())
        articles = (node for node in self._lineage if node.tag in ("article", "main"))
        self._article_level = self._levels[next(articles, start)]

    def distance(self, position: int) -> int:
        """The paragraphs and headings between a position and the headline."""
        return abs(bisect_right(self._breaks, position) - self._breaks_above)

    def is_remote(self, position: int) -> bool:
        """Whether a position is many paragraphs from the headline, on a page that is no index."""
        return not self._is_index and self.distance(position) > _REMOTE

    def within(self, distance: int) -> slice:
        """The `nodes` up to a distance from the headline."""
        first, last = self._breaks_above - distance - 1, self._breaks_above + distance
        end = self._breaks[last] if last < len(self._breaks) else len(self.nodes)
        return slice(self._breaks[first] if first >= 0 else 0, end)

    def level(self, element: Element) -> int:
        """The steps from the headline up to the first ancestor that it shares with the element."""
        return inherited(element, self._levels, 0)

    def features(
        self, holder: Element, block: Element, position: int, is_listed: bool
    ) -> list[str]:
        """The features of the position of a date that is in `holder`, on a line of `block`."""
        level = self.level(holder)
        if self.headline is not None and not level:
            return ["in the headline"]
        is_below = position >= self._start
        distance = self.distance(position)
        if is_below and distance and block.tag in BREAKS:
            distance -= 1  # The paragraph that a date stands in is not between it and the headline.

        parts = set(self._parts_around(holder, level))
        if is_listed:
            parts.add(IN_LIST)
        if position < self._navigation:
            parts.add(_IN_HEADER)
        levels_below_body = len(self._lineage) - 1 - level
        if is_below or levels_below_body > 2 or (level <= 1 and levels_below_body):
            parts.discard(_IN_HEADER)  # Only the site's own header counts, and not a post's.
        if _OWN_LINK in parts and _IN_COMMENTS not in parts:
            parts = {_OWN_LINK}
        is_elsewhere = bool(parts - {IN_STORY, HIDDEN, _OWN_LINK})

        side = "below" if is_below else "above"
        reach = "far" if distance > CLOSE else "close" if distance else "right"
        features = [*sorted(parts), f"{reach} {side} the headline"]
        if not is_elsewhere:
            features.append(OWN_PART)
        if 0 < self._article_level < level:
            features.append("outside the article")
        elif is_elsewhere and not distance and parts.isdisjoint((_IN_HEADER, _INERT)):
            features.append(NEXT_TO_HEADLINE)
        elif level <= 2 and not is_elsewhere:
            features.append("in the headline's block")
        if self.headline is not None and self._start <= position <= self._story_start:
            features.append(BEFORE_STORY)
        if self._is_product and (is_elsewhere or distance > CLOSE):
            features.append("remote on a product's page")
        if self._is_index and is_listed:
            features.append(INDEX_ENTRY)
        return features

    def _parts_around(self, element: Element, level: int) -> frozenset[str]:
        """The features of the element and its ancestors, below the first to hold the headline."""

        def with_own(outer: frozenset[str], node: Element) -> frozenset[str]:
            return outer.union(self._own_parts(node, level))

        return inherited(element, self._parts, frozenset(), with_own)

    def _own_parts(self, element: Element, level: int) -> set[str]:
        tag = str(element.tag)
        parts = {_REGIONS[region] for region in own_regions(element) if tag != "main"}
        if element in self._around_story:
            # The story is in no sidebar, whatever its class.
            return parts & {_IN_COMMENTS, IN_STORY}
        parts.update(_dated_parts(tag, element.get("class"), element.get("itemtype")))
        if tag == "article" and next(element.iter(*HEADLINE_TAGS), None) is not None:
            parts.add("in another article")
        if is_struck(element) or (tag == "template" and not is_rendered(element)):
            parts.add(_INERT)
        elif hides_itself(element):
            parts.add(HIDDEN)
        if tag == "a":
            parts.update(self._destination(element))
        elif (heading := next(element.iterchildren(*SECTION_HEADINGS), None)) is not None:
            if region := region_by_heading(element):
                parts.add(_REGIONS[region])
            elif _EVENTS.fullmatch(heading.text or ""):
                parts.add(_IN_CALENDAR)
            elif _is_linked_title(heading):
                parts.add("under a link to another page")
        if level <= self._article_level and self._lineage[level].tag != "main":
            return parts - _FRAME  # An article's own footer or box of facts.
        return parts

    def _destination(self, link: Element) -> list[str]:
        address = link.get("href", "").rstrip("/")
        if len(address) > _SHORTEST_PERMALINK and self._url.endswith(address):
            return [_OWN_LINK]
        target = address.partition("#")[0].partition("?")[0].rstrip("/")
        if not target or "bookmark" in link.get("rel", "") or _ARCHIVE_LINK.search(target):
            return []
        return (
            [] if self._url.endswith(target.rpartition("/")[2]) else ["in a link to another page"]
        )


@lru_cache(maxsize=8192)
def _dated_parts(tag: str, classes: str | None, item_type: str | None) -> tuple[str, ...]:
    names = f"{tag} {classes or ''} {item_type or ''}".lower()
    return tuple(feature for feature, pattern in _DATED_PARTS.items() if pattern.search(names))


def _is_linked_title(heading: Element) -> bool:
    """Whether a heading is a link elsewhere, and too long to be an author or a category."""
    link = heading.find("a")
    if link is None or link.get("href", "#").startswith("#"):
        return False
    return len(visible_text(heading).split()) > 2


def _heading_of(story: Element, body: Element) -> Element:
    """The heading that leads to the story, or else its first paragraph."""
    before = takewhile(lambda node: node is not story, body.iter(*BREAKS))
    for node in reversed(deque(before, _LONGEST_LEAD)):
        if node.tag != "p":
            return story if node.tag == "nav" else node
    return story


def _first_paragraph(body: Element) -> Element | None:
    """The first of the most paragraphs with one parent. They are taken for the story."""
    parents = Counter([paragraph.getparent() for paragraph in body.iterdescendants("p")])
    parent = max(parents, key=parents.__getitem__, default=None)
    return None if parent is None else parent.find("p")
