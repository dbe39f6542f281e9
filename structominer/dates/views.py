"""The part of a page that each stage after the header reads. The rest is never parsed.

A stage must give the same answer on its view as on the whole tree, so whatever a collector reads
has to be named here.
"""

from __future__ import annotations

from collections.abc import Iterable

from structominer.dates.neighbours import SELF_CONTAINED, WRAPPERS
from structominer.dates.spots import (
    CLASS_OF_DATE,
    MAY_HOLD_DATE,
    NOT_PROSE,
    STAMP_ATTRIBUTES,
)
from structominer.dates.walk import BREAKS
from structominer.pruning import Plan


def _is_one_of(tags: Iterable[str]) -> str:
    return " or ".join(f"self::{tag}" for tag in sorted(tags))


_IN_BODY = "/html/body/descendant-or-self::*"
_OWN_TEXT = "[not(self::script or self::style)]/text()"
_HAS_STAMP = " or ".join(f"@{name}" for name in STAMP_ATTRIBUTES)
_STAMPED = (
    f"{_IN_BODY}[{_HAS_STAMP} or re:test(@itemprop, 'date', 'i') or re:test(@property, 'date', 'i')"
    f" or @title and (self::abbr or re:test(@class, '{CLASS_OF_DATE}', 'i'))]"
)


def _body(may_hold_text: str) -> Plan:
    prose = f"{_IN_BODY}{may_hold_text}[not({_is_one_of(NOT_PROSE)})]"
    texts = f"{prose}/text()[re:test(., '{MAY_HOLD_DATE}')]"
    holders = f"({_STAMPED} | {texts}/..)"
    with_neighbours = f"{holders}[not({_is_one_of(SELF_CONTAINED)})]"
    wrappers = f"{with_neighbours}/parent::*[{_is_one_of(WRAPPERS)}]"
    return Plan.for_xpaths(
        *(f"//{tag}" if tag.startswith("h") else f"boolean(//{tag})" for tag in sorted(BREAKS)),
        f"{holders}/text()",
        f"{holders}/*{_OWN_TEXT}",
        f"{with_neighbours}/../text()",
        f"{with_neighbours}/preceding-sibling::*[position() <= 2]{_OWN_TEXT}",
        f"{wrappers}/../text()",
        f"{wrappers}/preceding-sibling::*[1]{_OWN_TEXT}",
    )


BODY = _body("")
BODY_WITHOUT_PROSE = _body("[@class or not(self::p or self::body)]")
