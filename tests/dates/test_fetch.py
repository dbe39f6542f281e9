import gc
import socket
import traceback
import tracemalloc
from datetime import UTC, datetime

import pytest
from shop import Product

from structominer import find_pages
from structominer.fetch import FetchError, download, fetch_url, is_url


@pytest.mark.parametrize("path", ["article", "packed"])
def test_pages_are_unpacked_and_decoded(site, path):
    assert "7. März 2014" in fetch_url(f"{site}/{path}")


def test_the_date_header_is_the_time_of_download(site):
    before = datetime.now(UTC).replace(microsecond=0)
    assert before <= download(f"{site}/article").page().fetched <= datetime.now(UTC)


def test_a_redirect_gives_the_final_address(site):
    assert download(f"{site}/moved").url == f"{site}/undated/2009/06/23/brücke"
    assert download(f"{site}/moved_in_latin_1").url == f"{site}/undated/br%FCcke"


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("missing", "status 404"),
        ("loop", "redirects more than 10 times"),
        ("to_file", "not an http or https address"),
        ("huge", "larger than the limit"),
        ("bomb", "larger than the limit"),
        ("damaged", "cannot decode the gzip body"),
        ("cut_packed/gzip", "cut short"),
        ("cut_packed/deflate", "cut short"),
        ("cut_packed/br", "cut short"),
        ("partial", "only a part"),
        ("moved_nowhere", "Invalid IPv6"),
        ("cut", "IncompleteRead"),
        ("hang_up", "(?i)connection"),
    ],
)
def test_failures_name_the_cause(site, path, reason):
    with pytest.raises(FetchError, match=reason):
        download(f"{site}/{path}", max_size=1_000_000)


@pytest.mark.parametrize("path", ["slow_body", "slow_headers"])
def test_the_timeout_covers_the_whole_download(site, path):
    with pytest.raises(FetchError, match=r"longer than 0\.2 seconds"):
        download(f"{site}/{path}", timeout=0.2)


def test_only_a_whole_address_is_a_url():
    assert is_url(" HTTPS://example.org/a?b=c\n")
    assert not is_url("https://example.org/ is down")
    assert not is_url("https://example.org/<p>")
    assert not is_url("file:///page.html")


def test_the_environment_may_name_a_proxy(site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.replace("//", "//ann:p%40ss@"))
    monkeypatch.setenv("no_proxy", "localhost")
    assert fetch_url(f"{site}/article") == f"<p>Proxy: {site}/article Basic YW5uOnBAc3M="
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert "7. März 2014" in fetch_url(f"{site}/article")


def test_a_refused_download_holds_no_memory(site):
    def refuse():
        with pytest.raises(FetchError) as refusal:
            download(f"{site}/bomb", max_size=1_900_000)
        return refusal.value

    refuse()
    gc.disable()
    tracemalloc.start()
    try:
        errors = [refuse() for _ in range(5)]
        assert tracemalloc.get_traced_memory()[0] < 1_000_000, errors
    finally:
        tracemalloc.stop()
        gc.enable()


ADDRESSES = {
    "shop.example": ["192.31.196.1"],
    "cdn.example": ["192.31.196.2"],
    "intranet.example": ["10.0.0.1"],
    "mixed.example": ["192.31.196.1", "10.0.0.1"],
    "mapped.example": ["::ffff:10.0.0.1"],
}


@pytest.fixture
def port(site, monkeypatch):
    """Names have the addresses above, and each of those leads to the local server."""
    number = int(site.rpartition(":")[2])
    connect = socket.socket.connect

    def resolve(host, *arguments, **options):
        addresses = ADDRESSES.get(host, ["127.0.0.1"])
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (one, number)) for one in addresses]

    def connect_locally(self, address):
        assert address == ("127.0.0.1", number)
        connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", connect_locally)
    return number


@pytest.mark.parametrize("is_proxied", [False, True])
@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "intranet.example", "mixed.example", "mapped.example"]
)
def test_a_public_address_may_not_redirect_to_a_private_one(port, host, is_proxied, monkeypatch):
    if is_proxied:
        monkeypatch.setenv("http_proxy", f"127.0.0.1:{port}")
        monkeypatch.setenv("no_proxy", "localhost")
    with pytest.raises(FetchError, match="from a public address to a private one"):
        download(f"http://shop.example:{port}/redirect/http://{host}:{port}/article")


@pytest.mark.parametrize(
    ("first", "second"), [("shop", "cdn"), ("intranet", "shop"), ("intranet", "intranet")]
)
def test_other_redirects_are_followed(port, first, second):
    url = f"http://{first}.example:{port}/redirect/http://{second}.example:{port}/login"
    assert fetch_url(url) == f"<p>{second}.example:{port} None"


def test_credentials_go_to_their_own_origin_only(port):
    shop, cdn = f"shop.example:{port}", f"cdn.example:{port}"
    for path in ("login", "redirect//login", f"redirect/http://{shop}/login"):
        page = download(f"http://ann:p%40ss@{shop}/{path}")
        assert page.url == f"http://{shop}/login"
        assert page.body.decode() == f"<p>{shop} Basic YW5uOnBAc3M="
    assert fetch_url(f"http://ann:p%40ss@{shop}/redirect/http://{cdn}/login") == f"<p>{cdn} None"


@pytest.mark.parametrize("password", ["s3cret", "s3cret@", "s3cret/a", "s3cret#", "[s3cret"])
def test_credentials_are_never_shown(port, password):
    url = f"http://ann:{password}@shop.example:{port}/missing"
    with pytest.raises(FetchError) as failure:
        fetch_url(url)
    (result,) = Product.extract_many(find_pages(url))
    shown = "".join(traceback.format_exception(failure.value)) + repr(result) + repr(result.input)
    assert "s3cret" not in shown and result.source == f"http://shop.example:{port}/missing"
