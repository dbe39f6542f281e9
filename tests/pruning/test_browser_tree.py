"""A page's tree is a browser's, whether it is pruned or whole."""

import random

import pytest
import turbohtml
from helpers import document, read
from lxml import etree
from random_markup import misnested

from structominer import HTMLField, ListField, PageError, TextField, parse
from structominer.page import load_page
from structominer.pruning.native import Markup

FILLER = f"<!--{' ' * 30_000}-->"
OPAQUE = ("noscript", "svg", "math")
IMPLIED = ("tbody", "colgroup")


def body_of(page):
    markup = etree.tostring(parse(page).find("body"), method="html", encoding="unicode")
    return markup.removeprefix("<body>").removesuffix("</body>")


def ours(node):
    if not isinstance(node.tag, str):
        return ""
    inside = (node.text or "") + "".join(ours(child) + (child.tail or "") for child in node)
    return written(node.tag, inside)


def theirs(node):
    if not isinstance(node, turbohtml.Element):
        return node.data if isinstance(node, turbohtml.Text) else ""
    return written(node.tag, "".join(map(theirs, node.children)))


def written(tag, inside):
    return inside if tag in IMPLIED else f"<{tag}>{'' if tag in OPAQUE else inside}</{tag}>"


@pytest.mark.parametrize("seed", range(8))
def test_misnested_tags_give_the_tree_of_a_conformant_parser(seed):
    rng = random.Random(seed)
    reparsed = []
    for page in (misnested(rng) for _ in range(1000)):
        expected = turbohtml.parse(page, scripting=True).select_one("html")
        assert ours(parse(page)).replace(" ", "") == theirs(expected).replace(" ", ""), page
        markup = Markup(page.encode())
        markup.whole()
        reparsed.append(markup.was_reparsed)
    assert 0 < sum(reparsed) < len(reparsed) / 3


@pytest.mark.parametrize(
    ("markup", "tree"),
    [
        ("<video><track><b>a</b></video>", "<video><track></track><b>a</b></video>"),
        ("<p><a/>a</p>", "<p><a>a</a></p>"),
        ("<svg><g/><g/></svg>", "<svg><g></g><g></g></svg>"),
        ("<div></p></div>", "<div><p></p></div>"),
        ("<a><table><td>a</table></a>", "<a><table><tr><td>a</td></tr></table></a>"),
        ("<p><b>1<i>2</b>3</i>4", "<p><b>1<i>2</i></b><i>3</i>4</p>"),
        ("<a id=1>1<div>2<a>3</a></div>", '<a id="1">1</a><div><a id="1">2</a><a>3</a></div>'),
        ("<b><i><div>1</b>2</div>", "<b><i></i></b><i><div><b>1</b>2</div></i>"),
        ("<table>a<tr><td>b</table>", "a<table><tr><td>b</td></tr></table>"),
        ("<table><form><tr><td>a</table>", "<table><form></form><tr><td>a</td></tr></table>"),
        ("<form><div>a</form>b</div>c", "<form><div>ab</div></form>c"),
        ("<p><noscript><div>a</noscript>b", "<p><noscript><div>a</div></noscript>b</p>"),
        ("<template><td>a</template>", "<template><td>a</td></template>"),
        ("<pre>\n\na</pre>", "<pre>\na</pre>"),
        ("<plaintext><b>", "<pre>&lt;b&gt;</pre>"),
    ],
)
def test_trees(markup, tree):
    assert body_of(f"<!doctype html><body>{markup}") == tree


@pytest.mark.parametrize(
    ("doctype", "is_inside"),
    [
        ("", True),
        ("<!DOCTYPE html>", False),
        ("<!DOCTYPE  html >", False),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', True),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "loose.dtd">', False),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "strict.dtd">', False),
        ('<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 3.2 Final//EN">', True),
    ],
)
def test_a_paragraph_holds_a_table_in_quirks_mode_alone(doctype, is_inside):
    assert bool(parse(f"{doctype}<p><table></table>").xpath("//p/table")) == is_inside


@pytest.mark.parametrize("irregularity", ["", "<table>moved</table>"], ids=["scanned", "reparsed"])
class TestOnBothParsers:
    def test_xhtml_keeps_its_empty_elements(self, irregularity):
        page = f"<html><script src='a'/><body>{FILLER}<p><a id='b'/>c</p>{irregularity}"
        by_type = load_page(page)
        by_type.is_xhtml = True
        for xhtml in (by_type, f"<?xml version='1.0'?>{page}"):
            assert read(ListField("//p/text()"), xhtml) == ["c"]
        assert read(ListField("//p/text()"), by_type, context={}) == ["c"]

    def test_selectors_work_with_and_without_tbody(self, irregularity):
        page = f"{FILLER}<table><tr><td>a</tr><script></script><tr><td>b</table>{irregularity}"
        assert read(ListField("//table/tr/td"), page) == ["a", "b"]
        assert read(TextField(css="tbody > tr:nth-child(3)"), page) == "b"

    def test_selectors_reach_inside_noscript_and_template(self, irregularity):
        page = f"<noscript><img src=a></noscript><template><img src=b></template>{irregularity}"
        assert read(ListField("//img/@src"), FILLER + page) == ["a", "b"]

    def test_an_attribute_without_a_value(self, irregularity):
        assert read(TextField("//input/@checked"), f"<input checked>{irregularity}") == "checked"

    def test_a_second_html_tag_changes_no_language(self, irregularity):
        page = f"<html><body><p>a</p>{FILLER}<html lang=de>{irregularity}"
        assert parse(page).get("lang") is None

    def test_a_frameset(self, irregularity):
        page = f"{FILLER}<frameset><frame src=a></frameset>{irregularity}"
        assert read(ListField("/html/frameset/frame/@src"), page) == ["a"]


