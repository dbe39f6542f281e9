"""The names of a table's columns, and how a name finds its column."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from structominer.errors import ConversionError

_SPACING = re.compile(r"[\s_]+")
_DECORATION = re.compile(r"\[\w{1,3}\]|[-.:*†‡↑↓▲▼⇅]")
_NAMES_SHOWN = 40


class Header:
    """The names of a table's columns.

    Args:
        titles: For each position, what the header's rows say above it.
        columns: The positions in use, which leaves out margins and spacers.
    """

    def __init__(self, titles: Sequence[Sequence[str]], columns: Sequence[int]) -> None:
        self.columns = columns
        self._titles = titles
        self._full = [" ".join(above) or _unnamed(at) for at, above in enumerate(titles)]
        self._numbered, self.names = _tell_apart(self._full)
        self._candidates: dict[str | int, list[int]] = {}

    def position(self, key: str | int) -> int | None:
        """Where a column stands. Raises `ConversionError` if the name fits several."""
        found = self.candidates(key)
        if len(found) > 1:
            choices = " or ".join(f"Column({self._numbered[at]!r})" for at in found[:4])
            raise ConversionError(f"{len(found)} columns are called {key!r}", f"use {choices}")
        return found[0] if found else None

    def candidates(self, key: str | int) -> list[int]:
        """The columns that a name or index fits best."""
        if key not in self._candidates:
            self._candidates[key] = self._fitting(key)
        return self._candidates[key]

    def _fitting(self, key: str | int) -> list[int]:
        if isinstance(key, int):
            return [key % len(self.names)] if -len(self.names) <= key < len(self.names) else []
        if key in self._full:
            return [at for at, name in enumerate(self._full) if name == key]
        lowest = [above[-1] if above else "" for above in self._titles]
        for fold in (str, _fold, _fold_loosely):
            wanted = fold(key)
            for names in (self._full, self._numbered, lowest):
                if found := [at for at, name in enumerate(names) if name and fold(name) == wanted]:
                    return found
        return []

    def name_at(self, position: int) -> str:
        return self.names[position] if position < len(self.names) else _unnamed(position)

    def listing(self) -> str:
        more = ", ..." if len(self.columns) > _NAMES_SHOWN else ""
        return ", ".join(repr(self.names[at]) for at in self.columns[:_NAMES_SHOWN]) + more


def _unnamed(position: int) -> str:
    return f"column {position}"


def _fold(name: str) -> str:
    return _SPACING.sub("", unicodedata.normalize("NFKC", name).casefold())


def _fold_loosely(name: str) -> str:
    return _DECORATION.sub("", _fold(name)) or name


def _tell_apart(names: list[str]) -> tuple[list[str], list[str]]:
    """Equal names as `x (1)` and `x (2)`, for choosing one; and as `x` and `x (2)`, for keys."""
    counts, taken = Counter(names), set(names)
    last_number: dict[str, int] = defaultdict(int)
    numbered, keys = [], []
    for name in names:
        unique, is_first = name, name not in last_number
        while counts[name] > 1 and unique in taken:
            last_number[name] += 1
            unique = f"{name} ({last_number[name]})"
        numbered.append(unique)
        keys.append(name if is_first else unique)
    return numbered, keys
