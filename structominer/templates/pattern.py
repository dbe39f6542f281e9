"""Templates that are written by hand: Handlebars in reverse."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Any

from structominer.errors import SchemaError
from structominer.templates.pattern_compiler import (
    CompiledPattern,
    compile_pattern,
    for_raw_markup,
    group_name,
)
from structominer.templates.pattern_search import PatternMatch, RegexScanner, SegmentScanner
from structominer.templates.pattern_syntax import Slot, read_pattern
from structominer.values.columns import records_of


class Pattern:
    """Markup with `{{holes}}`, which finds a record wherever a page looks like it.

    Args:
        text: The pattern. Lines that start with `#` are comments, and whitespace is flexible.
        context: Functions to pipe captures through, and compiled regexes, by name.

    Raises:
        SchemaError: The pattern is wrong. The message gives the line and column.
    """

    def __init__(self, text: str, context: Mapping[str, Any] | None = None) -> None:
        if not isinstance(text, str):
            raise SchemaError(f"a pattern is a string, not {type(text).__name__}")
        parts = read_pattern(text, context or {})
        self.text = text
        self.slots = [part for part in parts if isinstance(part, Slot) and part.captures]
        """The holes that capture."""
        self._parts = parts
        self._context = {name: one for name, one in (context or {}).items() if _is_used(text, name)}
        self._compiled = compile_pattern(text, parts)

    def findall(self, html: str) -> list[dict[str, Any]]:
        """A record for each match, from left to right. Matches do not overlap."""
        return self._records(self._hits(html))

    def search(self, html: str) -> dict[str, Any] | None:
        """The first record, or `None`."""
        found = next(SegmentScanner(self._fastest, self._prepared(html)).matches(), None)
        return self._records([found])[0] if found else None

    def _hits(self, html: str) -> Sequence[PatternMatch]:
        markup = self._prepared(html)
        if self._regex_scanner:
            return self._regex_scanner.matches(markup)
        return list(SegmentScanner(self._fastest, markup).matches())

    def _records(self, hits: Sequence[PatternMatch]) -> list[dict[str, Any]]:
        columns = [captures(slot, hits) for slot in self.slots]
        if not any(slot.pipes for slot in self.slots):
            names = (str(slot.name) for slot in self.slots)
            return records_of(dict(zip(names, columns, strict=True)), len(hits))
        records: list[dict[str, Any]] = [{} for _ in hits]
        for record, row in zip(records, zip(*columns, strict=True), strict=True):
            for slot, value in zip(self.slots, row, strict=True):
                slot.add_to(record, value)
        return records

    def _prepared(self, html: str) -> str:
        return (_collapsed if self._fastest is self._compiled else str.strip)(_checked(html))

    @cached_property
    def _fastest(self) -> CompiledPattern:
        return for_raw_markup(self._compiled) or self._compiled

    @cached_property
    def _regex_scanner(self) -> RegexScanner | None:
        return RegexScanner.of(self._fastest)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self._context)

    def __repr__(self) -> str:
        return f"Pattern({self.text!r})"


def _is_used(text: str, name: str) -> bool:
    """Whether a hole refers to the name. A context may be all of a module's globals."""
    return bool(re.search(rf"(?:\{{\{{|[|:])\s*{re.escape(name)}(?![\w.-])", text))


def captures(slot: Slot, hits: Sequence[PatternMatch]) -> list[str]:
    """What a hole took in each match, trimmed and with its whitespace collapsed."""
    column: list[str] = list(map(itemgetter(group_name(slot)), hits))
    joined = " ".join(["", *column, ""])
    return column if "  " not in joined and joined.isprintable() else list(map(_collapsed, column))


def _collapsed(markup: str) -> str:
    return " ".join(markup.split())


def _checked(html: object) -> str:
    if not isinstance(html, str):
        raise TypeError(f"a pattern reads str, not {type(html).__name__}; decode it first")
    return html
