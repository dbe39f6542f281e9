import gzip
import zlib

import brotli
import pyarrow
import pytest
from shop import Product, http, page, record, responses, save_archive

URL = "https://shop.example/a/"
BODY = page(1).encode()


def chunked(body):
    pieces = [body[:10], body[10:], b""]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in pieces)


def extract(tmp_path, *records, name="a.warc.gz", **options):
    return list(Product.extract_many(save_archive(tmp_path / name, records), **options))


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("name", ["a.warc", "A.WARC.gz"])
def test_each_response_has_its_own_url_and_charset(tmp_path, name, jobs):
    body = page(2).encode("utf-16-le")
    wide = record(http(body, content_type="text/html;charset=UTF-16LE"), f"<{URL}>")
    options = {"url": "https://else.example/", "encoding": "koi8-r", "jobs": jobs}
    first, second = extract(tmp_path, *responses([1]), wide, name=name, **options)
    assert (first.values["name"], first.values["link"]) == ("Café 1", "https://shop.example/1/x")
    assert (second.values["name"], second.source) == ("Café 2", URL)


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        (gzip.compress(BODY, mtime=0), ["Content-Encoding: gzip"]),
        (gzip.compress(BODY, mtime=0), ["content-encoding: X-GZIP"]),
        (zlib.compress(BODY), ["Content-Encoding: deflate"]),
        (zlib.compress(BODY)[2:-4], ["Content-Encoding: deflate"]),
        (pyarrow.compress(BODY, "zstd", asbytes=True), ["Content-Encoding: zstd"]),
        (brotli.compress(BODY), ["Content-Encoding: br"]),
        (brotli.compress(zlib.compress(BODY)), ["Content-Encoding: deflate, br"]),
        (chunked(BODY), ["Transfer-Encoding: Chunked"]),
        (chunked(zlib.compress(BODY)), ["Transfer-Encoding: chunked", "Content-Encoding: deflate"]),
        (chunked(gzip.compress(BODY, mtime=0)), ["Transfer-Encoding: gzip, chunked"]),
        (BODY, ["Transfer-Encoding: chunked", "Content-Encoding: gzip"]),
        (BODY, ["Content-Encoding: UTF-8"]),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, list) else "",
)
def test_encodings_are_undone(tmp_path, body, headers):
    (result,) = extract(tmp_path, record(http(body, *headers), URL))
    assert result.values == Product(BODY, URL).to_dict()


@pytest.mark.parametrize(
    "bad",
    [
        record(http(chunked(BODY)[:-20], "Transfer-Encoding: chunked"), URL),
        record(http(b"\x1f\x8b\x08 not gzip at all", "Content-Encoding: gzip"), URL),
        record(http(gzip.compress(BODY + b"<li>" * 9)[:-12], "Content-Encoding: gzip"), URL),
        record(http(zlib.compress(BODY)[:-8], "Content-Encoding: deflate"), URL),
        record(http(brotli.compress(BODY)[:-8], "Content-Encoding: br"), URL),
        record(http(BODY, "Content-Length: 9999"), URL),
        record(http(BODY), URL, "response", "application/http", "WARC-Truncated: length"),
    ],
    ids=["cut chunk", "bad gzip", "cut gzip", "cut deflate", "cut br", "short body", "marked"],
)
def test_a_damaged_response_fails_alone(tmp_path, bad):
    results = extract(tmp_path, bad, *responses([1]))
    assert [(result.ok, result.source == URL) for result in results] == [
        (False, True),
        (True, False),
    ]
    assert not hasattr(results[0].errors[0], "path")


def test_unpacking_stops_at_the_size_limit(tmp_path):
    class Small(Product):
        class Meta:
            max_size = 10_000

    large = record(http(gzip.compress(BODY + b" " * 5_000_000), "Content-Encoding: gzip"), URL)
    (result,) = Small.extract_many(save_archive(tmp_path / "a.warc", [large]))
    assert "larger than the limit" in str(result.errors[0])


def test_what_is_no_page_is_skipped_and_counted(tmp_path, caplog):
    results = extract(
        tmp_path,
        record(b"software: x", "", "warcinfo", "application/warc-fields"),
        record(b"GET / HTTP/1.1\r\n\r\n", URL, "request", "application/http; msgtype=request"),
        record(http(b"", status=301), URL),
        record(http(b"\x89PNG", content_type="image/png"), URL),
        record(http(b"User-agent: *", content_type="text/plain"), URL),
        record(http(b""), URL, "revisit"),
        record(http(BODY, content_type=""), URL),
        record(BODY, URL, "resource", "text/html; charset=utf-8"),
    )
    assert [result.values["name"] for result in results] == ["Café 1"] * 2
    for part in ("1 (status 301)", "2 (not a page)", "1 (revisit record)"):
        assert f"skipped {part}" in caplog.text


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_an_archive_cut_anywhere_gives_its_whole_records_and_an_error(tmp_path, name):
    records = responses(range(3))
    start = len(save_archive(tmp_path / name, records[:2]).read_bytes())
    whole = save_archive(tmp_path / name, records).read_bytes()
    # The blank lines that end a plain record hold nothing.
    for end in range(start + 1, len(whole) - (0 if name.endswith(".gz") else 4)):
        (tmp_path / name).write_bytes(whole[:end])
        *good, last = Product.extract_many(tmp_path / name)
        assert len(good) >= 2 and "cut short" in str(last.errors), end
        for number, result in enumerate(good):
            assert result.values == Product(page(number), result.source).to_dict(), end


def test_an_archive_gzipped_as_a_whole(tmp_path):
    packed = gzip.compress(b"".join(responses(range(50))))
    (path := tmp_path / "a.warc.gz").write_bytes(packed)
    assert [result.ok for result in Product.extract_many(path)] == [True] * 50
    path.write_bytes(packed[:-4])
    assert [result.ok for result in Product.extract_many(path)] == [True] * 50 + [False]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.warc", b"", "empty"),
        ("a.warc", BODY, "is not WARC"),
        ("crawl.dat", responses([1])[0], "ends in .warc"),
    ],
    ids=["empty", "page", "misnamed"],
)
def test_a_file_that_is_not_what_its_name_says(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (result,) = Product.extract_many([tmp_path / name])
    assert message in str(result.errors[0])
