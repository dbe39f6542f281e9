"""Downloads one page, within limits of time, size and redirects."""

from __future__ import annotations

import re
import threading
import time
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urljoin

from structominer.errors import PageError
from structominer.page import MAX_SIZE, Page, load_page
from structominer.page.decoding import declared_type

if TYPE_CHECKING:
    from urllib3 import BaseHTTPResponse, PoolManager

_URL = re.compile(r"\s*https?://[^\s<>]+\s*", re.IGNORECASE)
_PIECE = 64 * 1024


class FetchError(PageError):
    """A page could not be downloaded."""


class Download(NamedTuple):
    """A page's bytes, unpacked, with its address after any redirects and its Content-Type."""

    body: bytes
    url: str
    content_type: str | None

    def page(self, url: str | None = None) -> Page:
        """The decoded page. `url` replaces the address that it came from."""
        return load_page(self.body, url or self.url, self.content_type)


def is_url(text: str) -> bool:
    """Whether the whole text is one http or https address."""
    return bool(_URL.fullmatch(text))


def fetch_url(
    url: str, *, timeout: float = 30.0, max_size: int = MAX_SIZE, max_redirects: int = 10
) -> str:
    """The markup at a URL, decoded as a browser would. The limits are those of `download`."""
    fetched = download(url, timeout=timeout, max_size=max_size, max_redirects=max_redirects)
    return fetched.page().text or ""


def download(
    url: str, *, timeout: float = 30.0, max_size: int = MAX_SIZE, max_redirects: int = 10
) -> Download:
    """Get an http or https URL, or raise `FetchError`.

    Args:
        timeout: Seconds for the whole download, redirects included.
        max_size: Bytes in the body, once unpacked.
    """
    from concurrent.futures import Future

    from urllib3.exceptions import HTTPError
    from urllib3.exceptions import TimeoutError as SocketTimeout

    deadline = time.monotonic() + timeout
    outcome: Future[Download] = Future()

    def work() -> None:
        try:
            outcome.set_result(_follow(url.strip(), deadline, max_size, max_redirects))
        except Exception as error:
            outcome.set_exception(error)

    # Socket timeouts bound neither a name lookup nor headers that come a byte at a time.
    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(timeout)
    except (HTTPError, OSError, ValueError) as error:
        is_late = isinstance(error, TimeoutError | SocketTimeout) and time.monotonic() >= deadline
        reason = f"it took longer than {timeout:g} seconds" if is_late else _reason(error)
        raise FetchError(f"cannot download {url!r}: {reason}") from error


def _reason(error: BaseException) -> str:
    if isinstance(error.__cause__, OSError):
        return str(error.__cause__)
    return str(error.args[0] if error.args else error)


def _follow(url: str, deadline: float, max_size: int, max_redirects: int) -> Download:
    for _ in range(max_redirects + 1):
        if not url.lower().startswith(("http://", "https://")):
            raise FetchError(f"{url!r} is not an http or https address")
        seconds = _seconds_until(deadline)
        with (
            _pool_for(url) as pool,
            pool.request(
                "GET", url, redirect=False, preload_content=False, timeout=seconds
            ) as response,
        ):
            if not (location := response.get_redirect_location()):
                body = _read(response, deadline, max_size)
                return Download(body, url, declared_type(response.headers.get("Content-Type")))
        # Servers send UTF-8, which the header parser has read as Latin-1.
        url = urljoin(url, location.encode("latin-1").decode(errors="surrogateescape"))
    raise FetchError(f"it redirects more than {max_redirects} times")


def _pool_for(url: str) -> PoolManager:
    """Connections that go through the proxy which the environment names for the address, if any."""
    from urllib.request import getproxies, proxy_bypass

    import urllib3

    headers = urllib3.make_headers(accept_encoding=True, user_agent="structominer")
    address = urllib3.util.parse_url(url)
    proxy = getproxies().get(address.scheme or "")
    if not proxy or proxy_bypass(address.netloc or ""):
        return urllib3.PoolManager(headers=headers, retries=False)
    # The login goes in a header, and stays out of the address that errors quote.
    parts = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
    login = urllib3.make_headers(proxy_basic_auth=parts.auth and unquote(parts.auth))
    return urllib3.ProxyManager(
        parts._replace(auth=None).url, headers=headers, proxy_headers=login, retries=False
    )


def _read(response: BaseHTTPResponse, deadline: float, max_size: int) -> bytes:
    if not 200 <= response.status < 300:
        raise FetchError(f"the server answered with status {response.status}")
    body = bytearray()
    while piece := response.read1(_PIECE, decode_content=True):
        body += piece
        if len(body) > max_size:
            raise FetchError(f"it is larger than the limit of {max_size:,} bytes")
        _seconds_until(deadline)
    return bytes(body)


def _seconds_until(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds
