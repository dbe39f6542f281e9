"""Resolves links as a browser does."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import urljoin

from structominer.errors import ConversionError

_SPACE_AND_CONTROLS = "".join(map(chr, range(0x21)))
_INNER_BREAKS = str.maketrans("", "", "\t\r\n")
_ORIGIN = re.compile(r"https?://[^/?#\\]++")
_OTHER_SCHEME = re.compile(r"(?!https?:|ftp:|file:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_BEFORE_QUERY = re.compile(r"[^?#]*")
_PARTS = re.compile(r"((?:[A-Za-z][\w+.-]*:)?(?://[^/?#]*)?)([^?#]*)([^#]*)(.*)", re.DOTALL)
_EMPTY_SEGMENT = re.compile(r"(?<=/)(?=/)")
_FILLER = "\ud800"  # No parsed text holds a lone surrogate.
_WRITTEN_OUT = re.compile(
    r"""(?: [a-z][a-z0-9+.-]*:// | mailto: | tel: | \.{0,2}/ | \?\w+= ) \S*
      | (?! n/a\.?\Z | \d+(?:/\d+)+\Z ) [\w-]+/\S*
      | [\w-]+\.(?: html? | php | aspx? | jsp | xml | pdf | jpe?g | png | gif | webp | svg )
        (?: [?\#]\S* )?""",
    re.VERBOSE | re.IGNORECASE,
)


def resolve_url(link: str, base: str | None = None) -> str:
    """The link made absolute. With no base, a relative link stays as it is."""
    link = link.strip(_SPACE_AND_CONTROLS)
    if not link.isprintable():
        link = link.translate(_INNER_BREAKS)
    if "\\" in link and not _OTHER_SCHEME.match(link):
        link = _BEFORE_QUERY.sub(lambda path: path[0].replace("\\", "/"), link, count=1)
    if not base or is_absolute(link):
        return link
    if link[:1] == "/" and "//" not in link and "/." not in link and (origin := _origin(base)):
        return origin + link
    try:
        return urljoin(_filled(base), _filled(link)).replace(_FILLER, "")
    except ValueError as error:
        raise ConversionError(f"not a URL: {error}") from None


def is_absolute(link: str) -> bool:
    """Whether the link is a web address that needs no base."""
    return link.startswith(("https://", "http://"))


def check_written_url(text: str) -> str:
    """The text, if it spells out a URL. Resolving a link's caption would invent an address."""
    if not _WRITTEN_OUT.fullmatch(text):
        raise ConversionError(
            "the element has no href or src, and its text is not a URL",
            "select the link or its attribute",
        )
    return text


def _filled(url: str) -> str:
    """The URL with a filler in each empty part, since `urljoin` drops what a browser keeps."""
    if "//" not in url and "?#" not in url and not url.endswith(("?", "#")):
        return url
    _, origin, path, query, fragment, _ = _PARTS.split(url, maxsplit=1)
    ending = (part + _FILLER if len(part) == 1 else part for part in (query, fragment))
    return origin + _EMPTY_SEGMENT.sub(_FILLER, path) + "".join(ending)


@lru_cache(maxsize=64)
def _origin(base: str) -> str | None:
    origin = _ORIGIN.match(base)
    return origin[0] if origin else None
