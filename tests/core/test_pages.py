import gzip
import io

import httpx
import lxml.html
import parsel
import pytest
import requests
from helpers import document, read
from hypothesis import given
from hypothesis import strategies as st
from scrapy.http import HtmlResponse, Response

from structominer import CSS, DecimalField, ListField, PageError, TextField, URLField, parse

URL = "https://example.org/shop/"
PAGE = "<div><p>Привет</p><a href='cups'>Cups</a></div>"
KOI8 = PAGE.encode("koi8-r")
HEADERS = {"Content-Type": "text/html; charset=koi8-r"}
Greeting = document(text=TextField("//div/p"), link=URLField("//a"))
EXPECTED = {"text": "Привет", "link": URL + "cups"}


def requests_response():
    response = requests.Response()
    response.raw, response.url = io.BytesIO(KOI8), URL
    response.headers.update(HEADERS)
    return response


@pytest.mark.parametrize(
    "page",
    [
        requests_response(),
        httpx.Response(200, content=KOI8, headers=HEADERS, request=httpx.Request("GET", URL)),
        HtmlResponse(URL, body=KOI8, headers=HEADERS),
        HtmlResponse(URL, body=PAGE, headers=HEADERS, encoding="utf-8"),
        Response(URL, body=KOI8, headers=HEADERS),
        parsel.Selector(PAGE, base_url=URL),
        parse(KOI8, url=URL, encoding="koi8-r"),
        parse(PAGE, url=URL).getroottree(),
    ],
)
def test_inputs_that_know_their_url_and_encoding(page):
    assert Greeting(page) == EXPECTED


@pytest.mark.parametrize(
    "page",
    [
        PAGE,
        "\ufeff" + PAGE,
        PAGE.encode(),
        PAGE.encode("utf-16"),
        bytearray(PAGE.encode("utf-8-sig")),
        io.StringIO(PAGE),
        lxml.html.fromstring(PAGE),
        parsel.Selector("<div><p>other</p></div>" + PAGE).css("div")[1],
        httpx.Response(200, content=KOI8, headers=HEADERS),
    ],
)
def test_other_inputs(page):
    assert Greeting(page, url=URL) == EXPECTED


def test_paths_plain_and_gzipped(tmp_path):
    (tmp_path / "a.html").write_bytes(KOI8)
    (tmp_path / "a.html.gz").write_bytes(gzip.compress(KOI8))
    for path in tmp_path.iterdir():
        assert Greeting(path, URL, "koi8-r") == Greeting(path, URL, HEADERS["Content-Type"])
        assert Greeting(path, URL, "koi8-r") == EXPECTED


@pytest.mark.parametrize(
    ("page", "message"),
    [
        ("", "empty"),
        (b" \r\n", "empty"),
        (gzip.compress(PAGE.encode()), "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "binary"),
        (b"%PDF-1.7\n1 0 obj", "binary"),
        (PAGE.encode("utf-16-le"), "UTF-16"),
        ("<rss><channel></rss>", "malformed XML.*line 1"),
        (None, "cannot read a page from NoneType"),
    ],
)
def test_unreadable_input(page, message):
    with pytest.raises(PageError, match=message):
        Greeting(page, strict=False)


def test_an_unknown_encoding_is_refused():
    with pytest.raises(PageError, match="no encoding 'utf-9'"):
        Greeting(KOI8, encoding="utf-9")


def test_the_size_limit_holds_for_text_bytes_and_unpacked_files(tmp_path):
    small = document({"max_size": 1000}, text=TextField("//p"))
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"<p>" * 1000))
    for page in ("é" * 600, b"x" * 1001, tmp_path / "a.gz"):
        with pytest.raises(PageError, match="limit of 1,000 bytes"):
            small(page)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<body>a </body>b<p>c</p></html>d<p>e</p></html><html><body>f\f", "a b c d e f"),
        ("<title>t</title><main>a</main><p>b</p>", "a b"),
        (b"<meta charset=utf-8><p>a\xffb</p><p>c", "a\ufffdb c"),
        ("<p>a\ud800b", "a\ufffdb"),
        ("<p>a<b>b</p><p>c<a href='", "ab c"),
        ("<p>" + "a" * 11_000_000 + "</p><p>z", "a" * 11_000_000 + " z"),
        ("<div>a" * 5000 + "</div>b" * 5000, " ".join("a" * 5000 + "b" * 5000)),
    ],
    ids=range(7),
)
def test_no_part_of_a_damaged_page_is_dropped(page, expected):
    assert read(TextField("//body"), page) == expected


@pytest.mark.parametrize("prepare", [str, parse], ids=["pruned", "whole"])
@pytest.mark.parametrize(
    ("markup", "css", "expected"),
    [
        ("<div>a</p>b</P >c</br>d</div>", "div", ["a b c d"]),
        ("<h1><b>a</p>b</b>c</h1>", "h1", ["a bc"]),
        ("<div><p>a<ul><li>b</ul>c</p>d</div>", "div", ["a b c d"]),
        ("<div>a</p><p hidden>b</p>c</div>", "div", ["a c"]),
        ("<div><h2>a<p>b</p>c</h2>d</div>", "div", ["a b c d"]),
        ("<div>a</li>b</h2>c</section>d</div>", "div", ["abcd"]),
        ("<div><p>a</p></p><p>b</p></p></div>", "p:nth-child(3)", ["b"]),
        ("<h2> <p>a</p>b<p>c</h2><h2>d<p>e", "h2", ["a b c", "d e"]),
        ("<h2><p>a</p></h2><p>b", "h2 > p", ["a"]),
        ("<h2>a</h3>b", "h2", ["a"]),
        ("<section><div>a</section>b", "section", ["a"]),
        ("<ul><li><div>a</li><li>b</li></ul>", "li", ["a", "b"]),
        ("<li><div><ul><li>a</li></li></ul>b</div></li>", "li > div", ["a b"]),
        ("<ul><li><div><ul><form>a</form></ul>b</div></li></ul>", "li > div", ["a b"]),
        ("<section><table><td><div>a</section>b</table>", "td", ["ab"]),
        ("<li>a<wbr>b<li>c", "li", ["ab", "c"]),
        ("<p><embed hidden>a</p>", "p", ["a"]),
    ],
)
def test_misplaced_tags_read_as_in_a_browser(prepare, markup, css, expected):
    page = prepare(f"<body><!--{' ' * 2000}-->{markup}")
    assert read(ListField(css=css), page) == expected


