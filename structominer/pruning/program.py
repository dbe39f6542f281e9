"""A finished plan in the scanner's own terms, and the call that runs it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from string import ascii_letters
from typing import Any, TypeAlias

from structominer.pruning import dialect
from structominer.pruning._scanner import ffi, lib
from structominer.pruning.sets import EMPTY, ElementSet, Operation
from structominer.pruning.view import View
from structominer.pruning.words import Letters, spellings

MOST_SHORTLISTS = 64

Kept: TypeAlias = tuple[ElementSet, ...]
"""The sets of a `struct keep`."""

_INVISIBLE = "\xad\u200b\ufeff".encode()
"""Fields drop these from text, so a word that they interrupt must still be found."""

_WHY_NOT_PRUNED = {
    lib.NEEDS_WHOLE_PAGE: "a match is, or holds, the whole body",
    lib.UNCLEAR_MARKUP: "the markup is too irregular to prune safely",
    lib.OUT_OF_MEMORY: "there is too little memory to scan the page",
}


class Program:
    """Never changes once it is made, so threads can share it."""

    def __init__(
        self,
        operations: list[Operation],
        *,
        keep: Kept,
        shortlists: Mapping[str, Kept],
        dressed: ElementSet,
        hidden: ElementSet,
    ) -> None:
        self._dialect, names = native_dialect()
        self._pointed_to: list[Any] = [names]
        self._shortlists = tuple(shortlists)
        used = {EMPTY, dressed, hidden, *keep}.union(*shortlists.values())
        for index in reversed(range(len(operations))):
            if index in used:
                used |= {operations[index].source, operations[index].among}
        places = {index: place for place, index in enumerate(sorted(used))}
        natives = [self._native(operations[index], places) for index in places]
        all_kept, *first_kept = ([places[s] for s in kept] for kept in (keep, *shortlists.values()))
        plan = {
            "operations": self._new("struct operation[]", natives),
            "count": len(natives),
            "keep": all_kept,
            "shortlists": self._new("struct keep[]", first_kept),
            "shortlist_count": len(first_kept),
            "dressed": places[dressed],
            "hidden": places[hidden],
        }
        self._plan = self._new("struct plan *", plan)

    def _new(self, ctype: str, value: Any) -> Any:
        self._pointed_to.append(ffi.new(ctype, value))
        return self._pointed_to[-1]

    def _native(self, operation: Operation, places: dict[ElementSet, int]) -> dict[str, Any]:
        native = {
            "kind": getattr(lib, f"OP_{operation.kind}"),
            "from": places[operation.source],
            "among": places[operation.among],
            "limit": operation.limit,
            "name": self._new("char[]", operation.name.encode()),
            "whole_words": operation.whole_words,
        }
        if operation.text_words:
            native["automaton"] = self._new("struct automaton *", _automaton(operation.text_words))
        elif operation.words:
            native["words"] = self._new("char[]", " ".join(operation.words).encode())
        return native

    def run(self, markup: bytes) -> View | str:
        """The view, or else the reason why the whole page must be parsed."""
        view = lib.prune(self._dialect, self._plan, markup, len(markup))
        if view.outcome:
            return _WHY_NOT_PRUNED[view.outcome]
        try:
            kept: Any = ffi.unpack(view.markup, view.size)
        finally:
            lib.release(view.markup)
        return View(
            kept, view.flattened, _partly_kept(self._shortlists, view.shortened, view.absent)
        )


@lru_cache(maxsize=1024)
def _partly_kept(selectors: tuple[str, ...], shortened: int, absent: int) -> Mapping[str, bool]:
    noted = (pair for pair in enumerate(selectors) if (shortened | absent) >> pair[0] & 1)
    return {selector: bool(shortened >> index & 1) for index, selector in noted}


def _automaton(words: tuple[Letters, ...]) -> dict[str, Any]:
    """A letter's last byte advances the state, and its other bytes leave it as it is."""
    advance, stay = [0] * 256, [0] * 256
    by_reference = initial = complete = 0
    bit = 1
    for word in words:
        initial |= bit
        for place in word:
            for letter in spellings(place):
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
    return {"advance": advance, "stay": stay, "opening": _opening(words), **masks}


def _opening(words: tuple[Letters, ...]) -> bytes:
    first, second, *_ = *words[0], "", ""
    is_usable = len(words) == 1 and all(len(c) == 1 and c in ascii_letters for c in (first, second))
    return (first + second).lower().encode() if is_usable else b""


@cache
def native_dialect() -> tuple[Any, list[Any]]:
    """The tables for the scanner, and the names that they point to."""
    flagged = {
        lib.TAG_VOID: dialect.VOID,
        lib.TAG_RAW_TEXT: dialect.RAW_TEXT,
        lib.TAG_SCRIPT: ("script",),
        lib.TAG_PLAINTEXT: ("plaintext",),
        lib.TAG_HTML: ("html",),
        lib.TAG_HEAD: ("head",),
        lib.TAG_BODY: ("body",),
        lib.TAG_IMPLIES_HEAD: dialect.IMPLY_HEAD,
        lib.TAG_FRAME: dialect.FRAMES,
        lib.TAG_LEAVES_HEAD: dialect.LEFT_IN_HEAD,
    }
    bits = {tag: 1 << index for index, tag in enumerate(dialect.CLOSED_BY)}
    tags = sorted(
        {*dialect.CLOSED_BY, *dialect.RANKS}.union(*flagged.values(), *dialect.CLOSED_BY.values())
    )
    levels = dialect.PARSER_DEPTH, dialect.OUTER_LEVELS, dialect.SPARE_LEVELS, dialect.INNER_LEVELS
    native = ffi.new("struct dialect *", ([], *levels))
    names = [ffi.new("char[]", tag.encode()) for tag in tags]
    for tag, name in zip(tags, names, strict=True):
        flags = sum(flag for flag, members in flagged.items() if tag in members)
        closes = sum(bit for open_tag, bit in bits.items() if tag in dialect.CLOSED_BY[open_tag])
        lib.dialect_add(native, name, flags, dialect.RANKS.get(tag, 0), bits.get(tag, 0), closes)
    return native, names
