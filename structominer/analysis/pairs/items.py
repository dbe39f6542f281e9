"""A summary of each text and element: what it says and how it looks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.visibility import is_rendered
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element, collapse

COLONS = (":", "：")
BULLETS = "•·*-–> "
CELLS = ("td", "th")
LABEL_TAGS = ("dt", *CELLS)
"""These can be labels even if they are the only child of their parent."""
LONGEST_LABEL = 150
"""An element's text is cut off at this length."""
USUAL_LABEL = 60
"""A longer text is taken for prose, unless a `Label` asks for it."""

_EMPHASIS = frozenset({"b", "strong", "th", "dt", "label", *HEADING_TAGS})
_PLACEHOLDERS = frozenset({"span", "div", "p", "dd", "b", "strong", "em", "input", "time"})
_EMPHASIS_CLASS = re.compile(r"label|lbl|bold|(?<![a-z])(?:key|term)|heading|header", re.IGNORECASE)
_DECORATION = re.compile(r"icon|\bfa\b|tip|clear|sep|dot|spacer", re.IGNORECASE)
_NOTE = re.compile(r"(?<!has-)tooltip|footnote", re.IGNORECASE)
_LABEL_AND_MORE = re.compile(r"[^\W\d_][^:：]{0,40}(?:: |：).*[^:：]")
_FIGURE = re.compile(r"[^\w\s]?\s?\d.{0,28}")
_DIGIT = re.compile(r"\d")


class BlockItem:
    """A text, or an element."""

    element: Element
    tag = classes = ""
    text = ""
    name = ""
    """Its text as a label: without footnote marks and tooltips."""
    is_block = False
    shows = False
    """Whether it has text, or something else for a field to read, such as an image."""
    style: tuple[tuple[str, str], ...] = ()
    """The tags and classes down to the first text, apart from inner links."""
    has_two_parts = False
    """Whether more text follows the element that holds the first."""
    opens_with_link = False
    opens_with_label = False
    """Whether it starts as `<b>Pages:</b>` or `<b>Pages</b>:` does."""
    is_emphasised = is_all_emphasised = False
    """Whether its first text, or all of its text, is marked up as labels are."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        if not raw.isspace():
            self.text = self.name = plain(raw)
            self.shows = bool(self.text)

    @property
    def has_digit(self) -> bool:
        return len(self.text) <= LONGEST_LABEL and _DIGIT.search(self.text) is not None

    @property
    def is_figure(self) -> bool:
        return _FIGURE.fullmatch(self.text) is not None

    @property
    def ends_in_colon(self) -> bool:
        return self.text.endswith(COLONS) and len(self.text) <= USUAL_LABEL

    @property
    def is_pair(self) -> bool:
        """Whether it holds a label and a value, as `Size: L` and `<b>Size</b> L` do."""
        if self.is_emphasised and self.text and not self.is_all_emphasised:
            return True
        return len(self.text) <= LONGEST_LABEL and bool(_LABEL_AND_MORE.fullmatch(self.text))

    def opens_with(self, *tags: str) -> bool:
        return any(tag in tags for tag, _ in self.style)


def plain(text: str) -> str:
    """The text with whitespace collapsed, and without the direction marks that some shops add."""
    return collapse(text if text.isascii() else text.replace("\u200e", "").replace("\u200f", ""))


def item_of(element: Element, known: dict[Element, BlockItem]) -> BlockItem:
    """Make the element's item, from those of its children, and keep all of them in `known`."""
    if not len(element):
        known[element] = _element_item(element, element.text or "")
        return known[element]
    # A stack of generators, since pages nest deeper than Python recurses.
    stack = [_summarise(element, known)]
    while stack:
        if (child := next(stack[-1], None)) is None:
            stack.pop()
        else:
            stack.append(_summarise(child, known))
    return known[element]


def _summarise(element: Element, known: dict[Element, BlockItem]) -> Iterator[Element]:
    """As `item_of`, but it yields each child that has to be summarised first."""
    raw = element.text or ""
    parts = [BlockItem(raw)] if raw.strip() else []
    length = len(parts[0].text) if parts else 0
    for child in element:
        if length > LONGEST_LABEL:
            break
        if is_rendered(child):
            if child not in known and len(child):
                yield child
            parts.append(part := known.get(child) or item_of(child, known))
            raw += part.raw
            length += len(part.text)
        raw += (tail := child.tail or "")
        if tail.strip():
            parts.append(part := BlockItem(tail))
            length += len(part.text)
    item = known[element] = _element_item(element, raw)
    for at, first in enumerate(parts):
        item.shows |= first.shows
        if first.text.strip(BULLETS):
            item.name = _name(item, first, parts[at + 1 :])
            if first.tag:
                item.style += first.style[1:] if first.tag == "a" else first.style
                item.has_two_parts = first.has_two_parts or not item.text.endswith(first.text)
                item.opens_with_link |= first.opens_with_link
                item.opens_with_label |= first.opens_with_label
                item.is_emphasised |= first.is_emphasised
                item.is_all_emphasised |= first.is_all_emphasised and first.text == item.text
            break


def _element_item(element: Element, raw: str) -> BlockItem:
    """The item from the element's text, tag and attributes, without its children's traits."""
    item, tag = BlockItem(raw), str(element.tag)
    item.element, item.tag, item.opens_with_link = element, tag, tag == "a"
    text, is_emphasised = item.text, tag in _EMPHASIS
    if element.keys():
        item.classes = element.get("class", "")
        is_emphasised = is_emphasised or _names_emphasis(item.classes + element.get("style", ""))
        item.shows = item.shows or _holds_value(element)
    item.style = ((tag, item.classes),)
    if is_emphasised:
        item.is_emphasised, item.is_all_emphasised = True, 0 < len(text) <= LONGEST_LABEL
    if len(text) > LONGEST_LABEL:
        item.raw = item.text = text[: LONGEST_LABEL + 1] + "…"
    elif text.endswith(COLONS) or (element.tail or "").lstrip().startswith(COLONS):
        item.opens_with_label = len(text) <= USUAL_LABEL and any(map(str.isalpha, text))
    if tag in BLOCK_TAGS:
        item.is_block, item.raw = True, f" {item.raw} "
    return item


def _name(item: BlockItem, first: BlockItem, rest: list[BlockItem]) -> str:
    """The item's text as a label. Empty if the value's element is inside it too."""
    has_more = has_place = False
    for part in rest:
        is_note = part.tag and (part.text == "?" or _NOTE.search(part.classes))
        if not is_note and part.tag not in ("sup", "svg"):
            has_more, has_place = has_more or bool(part.text), has_place or _is_place(part)
    # In `<p>Colour <span></span></p>` the span is an empty value. In a heading it is decoration.
    has_place = has_place and bool(first.tag or item.tag in ("p", "div", "li"))
    if item.tag not in LABEL_TAGS and (has_place or not first.name or first.tag in LABEL_TAGS):
        return ""
    return item.text if has_more else first.name or item.text


def _is_place(item: BlockItem) -> bool:
    return item.tag in _PLACEHOLDERS and not item.text and not _DECORATION.search(item.classes)


@lru_cache(maxsize=4096)
def _names_emphasis(names: str) -> bool:
    return _EMPHASIS_CLASS.search(names) is not None


def _holds_value(element: Element) -> bool:
    kind = element.get("type")
    has_value = any(map(element.get, ("content", "datetime", "value"))) and kind != "hidden"
    return has_value or element.tag == "img" or kind == "checkbox"
