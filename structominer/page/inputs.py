"""Accepts every kind of input that stands for a page."""

from __future__ import annotations

import os
from codecs import BOM_UTF8
from typing import IO, Any, Literal, Protocol, TypeAlias

from lxml import etree

from structominer.errors import PageError
from structominer.page import decoding
from structominer.page.model import Page
from structominer.values.text import Element

MAX_SIZE = 128 * 1024 * 1024
_TEXT_OR_BYTES = (bytes, str)

Format: TypeAlias = Literal["html", "xml"]


class _Response(Protocol):
    @property
    def headers(self) -> Any: ...


class _Selector(Protocol):
    @property
    def root(self) -> Any: ...


PageInput: TypeAlias = (
    "str | bytes | os.PathLike[str] | IO[Any] | Element | etree._ElementTree"
    " | _Response | _Selector | Page"
)


def parse(
    page: PageInput,
    url: str | None = None,
    encoding: str | None = None,
    format: Format | None = None,
) -> Element:
    """The root of the page's full lxml tree. It remembers the URL, so documents can share it."""
    loaded = load_page(page, url, encoding, format).full
    if loaded.markup is not None and loaded.url:
        loaded.root.getroottree().docinfo.URL = loaded.url
    return loaded.root


def load_page(
    page: PageInput,
    url: str | None = None,
    encoding: str | None = None,
    format: Format | None = None,
    max_size: int = MAX_SIZE,
) -> Page:
    """Read, check and decode an input. Parsing waits until the tree is asked for."""
    if format not in (None, "html", "xml"):
        raise PageError(f"format must be 'html' or 'xml', not {format!r}")
    url = None if url is None else str(url)
    content: Any = page
    content_type = legacy = None
    if not isinstance(content, _TEXT_OR_BYTES):
        if isinstance(content, Page):
            return content
        content, content_type, own_url = _unwrap(content, max_size)
        url = url or own_url
        if isinstance(content, etree._Element):
            return _from_tree(content, url)
    _check_size(len(content), max_size)
    if isinstance(content, str):
        content = decoding.encode_text(content)
        _check_size(len(content), max_size)
    else:
        declared = decoding.content_type_for(encoding) if encoding else content_type
        content_type = content_type or declared
        found = decoding.encoding_of(content, declared, url)
        if found == "utf-8":
            content = content.removeprefix(BOM_UTF8)
        elif found in decoding.UNLIKE_ASCII:
            content = decoding.transcode(content, found)
        else:
            legacy = found
    is_xml = format == "xml"
    if not decoding.starts_as_html(content):
        decoding.check_readable(content)
        is_xml = is_xml if format else decoding.is_xml(content, content_type)
    return Page(content, url, is_xml, None, legacy)


def read_file(path: str | os.PathLike[str], max_size: int = MAX_SIZE) -> bytes:
    """A file's bytes, unpacked if its name ends in `.gz`. Reading stops at the size limit."""
    name = os.fspath(path)
    with open(name, "rb", buffering=0) as file:  # noqa: PTH123
        size = os.fstat(file.fileno()).st_size
        if not size or name.lower().endswith(".gz"):  # A pipe has no size.
            return read_stream(file, name, max_size)
        _check_size(size, max_size)
        return file.readall()


def read_stream(file: IO[bytes], name: str, max_size: int = MAX_SIZE) -> bytes:
    """As `read_file`, for a file of that name that is already open."""
    if not name.lower().endswith(".gz"):
        return _read_limited(file, max_size)
    import gzip
    import zlib

    try:
        with gzip.open(file) as packed:
            return _read_limited(packed, max_size)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise PageError(f"the gzip file is damaged: {error}") from None


def _read_limited(file: Any, max_size: int) -> bytes:
    # In pieces, since one read of the limit would reserve that much memory for every page.
    pieces, size = [], 0
    while piece := file.read(1024 * 1024):
        size += len(piece)
        _check_size(size, max_size)
        pieces.append(piece)
    return pieces[0][:0].join(pieces) if pieces else b""


def _check_size(size: int, max_size: int) -> None:
    if size > max_size:
        limit = f"{max_size >> 20} MiB" if max_size % 2**20 == 0 else f"{max_size:,} bytes"
        raise PageError(f"the page is larger than the limit of {limit}; Meta.max_size sets it")


def _unwrap(page: Any, max_size: int) -> tuple[Any, str | None, str | None]:
    """The text, bytes or element inside an input, with the Content-Type and URL that it knows."""
    if isinstance(page, etree._Element):
        return page, None, None
    if isinstance(page, etree._ElementTree):
        return page.getroot(), None, None
    if isinstance(page, bytearray | memoryview):
        return bytes(page), None, None
    if isinstance(page, os.PathLike):
        return read_file(page, max_size), None, None
    if hasattr(page, "headers") and (hasattr(page, "body") or hasattr(page, "content")):
        return _unwrap_response(page)
    if isinstance(root := getattr(page, "root", None), etree._Element | str):
        return root, None, None
    if hasattr(page, "read"):
        return _read_limited(page, max_size), None, None
    raise PageError(
        f"cannot read a page from {type(page).__name__}; "
        "pass text, bytes, a Path, an lxml element, a parsel Selector or a response"
    )


def _unwrap_response(response: Any) -> tuple[bytes, str | None, str | None]:
    content_type = response.headers.get("Content-Type")
    if isinstance(content_type, bytes):
        content_type = content_type.decode("latin-1")
    is_scrapy = hasattr(response, "body")
    if is_scrapy and (charset := getattr(response, "encoding", None)):
        # Scrapy responses that hold a rendered page are re-encoded, and only `encoding` says so.
        content_type = f"{(content_type or 'text/html').partition(';')[0]}; charset={charset}"
    content = response.body if is_scrapy else response.content
    if not isinstance(content, bytes):
        raise PageError("the response has not been read; pass its bytes")
    try:
        url = response.url
    except RuntimeError:  # An httpx response that was made without a request.
        url = None
    return content, content_type, str(url) if url else None


def _from_tree(element: Element, url: str | None) -> Page:
    tree = element.getroottree()
    own_url = tree.docinfo.URL or ""
    url = url or (own_url if "://" in own_url else None)
    is_xml = not isinstance(tree.parser, etree.HTMLParser)
    parked = [] if element.getparent() is not None else list(element.itersiblings("html"))
    if parked:
        # Another parser left what followed `</html>` outside the root.
        parts = [
            etree.tostring(part, method="html", encoding="utf-8") for part in (element, *parked)
        ]
        return Page(b"".join(parts), url, is_xml)
    return Page(None, url, is_xml, element)
