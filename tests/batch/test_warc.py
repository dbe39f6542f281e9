import gzip
import random
import zlib

import brotli
import pyarrow
import pytest
from shop import Product, http, page, record, responses, save_archive

URL = "https://shop.example/a/"
BODY = page(1).encode()


@pytest.fixture(params=["isal", "zlib"])
def inflater(request, monkeypatch):
    if request.param == "zlib":
        monkeypatch.setattr("structominer.batch.gzip_members._fast_zlib", zlib)


def numbers(results):
    return [result.values and int(result.values["price"]) for result in results]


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
        (chunked(BODY), ["Transfer-Encoding: chunked", "Content-Encoding: gzip"]),
        (BODY, ["Content-Encoding: UTF-8"]),
        (gzip.compress(BODY, mtime=0) + b"\r\n<!-- cached -->", ["Content-Encoding: gzip"]),
        (
            gzip.compress(BODY[:9], mtime=0) + gzip.compress(BODY[9:], mtime=0),
            ["Content-Encoding: gzip"],
        ),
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
        record(
            http(pyarrow.compress(BODY, "zstd", asbytes=True)[:-8], "Content-Encoding: zstd"), URL
        ),
        record(http(BODY, "Content-Length: 9999"), URL),
        record(http(BODY, "Content-Length: 9999", "Content-Length: 9999"), URL),
        record(http(BODY, "Set-Cookie: " + "a" * 2**20), URL),
        record(http(BODY), URL, "response", "application/http", "WARC-Truncated: length"),
    ],
    ids=[
        "cut chunk",
        "bad gzip",
        "cut gzip",
        "cut deflate",
        "cut br",
        "cut zstd",
        "short body",
        "repeated length",
        "endless header",
        "marked",
    ],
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


@pytest.mark.parametrize(
    "block",
    [
        http(BODY, "Set-Cookie: " + "a" * 100_000),
        http(BODY).replace(b"\r\n", b"\n"),
        b"HTTP/1.1 100 Continue\r\n\r\n" + http(BODY),
        http(b"", "Link: </a.css>", status=103, content_type="text/css") + http(BODY),
        http(BODY, *[f"Content-Length: {len(BODY)}"] * 2),
        http(BODY.replace(b"<p ", b" " * 3_000_000 + b"<p ")),
    ],
    ids=["large header", "LF only", "100", "103", "repeated length", "large body"],
)
def test_unusual_responses_are_read(tmp_path, block):
    assert numbers(extract(tmp_path, record(block, URL), *responses([2]))) == [1, 2]


def test_a_record_may_have_a_large_header_or_bare_line_feeds(tmp_path):
    large = record(http(BODY), URL + "a" * 100_000)
    bare = record(BODY, URL, "resource", "text/html").replace(b"\r\n", b"\n")
    assert numbers(extract(tmp_path, large, bare, *responses([2]))) == [1, 1, 2]


@pytest.mark.parametrize("damaged", [0, 1, 2])
def test_a_flipped_bit_loses_its_own_record_and_no_other(tmp_path, damaged, inflater):
    members = [gzip.compress(one, mtime=0) for one in responses(range(3))]
    start, path, seeded = sum(map(len, members[:damaged])), tmp_path / "a.warc.gz", random.Random(1)
    lost = [None if number == damaged else number for number in range(3)]
    for offset in range(len(members[damaged])):
        content = bytearray(b"".join(members))
        content[start + offset] ^= 1 << seeded.randrange(8)
        path.write_bytes(content)
        results = list(Product.extract_many(path))
        assert numbers(results) in (lost, [0, 1, 2]), offset  # Some bits of a member mean nothing.
        assert all(
            one.values == Product(page(n), f"https://shop.example/{n}/").to_dict()
            for n, one in enumerate(results)
            if one.ok
        )


def test_each_of_several_damaged_members_is_counted(tmp_path, inflater):
    members = [bytearray(gzip.compress(one)) for one in responses(range(5))]
    for member in members[1:4]:
        member[-6] ^= 1
    (path := tmp_path / "a.warc.gz").write_bytes(b"".join(members))
    results = list(Product.extract_many(path))
    assert numbers(results) == [0, None, None, None, 4]
    assert f"{len(members[1])} bytes from byte {len(members[0])} on" in str(results[1].errors)


@pytest.mark.parametrize(
    ("old", "new"), [(b"WARC/1.1", b"W@RC/1.1"), (b"Length: 1", b"Length: "), (b"Length", b"Lenth")]
)
def test_a_plain_archive_goes_on_after_a_damaged_record(tmp_path, old, new):
    first, second, third = responses(range(3))
    results = extract(tmp_path, first, second.replace(old, new), third, name="a.warc")
    assert numbers(results) == [0, None, 2]


@pytest.mark.parametrize("tail", [b"\n", bytes(4096), b"-- end of transfer --"], ids=len)
def test_bytes_after_the_last_member_are_no_failure(tmp_path, tail, inflater):
    path = save_archive(tmp_path / "a.warc.gz", responses(range(2)))
    path.write_bytes(path.read_bytes() + tail)
    assert numbers(Product.extract_many(path)) == [0, 1]


def test_members_need_not_end_with_records(tmp_path, inflater):
    whole = b"".join(responses(range(9)))
    blocks = [whole[start : start + 100] for start in range(0, len(whole), 100)]
    assert numbers(extract(tmp_path, *blocks)) == list(range(9))


def test_an_archive_gzipped_as_a_whole(tmp_path, monkeypatch, inflater):
    monkeypatch.setattr("structominer.batch.gzip_members._MAX_BUFFERED_BYTES", 1000)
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
        ("a.wacz", b"PK", "unzip it"),
        ("a.warc.zst", b"(\xb5/\xfd", "unpack it first"),
        ("crawl.dat", responses([1])[0], "ends in .warc"),
    ],
    ids=["empty", "page", "wacz", "zstd", "misnamed"],
)
def test_a_file_that_is_not_what_its_name_says(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    (result,) = Product.extract_many([tmp_path / name])
    assert message in str(result.errors[0])
