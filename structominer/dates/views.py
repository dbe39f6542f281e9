"""The part of a page that each stage of the search reads. The rest is never parsed.

A stage must give the same answer on its view as on the whole tree, so whatever a collector reads
has to be named here.
"""

from __future__ import annotations

from collections.abc import Iterable

from structominer.dates.lines import INLINE_TAGS, LABELLED_BLOCKS
from structominer.dates.spots import BREAKS, MAY_HOLD_DATE, NOT_PROSE, STAMP_ATTRIBUTES
from structominer.dates.vocabulary import MARKING_WORDS
from structominer.embedded.json_ld import JSON_LD_SCRIPTS
from structominer.pruning import Plan


def _is_one_of(tags: Iterable[str]) -> str:
    return " or ".join(f"self::{tag}" for tag in sorted(tags))


def _with_context(holders: str) -> list[str]:
    """Elements that may hold a date, with the line or the label that each may have."""
    inline = f"[{_is_one_of(INLINE_TAGS)}]"
    return [
        holders,
        f"({holders}){inline}/..",
        f"({holders}){inline}/parent::*{inline}/..",
        f"({holders})/parent::*[re:test(@class, 'date', 'i')]",
        f"({holders})[{_is_one_of(LABELLED_BLOCKS)}]/preceding-sibling::*[1]/text()",
    ]


_OUTLINE = ["//h1", "//h2", "//h3", *(f"boolean(//{tag})" for tag in sorted(BREAKS))]
_STAMPED = (
    f"//*[{' or '.join(f'@{name}' for name in STAMP_ATTRIBUTES)}"
    " or (@content or @title) and (self::abbr or self::time or re:test(@class, 'date|time', 'i')"
    " or re:test(@itemprop, 'date|created', 'i') or re:test(@property, 'date|created', 'i'))]"
)
_MARKED = (
    f"//*[self::time or self::address or re:test(@class, '{MARKING_WORDS}', 'i')"
    f" or re:test(@id, '{MARKING_WORDS}', 'i')][not(self::html or self::body or self::article or self::main)]"
)
_DATED = f"[text()[re:test(., '{MAY_HOLD_DATE}')]][not({_is_one_of(NOT_PROSE)})]"

HEADER = Plan.for_xpaths(
    "//meta", "//title", "//link[re:test(@rel, 'canonical', 'i')]", JSON_LD_SCRIPTS
)
MARKUP = Plan.for_xpaths(
    *_OUTLINE, *_with_context(f"{_STAMPED} | ({_MARKED} | {_MARKED}/* | {_MARKED}/*/*){_DATED}")
)
TEXT = Plan.for_xpaths(*_OUTLINE, *_with_context(f"{_STAMPED} | //*{_DATED}"))
