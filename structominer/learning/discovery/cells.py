"""Splits a record, or a whole page, into the values that it shows."""

from __future__ import annotations

import enum
import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from string import digits
from typing import NamedTuple

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.pairs.items import COLONS
from structominer.analysis.visibility import is_rendered, is_struck
from structominer.fields.description import compile_field
from structominer.fields.urls import URLField
from structominer.learning.examples import Sample
from structominer.learning.names import is_style, stable_part
from structominer.learning.text_map import TextNode
from structominer.learning.trials import outcome
from structominer.sources.matches import element_of, text_of
from structominer.values.currencies import currency_after, currency_before
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element, collapse

OWN_LABEL = re.compile(r"([^\W\d][^:：]{0,39})[:：](?!//|(?<=\d:)\d\d\b)\s*(?=\S)")
"""As in `Weight: 2 kg`."""

_NO_VALUES = frozenset({"select", "svg", "textarea", "iframe", "head", "dialog"})
_EMPHASIS = frozenset({"b", "i", "em", "strong", "u", "mark", "font", "sup", "sub", "small"})
_ITEM_TAGS = frozenset({"li", "p", "div", "tr", "label"})
_LINK = compile_field(URLField())
_FOR_SCREEN_READERS = re.compile(r"sr-only|screen-?reader|visually-?hidden", re.IGNORECASE)
_AMOUNT = re.compile(r"\d+(?:[., ]\d+)*")
_LONGEST_PRICE = 14
LONGEST_LINE = 150
_NUMBERED = re.compile(r"(\D+)(\d\d?)\W*")
ALPHANUMERIC = re.compile(r"[^\W_]")


class CellKind(enum.Enum):
    TEXT = enum.auto()
    LINK = enum.auto()
    IMAGE = enum.auto()


class ValueCell(NamedTuple):
    """One value."""

    slot: Hashable
    """A key that the same value has in other records."""
    path: Hashable
    """A key for its full path, which tells apart the values of one slot."""
    kind: CellKind
    element: Element
    text: str
    label: str | None = None
    """The fixed wording just before it, or the words before a colon in its own text."""
    is_struck: bool = False
    is_part: bool = False
    """Whether another cell includes its text."""


Cells = dict[int, list[ValueCell]]
"""The cells of each sample that has some, by its index."""


class Block(NamedTuple):
    """An element with text, which may be an item of a list."""

    element: Element
    route: tuple[object, ...]
    """The name of its nearest named ancestor, and the signatures from there down to it."""
    label: str | None


def signature(element: Element) -> tuple[object, str]:
    """The tag, and the class that says best what the element is."""
    return element.tag, element.get("itemprop") or _main_class(element.get("class", ""))


@lru_cache(maxsize=4096)
def _main_class(classes: str) -> str:
    names = list(filter(None, map(stable_part, classes.split())))
    meaningful = [name for name in names if not is_style(name)]
    # A single utility class, such as `mt-2`, identifies nothing. Several together may.
    return (
        meaningful[0] if meaningful and 2 * len(meaningful) >= len(names) else " ".join(names[:5])
    )


def is_price(text: str) -> bool:
    """Whether it is an amount with its currency, and no other word."""
    if not (amount := _AMOUNT.search(text)):
        return False
    mention = currency_before(text, amount.start()) or currency_after(text, amount.end())
    if not (mention and mention.currency.is_clear):
        return False
    rest = text[: min(mention.start, amount.start())] + text[max(mention.end, amount.end()) :]
    return not ALPHANUMERIC.search(rest)


def column_of(cell: Element) -> int:
    return sum(1 for _ in cell.itersiblings("td", "th", preceding=True))


def text_nodes_of(sample: Sample) -> Sequence[TextNode]:
    text_map = sample.text_map
    first, last = (text_map.within(e) for e in (_roots(sample)[0], _roots(sample)[-1]))
    return text_map.text_nodes[first.start : last.stop]


def fixed_wording(samples: Sequence[Sample]) -> set[str]:
    """The texts that most of the samples have. They belong to the site's template."""
    counts = Counter(
        t for s in samples for t in {collapse(text_node.text) for text_node in text_nodes_of(s)}
    )
    return {text for text, count in counts.items() if count >= max(2, 0.6 * len(samples))}


def numbering(texts: Iterable[str]) -> set[str]:
    """Texts such as `Step 1` and `Step 2`, which count items and label nothing."""
    numbered = {(m[1], int(m[2])): m[0] for m in map(_NUMBERED.fullmatch, texts) if m}
    series = {word for word, number in numbered if number > 1 and (word, 1) in numbered}
    return {text for (word, _), text in numbered.items() if word in series}


def _roots(sample: Sample) -> list[Element]:
    scope = element_of(sample.scope)
    assert scope is not None
    return [scope, *sample.siblings]


class _Parent(NamedTuple):
    slot: Hashable = ()
    path: Hashable = ()
    is_struck: bool = False
    is_taken: bool = False
    route: tuple[object, ...] = ("",)


