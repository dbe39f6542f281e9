"""What the key of a meta tag, an item or a script's data says of its date."""

from __future__ import annotations

import re
from functools import lru_cache

from structominer.dates.evidence import Label

_KEY_UPDATED = re.compile(r"modif|updat|lastmod|moddate|mod[_-]|revis|edited|changed")
_KEY_PUBLISHED = re.compile(
    r"pub|issued|creat|release|dcterms.available|posted|post[_-]?date|upload|erstell|plaats"
    r"|ffentlich|erschein"
)
DATE_KEY_WORDS = (
    "date",
    "time",
    "datum",
    "publi",
    "available",
    "issued",
    "created",
    "modified",
    "lastmod",
    "revised",
    "posted",
    "edited",
    "changed",
    "fecha",
)
_KEY_DATE = re.compile("|".join(DATE_KEY_WORDS))
_KEY_OTHER = re.compile(
    r"expir|valid|start|end(?:[_-]?(?:date|time)|$)|event|cache|copyright|birth|death|comment"
    r"|current|server|build|generat|render|request|image|video|zone|embargo|until|access"
    r"|unpub|^republ|publisher|public(?!a)|(?<!dcterms.)available|deliver|review|^bv"
)
STANDARD_KEYS = frozenset(
    {"article:published_time", "article:modified_time", "datepublished", "datemodified"}
)


@lru_cache(maxsize=4096)
def meaning_of_key(key: str) -> tuple[bool, Label]:
    """Whether a lower-case key names a date of the page, and which one."""
    if _KEY_OTHER.search(key) or not _KEY_DATE.search(key):
        return False, None
    if _KEY_UPDATED.search(key):
        return True, "updated"
    return True, "published" if _KEY_PUBLISHED.search(key) else None
