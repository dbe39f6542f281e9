"""The source for the value beside a label."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lxml import etree

from structominer.analysis.pairs.blocks import Block, Blocks, TextLabel
from structominer.analysis.pairs.items import CELLS, LABEL_TAGS, LONGEST_LABEL, plain
from structominer.analysis.pairs.lines import content_of
from structominer.analysis.pairs.reader import Pair, pair_at
from structominer.analysis.pairs.search import WITHOUT_PAIRS, pairs_in
from structominer.analysis.regions import is_peripheral
from structominer.errors import SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.hints import quoted_names
from structominer.sources.matches import Match, prominence_of
from structominer.sources.origins import append_copies, wrapper
from structominer.sources.selectors import searchable
from structominer.values.tags import UNRENDERED_TAGS
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr, quote

_LEVELS_KEPT = 3
"""How many elements around a label's text the pruner keeps. With a cell among them, its table."""
_IN_PROSE = "[not(parent::script or parent::style or parent::title or parent::option)]"
_UP_WITHIN_BODY = "/parent::*[not(self::body or self::html)]"
_WHOLE_RECORD = "self::*[not(self::html)]"

_NOT_SEARCHED = frozenset(
    {*UNRENDERED_TAGS, *WITHOUT_PAIRS, etree.Comment, etree.ProcessingInstruction}
)
_WORD = re.compile(r"[^\W\d_]+")
_GAP = re.compile(r"(?<![\s‐‑–-])[\s‐‑–-]++(?=.)")
_GAP_IN_NUMBER = re.compile(r"(?<=\d)[\s‐‑–-]++(?=\d)")
_NOT_A_WORD_OR_COLON = re.compile(r"[^\w:：]+")


class Label(Source):
    """The value beside or below a label. Letter case, spacing and a final colon do not count."""

    def __init__(self, label: str) -> None:
        self.label = label
        self._key = _key(label) if isinstance(label, str) else ""
        if not self._key:
            raise SchemaError(f"Label takes the text of a label, such as 'ISBN', not {label!r}")
        if len(plain(label)) > LONGEST_LABEL:
            raise SchemaError(f"a Label has {LONGEST_LABEL} characters at most; use an XPath")
        words = _WORD.findall(plain(label)) or re.findall(r"\d+", label) or [self._key[0]]
        word = max(words, key=len)
        self._word, self._folded_word = re.compile(re.escape(word), re.IGNORECASE), _fold(word)
        self._letters = _letters(self._key)

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        found = _preferring_own_content(self._found(scope, page), page)
        return [one.values[0] for one in found if one.values] or _all_values(found)

    def find_all(self, scope: Match, page: Page) -> Sequence[Match]:
        return _all_values(_surest(self._found(scope, page), page))

    def needs(self) -> Sequence[Expr]:
        text = f"//text()[re:test(., {quote(self._word.pattern)}, 'i')]{_IN_PROSE}"
        near = [f"{text}/..{_UP_WITHIN_BODY * levels}" for levels in range(_LEVELS_KEPT)]
        tables = [f"{element}/self::*[self::td or self::th]/ancestor::table[1]" for element in near]
        return tuple(map(parse_xpath, (*near, *tables, _WHOLE_RECORD)))

    def hint(self, scope: Match, page: Page) -> str | None:
        if self._found(scope, page):
            return "the label is there, with no value that surely belongs to it"
        element = page.full.root if scope is page.root else searchable(scope)
        pairs = pairs_in(element, page.full)
        labels = quoted_names((p.label for p in pairs if p.is_sure), self.label)
        return f"the labels here are {labels}" if labels else "no label is here"

    def __repr__(self) -> str:
        return f"Label({self.label!r})"

    def _found(self, scope: Match, page: Page) -> list[_Occurrence]:
        """The pairs with this label. They are cached, so a copied value keeps its identity."""
        element = searchable(scope)
        scopes: dict[Element, _Scope] = page.cache("label scopes")
        if (blocks := scopes.get(element)) is None:
            is_pruned = element is page.root and page.full is not page
            blocks = scopes[element] = _Scope(element, is_pruned)
        if self not in blocks.found:
            try:
                pairs = self._pairs(blocks)
            except _PrunedAway:
                blocks.found[self] = self._found(page.full.root, page.full)
            else:
                blocks.found[self] = [_Occurrence(pair, _values(pair, page)) for pair in pairs]
        return blocks.found[self]

    def _pairs(self, blocks: _Scope) -> list[Pair]:
        places: list[tuple[Block, int]] = []
        for text, holder, previous in blocks.texts_with(self._folded_word):
            letters = _letters(text)
            is_like = letters.strip(":") in self._letters or f"{self._letters}:" in letters
            # Match only what the pruner would find: it does not fold "ß" to "ss".
            if is_like and self._word.search(text) and blocks.enter(holder):
                places += self._places(blocks, holder, previous)
        return [pair for place in dict.fromkeys(places) if (pair := pair_at(blocks, *place))]

    def _places(
        self, blocks: Blocks, holder: Element, previous: Element | None
    ) -> Iterator[tuple[Block, int]]:
        """The outermost element around a text that is this label, or else the text's own labels."""
        element: Element | None = holder
        outermost = None
        while element is not None:
            item = blocks.item(element)
            key = _key(item.name)
            if key and self._key in (key, _key(item.text)):
                outermost = element
                if (element.tail or "").strip(":：*? \t\r\n")[:1].isalnum():
                    break  # This saves reading the parent.
            elif outermost is not None or item.is_block or not key or key not in self._key:
                break  # It is not even a part of the label, as `ISBN` is in `<i>ISBN</i>-13`.
            element = None if item.tag in LABEL_TAGS else blocks.parent(element)
        if outermost is not None:
            yield from filter(None, [blocks.around(outermost)])
            return
        block = blocks.shared(Block, holder)
        for at in block.texts.get(previous, ()):
            item = block.items[at]
            names = item.names if isinstance(item, TextLabel) else [item.name]
            if self._key in map(_key, names):
                yield block, at