class CellReader:
    """Reads one sample's cells in the order of the page."""

    def __init__(self, sample: Sample, wording: Collection[str]) -> None:
        self.sample = sample
        self.wording = wording
        self.label: str | None = None
        self._label_path: Hashable = None
        self.blocks: list[Block] = []
        """Those that `cells` has passed, if the sample is a whole page."""

    def cells(self) -> Iterator[ValueCell]:
        # A stack, since pages nest deeper than Python recurses.
        stack: list[tuple[Element | TextNode, _Parent]] = [
            (root, _Parent(at)) for at, root in reversed(list(enumerate(_roots(self.sample))))
        ]
        while stack:
            node, parent = stack.pop()
            if isinstance(node, TextNode):
                yield from self._text(
                    (parent.slot, "text"), node.parent, collapse(node.text), parent
                )
            elif self.sample.page.is_xml or _is_shown(node):
                own = parent._replace(
                    slot=self._slot(node, parent),
                    path=hash((parent.path, signature(node))),
                    is_struck=parent.is_struck or is_struck(node),
                )
                yield from self._addresses(node, own)
                own = self._note_block(node, own)
                content = _content(node)
                if not own.is_taken and self._is_one_value(node, content):
                    yield from self._text(own.slot, node, text_of(node, self.sample.page), own)
                    own = own._replace(is_taken=True)
                    content = content if len(node) else []
                elif own.is_taken and not len(node):
                    yield from self._text(own.slot, node, text_of(node, self.sample.page), own)
                    content = []
                stack += [(child, own) for child in reversed(content)]

    def _slot(self, element: Element, parent: _Parent) -> Hashable:
        tag, name = signature(element)
        if element is self.sample.scope or (tag in _EMPHASIS and not name):
            return parent.slot
        if self.sample.is_whole_page:
            identifier = stable_part(element.get("id", ""))
            if tag in ("li", "p"):
                identifier = identifier.rstrip(digits)  # As in `step-1`.
            return hash((parent.slot, tag, identifier or name))
        if tag in ("td", "th"):
            return parent.slot, column_of(element)
        # Wrappers differ between cards, so a named element has the same slot at any depth.
        if tag in HEADING_TAGS or tag in ("time", "img"):
            return tag if tag not in HEADING_TAGS else "heading"
        return (tag, name) if name and parent.slot != "heading" else (parent.slot, tag)

    def _note_block(self, element: Element, own: _Parent) -> _Parent:
        if not self.sample.is_whole_page:
            return own
        tag, name = signature(element)
        route = (*own.route, (tag, name))
        if tag in _ITEM_TAGS and self.sample.text_map.within(element):
            self.blocks.append(Block(element, route, self.label))
        is_named = name and " " not in name and not is_style(name)
        return own._replace(route=(name,) if is_named else route)

    def _addresses(self, element: Element, own: _Parent) -> Iterator[ValueCell]:
        is_link = element.tag == "a" and not element.get("href", "#").startswith(("#", "mailto:"))
        if is_link or element.tag == "img":
            kind = CellKind.LINK if is_link else CellKind.IMAGE
            url = outcome(_LINK, self.sample._replace(scope=element))
            if isinstance(url, str) and not url.startswith("data:"):
                yield ValueCell((own.slot, kind), own.path, kind, element, url)

    def _is_one_value(self, element: Element, content: Sequence[Element | TextNode]) -> bool:
        """Whether it is a heading or a line of text, and not a label with its value."""
        texts = [collapse(part.text) for part in content if isinstance(part, TextNode)]
        if not len(element) or element.tag in HEADING_TAGS:
            return bool(texts) or element.tag in HEADING_TAGS
        own = [text for text in texts if text not in self.wording and ALPHANUMERIC.search(text)]
        if not own:
            return self._is_split_price(element)
        is_prose = sum(map(len, own)) > LONGEST_LINE
        for child in element.iterdescendants("*"):
            text = collapse(child.text or "")
            has_colon = text.endswith(COLONS) or (child.tail or "").lstrip().startswith(COLONS)
            is_label = has_colon and text in self.wording
            if is_label or (child.tag in BLOCK_TAGS and not is_prose):
                return False
        return True

    def _is_split_price(self, element: Element) -> bool:
        """As in `$<b>12</b><sup>.99</sup>`."""
        text_map = self.sample.text_map
        span = text_map.within(element)
        if len(span) < 2 or text_map.length(span) > _LONGEST_PRICE:
            return False
        return is_price(text_map.text[text_map.starts[span.start] : text_map.starts[span.stop]])

    def _text(
        self, slot: Hashable, element: Element, text: str, own: _Parent
    ) -> Iterator[ValueCell]:
        if not ALPHANUMERIC.search(text):
            return
        # A tag that the pages share is no label for the next tag.
        is_next_item = own.path == self._label_path and _is_link_or_item(element)
        label = None if own.is_taken or is_next_item else self.label
        if label and text.startswith(COLONS):
            label, text = label + ":", text[1:].lstrip()
        if not own.is_taken:
            may_be_label = text in self.wording and not text[:1].isdigit()
            self.label, self._label_path = text if may_be_label else None, own.path
            # A title may have a colon too.
            is_title = element.tag in ("a", *HEADING_TAGS)
            if not (is_title or (label or "").endswith(COLONS)) and (
                opening := OWN_LABEL.match(text)
            ):
                label = opening[1] + ":"
        yield ValueCell(
            (slot, own.is_struck),
            own.path,
            CellKind.TEXT,
            element,
            text,
            label,
            own.is_struck,
            own.is_taken,
        )


def _is_link_or_item(element: Element) -> bool:
    return element.tag in ("a", "li") or next(element.iterancestors("a"), None) is not None


def _is_shown(element: Element) -> bool:
    is_unseen = element.tag in _NO_VALUES or _FOR_SCREEN_READERS.search(element.get("class", ""))
    return not is_unseen and is_rendered(element)


def _content(element: Element) -> list[Element | TextNode]:
    """The children and the texts between them."""
    content: list[Element | TextNode] = []
    if (element.text or "").strip():
        content.append(TextNode(element.text or "", element, None))
    for child in element:
        if isinstance(child.tag, str):
            content.append(child)
        if (child.tail or "").strip():
            content.append(TextNode(child.tail or "", element, child))
    return content
