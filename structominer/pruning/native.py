"""The scanner's tables, and the call that needs no plan."""

from __future__ import annotations

from typing import Any

from structominer.errors import PageError
from structominer.pruning import dialect
from structominer.pruning._scanner import ffi, lib
from structominer.pruning.view import View
from structominer.values.tags import BLOCK_TAGS, FOREIGN_TAGS, NOTE_TAGS, UNRENDERED_TAGS

_FLAGGED = {
    lib.TAG_VOID: dialect.VOID,
    lib.TAG_RAW_TEXT: dialect.RAW_TEXT,
    lib.TAG_SCRIPT: ("script",),
    lib.TAG_PLAINTEXT: ("plaintext",),
    lib.TAG_HTML: ("html",),
    lib.TAG_HEAD: ("head",),
    lib.TAG_BODY: ("body",),
    lib.TAG_IMPLIES_HEAD: dialect.IMPLY_HEAD,
    lib.TAG_FRAME: dialect.FRAMES,
    lib.TAG_FITS_HEAD: dialect.FIT_HEAD,
    lib.TAG_BLOCK: BLOCK_TAGS,
    lib.TAG_UNSEEN: (*UNRENDERED_TAGS, "title"),
    lib.TAG_FOREIGN: FOREIGN_TAGS,
    lib.TAG_NOTE: NOTE_TAGS,
    lib.TAG_EMPTY: dialect.VOID_IN_BROWSERS,
    lib.TAG_PARAGRAPH: ("p",),
    lib.TAG_HEADING: dialect.HEADINGS,
    lib.TAG_SECTION: dialect.SECTIONS,
    lib.TAG_SCOPE: dialect.SCOPES,
    lib.TAG_ITEM: dialect.ITEMS,
    lib.TAG_LIST: dialect.LISTS,
}


def _fill(native: Any) -> list[Any]:
    """Adds a rule for each tag. Gives the names that the rules point to."""
    flags = dict.fromkeys(dialect.RANKS, 0)
    for flag, tags in _FLAGGED.items():
        flags |= {tag: flags.get(tag, 0) | flag for tag in tags}
    kinds = list(dialect.CLOSED_BY.values())  # Elements that close alike, as headings do, are one.
    bits = {tag: 1 << kinds.index(closers) for tag, closers in dialect.CLOSED_BY.items()}
    closes: dict[str, int] = {}
    for open_tag, tags in dialect.CLOSED_BY.items():
        closes |= {tag: closes.get(tag, 0) | bits[open_tag] for tag in tags}
    names = {tag: ffi.new("char[]", tag.encode()) for tag in flags | bits | closes}
    for tag, name in names.items():
        rule = (table.get(tag, 0) for table in (flags, dialect.RANKS, bits, closes))
        lib.dialect_add(native, name, *rule)
    return list(names.values())


DIALECT: Any = ffi.new(
    "struct dialect *",
    ([], dialect.PARSER_DEPTH, dialect.OUTER_LEVELS, dialect.SPARE_LEVELS, dialect.INNER_LEVELS),
)
DIALECT.shield = f"<{dialect.SHIELD}>".encode()
DIALECT.wraps_late_text = dialect.PARSER_IS_OLD
_NAMES = _fill(DIALECT)


def take_markup(view: Any) -> bytes:
    """The markup of a `struct view`, which is released."""
    markup = view.markup
    try:
        taken: Any = ffi.unpack(markup, view.size)
    finally:
        lib.release(markup)
    return taken  # type: ignore[no-any-return]


def mend(markup: bytes) -> View:
    """All of the page, with the tags respelt that libxml2 would read unlike a browser."""
    view = lib.mend(DIALECT, markup, len(markup))
    mended = take_markup(view) if view.size else markup
    if view.outcome == lib.TOO_TANGLED:
        raise PageError(
            "the page would take too long to parse: it has thousands of misplaced tags inside "
            "unclosed elements, or a tag with tens of thousands of attributes"
        )
    if view.outcome == lib.OUT_OF_MEMORY:
        raise MemoryError
    return View(mended, view.flattened, view.needs_tidying, {})
