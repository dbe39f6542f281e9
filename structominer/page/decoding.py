"""From bytes or text to markup in UTF-8, and what kind of markup that is."""

from __future__ import annotations

import codecs
import re
from functools import cache, lru_cache
from typing import Any

from structominer.errors import PageError

_LOOKS_LIKE_MARKUP = re.compile(rb"\s*+<[A-Za-z!?/]")
_META_TAG = re.compile(rb"<(?i:meta)")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_ROOT_NAME = re.compile(
    rb"""\s*+(?P<declaration><\?xml\s)?(?(declaration)[^>]*+>)
         (?:\s++|<!--.*?-->|<\?[^>]*+>|<!(?i:doctype)[^>\[]*+(?:\[.*?\]\s*+)?>)*+
         <(?:[\w.-]++:)?(?P<name>[\w.\x80-\xff-]++)""",
    re.VERBOSE | re.DOTALL,
)
starts_as_html = re.compile(rb"(?i)\s*+(?:<!doctype[^>\[]*+>\s*+)?<html[\s>]").match
"""True for most pages, which then need no test for binary data or XML."""
_XML_ROOTS = (b"rss", b"feed", b"urlset", b"sitemapindex")
_SNIFFED_BYTES = 1024

UNLIKE_ASCII = frozenset({"utf-16-be", "utf-16-le", "iso2022_jp", "replacement"})
"""The encodings in which a tag's bytes are not ASCII's, or other characters contain such bytes."""


def encode_text(text: str) -> bytes:
    """The text in UTF-8, with U+FFFD for each lone surrogate."""
    try:
        markup = text.encode()
    except UnicodeEncodeError:
        markup = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
    return markup.removeprefix(codecs.BOM_UTF8)


def encoding_of(data: bytes, content_type: str | None, url: str | None) -> str:
    """The encoding that a browser would read the bytes in."""
    if content_type and content_type.lower().rstrip("; ").endswith(("/json", "+json")):
        content_type += "; charset=utf-8"  # A `<meta>` in one of its strings has no say.
    if not starts_as_html(data) and is_xml(data, content_type):
        data = _META_TAG.sub(b"", data)  # Nor has one in an XML document's text.
    if data[-5:].lower() == b"<meta":
        data += b" "  # The search for a declared encoding panics on a page that is cut off there.
    encoding: str = _w3lib().html_encoding(content_type, data, url=url)
    return encoding


def transcode(data: bytes, encoding: str) -> bytes:
    """The bytes in UTF-8, without a byte order mark."""
    text: str = _w3lib().to_unicode(data, encoding)
    return text.encode().removeprefix(codecs.BOM_UTF8)


@cache
def _w3lib() -> Any:
    """Loaded for the first page of bytes."""
    from w3lib import encoding

    return encoding


def declared_type(header: str | None) -> str | None:
    """A server's Content-Type, to pass as `encoding=`, unless it names no type."""
    return header if header and "/" in header else None


@lru_cache(maxsize=64)
def content_type_for(encoding: str) -> str:
    """The Content-Type that an `encoding=` argument stands for: a charset, or a whole header."""
    if "/" in encoding:
        return encoding
    if _w3lib().resolve_encoding(encoding) is None:
        raise PageError(f"browsers know no encoding {encoding!r}; pass the page as decoded text")
    return f"text/html; charset={encoding}"


def valid_utf8(markup: bytes) -> bytes:
    """The markup with U+FFFD for undecodable bytes, at which libxml2 may stop reading."""
    if not markup.isascii():
        try:
            markup.decode()
        except UnicodeDecodeError:
            return markup.decode("utf-8", "replace").encode()
    return markup


def check_readable(markup: bytes) -> None:
    """Refuse input that is empty or is not text."""
    if _LOOKS_LIKE_MARKUP.match(markup):
        return
    if not markup.strip():
        raise PageError("the page is empty")
    start = markup[:_SNIFFED_BYTES]
    if start.startswith(b"%PDF-") or len(_CONTROL_BYTE.findall(start)) > 1 + len(start) // 50:
        raise PageError(
            "the page is binary data, not HTML or XML; "
            "decompress it if it is compressed, or pass encoding= if it is UTF-16"
        )


def is_xml(markup: bytes, content_type: str | None) -> bool:
    """Whether the markup is XML, judged by its root, its declaration and its Content-Type."""
    root = _ROOT_NAME.match(markup)
    if root is None or root["name"].lower() == b"html":
        return False
    media_type = (content_type or "").partition(";")[0].strip().lower()
    return bool(root["declaration"]) or root["name"] in _XML_ROOTS or media_type.endswith("xml")
