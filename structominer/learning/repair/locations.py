"""The places on a page where a value could stand, each with what surrounds it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from lxml import etree

from structominer.analysis.pairs import label_of
from structominer.analysis.value_traits import kind_of
from structominer.analysis.visibility import is_struck
from structominer.learning.names import words_of
from structominer.learning.text_map import TextMap, without_spaces
from structominer.page import Page
from structominer.sources.matches import Match, attribute_name, element_of, is_visible
from structominer.values.text import Element

_REACH = 12
_OPENING = 120
_ROWS_COMPARED = 100
_NAMING = ("id", "class", "itemprop", "name", "property", "rel", "data-testid", "data-test")
_TOKEN = re.compile(r"[^\W\d_]+|\d+|[^\w\s]")
_ALPHANUMERIC = re.compile(r"[^\W_]")


class PageIndex:
    """The tables that a page's locations share. Build it with `page.shared(PageIndex)`."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.text_map = page.shared(TextMap)
        text_nodes = self.text_map.text_nodes
        self.words = [as_word(text_node.text) for text_node in text_nodes]
        self.folded_text = self.text_map.text.casefold()
        self.word_counts = Counter(self.words)
        self.tag_counts = Counter(element.tag for element in self.text_map.spans)
        self.title = without_spaces(page.root.findtext(".//title") or "").casefold()
        self.index_of_text = {
            (text_node.parent, text_node.previous): at for at, text_node in enumerate(text_nodes)
        }
        self.struck = {e for top in filter(is_struck, self.text_map.spans) for e in top.iter()}
        self._locations: dict[object, Location] = {}

    def location(self, match: Match) -> Location | None:
        """The location of a match, unless it stands outside the page's elements and text."""
        element = element_of(match)
        if element is None or element not in self.text_map.spans:
            return None
        span = self.text_map.spans[element]
        if isinstance(match, etree._ElementUnicodeResult) and not match.is_attribute:
            at = self.index_of_text.get((element, match.getparent() if match.is_tail else None))
            if at is None:
                return None
            span = range(at, at + 1)
        elif not isinstance(match, str | etree._Element):
            return None
        key = (element, attribute_name(match), isinstance(match, str), span)
        if key not in self._locations:
            self._locations[key] = Location(self, match, element, span)
        return self._locations[key]

    def showing(self, text: str, within: Element) -> Location | None:
        """The first location that shows just this text, for a value from embedded data."""
        span = self.text_map.spans.get(within, range(0))
        for text_nodes in (
            self.text_map.occurrences(without_spaces(text), span) if text.strip() else ()
        ):
            holder = next(self.text_map.holders(text_nodes))
            for location in map(self.location, [holder, *holder.xpath("text()")]):
                if (
                    location
                    and location.text == without_spaces(text)
                    and not (location.is_hidden or location.is_struck)
                ):
                    return location
        return None

    def locations(self, roots: Sequence[Element], like: Location) -> Iterator[Location]:
        """The locations at or below the roots: attributes if `like` is one, else elements and
        texts.
        """
        for root in roots:
            if like.attribute:
                matches = root.xpath(
                    "descendant-or-self::*/@*[name() = $name]", name=like.attribute
                )
            else:
                matches = [*root.iter("*"), *root.xpath(".//text()[normalize-space()]")]
            for location in filter(None, map(self.location, matches)):
                is_all_of_element = location.span == self.text_map.spans[location.element]
                if not (location.is_text_node and is_all_of_element and not like.is_text_node):
                    yield location


