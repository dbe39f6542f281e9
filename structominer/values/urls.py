"""Resolves links as a browser does."""

from __future__ import annotations

import re
from functools import lru_cache
from urllib.parse import urljoin

from structominer.errors import ConversionError

_SPACE_AND_CONTROLS = "".join(map(chr, range(0x21)))
_INNER_BREAKS = str.maketrans("", "", "\t\r\n")
_WAY_TO_FOLDER = re.compile(r"(?://[\w.-]++/|/|(?:\.\.?/)*+)(?=[\w%-][^:/?#]*+(?!:))")
# These are seldom needed, so they are compiled on first use.
_OTHER_SCHEME = r"(?i)(?!https?:|ftp:|file:)[a-z][a-z0-9+.-]*:"
_PARTS = r"(?s)((?:[A-Za-z][\w+.-]*:)?(?://[^/?#]*)?)([^?#]*)([^#]*)(.*)"
_WRITTEN_OUT = r"""(?xi)
      (?: [a-z][a-z0-9+.-]*:// | mailto: | tel: | \.{0,2}/ | \?\w+= ) \S*
    | (?! n/a\.?\Z | \d+(?:/\d+)+\Z ) [\w-]+/\S*
    | [\w-]+\.(?: html? | php | aspx? | jsp | xml | pdf | jpe?g | png | gif | webp | svg )
      (?: [?\#]\S* )?"""
_FILLER = "\ud800"  # No parsed text holds a lone surrogate.


def resolve_url(link: str, base: str | None = None) -> str:
    """The link made absolute. With no base, a relative link stays as it is."""
    link = link.strip(_SPACE_AND_CONTROLS)
    if not link.isprintable():
        link = link.translate(_INNER_BREAKS)
    if "\\" in link and not re.match(_OTHER_SCHEME, link):
        link = re.sub(r"[^?#]*", lambda path: path[0].replace("\\", "/"), link, count=1)
    if not base or is_absolute(link):
        return link
    if (way := _WAY_TO_FOLDER.match(link)) and is_absolute(base):
        rest = link[way.end() :]
        if "/." not in rest:
            return _folder(base, way[0] or "./") + rest
    return _joined(base, link)


def is_absolute(link: str) -> bool:
    """Whether the link is a web address that needs no base."""
    return link.startswith(("https://", "http://"))


def check_written_url(text: str) -> str:
    """The text, if it spells out a URL. Resolving a link's caption would invent an address."""
    if not re.fullmatch(_WRITTEN_OUT, text):
        raise ConversionError(
            "the element has no href or src, and its text is not a URL",
            "select the link or its attribute",
        )
    return text


def _filled(url: str) -> str:
    """The URL with a filler in each empty part, since `urljoin` drops what a browser keeps."""
    _, origin, path, query, fragment, _ = re.split(_PARTS, url, maxsplit=1)
    ending = (part + _FILLER if len(part) == 1 else part for part in (query, fragment))
    return origin + re.sub(r"(?<=/)(?=/)|(?<=;)\Z", _FILLER, path) + "".join(ending)


def _joined(base: str, link: str) -> str:
    try:
        return urljoin(_filled(base), _filled(link)).replace(_FILLER, "")
    except ValueError as error:
        raise ConversionError(f"not a URL: {error}") from None


# Joining is slow, and the links of a page start from only a few folders.
_folder = lru_cache(maxsize=64)(_joined)