@pytest.mark.parametrize("prepare", [str, parse], ids=["pruned", "whole"])
@pytest.mark.parametrize(
    "page",
    [
        "<b>Warning</b>: 1 <!doctype html><html lang=de><head></head><body class=shop><p>1.234",
        "<base href=/><html\nlang=de><head><img src=pixel></head><body class=shop><p>1.234",
        "<html lang=de><title>t</title><my-app><body class=shop><p>1.234</my-app>",
    ],
)
def test_html_and_body_tags_that_come_too_late_keep_their_attributes(prepare, page):
    assert read(DecimalField(css="body.shop p"), prepare(page)) == 1234


def test_any_tag_that_a_head_cannot_hold_starts_the_body():
    assert read(TextField("//body"), "<title>t</title><my-app>a</my-app><p>b") == "a b"


def test_content_after_the_root_is_found_once_and_in_foreign_trees():
    page = "<html><body><p>a</p></body></html><p>b</p>"
    assert read(ListField("//p"), page) == ["a", "b"]
    assert read(ListField(css="html p"), parsel.Selector(page)) == ["a", "b"]


@pytest.mark.parametrize("depth", [2040, 2047, 100_000])
def test_small_structures_keep_their_shape_at_any_depth(depth):
    inner = "<ul><li title='\"&amp;'>a &lt; <b>b</b><br><script>1<2</script>c</li></ul>"
    cls = document(text=TextField(css="ul > li"), title=TextField("//li/@title"))
    assert cls("</x>" * 200 + "<div>" * depth + inner) == {"text": "a < b c", "title": '"&'}


FEED = """\n<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE feed [<!ENTITY who "Zoë">]>
<feed xmlns="urn:atom" xmlns:m="urn:media" xml:base="https://example.org/"><entry>
<m:title>Photo</m:title><title>By &who;</title><pubDate>now</pubDate><link href="1"/>
<author><name>A</name><style>B</style></author></entry></feed>"""


def test_xml_names_prefixes_and_bases():
    cls = document(
        {"namespaces": {"media": "urn:media"}},
        title=TextField("//entry/title"),
        declared=TextField("//media:title"),
        as_written=TextField(CSS("m|title")),
        date=TextField(css="entry pubDate"),
        link=URLField("//link"),
        author=TextField("//author"),
    )
    expected = ["By Zoë", "Photo", "Photo", "now", "https://example.org/1", "A B"]
    for page in (FEED, FEED.lstrip().encode("latin-1"), parse(FEED)):
        assert list(cls(page).values()) == expected


def test_the_format_is_judged_by_root_declaration_or_content_type_unless_set():
    page = "<List><Link>x</Link></List>"
    field = TextField("//Link", optional=True)
    assert read(field, page) is None
    assert read(field, "<?xml version='1.0'?>" + page) == "x"
    assert read(field, page.replace("List", "rss")) == "x"
    assert read(field, httpx.Response(200, text=page, headers={"content-type": "text/xml"})) == "x"
    assert document({"format": "xml"}, a=field)(page)["a"] == "x"


@pytest.mark.parametrize("declaration", ["", '<?xml version="1.0"?>'])
def test_a_meta_tag_inside_xml_declares_no_encoding(declaration):
    page = f"{declaration}<rss><a><![CDATA[<b></b><meta charset=koi8-r>]]></a><b>café</b></rss>"
    assert read(TextField("/rss/b"), page.encode()) == "café"


def test_xml_loads_no_external_entity(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    with pytest.raises(PageError, match="Entity 'x' not defined"):
        parse(f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}">]><rss>&x;</rss>')


def test_xml_entities_cannot_expand_without_bound():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(PageError, match="amplification"):
        parse(f'<!DOCTYPE rss [<!ENTITY e0 "x">{levels}]><rss>&e10;</rss>')


_TAGS = ["html", "head", "body", "p", "div", "main", "b", "table", "tr", "td"]
_SOUP = st.lists(st.sampled_from([f"<{end}{tag}>" for tag in _TAGS for end in ("", "/")] + ["w"]))


@given(_SOUP)
def test_every_word_of_tag_soup_is_in_the_tree_once(pieces):
    root = parse("<!doctype html>" + "".join(pieces))
    assert "".join(root.itertext()) == "".join(root.xpath("//text()")) == "w" * pieces.count("w")


@pytest.mark.parametrize("start", ["", "\n <!-- rows 20 to 21 -->", "<tbody>"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_fragment_of_rows_keeps_them(start, encoding):
    page = f"{start}<tr><td>Thé</td></tr><tr><td>Jam</td></tr>".encode(encoding)
    assert read(ListField(css="tr > td"), page, encoding=encoding) == ["Thé", "Jam"]
