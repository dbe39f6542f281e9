"""Finds the prices that a page shows, with what their words and classes say of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from structominer.analysis.number_text import number_text
from structominer.analysis.visibility import is_rendered, is_struck
from structominer.sources.ranked.base import has_tag
from structominer.sources.ranked.price_words import (
    PRICE_WORDS,
    class_features,
    words_after,
    words_before,
)
from structominer.values.number_scan import NumberMention, find_numbers, normalize_number
from structominer.values.text import Element, collapse

IN_SENTENCE = "in a sentence"
IN_PARAGRAPH = "in a paragraph"
NO_CURRENCY = "has no currency"

# Inline tags, whose siblings may hold the rest of a price or its label.
_PART_TAGS = (
    "a abbr b bdi big data dd del em font i ins label mark s small span strike strong sup td"
)
_OTHER_TAGS = "button div h1 h2 h3 h4 h5 h6 li p"
_TAGS = f"{_PART_TAGS} {_OTHER_TAGS}".split()
_PARTS = frozenset(_PART_TAGS.split())
_INLINE = _PARTS - {"dd", "td"}
_LABELS = _PARTS | {"dt", "th"}
_SIGNS = "$€£¥₹₽₩₺₴₪₫฿₱₦₸￥円元원"
_CODES = "zł|Kč|руб|грн|лв|USD|EUR|GBP|CHF|NOK|DKK|PLN|AED|kr"
# These letters are in too many words for the pruner to search for them alone.
_WITH_DIGITS = r"Rs\. [0-9]|Rs [0-9]|Rp [0-9]|[0-9] Ft|[0-9] lei|[0-9] TL"
_CURRENCIES = "|".join([*map(re.escape, _SIGNS), _CODES, _WITH_DIGITS])
_HAS_CURRENCY = f"text()[re:test(., '{_CURRENCIES}', 'i')]"
_IS_MARKED = " or ".join(f"re:test(@{name}, '{PRICE_WORDS}', 'i')" for name in ("class", "id"))


def price_tag_needs(box: str) -> tuple[str, ...]:
    """XPaths for what `find_price_tags` reads, given one for its box."""
    inside = f"{box}/descendant-or-self::*"
    around_part = f"{inside}[{has_tag(_PART_TAGS)}][{_HAS_CURRENCY}]/parent::*"
    return (
        f"{inside}[{has_tag(' '.join(_TAGS))}][{_IS_MARKED} or {_HAS_CURRENCY}]",
        around_part,
        f"{around_part}[{has_tag(_PART_TAGS)}]/parent::*",
    )


_find_sign = re.compile(f"[{_SIGNS}]").search
_find_word = re.compile(f"(?:{_CODES}|{_WITH_DIGITS})(?![A-Za-z])").search
_find_mark = re.compile(PRICE_WORDS, re.IGNORECASE).search
_find_digit = re.compile(r"\d").search
_BARE_NUMBER = re.compile(r"\s*+[.,]?\d[\d.,'\s]*+-?\s*+")
_CENTS = re.compile(r"\s*[.,]?\d\d\s*")
_CENTS_APART = re.compile(r"(?<![.,]\d\d)(?<=\d)\n(\d\d)(?![\d.,%])(?! ?[^\W\d]{4})")
_QUALIFIER = re.compile(r"\s*(?:/|(?:per|a month|pro|par|off)\b)", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:[-~]|to|bis|à) ?")
_ANY_DIGIT = str.maketrans("23456789", "11111111")
_REACH = 30
_LONGEST_TAG = 60
_PARAGRAPH = 100
_LEVELS = 3

_Context: TypeAlias = "list[tuple[Element, Element]]"
"""An element and its nearest ancestors, each with its parent, as far as that may be read."""


class PriceTag(NamedTuple):
    """One price as it is shown."""

    text: str
    """The number, with its currency if it has one."""
    holder: Element
    features: tuple[str, ...]


class _Span(NamedTuple):
    """A price in a text."""

    start: int
    end: int
    features: tuple[str, ...]


def find_price_tags(box: Element, language: str | None) -> list[PriceTag]:
    """The prices in texts with a currency, and the numbers in elements marked as prices."""
    return _TagReader(box, language).read_all()


class _TagReader:
    """Reads inner elements first. One that holds only a part of a price leaves it to its parent."""

    def __init__(self, box: Element, language: str | None) -> None:
        self._box = box
        self._language = language
        self._tags: list[PriceTag] = []
        self._read: set[Element] = set()
        """These are left out of the text of the elements around them, so each text is read once."""
        self._whole: set[Element | None] = set()
        """The elements that `price_tag_needs` keeps with all that is in them."""
        self._lengths: dict[Element, int] = {}

    def read_all(self) -> list[PriceTag]:
        waiting = {holder: [holder] for holder in self._holders()}
        if not waiting:
            return []
        climbs: dict[Element, int] = {}
        for element in reversed(list(self._box.iter())):
            parts = waiting.pop(element, None)
            if parts is None or self._read_prices(element, parts):
                continue
            parent = element.getparent()
            may_climb = element not in self._read and climbs.get(element, 0) <= _LEVELS
            if parent is not None and parent in self._whole and may_climb:
                waiting.setdefault(parent, []).extend(parts)
                climbs[parent] = climbs.get(element, 0) + 1
            else:
                self._tags += _bare_numbers(parts)
        return self._tags

    def _holders(self) -> Iterator[Element]:
        """The elements whose own text has a currency, or a digit inside a marked element."""
        marked: set[Element] = set()
        for element in self._box.iter(*_TAGS):
            get = element.get
            if element not in marked and (_is_mark(get("class")) or _is_mark(get("id"))):
                marked.update(element.iter())
            text = element.text or ""
            if len(element):
                text = " ".join([text, *[child.tail or "" for child in element]])
            if not text or text.isspace():
                continue
            if _find_sign(text) or ((len(text) < _REACH or _find_digit(text)) and _find_word(text)):
                yield element
                if element.tag in _PARTS and (parent := element.getparent()) is not None:
                    self._whole.update(
                        (parent, parent.getparent() if parent.tag in _PARTS else None)
                    )
            elif element in marked and _find_digit(text):
                yield element
        self._whole |= marked
        self._whole.discard(None)

    def _read_prices(self, element: Element, parts: list[Element]) -> bool:
        text = normalize_number(number_text(element, self._read))
        text = _CENTS_APART.sub(r".\1", text) if "\n" in text else text
        if len(text) > _LONGEST_TAG:
            spans = _price_spans(text, self._language)
            self._read.add(element)
        else:
            spans = _cached_spans(text.translate(_ANY_DIGIT), self._language)
        if not spans:
            return False
        context = self._context(element)
        # With their digits masked, the words around most prices are the same, and so are cached.
        before = _text_before(context).translate(_ANY_DIGIT)
        after = _text_after(context).translate(_ANY_DIGIT)
        if spans[-1].end == len(text) and _CENTS.fullmatch(after) and _lacks_cents(text):
            return False
        holders = {_digits(part.text): part for part in parts} if parts != [element] else {}
        line_length = len(text) + self._length_around(context)
        for start, end, features in spans:
            features = (_size(line_length - (end - start)), *features)
            holder = holders.get(_digits(text[start:end]), element) if holders else element
            features += words_before(before) if not start else ()
            features += words_after(after) if end == len(text) else ()
            self._tags.append(PriceTag(text[start:end], holder, features + class_features(holder)))
        self._read.add(element)
        return True

    def _context(self, element: Element) -> _Context:
        context: _Context = []
        for parent in islice(element.iterancestors(), _LEVELS):
            if parent not in self._whole:
                break
            context.append((element, parent))
            element = parent
        return context

    def _length_around(self, context: _Context) -> int:
        """How much plain text an inline element stands in, as `<b>$5</b>` may in a paragraph."""
        length = 0
        for node, parent in context:
            if node.tag not in _INLINE:
                break
            if parent not in self._lengths:
                texts = [parent.text, *[child.tail for child in parent]]
                self._lengths[parent] = len(collapse(" ".join(filter(None, texts))))
            length += self._lengths[parent]
        return length


def _text_before(context: _Context) -> str:
    for node, parent in context:
        previous = node.getprevious()
        text = parent.text if previous is None else previous.tail
        if previous is not None and (not text or text.isspace()):
            is_label = previous.tag in _LABELS and node.tag in _PARTS and is_rendered(previous)
            return _start_of(previous) if is_label else ""
        if text and not text.isspace():
            return collapse(text)[-_REACH:] + " " * text[-1].isspace()
    return ""


def _text_after(context: _Context) -> str:
    """The text that follows, or the next element's if that is cents or such as "per month"."""
    for node, _ in context:
        if node.tail and (tail := collapse(node.tail)).strip(".,"):
            return tail[:_REACH]
        if (following := node.getnext()) is not None:
            shows = is_rendered(following) and not is_struck(following)
            text = _start_of(following) if shows else ""
            return text if _CENTS.fullmatch(text) or _QUALIFIER.match(text) else ""
    return ""


