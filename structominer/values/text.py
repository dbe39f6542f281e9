"""Whitespace, as a reader sees it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from lxml import etree

Element: TypeAlias = "etree._Element"


def collapse(text: str) -> str:
    """Trim a text and reduce each run of whitespace to one space."""
    text = text.strip()
    if "  " not in text and text.isprintable():
        return text  # No other space is printable, and nor are the hints below.
    if not text.isascii():
        # Line-breaking hints show nothing. Joiners stay: they are spelling in many scripts.
        text = text.replace("\xad", "").replace("\u200b", "").replace("\ufeff", "")
    return " ".join(text.split())


def collapse_all(texts: Iterable[str]) -> list[str]:
    """`collapse` for many texts, most of which need only trimming."""
    trimmed = list(map(str.strip, texts))
    joined = "".join(trimmed)
    return trimmed if "  " not in joined and joined.isprintable() else list(map(collapse, trimmed))
