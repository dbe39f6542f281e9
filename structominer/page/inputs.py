"""Accepts every kind of input that stands for a page."""

from __future__ import annotations

import os
import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from datetime import datetime
from typing import IO, Any, Literal, Protocol, TypeAlias

from lxml import etree

from structominer.errors import PageError
from structominer.page import decoding
from structominer.page.model import Page
from structominer.page.responses import Payload, read_response
from structominer.values.text import Element

MAX_SIZE = 128 * 1024 * 1024
_TEXT_OR_BYTES = (bytes, str)
_JSON_START = re.compile(rb'\s*+(?:\{\s*+["}]|\[\s*+(?:[-0-9"{\[\]]|true|false|null))')
_JSON_CONTAINER = re.compile(rb'\s*+[\[{][\s\[{]*+"')

Format: TypeAlias = Literal["html", "xml"]


class _Response(Protocol):
    @property
    def url(self) -> Any: ...


class _Selector(Protocol):
    @property
    def root(self) -> Any: ...


PageInput: TypeAlias = (
    "str | bytes | os.PathLike[str] | IO[Any] | Element | etree._ElementTree"
    " | dict[str, Any] | list[Any] | _Response | _Selector | Page"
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
    *,
    fetched: datetime | None = None,
    context: Mapping[str, Any] | None = None,
) -> Page:
    """Read, check and decode an input. Parsing waits until the tree is asked for."""
    if format not in (None, "html", "xml"):
        raise PageError(f"format must be 'html' or 'xml', not {format!r}")
    if fetched is not None and not isinstance(fetched, datetime):
        raise PageError(f"fetched= takes a datetime, not {type(fetched).__name__}")
    if context is not None and not isinstance(context, Mapping):
        raise PageError(f"context= takes a mapping of names, not {type(context).__name__}")
    url = None if url is None else str(url)
    if isinstance(page, _TEXT_OR_BYTES):
        loaded = _from_markup(page, None, url, encoding, format, max_size)
    elif isinstance(page, Page):
        if fetched is None and context is None:
            return page
        loaded = _copy(page.full)
    else:
        content, content_type, own_url, date = _unwrap(page, max_size)
        url, fetched = url or own_url, fetched or date
        if isinstance(content, etree._Element):
            loaded = _from_tree(content, url)
        else:
            loaded = _from_markup(content, content_type, url, encoding, format, max_size)
    if fetched is not None:
        loaded.fetched = fetched
    if context is not None:
        loaded.context = dict(context)
    return loaded


def is_json(markup: bytes) -> bool:
    """Whether a page is JSON, perhaps broken, and not markup."""
    return _JSON_START.match(markup) is not None and not markup.rstrip().endswith(b">")


def _from_markup(
    content: str | bytes,
    content_type: str | None,
    url: str | None,
    encoding: str | None,
    format: Format | None,
    max_size: int,
) -> Page:
    legacy = None
    _check_size(len(content), max_size)
    if isinstance(content, str):
        content = decoding.encode_text(content)
        _check_size(len(content), max_size)
    else:
        declared = decoding.content_type_for(encoding) if encoding else content_type
        content_type = content_type or declared
        if not declared and _JSON_CONTAINER.match(content) and b"<meta" in content:
            declared = "application/json"  # A `<meta>` in one of its strings declares nothing.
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
        if _JSON_CONTAINER.match(content) and content.rstrip().endswith((b"}", b"]")):
            # JSON has no tree: tags in its strings are escaped, and would be misread.
            return Page(content, url, False, etree.Element("html"), legacy)
        is_xml = is_xml if format else decoding.is_xml(content, content_type)
    page = Page(content, url, is_xml, None, legacy)
    page.is_xhtml = content_type is not None and "/xhtml" in content_type.lower()
    return page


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


def _unwrap(page: Any, max_size: int) -> Payload:
    if isinstance(page, etree._Element):
        return Payload(page)
    if isinstance(page, etree._ElementTree):
        return Payload(page.getroot())
    if isinstance(page, bytearray | memoryview):
        return Payload(bytes(page))
    if isinstance(page, os.PathLike):
        return Payload(read_file(page, max_size))
    if isinstance(page, dict | list):
        return Payload(_dump_json(page))
    if payload := read_response(page, lambda file: _read_limited(file, max_size)):
        return payload
    root = getattr(page, "root", None)
    if isinstance(root, etree._Element | str | dict | list):  # A parsel Selector.
        return Payload(root) if isinstance(root, str) else _unwrap(root, max_size)
    if hasattr(page, "read"):
        return Payload(_read_limited(page, max_size))
    raise PageError(
        f"cannot read a page from {type(page).__name__}; pass text, bytes, a Path, "
        "a response, a dict or list of JSON, an lxml element or a parsel Selector"
    )


def _dump_json(data: dict[str, Any] | list[Any]) -> str:
    """The data as text, so that it reads, and is saved, exactly as the same JSON in a file."""
    import json
    from decimal import Decimal

    # `json` cannot write a Decimal as a number, so each is written as a marked string first.
    mark = os.urandom(8).hex()

    def encode(value: object) -> str | None:
        if isinstance(value, Decimal):
            return f"{mark}{value}" if value.is_finite() else None
        if hasattr(value, "isoformat"):
            return str(value.isoformat())
        raise TypeError(f"it holds a {type(value).__name__}")

    try:
        text = json.dumps(data, ensure_ascii=False, default=encode)
    except (TypeError, ValueError, RecursionError) as error:
        raise PageError(f"the {type(data).__name__} is not JSON data: {error}") from None
    first, *marked = text.split(f'"{mark}')
    return first + "".join(part.replace('"', "", 1) for part in marked)


def _copy(page: Page) -> Page:
    if page.markup is None:
        copy = Page(None, page.url, page.is_xml, page.root)
    else:
        format: Format = "xml" if page.is_xml else "html"
        copy = _from_markup(page.markup, None, page.url, "utf-8", format, len(page.markup))
    copy.fetched, copy.context, copy.is_xhtml = page.fetched, page.context, page.is_xhtml
    return copy


def _from_tree(element: Element, url: str | None) -> Page:
    tree = element.getroottree()
    own_url = tree.docinfo.URL or ""
    url = url or (own_url if "://" in own_url else None)
    is_xml = not isinstance(tree.parser, etree.HTMLParser)
    extra_roots = [] if element.getparent() is not None else list(element.itersiblings("html"))
    if extra_roots:
        # Another parser put the content after `</html>` in a second root.
        parts = [
            etree.tostring(part, method="html", encoding="utf-8")
            for part in (element, *extra_roots)
        ]
        return Page(b"".join(parts), url, is_xml)
    return Page(None, url, is_xml, element)
