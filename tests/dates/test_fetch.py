import pytest

from structominer.fetch import FetchError, download, fetch_url, is_url


@pytest.mark.parametrize("path", ["article", "packed"])
def test_pages_are_unpacked_and_decoded(site, path):
    assert "7. März 2014" in fetch_url(f"{site}/{path}")


def test_a_redirect_gives_the_final_address(site):
    assert download(f"{site}/moved").url == f"{site}/undated/2009/06/23/brücke"


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("missing", "status 404"),
        ("loop", "redirects more than 10 times"),
        ("to_file", "not an http or https address"),
        ("huge", "larger than the limit"),
        ("bomb", "larger than the limit"),
        ("damaged", "failed to decode"),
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
