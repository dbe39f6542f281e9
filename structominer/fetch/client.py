"""Downloads one page, within limits of time, size and redirects."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes, urljoin

from structominer.errors import PageError
from structominer.fetch.urls import without_credentials
from structominer.page import MAX_SIZE, Page, load_page
from structominer.page.decoding import declared_type
from structominer.page.responses import read_response

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse
    from urllib3.util import Url

_PIECE = 64 * 1024


class FetchError(PageError):
    """A page could not be downloaded."""


class Download(NamedTuple):
    """A page's bytes, unpacked, with its address after any redirects, Content-Type and Date."""

    body: bytes
    url: str
    content_type: str | None
    fetched: datetime | None

    def page(self, url: str | None = None) -> Page:
        """The decoded page. `url` replaces the address that it came from."""
        return load_page(self.body, url or self.url, self.content_type, fetched=self.fetched)


def fetch_url(
    url: str, *, timeout: float = 30.0, max_size: int = MAX_SIZE, max_redirects: int = 10
) -> str:
    """The markup at a URL, decoded as a browser would. The limits are those of `download`."""
    response = download(url, timeout=timeout, max_size=max_size, max_redirects=max_redirects)
    try:
        return response.page().text or ""
    except PageError as error:
        reason = str(error)
    del response  # The traceback would keep the body alive.
    raise FetchError(f"cannot read {without_credentials(url)!r}: {reason}")


def download(
    url: str, *, timeout: float = 30.0, max_size: int = MAX_SIZE, max_redirects: int = 10
) -> Download:
    """Get an http or https URL, or raise `FetchError`.

    Args:
        timeout: Seconds for the whole download, redirects included.
        max_size: Bytes in the body, once unpacked.
    """
    client = _Client(timeout, max_size, max_redirects)
    outcome: list[Download | str] = []

    def work() -> None:
        try:
            outcome.append(client.get(url.strip()))
        except Exception as error:
            outcome.append(_reason(error))  # Not the error, whose traceback holds the body.

    # Socket timeouts bound neither a name lookup nor headers that come a byte at a time.
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(timeout)
    if outcome and isinstance(outcome[0], Download):
        return outcome[0]
    is_late = not outcome or time.monotonic() >= client.deadline
    reason = f"it took longer than {timeout:g} seconds" if is_late else outcome[0]
    raise FetchError(f"cannot download {without_credentials(url)!r}: {reason}")


def _reason(error: Exception) -> str:
    from urllib3.exceptions import HTTPError

    if isinstance(error.__cause__, OSError):
        return str(error.__cause__)
    return str(error.args[0] if isinstance(error, HTTPError) and error.args else error)


