"""A finished plan in the scanner's own terms, and the call that runs it."""

from __future__ import annotations

from functools import cache
from typing import Any

from structominer.pruning import dialect
from structominer.pruning._scanner import ffi, lib
from structominer.pruning.sets import EMPTY, ElementSet, Operation
from structominer.pruning.words import spellings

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
        self, operations: list[Operation], shells: ElementSet, subtrees: ElementSet
    ) -> None:
        self._dialect, names = _native_dialect()
        self._pointed_to: list[Any] = [names]
        used = {EMPTY, shells, subtrees}
        for index in reversed(range(len(operations))):
            if index in used:
                used |= {operations[index].source, operations[index].among}
        places = {index: place for place, index in enumerate(sorted(used))}
        natives = [self._native(operations[index], places) for index in places]
        array = self._new("struct operation[]", natives)
        self._plan = self._new(
            "struct plan *", (array, len(places), places[shells], places[subtrees])
        )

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
        if operation.kind == "TEXT":
            native["automaton"] = self._new("struct automaton *", _automaton(*operation.words))
        elif operation.words:
            native["words"] = self._new("char[]", " ".join(operation.words).encode())
        return native

    def run(self, markup: bytes) -> bytes | str:
        """The markup of the view, or else the reason why the whole page must be parsed."""
        view = lib.prune(self._dialect, self._plan, markup, len(markup))
        if view.outcome:
            return _WHY_NOT_PRUNED[view.outcome]
        try:
            return ffi.unpack(view.markup, view.size)  # type: ignore[return-value]
        finally:
            lib.release(view.markup)


def _automaton(word: str) -> dict[str, Any]:
    """A letter's last byte advances the state, and its other bytes leave it as it is."""
    advance, stay, by_reference = [0] * 256, [0] * 256, 0
    for index, letter in enumerate(word):
        bit = 1 << index
        for *leading, last in (spelling.encode() for spelling in spellings(letter)):
            advance[last] |= bit
            by_reference |= bit if leading else 0
            for byte in leading:
                stay[byte] |= bit >> 1
    complete = 1 << len(word) - 1
    for byte in _INVISIBLE:
        stay[byte] = complete - 1
    return {"advance": advance, "stay": stay, "by_reference": by_reference, "complete": complete}


@cache
def _native_dialect() -> tuple[Any, list[Any]]:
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
    native, names = ffi.new("struct dialect *"), [ffi.new("char[]", tag.encode()) for tag in tags]
    for tag, name in zip(tags, names, strict=True):
        flags = sum(flag for flag, members in flagged.items() if tag in members)
        closes = sum(bit for open_tag, bit in bits.items() if tag in dialect.CLOSED_BY[open_tag])
        lib.dialect_add(native, name, flags, dialect.RANKS.get(tag, 0), bits.get(tag, 0), closes)
    return native, names