def test_content_moved_before_a_table_is_the_first_match():
    page = f"<html><body><table><tr><td><p>second</p>{FILLER}</td></tr><p>first</p></table>"
    assert read(TextField(css="p"), page + FILLER) == "first"


@pytest.mark.parametrize("start", ["<p><?x?></p>", "<p title=''>a</p>", "<p title>a</p>"])
def test_a_first_match_is_spelled_as_in_the_whole_page(start):
    page = f"<html><body>{start}{FILLER}<p>b</p>{FILLER}<table>moved</table>"
    assert read(HTMLField(css="p"), page) == read(HTMLField(css="p"), parse(page))


def test_line_numbers_are_the_pages_or_unknown():
    page = "<!doctype html>\n<html>\n<body>\n<pre>\na</pre>\n<p>b"
    assert parse(page).find(".//p").sourceline == 6
    assert parse(page + "<table>moved</table>").find(".//p").sourceline is None


def test_a_page_too_deep_for_the_conformant_parser_keeps_its_small_structures():
    page = "<table>stray</table>" + "<div>" * 600 + "<ul><li>a</li></ul>"
    assert read(TextField(css="ul > li"), page) == "a"


def shadow(content):
    return f"<template shadowrootmode=open>{content}</template>"


@pytest.mark.parametrize("prepare", [str, parse], ids=["pruned", "whole"])
@pytest.mark.parametrize(
    ("host", "text"),
    [
        (shadow("a <slot>fallback</slot> c") + "b", "a b c"),
        (shadow("a <slot>fallback</slot>"), "a fallback"),
        (shadow("<slot name=z></slot> <slot></slot>") + "b<i slot=z>a</i>", "a b"),
        (shadow("a") + "unslotted<i>unslotted</i>", "a"),
        (shadow(f"<x-b>{shadow('(<slot></slot>)')}<slot></slot></x-b>") + "a", "(a)"),
        (shadow("a") + shadow("a second root"), "a"),
        (shadow(""), None),
        ("a<template shadowrootmode=none>inert</template>", "a"),
    ],
)
def test_shadow_roots_read_as_they_are_rendered(prepare, host, text):
    assert read(TextField(css="x-a", optional=True), prepare(f"{FILLER}<x-a>{host}</x-a>")) == text


def boundary(number, fallback="<p>Loading</p>"):
    return f'<!--$?--><template id="B:{number}"></template>{fallback}<!--/$-->'


def segment(number, content, call=None):
    call = f'$RC("B:{number}","S:{number}")' if call is None else call
    return f'<div hidden id="S:{number}">{content}</div><script>{call}</script>'


@pytest.mark.parametrize("prepare", [str, parse], ids=["pruned", "whole"])
@pytest.mark.parametrize(
    ("main", "stream", "texts"),
    [
        (boundary(0) + "<p>b</p>", segment(0, "<p>a</p>"), ["a", "b"]),
        (boundary(0) + boundary(1), segment(1, "<p>b</p>") + segment(0, "<p>a</p>"), ["a", "b"]),
        (boundary(0), segment(0, "<p>a</p>" + boundary(1)) + segment(1, "<p>b</p>"), ["a", "b"]),
        (boundary(0, boundary(1) + "<p>Wait</p>"), segment(0, "<p>a</p>"), ["a"]),
        (boundary(0), segment(0, "<p>a</p>", '$RR("B:0","S:0",[["a.css","next"]])'), ["a"]),
        (boundary(0), segment(0, "<p>a</p>", 'function $RC(a,b){};$RC("B:0","S:0")'), ["a"]),
        (boundary(0), segment(0, "<p>never shown</p>", call=""), ["Loading"]),
        (
            boundary(0),
            segment(0, '<template id="P:1"></template><p>b</p>', call="")
            + segment(1, "<p>a</p>", '$RS("S:1","P:1");$RC("B:0","S:0")'),
            ["a", "b"],
        ),
        (
            f"<table><tbody>{boundary(0, '<tr><td><p>Loading</tr>')}</tbody></table>",
            '<table hidden><tbody id="S:0"><tr><td><p>a</tr></tbody></table>'
            '<script>$RC("B:0","S:0")</script>',
            ["a"],
        ),
    ],
)
def test_streamed_segments_stand_in_their_places(prepare, main, stream, texts):
    page = f"<html><body><main>{main}</main>{FILLER}{stream}"
    assert read(ListField(css="main p"), prepare(page)) == texts
    assert read(TextField(css="p"), prepare(page)) == texts[0]


def test_a_fallback_with_no_end_is_refused():
    page = boundary(0).removesuffix("<!--/$-->") + segment(0, "a")
    with pytest.raises(PageError, match="has no end"):
        document(text=TextField("//body"))(page)
