"""The scanner's table of tags, and the call that runs it on a page."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

from structominer.errors import PageError
from structominer.pruning import html_tags, libxml2
from structominer.pruning._scanner import ffi, lib
from structominer.pruning.view import View
from structominer.values.tags import BLOCK_TAGS, FOREIGN_TAGS, NOTE_TAGS, UNRENDERED_TAGS

CONFORMANT_DEPTH = 500
"""Like browsers, the conformant parser stops nesting elements at 512 levels."""

_AS_RECEIVED = lib.AS_RECEIVED
_FINAL_OUTCOMES = (lib.NEEDS_WHOLE_PAGE, lib.TOO_COMPLEX, lib.OUT_OF_MEMORY)
_has_xml_declaration = re.compile(rb"\s*+<\?xml\s").match
_FLAGGED = {
    **{getattr(lib, f"TAG_{flag}"): tags for flag, tags in html_tags.FLAGS.items()},
    lib.TAG_DROPPED: ("plaintext", libxml2.SHIELD),
    lib.TAG_VOID_IN_LIBXML2: libxml2.VOID,
    lib.TAG_BLOCK: BLOCK_TAGS,
    lib.TAG_UNRENDERED: (*UNRENDERED_TAGS, "title"),
    lib.TAG_FOREIGN: FOREIGN_TAGS,
    lib.TAG_NOTE: NOTE_TAGS,
}


def _add_rules(table: Any) -> list[Any]:
    """Adds a rule for each tag. Gives the names that the rules point to."""
    flags: Counter[str] = Counter()
    for flag, tags in _FLAGGED.items():
        for tag in tags:
            flags[tag] |= flag
    groups = list(dict.fromkeys(libxml2.CLOSED_BY.values()))  # Tags that close alike share a bit.
    bits = {tag: 1 << groups.index(closers) for tag, closers in libxml2.CLOSED_BY.items()}
    closes: Counter[str] = Counter()
    for open_tag, tags in libxml2.CLOSED_BY.items():
        for tag in tags:
            closes[tag] |= bits[open_tag]
    names = {
        tag: ffi.new("char[]", tag.encode())
        for tag in sorted({*flags, *html_tags.KINDS, *bits, *closes})
    }
    for tag, name in names.items():
        kind = getattr(lib, f"KIND_{html_tags.KINDS.get(tag, 'OTHER')}")
        lib.tag_table_add(table, name, flags[tag], kind, bits.get(tag, 0), closes[tag])
    lib.tag_table_finish(table)
    return list(names.values())


_TAG_TABLE: Any = ffi.new(
    "struct tag_table *",
    ([], CONFORMANT_DEPTH, libxml2.OUTER_LEVELS, libxml2.INNER_LEVELS, libxml2.SHIELD.encode()),
)
_NAMES = _add_rules(_TAG_TABLE)


class Markup:
    """HTML for the scanner, in UTF-8 or in a legacy encoding that has ASCII's bytes for tags.

    Where the scanner cannot outline it as it stands, it is rewritten, once for all later scans.
    """

    __slots__ = ("_is_xhtml", "_state", "is_legacy", "size")

    def __init__(self, data: bytes, is_legacy: bool = False, is_xhtml: bool = False) -> None:
        self._state = data, _AS_RECEIVED
        self._is_xhtml = is_xhtml or _has_xml_declaration(data) is not None
        self.is_legacy = is_legacy
        self.size = len(data)

    @property
    def was_rewritten(self) -> bool:
        return bool(self._state[1] != _AS_RECEIVED)

    @property
    def was_reparsed(self) -> bool:
        """Whether rewriting it took the conformant parser."""
        return bool(self._state[1] == lib.REPARSED)

    def scan(self, plan: Any, first_checkpoint: int = 0) -> Any:
        """The `struct view` for a `struct plan`. If its outcome is `DONE`, call `take_markup`."""
        data, stage = self._state
        view = lib.prune(
            _TAG_TABLE,
            plan,
            data,
            len(data),
            stage,
            self._is_xhtml,
            self.is_legacy,
            first_checkpoint,
        )
        if not view.outcome:
            return view
        marks = take_markup(view)
        if self.is_legacy or view.outcome in _FINAL_OUTCOMES:
            return view
        if view.outcome == lib.NEEDS_DECODING:
            self._state = data.replace(b"\0", b""), stage
        else:
            self._state = self._rewritten(data, view.outcome, marks)
        return self.scan(plan, first_checkpoint)

    def _rewritten(self, data: bytes, outcome: int, packed_marks: bytes) -> tuple[bytes, int]:
        from structominer.pruning import rewriting

        marks = rewriting.read_marks(packed_marks)
        if outcome == lib.HAS_SEGMENTS:
            return rewriting.place_segments(data, marks), lib.SEGMENTS_PLACED
        if outcome == lib.HAS_SPLITS:
            return rewriting.split_formatting(data, marks), lib.FORMATTING_SPLIT
        from structominer.pruning.conformant import reparse

        outer_tags = b"".join(data[mark.outer] for mark in marks)
        return reparse(data, outer_tags, self._is_xhtml), lib.REPARSED

    def whole(self) -> View:
        """All of the page, written so that libxml2 builds a browser's tree of it."""
        view = self.scan(ffi.NULL)
        if view.outcome == lib.TOO_COMPLEX:
            raise PageError(
                "the page would take too long to parse: it has thousands of misplaced tags inside "
                "unclosed elements, or a tag with tens of thousands of attributes"
            )
        if view.outcome:
            raise MemoryError
        return View(take_markup(view), view.has_shields, {})


def take_markup(view: Any) -> bytes:
    """The markup of a `struct view`, which is released."""
    markup = view.markup
    try:
        taken: Any = ffi.unpack(markup, view.size) if markup else b""
    finally:
        lib.release(markup)
    return taken  # type: ignore[no-any-return]
