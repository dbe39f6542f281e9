"""The address of a page that states none, from its links to itself."""

from __future__ import annotations

import re
import unicodedata
from urllib.parse import unquote

from structominer.values.text import Element

_DATED_PATH = re.compile(r"/20\d\d/\d\d/(?:\d\d/)?([\w-]{12,200})(?:\.html?)?(?=$|[/#&?])")
_SPELT_IN_MANY_WAYS = re.compile(r"[^b-df-hj-np-rtv-z\d]")
_SHORTEST_NAME = 6


def permalink_in(headline: Element | None) -> str | None:
    """The address that a post's headline links to."""
    if headline is None or headline.tag not in ("h1", "h2", "h3"):
        return None
    return next((link.get("href") for link in headline.iter("a")), None)


def address_named_for(root: Element, titles: list[str]) -> str | None:
    """The dated path that spells the title, as in a feed's link or a button for sharing."""
    starts = [_consonants(title[:300]) for title in titles]
    paths = {
        path[0]
        for link in root.iter("a", "link")
        if "20" in (address := link.get("href", ""))
        and (path := _DATED_PATH.search(unquote(address)))
        and len(name := _consonants(path[1])) >= _SHORTEST_NAME
        and any(name in start and 2 * len(name) >= len(start) for start in starts)
    }
    return paths.pop() if len(paths) == 1 else None


def _consonants(text: str) -> str:
    """What "Große Brücke" and "grosse-bruecke" have in common."""
    return _SPELT_IN_MANY_WAYS.sub("", unicodedata.normalize("NFKD", text.lower()))
