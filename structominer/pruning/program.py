"""A finished plan in the scanner's own terms, and the call that runs it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from itertools import chain
from string import ascii_letters
from typing import Any, TypeAlias

from structominer.pruning._scanner import ffi, lib
from structominer.pruning.native import Markup, take_markup
from structominer.pruning.sets import EMPTY, TEXT_KINDS, ElementSet, SetOperation
from structominer.pruning.text_search import Letters, spellings
from structominer.pruning.view import View

MAX_FIRST_MATCHES = 64
FIRST_CHECKPOINT = 4096
"""After so many bytes, a scan first asks whether it can stop."""
_MAX_MISSES = 4
_MAX_CACHED = 1024
_make_view = partial(tuple.__new__, View)  # Faster than calling `View`.

Kept: TypeAlias = tuple[ElementSet, ...]
"""The sets of a `struct keep`."""

_INVISIBLE = "\xad\u200b\ufeff".encode()
"""Fields drop these from text, so a word that they interrupt must still be found."""

_NOT_UTF8 = "the page must be converted to UTF-8 first"
_WHY_NOT_PRUNED = {
    lib.NEEDS_WHOLE_PAGE: "a match is, or holds, the whole body",
    lib.TOO_COMPLEX: "the markup would take too long to parse",
    lib.OUT_OF_MEMORY: "there is too little memory to scan the page",
}


class Program:
    """See `struct plan` in the scanner's `api.h`. Threads can share it."""

    def __init__(
        self,
        operations: list[SetOperation],
        keep: Kept,
        first_matches: Mapping[str, Kept],
        roles: Mapping[str, ElementSet],
        attributes: Mapping[str, ElementSet],
        may_stop_early: bool,
    ) -> None:
        self._may_stop_early = may_stop_early
        self._misses = 0
        self._pointed_to: list[Any] = []
        self._first_match_selectors = tuple(first_matches)
        self._all_shortened = dict.fromkeys(first_matches, True)
        self._shortened_by_bits: dict[tuple[int, int], Mapping[str, bool]] = {}
        used = {EMPTY, *chain(keep, roles.values(), attributes.values(), *first_matches.values())}
        for index in reversed(range(len(operations))):
            if index in used:
                used |= {operations[index].source, operations[index].among}
        self._searches_text = any(operations[index].kind in TEXT_KINDS for index in used)
        places = {index: place for place, index in enumerate(sorted(used))}
        natives = [self._native(operations[index], places) for index in places]
        all_kept, *first_kept = (
            [places[s] for s in kept] for kept in (keep, *first_matches.values())
        )
        read = [
            (self._new("char[]", name.encode()), len(name), places[holders])
            for name, holders in attributes.items()
        ]
        plan = {
            "operations": self._new("struct operation[]", natives),
            "count": len(natives),
            "keep": all_kept,
            "first_matches": self._new("struct keep[]", first_kept),
            "first_match_count": len(first_kept),
            "attributes": self._new("struct read_attribute[]", read),
            "attribute_count": len(read),
            **{role: places[members] for role, members in roles.items()},
        }
        self._plan = self._new("struct plan *", plan)

    def _new(self, ctype: str, value: Any) -> Any:
        self._pointed_to.append(ffi.new(ctype, value))
        return self._pointed_to[-1]

    def _native(self, operation: SetOperation, places: dict[ElementSet, int]) -> dict[str, Any]:
        native = {
            "kind": getattr(lib, f"OP_{operation.kind}"),
            "from": places[operation.source],
            "among": places[operation.among],
            "limit": operation.limit,
            "name": self._new("char[]", operation.name.encode()),
            "whole_words": operation.whole_words,
        }
        if operation.text_words:
            native["automaton"] = self._new("struct automaton *", _automaton(operation))
        elif operation.words:
            native["words"] = self._new("char[]", " ".join(operation.words).encode())
        return native

    def run(self, markup: Markup) -> View | str:
        """The view, or else the reason why the whole page must be parsed."""
        if markup.is_legacy and self._searches_text:
            return _NOT_UTF8
        # If the last few pages lacked a match, this one likely does too, and checks are wasted.
        checkpoint = FIRST_CHECKPOINT if self._may_stop_early and self._misses < _MAX_MISSES else 0
        view = markup.scan(self._plan, checkpoint)
        if view.outcome:
            return _WHY_NOT_PRUNED.get(view.outcome, _NOT_UTF8)
        if checkpoint and view.is_partial:
            self._misses = 0
            return View(take_markup(view), view.has_shields, self._all_shortened, True)
        bits = view.shortened, view.absent
        self._misses = self._misses + 1 if bits[1] else 0
        by_selector = self._shortened_by_bits.get(bits)
        if by_selector is None:
            by_selector = self._shortened(*bits)
        return _make_view((take_markup(view), view.has_shields, by_selector, False))

    def _shortened(self, shortened: int, absent: int) -> Mapping[str, bool]:
        by_selector = {
            selector: bool(shortened >> index & 1)
            for index, selector in enumerate(self._first_match_selectors)
            if (shortened | absent) >> index & 1
        }
        if len(self._shortened_by_bits) < _MAX_CACHED:
            self._shortened_by_bits[shortened, absent] = by_selector
        return by_selector


def _automaton(operation: SetOperation) -> dict[str, Any]:
    """A letter's last byte advances the state, and its other bytes leave it as it is."""
    advance, stay = [0] * 256, [0] * 256
    by_reference = initial = complete = 0
    bit, words = 1, operation.text_words
    for word in words:
        initial |= bit
        for place in word:
            if place == " ":  # It stands for any whitespace, or none, which a view may change.
                for byte in b" \t\n\f\r":
                    stay[byte] |= bit >> 1
                continue
            for letter in place if operation.keeps_case else spellings(place):
                *leading, last = letter.encode()
                advance[last] |= bit
                by_reference |= bit if leading or not letter.isalnum() else 0
                for byte in leading:
                    stay[byte] |= bit >> 1
            bit <<= 1
        complete |= bit >> 1
    for byte in _INVISIBLE:
        stay[byte] = bit - 1
    masks = {"by_reference": by_reference, "initial": initial, "complete": complete}
    opens_with_number = all(
        byte in b"-./0123456789" for byte in range(128) if advance[byte] & initial
    )
    openings = {"opening": _opening(words), "opens_with_number": opens_with_number}
    return {"advance": advance, "stay": stay, **openings, **masks}


def _opening(words: tuple[Letters, ...]) -> bytes:
    first, second, *_ = *words[0], "", ""
    is_usable = len(words) == 1 and all(len(c) == 1 and c in ascii_letters for c in (first, second))
    return (first + second).lower().encode() if is_usable else b""
