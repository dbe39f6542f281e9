"""How a value can be written in a text: which fields may read it, and where it is in the text."""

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
from structominer.learning.text_map import without_spaces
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
    """No locale, and then one for each way to read `1.299` or `05/08/2021`."""
    if kind in (str, bool):
        return [{}]
    return [{}, {"locale": "en_US"}, {"locale": "en_GB" if issubclass(kind, date) else "de"}]


@cache
def plain_readers(kind: type) -> list[Field[Any]]:
    return [FIELD_TYPES[kind](**options) for options in locale_options(kind)]  # type: ignore[arg-type]


def search_strings(value: Any) -> list[str]:
    """Short strings to search for. Every way to write the value contains one of them."""
    if isinstance(value, str):
        forms = (value, unicodedata.normalize("NFC", value), unicodedata.normalize("NFD", value))
        return list(dict.fromkeys(map(without_spaces, forms)))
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
    """Whether the text could contain the value. It rules out most wrong sources before a trial."""
    if isinstance(value, bool) or is_url(value):
        return True
    unspaced = without_spaces(text)
    return any(needle in unspaced for needle in search_strings(value))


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
        spans = [span for needle in search_strings(value) for span in _text_spans(text, needle)]
    elif kind is bool or len(text) > _LONGEST_TYPED_TEXT:
        spans = []
    else:
        spans = list(_typed_spans(text, value, kind))
    return [(a, b) for a, b in spans if is_word_edge(text, a) and is_word_edge(text, b)]


def _text_spans(text: str, unspaced: str) -> Iterator[tuple[int, int]]:
    letters = text.replace(" ", "")
    start = letters.find(unspaced)
    offsets = [at for at, letter in enumerate(text) if letter != " "] if start >= 0 else []
    while start >= 0:
        yield offsets[start], offsets[start + len(unspaced) - 1] + 1
        start = letters.find(unspaced, start + len(unspaced))


def _typed_spans(text: str, value: Any, kind: type) -> Iterator[tuple[int, int]]:
    """The shortest runs of words, around each search string, that convert to the value."""
    marks = search_strings(value)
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
