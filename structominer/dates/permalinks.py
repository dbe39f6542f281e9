"""The address of a page that states none, from its links to itself."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from urllib.parse import unquote

from structominer.dates.address import from_address, month_in_address
from structominer.values.text import Element

_DATED_PATH = re.compile(
    r"/20\d\d(?:/\d\d?(?:/\d\d?)?/|-\d\d-\d\d[/-]|\d{4}[/-])"
    r"([\w-]{12,200}+)(?:\.html?)?(?=$|[/#&?\"'])"
)
_BETWEEN_WORDS = re.compile(r"[-_]\d{5,}$|[-_]")
_BETWEEN_PARTS = re.compile(r" [-|:–—»·•]+ ")
_SPELT_IN_MANY_WAYS = re.compile(r"[^b-df-hj-np-rtv-z\d]")
_SHORTEST_NAME = 6
_MOST_PATHS = 1000


def permalink_in(headline: Element | None) -> str | None:
    """The address that a post's headline links to."""
    if headline is None or headline.tag not in ("h1", "h2", "h3"):
        return None
    return next((link.get("href") for link in headline.iter("a")), None)


def address_of_other_edition(root: Element) -> str | None:
    """The dated address of the page's edition for phones or for embedding."""
    for link in root.iter("link"):
        is_variant = link.get("media") or "oembed" in link.get("type", "")
        if link.get("rel") == "amphtml" or (link.get("rel") == "alternate" and is_variant):
            address = unquote(link.get("href", "")).rpartition("?url=")[2]
            if from_address(address):
                return address
    return None


def address_named_for(root: Element, titles: list[str]) -> str | None:
    """The dated path that spells the title, as in a button for sharing or a script's settings."""
    spellings = {_consonants(part) for title in titles for part in _with_start(title[:300])}
    paths = {
        (month_in_address(path), *(found.day for found in from_address(path))): path
        for path, name in list(_dated_paths(root).items())[:_MOST_PATHS]
        if any(_spells(name, title) for title in spellings)
    }
    return paths.popitem()[1] if len(paths) == 1 else None


def _dated_paths(root: Element) -> dict[str, str]:
    return {path[0]: path[1] for text in _addresses(root) for path in _DATED_PATH.finditer(text)}


def _addresses(root: Element) -> Iterator[str]:
    for element in root.iter("a", "link", "script"):
        if element.tag == "script":
            yield (element.text or "").replace("\\/", "/")
        elif "20" in (address := element.get("href", "")):
            yield unquote(address)


def _with_start(title: str) -> tuple[str, str]:
    """A title, and its part before the name of the section or site."""
    return title, _BETWEEN_PARTS.split(title, maxsplit=1)[0]


def _spells(name: str, title: str) -> bool:
    """Whether a name's words are most of a title's, in order. Names leave the small ones out."""
    end = length = 0
    for word in map(_consonants, _BETWEEN_WORDS.split(name)):
        if (at := title.find(word, end)) < 0:
            return False
        end, length = at + len(word), length + len(word)
    return length >= _SHORTEST_NAME and 2 * length >= len(title)


def _consonants(text: str) -> str:
    """What "Große Brücke" and "grosse-bruecke" have in common."""
    return _SPELT_IN_MANY_WAYS.sub("", unicodedata.normalize("NFKD", text.lower()))
