"""Resolves links as a browser does, by the WHATWG URL standard."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from operator import attrgetter

from upa_url import URL

from structominer.errors import ConversionError

_OTHER_SCHEME = re.compile(r"(?!https?:|wss?:|ftp:|file:)[a-z][a-z0-9+.-]*+:")
_SPACE_AND_CONTROLS = "".join(map(chr, range(0x21)))
_INNER_BREAKS = str.maketrans("", "", "\t\r\n")
# These are seldom needed, so they are compiled on first use.
_WRITTEN_OUT = r"""(?xi)
      (?: [a-z][a-z0-9+.-]*:// | mailto: | tel: | \.{0,2}/ | \?\w+= ) \S*
    | (?! n/a\.?\Z | \d+(?:/\d+)+\Z ) [\w-]+/\S*
    | [\w-]+\.(?: html? | php | aspx? | jsp | xml | pdf | jpe?g | png | gif | webp | svg )
      (?: [?\#]\S* )?"""
_IMAGE_CANDIDATE = r"[\s,]*(\S*[^\s,])(?:,+(?=\s|\Z)|\s*([^,]*))"
_SIZE = r"(\d+(?:\.\d+)?)[wx]"


def resolve_url(link: str, base: str | None = None) -> str:
    """The link made absolute. With no base, a relative link stays as it is."""
    if (url := URL.parse(link, _parsed(base))) is not None:
        return str(url)
    link = link.strip(_SPACE_AND_CONTROLS).translate(_INNER_BREAKS)
    if not base or is_absolute(link):
        return link  # A browser, too, gives a dead address as it is written.
    if _parsed(base) is not None:
        raise ConversionError(f"not a URL: {link!r} cannot be resolved against {base!r}")
    from urllib.parse import urljoin

    return urljoin(base, link)  # Against `<base href="/shop/">`, on a page with no address.


def resolve_urls(links: Sequence[str], base: str | None) -> list[str]:
    """`resolve_url` for many links."""
    try:
        return list(map(attrgetter("href"), map(URL.parse, links, repeat(_parsed(base)))))
    except AttributeError:  # One is no URL, or has no base.
        return [resolve_url(link, base) for link in links]


@lru_cache(maxsize=16)
def _parsed(base: str | None) -> URL | None:
    return URL.parse(base) if base else None


def is_absolute(link: str) -> bool:
    """Whether the link is a web address that needs no base."""
    return link.startswith(("https://", "http://"))


def needs_base(link: str) -> bool:
    """False for a whole web address, and for a link such as `mailto:` that no base changes."""
    return not (is_absolute(link) or _OTHER_SCHEME.match(link))


def is_script(link: str) -> bool:
    """Whether following the link would run a script, and not load an address."""
    if ":" not in link or link[0] in "h/":
        return False
    scheme = link.lstrip(_SPACE_AND_CONTROLS).partition(":")[0].translate(_INNER_BREAKS)
    return scheme.lower() in ("javascript", "vbscript")


def largest_in_srcset(srcset: str) -> str:
    """The address of the largest image in a `srcset`. An address may hold commas."""

    def size(candidate: tuple[str, str]) -> float:
        stated = re.search(_SIZE, candidate[1])
        return float(stated[1]) if stated else 1.0

    return max(re.findall(_IMAGE_CANDIDATE, srcset), key=size, default=("", ""))[0]


def check_written_url(text: str) -> str:
    """The text, if it spells out a URL. Resolving a link's caption would invent an address."""
    if not re.fullmatch(_WRITTEN_OUT, text):
        raise ConversionError(
            "the element has no href or src, and its text is not a URL",
            "select the link or its attribute",
        )
    return text