@lru_cache(maxsize=8192)
def _is_mark(name: str | None) -> bool:
    return bool(name and _find_mark(name))


def _size(length: int) -> str:
    """The feature for the amount of other text on a price's line."""
    if length >= _REACH:
        return IN_SENTENCE if length < _PARAGRAPH else IN_PARAGRAPH
    return "alone" if length < 3 else "among a few words"


def _start_of(element: Element) -> str:
    text = "".join(islice(element.itertext(), 8)) if len(element) else element.text or ""
    return collapse(text)[:_REACH]


def _lacks_cents(text: str) -> bool:
    return text[-1].isdecimal() and not re.search(r"[.,]\d\d?$", text)


def _digits(text: str | None) -> str:
    return "".join(filter(str.isdigit, (text or "")[:_LONGEST_TAG]))


def _bare_numbers(elements: list[Element]) -> Iterator[PriceTag]:
    """A number that has others beside it may be a part of a price, so it is left out."""
    if len(elements) == 1 and not len(element := elements[0]):
        text = collapse(element.text or "")
        if _BARE_NUMBER.fullmatch(text):
            yield PriceTag(text, element, (NO_CURRENCY, *class_features(element)))


def _price_spans(text: str, language: str | None) -> list[_Span]:
    numbers = find_numbers(text, language)

    def is_range(low: NumberMention | None, high: NumberMention | None) -> bool:
        return bool(low and high and high.is_price and _RANGE.fullmatch(text, low.end, high.start))

    spans = []
    for previous, number, following in zip([None, *numbers], numbers, [*numbers[1:], None]):  # noqa: B905
        if number.is_price or is_range(number, following):
            start, end = number.start, number.end
            features = (
                *words_before(text[max(start - _REACH, 0) : start]),
                *words_after(text[end : end + _REACH]),
                *(["ends a range"] if is_range(previous, number) else []),
            )
            spans.append(_Span(start, end, features))
    return spans


_cached_spans = lru_cache(maxsize=2048)(_price_spans)
"""`_price_spans` for texts whose digits are masked, so that most price tags share an entry."""
