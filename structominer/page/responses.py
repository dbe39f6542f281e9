"""Reads the responses of HTTP clients and crawlers, without importing any of them."""

from __future__ import annotations

import codecs
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from structominer.errors import PageError
from structominer.values.text import Element


class Payload(NamedTuple):
    """What an input holds, and what it knows about that."""

    content: str | bytes | Element
    content_type: str | None = None
    url: str | None = None
    fetched: datetime | None = None


def read_response(response: Any, read: Callable[[Any], bytes]) -> Payload | None:
    """The payload of a response, or `None` for any other object. `read` reads a stream."""
    if not hasattr(response, "headers"):
        return _read_web_poet(response, read)
    content_type = _header(response, "Content-Type")
    if hasattr(response, "body"):  # Scrapy and web-poet
        content = response.body
        if charset := getattr(response, "encoding", None):
            # A response that holds a rendered page is re-encoded, and only `encoding` says so.
            content_type = f"{(content_type or 'text/html').partition(';')[0]}; charset={charset}"
    elif hasattr(response, "content"):  # requests and httpx
        content = response.content
        if isinstance(content, bytes) and _has_chosen_encoding(response, content_type or ""):
            content = response.text
    elif hasattr(response, "read"):  # urlopen, and urllib3, which may have read the body already
        content = read(response) or getattr(response, "data", b"")
    else:
        return None
    if not isinstance(content, bytes | str):
        raise PageError("the response has not been read; pass its bytes")
    date = _header(response, "Date")
    return Payload(content, content_type, _url(response), _parse_date(date) if date else None)


def _read_web_poet(response: Any, read: Callable[[Any], bytes]) -> Payload | None:
    """A `BrowserResponse`, or the response inside an `AnyResponse`."""
    if not hasattr(response, "url"):
        return None
    if isinstance(html := getattr(response, "html", None), str):
        return Payload(html, "text/html", _url(response))
    return read_response(response.response, read) if hasattr(response, "response") else None


def _header(response: Any, name: str) -> str | None:
    value: str | bytes | None = response.headers.get(name)
    return value.decode("latin-1") if isinstance(value, bytes) else value


def _url(response: Any) -> str | None:
    try:
        url = str(getattr(response, "url", None) or "")
    except RuntimeError:  # An httpx response that was made without a request.
        return None
    return url if "://" in url else None  # urllib3 may give only the path.


def _has_chosen_encoding(response: Any, content_type: str) -> bool:
    """Whether `response.encoding` was set by the user, and not by the client from the header."""
    encoding = getattr(response, "encoding", None)
    if not encoding:
        return False
    charset = content_type.lower().partition("charset=")[2].partition(";")[0].strip("'\" ")
    if encoding.lower() == charset:
        return False
    if hasattr(response, "default_encoding"):  # httpx falls back to UTF-8.
        return bool(encoding != "utf-8" or _is_codec(charset))
    return bool(charset or encoding != "ISO-8859-1")  # requests falls back to Latin-1.


def _is_codec(name: str) -> bool:
    try:
        return bool(name and codecs.lookup(name))
    except (LookupError, ValueError):
        return False


@lru_cache(maxsize=64)
def _parse_date(header: str) -> datetime | None:
    from email.utils import parsedate_to_datetime

    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
