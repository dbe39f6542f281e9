"""The ways in which a page may spell one label."""

from __future__ import annotations

import re
from itertools import pairwise

from structominer.errors import SchemaError
from structominer.values.text import collapse

_TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")
_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_LETTERS = re.compile(r"[\W_]+")
_HYPHENS = "-‐‑–"
_APOSTROPHES = "'’"
_GAP = rf"[\s{_HYPHENS[1:]}-]*+"


class Wording:
    """A label, whatever its letter case, spacing, hyphens and final colon."""

    def __init__(self, label: str) -> None:
        bare = collapse(label).rstrip(":： ") if isinstance(label, str) else ""
        tokens = [token for token in _TOKEN.findall(bare) if token not in _HYPHENS]
        if not tokens:
            raise SchemaError(f"Label takes the text of a label, such as 'ISBN', not {label!r}")
        self.text = bare
        self.length = len(bare)
        word = max(_LETTERS.findall(bare) or tokens, key=len)
        self.word_pattern = re.escape(word)
        """What the text of any such label must hold."""
        self.folded_word = fold(word)
        spelt = _pattern(tokens[0]) + "".join(
            # "1 2" is not "12".
            (rf"[\s{_HYPHENS[1:]}-]++" if one.isdigit() and other.isdigit() else _GAP)
            + _pattern(other)
            for one, other in pairwise(tokens)
        )
        self.is_whole = re.compile(rf"(?:[•·*-]\s*)?{spelt}[\s.*]*+[:：]?[\s*]*+", re.I).fullmatch
        self.in_text = re.compile(rf"(?<!\w){spelt}[\s.]*+(?::(?!//)|：)", re.IGNORECASE).finditer
        self._letters = _letters_of(bare)

    def may_be_in(self, text: str) -> bool:
        """Whether a text holds the label with its colon, or may be all or part of the label."""
        return any(self.in_text(text)) or _letters_of(text) in self._letters


def fold(text: str) -> str:
    """The text without letter case. As for `re.IGNORECASE`, the Turkish kinds of i are one."""
    return text.lower() if text.isascii() else text.upper().casefold().replace("\u0307", "")


def _letters_of(text: str) -> str:
    return _NOT_LETTERS.sub("", fold(text))


def _pattern(token: str) -> str:
    return f"[{_APOSTROPHES}]" if token in _APOSTROPHES else re.escape(token)