class Location:
    """An element, a text node or an attribute."""

    def __init__(self, index: PageIndex, match: Match, element: Element, span: range) -> None:
        self.index = index
        self.match = match
        self.element = element
        self.span = span
        self.attribute = attribute_name(match)
        self.is_text_node = isinstance(match, str) and not self.attribute

    @cached_property
    def text(self) -> str:
        """Its text without whitespace. For an empty element, its `content`, `src`, `href` or
        `value`.
        """
        if isinstance(self.match, str):
            return without_spaces(self.match)
        starts, get = self.index.text_map.starts, self.element.get
        shown = self.index.text_map.text[starts[self.span.start] : starts[self.span.stop]]
        return shown or without_spaces(
            get("content") or get("src") or get("href") or get("value") or ""
        )

    @cached_property
    def _opening(self) -> str:
        if isinstance(self.match, str) or not self.span:
            return str(self.match if isinstance(self.match, str) else self.text)[:_OPENING].strip()
        text_nodes = (self.index.text_map.text_nodes[at].text.strip() for at in self.span[:12])
        return " ".join(text_nodes)[:_OPENING]

    @cached_property
    def kind(self) -> str:
        return kind_of(self._opening)

    @cached_property
    def tokens(self) -> frozenset[str]:
        """Its words and signs, with each number reduced to its length."""
        tokens = _TOKEN.findall(self._opening.casefold())
        return frozenset("9" * len(token) if token.isdigit() else token for token in tokens)

    @cached_property
    def before(self) -> str:
        return self._neighbour(range(self.span.start - 1, -1, -1))

    @cached_property
    def after(self) -> str:
        return self._neighbour(range(self.span.stop, len(self.index.words)))

    def _neighbour(self, positions: range) -> str:
        """The nearest text that is not punctuation."""
        return next(filter(None, (self.index.words[at] for at in positions[:_REACH])), "")

    @cached_property
    def label(self) -> str | None:
        pair = label_of(self.match if self.is_text_node else self.element, self.index.page)  # type: ignore[arg-type]
        is_next_to_it = pair and pair.is_sure and self.before == as_word(pair.label)
        return self.before if is_next_to_it and self.before else None

    @cached_property
    def names(self) -> frozenset[str]:
        return _names_of([self.element])

    @cached_property
    def outer_names(self) -> frozenset[str]:
        return _names_of(islice(self.element.iterancestors(), 3))

    @cached_property
    def outer_tags(self) -> frozenset[object]:
        """The nearest ancestors' tags, without `div` and `span`, which redesigns add and remove
        freely.
        """
        tags = (
            node.tag for node in self.element.iterancestors() if node.tag not in ("div", "span")
        )
        return frozenset(enumerate(islice(tags, 4)))

    @cached_property
    def inner_tags(self) -> frozenset[object]:
        inside = () if isinstance(self.match, str) else self.element.iterdescendants("*")
        return frozenset(node.tag for node in islice(inside, 30))

    @cached_property
    def is_in_title(self) -> bool:
        return len(self.text) > 3 and self.text.casefold() in self.index.title

    @cached_property
    def is_hidden(self) -> bool:
        """Whether it is hidden or in the head."""
        is_in_head = next(self.element.iterancestors("head"), None) is not None
        return is_in_head or not is_visible(self.element, self.index.page)

    @cached_property
    def is_struck(self) -> bool:
        """Whether all of its text is struck out."""
        text_nodes = (self.index.text_map.text_nodes[at] for at in self.span)
        holders = (text_node.parent for text_node in text_nodes) if self.span else [self.element]
        return all(holder in self.index.struck for holder in holders)

    def overlaps(self, other: Location) -> bool:
        shares_text = max(self.span.start, other.span.start) < min(self.span.stop, other.span.stop)
        return shares_text or other is self


def representatives(locations: Iterable[Location], known: Sequence[Location]) -> Iterator[Location]:
    """The locations without the later rows of long lists, which are much like the earlier ones.

    A location with the text of a known one, or with the same text before it, always stays.
    """
    texts, neighbours = {one.text for one in known}, {one.before for one in known} - {""}
    seen: Counter[object] = Counter()
    for location in locations:
        words, at = location.index.words, location.span.start - 1
        look = location.element.tag, location.element.get("class"), location.is_text_node
        seen[look] += 1
        if (
            seen[look] <= _ROWS_COMPARED
            or location.text in texts
            or (at >= 0 and words[at] in neighbours)
        ):
            yield location


def _names_of(elements: Iterable[Element]) -> frozenset[str]:
    words = words_of(" ".join(e.get(name, "") for e in elements for name in _NAMING))
    return frozenset(word for word in words if len(word) > 1 and word.isalpha())


def as_word(text: str) -> str:
    """The form in which neighbouring texts are compared. It is empty for punctuation."""
    return without_spaces(text).casefold().strip(":：") if _ALPHANUMERIC.search(text) else ""
