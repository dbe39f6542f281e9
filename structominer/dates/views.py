"""The part of a page that each stage of the search reads. The rest is never parsed.

A stage must give the same answer on its view as on the whole tree, so whatever a collector reads
has to be named here.
"""

from __future__ import annotations

from collections.abc import Iterable

from structominer.dates.header import KEY_ATTRIBUTES, OTHER_KEYS
from structominer.dates.leftovers import DESCRIPTIONS
from structominer.dates.neighbours import SELF_CONTAINED, WRAPPERS
from structominer.dates.spots import BREAKS, CLASS_OF_DATE, MAY_HOLD_DATE, STAMP_ATTRIBUTES
from structominer.dates.vocabulary import DATE_KEY_WORDS
from structominer.embedded.json_ld import JSON_LD_SCRIPTS
from structominer.pruning import Plan


def _is_one_of(tags: Iterable[str]) -> str:
    return " or ".join(f"self::{tag}" for tag in sorted(tags))


_KEY_WORDS = "|".join([*DATE_KEY_WORDS, *sorted(OTHER_KEYS)])
_IN_BODY = "/html/body/descendant-or-self::*"
_OWN_TEXT = "[not(self::script or self::style)]/text()"
_HAS_STAMP = " or ".join(f"@{name}" for name in STAMP_ATTRIBUTES)
_STAMPED = (
    f"{_IN_BODY}[{_HAS_STAMP} or re:test(@itemprop, 'date', 'i') or re:test(@property, 'date', 'i')"
    f" or @title and (self::abbr or re:test(@class, '{CLASS_OF_DATE}', 'i'))]"
)
_HOLDERS = f"({_STAMPED} | {_IN_BODY}{_OWN_TEXT}[re:test(., '{MAY_HOLD_DATE}')]/..)"
_WITH_NEIGHBOURS = f"{_HOLDERS}[not({_is_one_of(SELF_CONTAINED)})]"
_WRAPPERS = f"{_WITH_NEIGHBOURS}/parent::*[{_is_one_of(WRAPPERS)}]"

HEADER = Plan.for_xpaths(
    *(f"//meta[re:test(@{name}, '{_KEY_WORDS}', 'i')]" for name in sorted(KEY_ATTRIBUTES)),
    "//title",
    "//link[re:test(@rel, 'canonical', 'i')]",
    "//time/@datetime",
    JSON_LD_SCRIPTS,
)
BODY = Plan.for_xpaths(
    "//h1",
    "//h2",
    "//h3",
    *(f"boolean(//{tag})" for tag in sorted(BREAKS - {"h1", "h2", "h3"})),
    f"{_HOLDERS}/text()",
    f"{_HOLDERS}/*{_OWN_TEXT}",
    f"{_WITH_NEIGHBOURS}/../text()",
    f"{_WITH_NEIGHBOURS}/preceding-sibling::*[position() <= 2]{_OWN_TEXT}",
    f"{_WRAPPERS}/../text()",
    f"{_WRAPPERS}/preceding-sibling::*[1]{_OWN_TEXT}",
)
LEFTOVERS = Plan.for_xpaths(
    "//script",
    *(
        f"//meta[re:test(@{name}, '{'|'.join(DESCRIPTIONS)}', 'i')]"
        for name in ("name", "property")
    ),
)