class _Client:
    """One download, with its redirects."""

    def __init__(self, timeout: float, max_size: int, max_redirects: int) -> None:
        self.deadline = time.monotonic() + timeout
        self._max_size = max_size
        self._max_redirects = max_redirects
        self._logins: dict[Url, str] = {}
        """The Authorization header for each origin."""
        self._was_public = False

    def get(self, url: str) -> Download:
        for _ in range(self._max_redirects + 1):
            target, url = _parse(url), without_credentials(url)
            proxy = _proxy_for(target)
            with self._request_via(proxy, target) if proxy else self._request(target) as response:
                if not (location := response.get_redirect_location()):
                    return self._download(response, url)
            url = urljoin(url, _decode_location(location))
        raise FetchError(f"it redirects more than {self._max_redirects} times")

    @contextmanager
    def _request(self, target: Url) -> Iterator[BaseHTTPResponse]:
        """Connect to the IP addresses that were checked, since a second lookup could differ."""
        import urllib3

        addresses, options = _addresses(target), self._options(target)
        self._check_redirect(target, addresses)
        names = {"server_hostname": _host(target)} if target.scheme == "https" else {}
        with urllib3.PoolManager() as pools:
            for tried, address in enumerate(addresses):
                pool = pools.connection_from_host(address, target.port, target.scheme, names)
                left = self._seconds_left()
                limit = urllib3.Timeout(connect=left / (len(addresses) - tried), read=left)
                try:
                    response = pool.request("GET", target.request_uri, timeout=limit, **options)
                    break
                except urllib3.exceptions.ConnectTimeoutError:  # A refusal is one too.
                    if address == addresses[-1]:
                        raise
            self._was_public |= _is_public(address)
            with response:
                yield response

    @contextmanager
    def _request_via(self, proxy: Url, target: Url) -> Iterator[BaseHTTPResponse]:
        """Connect through a proxy. A host name that only the proxy resolves counts as public."""
        import urllib3

        if self._was_public:
            self._check_redirect(target, _known_addresses(target))
        # The login goes in a header, and stays out of the address that errors quote.
        login = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth))
        url, options = target._replace(auth=None).url, self._options(target)
        with (
            urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login) as pool,
            pool.request("GET", url, timeout=self._seconds_left(), **options) as response,
        ):
            if response.get_redirect_location():
                addresses = _known_addresses(target)
                self._was_public |= not addresses or any(map(_is_public, addresses))
            yield response

    def _options(self, target: Url) -> dict[str, Any]:
        unwanted = ("redirect", "retries", "preload_content", "decode_content")
        return {"headers": self._headers(target), **dict.fromkeys(unwanted, False)}

    def _headers(self, target: Url) -> dict[str, str]:
        from base64 import b64encode

        from structominer.fetch.encodings import accepted_encodings

        origin = target._replace(auth=None, path=None, query=None, fragment=None)
        if target.auth:
            user, _, password = target.auth.partition(":")
            login = b64encode(unquote_to_bytes(f"{user}:{password}"))
            self._logins[origin] = f"Basic {login.decode()}"
        headers = {
            "Host": target.netloc or "",
            "User-Agent": "structominer",
            "Accept-Encoding": accepted_encodings(),
        }
        if origin in self._logins:
            headers["Authorization"] = self._logins[origin]
        return headers

    def _check_redirect(self, target: Url, addresses: list[str]) -> None:
        if self._was_public and not all(map(_is_public, addresses)):
            raise FetchError(f"it redirects from a public address to a private one, {target.host}")

    def _download(self, response: BaseHTTPResponse, url: str) -> Download:
        body = self._read(response)
        payload = read_response(response, lambda _: body)
        assert payload is not None
        return Download(body, url, declared_type(payload.content_type), payload.fetched)

    def _read(self, response: BaseHTTPResponse) -> bytes:
        from structominer.fetch.encodings import decode_body

        if response.status == 206:
            raise FetchError("the server sent only a part of the page (status 206)")
        if not 200 <= response.status < 300:
            raise FetchError(f"the server answered with status {response.status}")
        raw = bytearray()
        while len(raw) <= self._max_size and (piece := response.read1(_PIECE, False)):
            raw += piece
            self._seconds_left()
        if len(raw) <= self._max_size:
            encodings = response.headers.get("Content-Encoding", "")
            body = decode_body(bytes(raw), encodings, self._max_size)
            if len(body) <= self._max_size:
                return body
        raise FetchError(f"it is larger than the limit of {self._max_size:,} bytes")

    def _seconds_left(self) -> float:
        if (seconds := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return seconds


def _parse(url: str) -> Url:
    from urllib3.util import parse_url

    try:
        parts = parse_url(url)
    except ValueError:  # Its message would quote the password.
        raise FetchError(f"{without_credentials(url)!r} is not a valid address") from None
    if parts.scheme not in ("http", "https") or not parts.host:
        raise FetchError(f"{without_credentials(url)!r} is not an http or https address")
    is_default_port = parts.port == (443 if parts.scheme == "https" else 80)
    return parts._replace(port=None) if is_default_port else parts


def _decode_location(location: str) -> str:
    """The header was read as Latin-1. Most servers mean UTF-8; any other bytes go back as sent."""
    sent = location.encode("latin-1")
    try:
        return sent.decode()
    except UnicodeDecodeError:
        return quote(sent, safe=bytes(range(33, 127)))


def _proxy_for(target: Url) -> Url | None:
    """The proxy that the environment names for the address, if any."""
    from urllib.request import getproxies, proxy_bypass

    proxy = getproxies().get(target.scheme or "")
    if not proxy or proxy_bypass(target.netloc or ""):
        return None
    return _parse(proxy if "://" in proxy else f"http://{proxy}")


def _host(target: Url) -> str:
    return (target.host or "").strip("[]")


def _addresses(target: Url) -> list[str]:
    import socket

    found = socket.getaddrinfo(_host(target), target.port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def _known_addresses(target: Url) -> list[str]:
    try:
        return _addresses(target)
    except OSError:
        return []


def _is_public(address: str) -> bool:
    from ipaddress import ip_address

    parsed = ip_address(address)
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_global
