"""How a text can spell a value: which fields may read it, and where in the text it stands."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from structominer.fields.base import Field
from structominer.fields.dates import DateField, DateTimeField
from structominer.fields.numbers import DecimalField, FloatField, IntField
from structominer.fields.scalars import BoolField, TextField
from structominer.fields.urls import URLField
from structominer.learning.examples import agrees
from structominer.learning.text_map import squeeze
from structominer.templates.words import is_word_edge
from structominer.values.booleans import FALSE_WORDS, TRUE_WORDS

FIELD_TYPES: dict[type, type[Field[Any]]] = {
    str: TextField,
    bool: BoolField,
    int: IntField,
    float: FloatField,
    Decimal: DecimalField,
    date: DateField,
    datetime: DateTimeField,
}

_URL = re.compile(r"(?:https?://|\.{0,2}/)\S+|[\w.-]+/\S*\.[a-z]{3,4}")
_WORD = re.compile(r"[^\s()\[\]|;]*[^\s()\[\]|;,.:]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LONGEST_TYPED_TEXT = 400
_LONGEST_DATE = 9
_LONGEST_NUMBER = 3


def is_url(value: Any) -> bool:
    return isinstance(value, str) and _URL.fullmatch(value) is not None


def field_types(kind: type, values: Sequence[Any]) -> list[type[Field[Any]]]:
    """The fields that may give such values, the likeliest first."""
    return [URLField, TextField] if all(map(is_url, values)) else [FIELD_TYPES[kind]]


def locale_options(kind: type) -> list[dict[str, str]]:
    """No locale, and then one for each way to settle `1.299` or `05/08/2021`."""
    if kind in (str, bool):
        return [{}]
    return [{}, {"locale": "en_US"}, {"locale": "en_GB" if issubclass(kind, date) else "de"}]


@cache
def plain_readers(kind: type) -> list[Field[Any]]:
    return [FIELD_TYPES[kind](**options) for options in locale_options(kind)]  # type: ignore[arg-type]


def clues(value: Any) -> list[str]:
    """Short texts, one of which is in any spelling of the value."""
    if isinstance(value, str):
        forms = (value, unicodedata.normalize("NFC", value), unicodedata.normalize("NFD", value))
        return list(dict.fromkeys(map(squeeze, forms)))
    if isinstance(value, bool):
        words = TRUE_WORDS if value else FALSE_WORDS
        return sorted({case(word) for word in words for case in (str, str.title, str.upper)})
    if isinstance(value, date):
        return [f"{value.year % 100:02}"]
    whole, _, fraction = f"{abs(Decimal(str(value))):f}".partition(".")
    digits = (whole + fraction).strip("0") or "0"
    # A separator may stand between any two digits, as in 1,299 and 1.2M.
    cuts = range(1, min(len(digits), 3))
    return [digits[:3], *(f"{digits[:n]}{mark}{digits[n]}" for n in cuts for mark in ".,'’")]


def may_hold(text: str, value: Any) -> bool:
    """A quick test that spares most wrong sources a trial."""
    if isinstance(value, bool) or is_url(value):
        return True
    squeezed = squeeze(text)
    return any(clue in squeezed for clue in clues(value))


def converts(text: str, value: Any, kind: type) -> bool:
    """Whether the whole text is the value, in some locale."""
    for reader in plain_readers(kind):
        try:
            if agrees(reader.convert(text), value):
                return True
        except ValueError:
            continue
    return False


def spans_of(text: str, value: Any, kind: type) -> list[tuple[int, int]]:
    """The runs of whole words in a collapsed text that spell the value."""
    if kind is str:
        spans = [span for clue in clues(value) for span in _text_spans(text, clue)]
    elif kind is bool or len(text) > _LONGEST_TYPED_TEXT:
        spans = []
    else:
        spans = list(_typed_spans(text, value, kind))
    return [(a, b) for a, b in spans if is_word_edge(text, a) and is_word_edge(text, b)]


def _text_spans(text: str, squeezed: str) -> Iterator[tuple[int, int]]:
    letters = text.replace(" ", "")
    start = letters.find(squeezed)
    offsets = [at for at, letter in enumerate(text) if letter != " "] if start >= 0 else []
    while start >= 0:
        yield offsets[start], offsets[start + len(squeezed) - 1] + 1
        start = letters.find(squeezed, start + len(squeezed))


def _typed_spans(text: str, value: Any, kind: type) -> Iterator[tuple[int, int]]:
    """The shortest runs of words around a clue that convert to the value."""
    marks = clues(value)
    is_date = issubclass(kind, date)
    for pattern in (_WORD,) if is_date else (_WORD, _NUMBER):
        words = [word.span() for word in pattern.finditer(text)]
        longest = _LONGEST_DATE if is_date else _LONGEST_NUMBER
        for at, (start, end) in enumerate(words):
            if any(mark in text[start:end] for mark in marks):
                runs = (
                    (words[first][0], words[first + size - 1][1])
                    for size in range(1, longest + 1)
                    for first in range(max(at - size + 1, 0), min(at, len(words) - size) + 1)
                )
                if run := next((r for r in runs if converts(text[slice(*r)], value, kind)), None):
                    yield run
