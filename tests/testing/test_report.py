import os
import shutil
import subprocess

import pytest
from helpers import document
from lxml import html

import structominer as s

Shop = document(
    name=s.TextField(css="h1"),
    price=s.DecimalField(css=".price"),
    image=s.URLField(css="img", optional=True),
    title=s.TextField("//title", optional=True),
    rows=s.StructuredListField(css="tr", structure=dict(n=s.IntField("td"))),
)

BUSY_PAGE = """<!DOCTYPE html><html><head><title>A &lt;/iframe&gt; title</title>
<base href="HOME/"><meta http-equiv="refresh" content="1; url=HOME/refresh">
<link rel="stylesheet" href="HOME/sheet.css"><link rel="preconnect" href="HOME">
<link rel="prefetch" href="HOME/prefetch"><link rel="icon" href="HOME/icon">
<style>@import "HOME/import.css"; @font-face { font-family: f; src: url(HOME/font) }
h1 { font-family: f; background: u\\72l(HOME/escaped) } p { background: image-set("HOME/set" 1x) }
</style><script src="HOME/script.js"></script><script>fetch("HOME/inline")</script></head>
<body background="HOME/body" onload="fetch('HOME/onload')">
<h1>"&gt;&lt;img src="HOME/value"&gt;</h1>
<p class="price" style="cursor: url(HOME/cursor), auto">ask</p>
<img src="HOME/img" srcset="HOME/srcset 2x" onerror="fetch('HOME/onerror')">
<iframe src="HOME/frame"></iframe><object data="HOME/object"></object><embed src="HOME/embed">
<video poster="HOME/poster" src="HOME/video" autoplay></video><input type="image" src="HOME/input">
<svg><image href="HOME/svg"/><use href="HOME/use#a"/><style><p><link rel="preconnect" href="HOME">
<img src="HOME/in-style"></style></svg><noscript><img src="HOME/noscript"></noscript>
<!--><img src="HOME/comment">--><xmp></xmp><img src="HOME/xmp"></xmp><a href="HOME/link">link</a>
<table><tr><td>7</td></tr></table></body></html>"""


def report_and_page(page, cls=Shop):
    report = html.fromstring(cls(page, strict=False).explain().to_html())
    return report, s.parse(report.find(".//iframe").get("srcdoc"))


def test_each_match_is_outlined_and_named_beside_values_and_errors():
    report, page = report_and_page(BUSY_PAGE)
    assert [e.tag for e in page.xpath("//*[@data-sm][not(self::sm-label)]")] == [
        *("h1", "p", "img", "tr", "td")
    ]
    labels = {label.text: label for label in page.iter("sm-label")}
    assert set(labels) == {"name", "price", "image", "title", "rows[0]", "n"}
    assert labels["price"].get("data-sm") == "failed"
    assert labels["rows[0]"].getparent().tag == "td"
    assert labels["title"].getparent().getparent().tag == "sm-unshown"
    assert "no number" in report.find(".//aside").text_content()
    anchors = {link.partition("#")[2] for link in report.xpath("//a/@href")}
    assert anchors == {label.get("id") for label in labels.values()}


def test_the_copy_holds_nothing_that_runs_or_loads():
    report, page = report_and_page(BUSY_PAGE)
    assert report.find(".//iframe").get("sandbox") == "allow-same-origin"
    assert not report.xpath("//script | //img | //link")
    assert not page.xpath("//script | //link | //base | //iframe | //object | //embed")
    assert not page.xpath("//@href | //@srcset | //@*[starts-with(name(), 'on')]")
    assert all(source.startswith("data:") for source in page.xpath("//@src"))
    assert not any("<" in (sheet.text or "") for sheet in page.iter("style"))


def test_a_report_leaves_the_tree_alone():
    doc = Shop(BUSY_PAGE, strict=False)
    before = html.tostring(doc.tree)
    doc.explain().to_html()
    assert html.tostring(doc.tree) == before


def test_xml_and_deep_pages_have_reports():
    feed = "<rss><!-- c --><item><title>A</title><script>b</script></item></rss>"
    _, page = report_and_page(feed, document(title=s.TextField("//title")))
    assert page.xpath("normalize-space(//*[@data-sm])") == "<title> Atitle"
    assert not page.xpath("//script")
    deep = Shop("<div>" * 3000 + "<h1>A</h1>", strict=False).explain().to_html()
    assert "&gt;name&lt;/sm-label" in deep


def open_in_browser(path):
    """The file as Chromium has it after five seconds of its own time."""
    flags = """--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom
        --disable-background-networking --disable-component-update --virtual-time-budget=5000"""
    command = [shutil.which("chromium"), *flags.split(), f"--user-data-dir={path}.profile"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    return subprocess.run(
        [*command, path.as_uri()], capture_output=True, encoding="utf-8", check=True, timeout=90
    ).stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_a_browser_runs_no_script_and_loads_nothing(server, tmp_path):
    page = BUSY_PAGE.replace("HOME", server.url)
    report, original = tmp_path / "report.html", tmp_path / "original.html"
    report.write_text(Shop(page, strict=False).explain().to_html(), encoding="utf-8")
    assert "1 error" in open_in_browser(report)
    assert (server.requests, server.connections) == ([], 0)

    original.write_text(page, encoding="utf-8")
    open_in_browser(original)
    assert {"/inline", "/img", "/sheet.css", "/escaped"} <= set(server.requests)
