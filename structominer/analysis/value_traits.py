"""The kind and size of a value, which stay similar from page to page while the value changes."""

from __future__ import annotations

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from typing import Any

_SAMPLED = 300
_LARGEST = 1e18
_URL = re.compile(r"https?://(?:[^/?#\s]*@)?([^/?#\s]+)\S*")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_SIGN = re.compile(r"[^\w\s]")


def kind_of(value: Any) -> str:
    """The sort of value, in words that a report can use."""
    if isinstance(value, str):
        return _kind_of_text(value[:_SAMPLED])
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, int | float | Decimal):
        return "a number" if value != value or value >= 0 else "a negative number"
    if isinstance(value, datetime):
        return "a time with an offset" if value.tzinfo else "a time with no offset"
    return "a date" if isinstance(value, date) else f"a {type(value).__name__}"


def _kind_of_text(text: str) -> str:
    if url := _URL.fullmatch(text):
        return f"a URL on {'.'.join(url[1].split('.')[-2:])}"
    if "\ufffd" in text:
        return "text with undecodable bytes"
    letters, digits = len(_LETTER.findall(text)), len(_DIGIT.findall(text))
    signs = set(_SIGN.findall(text))
    if text.rstrip().endswith(":"):
        return "a label"
    if digits and letters <= 3 * digits + 6 and any(unicodedata.category(s) == "Sc" for s in signs):
        return "an amount of money"
    if not letters:
        return "digits" if digits else "punctuation"
    return "words and digits" if digits else "words"


def size_of(value: Any) -> float | None:
    """The length of a text, or the magnitude of a number."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal) or value != value:
        return None
    return min(abs(float(Decimal(value))), _LARGEST)
