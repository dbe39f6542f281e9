"""Fitting a text to the literals of a template, from left to right and without backtracking.

A literal found early leaves the most room for the rest, so the first place where each one stands
is the right one.
"""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import ne

from structominer.errors import NoMatch

CutTest = Callable[[str, int], bool]

_SHOWN = 40
# `str.find` preprocesses the whole of a long needle, and its start is usually enough.
_PROBE = 5


def fill_holes(literals: Sequence[str], text: str, may_cut: CutTest | None = None) -> list[str]:
    """The shortest text for each hole that lets the rest match.

    There is one hole between each two literals. `may_cut(text, index)` limits where holes begin
    and end.
    """
    first, last = literals[0], literals[-1]
    if not text.startswith(first):
        raise _mismatch_at(first, text, 0, "the text does not start with")
    at, limit = len(first), len(text) - len(last)
    if len(literals) == 1:
        if at < len(text):
            raise NoMatch(f"the template has no hole for {_head(text, at)}, after {_tail(first)}")
        return []
    values: list[str] = []
    for literal in literals[1:-1]:
        start = text.find(literal[:_PROBE], at)
        if start >= 0 and text[start : start + len(literal)] != literal:
            start = text.find(literal, start + 1)
        if may_cut and start >= 0:
            start = _first_place_between_words(literal, text, start, may_cut)
        if start < 0:
            raise _missing_literal(literal, text, at, len(values) + 1)
        values.append(text[at:start])
        at = start + len(literal)
    if limit < at or not text.endswith(last):
        raise _wrong_ending(last, text, at)
    for edge in (len(first), limit):
        if may_cut and not may_cut(text, edge):
            raise _cut_word(text, edge)
    values.append(text[at:limit])
    return values


def _first_place_between_words(literal: str, text: str, first: int, may_cut: CutTest) -> int:
    start = first
    while not (may_cut(text, start) and may_cut(text, start + len(literal))):
        start = text.find(literal, start + 1)
        if start < 0:
            raise _cut_word(text, first + len(literal) if may_cut(text, first) else first)
    return start


def _missing_literal(literal: str, text: str, at: int, hole: int) -> NoMatch:
    problem = f"after hole {hole}, the text does not have"
    start = text.find(literal[: _SHOWN // 2], at)
    return _mismatch_at(literal, text, at if start < 0 else start, problem)


def _mismatch_at(literal: str, text: str, at: int, problem: str) -> NoMatch:
    """The error for a literal that is not at `at`. A long one is shown where it differs."""
    skipped = _common_start(literal, text[at : at + len(literal)])
    wanted = "..." * bool(skipped) + _head(literal, skipped)
    return NoMatch(f"{problem} {wanted}; {_place(text, at + skipped)}")


def _wrong_ending(literal: str, text: str, at: int) -> NoMatch:
    skipped = _common_start(literal[::-1], text[at:][: -len(literal) - 1 : -1])
    wanted, found = literal[: len(literal) - skipped], text[at : len(text) - skipped]
    more = "..." * bool(skipped)
    return NoMatch(
        f"the text does not end with {_tail(wanted)}{more}; "
        f"after the other literals it ends with {_tail(found)}{more}"
    )


def _common_start(literal: str, found: str) -> int:
    """How much of their shared start to skip, so that a short excerpt shows where they differ."""
    differences = compress(count(), map(ne, literal, found))
    agreed = next(differences, len(found))
    return agreed - _SHOWN // 4 if agreed > _SHOWN // 2 else 0


def _cut_word(text: str, at: int) -> NoMatch:
    return NoMatch(
        f"the template fits only by cutting a word or number between {_tail(text[:at])} "
        f"and {_head(text, at)}"
    )


def _place(text: str, at: int) -> str:
    line, column = line_and_column(text, at)
    return f"at line {line}, column {column} it has {_head(text, at)}"


def line_and_column(text: str, at: int) -> tuple[int, int]:
    return text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)


def _head(text: str, start: int) -> str:
    return repr(text[start : start + _SHOWN]) + "..." * (len(text) > start + _SHOWN)


def _tail(text: str) -> str:
    return "..." * (len(text) > _SHOWN) + repr(text[-_SHOWN:])
