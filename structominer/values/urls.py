"""Resolves links as a browser does."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import urljoin

from structominer.errors import ConversionError

_SPACE_AND_CONTROLS = "".join(map(chr, range(0x21)))
_INNER_BREAKS = str.maketrans("", "", "\t\r\n")
_ORIGIN = re.compile(r"https?://[^/?#\\]++")
_BEFORE_QUERY = re.compile(r"[^?#]*")
_WRITTEN_OUT = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*://|mailto:|tel:|\.{0,2}/)\S*|[\w-]+/\S*")


def resolve_url(link: str, base: str | None = None) -> str:
    """The link made absolute. With no base, a relative link stays as it is."""
    link = link.strip(_SPACE_AND_CONTROLS)
    if not link.isprintable():
        link = link.translate(_INNER_BREAKS)
    if "\\" in link:
        link = _BEFORE_QUERY.sub(lambda path: path[0].replace("\\", "/"), link, count=1)
    if not base or link.startswith(("https://", "http://")):
        return link
    if link[:1] == "/" and "//" not in link and "/." not in link and (origin := _origin(base)):
        return origin + link
    try:
        return urljoin(base, link)
    except ValueError as error:
        raise ConversionError(f"not a URL: {error}") from None


def check_written_url(text: str) -> str:
    """The text, if it spells out a URL. Resolving a link's caption would invent an address."""
    if not _WRITTEN_OUT.fullmatch(text):
        raise ConversionError(
            "the element has no href or src, and its text is not a URL",
            "select the link or its attribute",
        )
    return text


@lru_cache(maxsize=64)
def _origin(base: str) -> str | None:
    origin = _ORIGIN.match(base)
    return origin[0] if origin else None