def _fold(text: str) -> str:
    """The text without letter case. As for `re.IGNORECASE`, the Turkish kinds of i are one."""
    return text.lower() if text.isascii() else text.upper().casefold().replace("\u0307", "")


@lru_cache(maxsize=256)
def _key(label: str) -> str:
    """What all spellings of a label have in common. "1 2" stays apart from "12"."""
    words = _fold(plain(label)).lstrip("•·*- ").rstrip("* ").rstrip(":：").rstrip(".* ")
    return _GAP.sub("", _GAP_IN_NUMBER.sub("\0", words)).replace("’", "'")


def _letters(text: str) -> str:
    return _NOT_A_WORD_OR_COLON.sub("", _fold(text)).replace("：", ":")


class _Occurrence(NamedTuple):
    pair: Pair
    values: list[Element]


def _surest(found: list[_Occurrence], page: Page) -> list[_Occurrence]:
    """The most prominent and most certain pairs, including those with no value."""
    if len(found) < 2:
        return found
    ranks = [(prominence_of(one.pair.element, page), one.pair.strength) for one in found]
    best = max(ranks)
    return [one for one, rank in zip(found, ranks, strict=True) if rank == best]


def _preferring_own_content(found: list[_Occurrence], page: Page) -> list[_Occurrence]:
    """As `_surest`, but menus, filters and related items give way to a good label outside them."""
    if len(found) < 2:
        return found
    surest = _surest(found, page)
    own = _surest([one for one in found if not is_peripheral(one.pair.element, page)], page)
    if not own:
        return surest
    mine, best = own[0].pair, surest[0].pair
    is_as_prominent = prominence_of(mine.element, page) is prominence_of(best.element, page)
    is_good = mine.strength is best.strength or any(o.values and o.pair.is_sure for o in own)
    return own if is_as_prominent and is_good else surest


def _all_values(found: list[_Occurrence]) -> list[Element]:
    for one in found:
        if one.pair.doubt:
            raise one.pair.doubt
    return [value for one in found for value in one.values]


def _values(pair: Pair, page: Page) -> list[Element]:
    contents = filter(None, (content_of(value, pair.has_colon) for value in pair.values))
    return [_as_element(content, pair.parent, page) for content in contents]


def _as_element(content: list[str | Element], parent: Element, page: Page) -> Element:
    """The value's element or, for a part of the parent's content, a copy in a `span`."""
    if len(content) == 1 and not isinstance(content[0], str):
        return content[0]
    append_copies(span := wrapper("span", parent, page), content, page)
    return span


class _PrunedAway(Exception):
    """Reading a label takes more of the page than the pruner has kept."""


class _Scope(Blocks):
    """The blocks and texts of a page or a record, for all the labels that are looked up in it."""

    def __init__(self, scope: Element, is_pruned: bool) -> None:
        super().__init__(scope)
        self.found: dict[Label, list[_Occurrence]] = {}
        self._is_pruned = is_pruned
        self._whole: set[Element] = set()
        self._texts: list[tuple[str, Element, bool]] = []
        for node in scope.iter():
            if (text := node.text) and not text.isspace() and node.tag not in _NOT_SEARCHED:
                self._texts.append((text, node, False))
            if (text := node.tail) and not text.isspace() and node is not scope:
                self._texts.append((text, node, True))
        # No tree can hold a NUL, so it marks where each text ends.
        self._folded = _fold("\0".join([entry[0] for entry in self._texts]) + "\0")

    def texts_with(self, word: str) -> Iterator[tuple[str, Element, Element | None]]:
        """Each text that has the word, with the element that it is in and the node before it."""
        at = start = 0
        while (found := self._folded.find(word, start)) >= 0:
            at += self._folded.count("\0", start, found)
            start = self._folded.index("\0", found)
            text, node, is_tail = self._texts[at]
            if (holder := node.getparent() if is_tail else node) is not None:
                yield text, holder, node if is_tail else None

    def enter(self, holder: Element) -> bool:
        """Whether a label counts in this element. Notes what `needs` has kept around it."""
        lineage = [holder, *holder.iterancestors()]
        tags = [element.tag for element in lineage]
        if self._is_pruned:
            kept = sum(tag not in ("body", "html") for tag in tags[1:_LEVELS_KEPT]) + 1
            for at, tag in enumerate(tags[:kept]):
                if tag in CELLS and "table" in tags[at:]:
                    kept = max(kept, tags.index("table", at) + 1)
            self._whole.update(lineage[:kept])
        return _NOT_SEARCHED.isdisjoint(tags)

    def parent(self, element: Element) -> Element | None:
        parent = super().parent(element)
        if self._is_pruned and parent is not None and parent not in self._whole:
            raise _PrunedAway
        return parent
