"""Selectors are rewritten, and run in parts, for speed. That changes no result."""

import random

import pytest
from helpers import read
from random_markup import soup
from random_selectors import Selectors

import structominer as sm
from structominer.xpath.compiler import anchored, compile_query
from structominer.xpath.order import DocumentOrder
from structominer.xpath.query import Rows

CSS = [
    *["{tag} {tag}", "{tag} > {tag} *", "{tag} + {tag}", "{tag} + * {tag}::text", "{tag} ::text"],
    *["{tag}, {tag} {tag}", "{tag} {tag}, [{name}]", "{tag}:nth-child(2) *", "* + [{name}]"],
    *["*:nth-child(n+2)", "*:nth-last-child(-n+2)", "{tag}:nth-of-type(3)", "*:only-child"],
    *["{tag} ~ {tag}", "{tag} ~ * *", "* ~ [{name}]::text", "*:nth-child(2n)", "{tag}", "[{name}]"],
    *[
        "{tag}:nth-child(odd) *",
        "* > {tag}:nth-last-child(3n+1)",
        "{tag}:nth-of-type(2n)",
        "*:nth-child(21)",
    ],
]
XPATHS = [
    *["//{tag}/..", "//{tag}//*/..", "//*/ancestor::{tag}", "//{tag}//text()", "//*//*/@{name}"],
    *["//*/following-sibling::*[1][{test}]", "//*/preceding-sibling::{tag}[2][{test}]"],
    *["//{tag}[{test}]//{tag}[{test}]/*[1]", "//{tag} | //{tag}//*", "//*/text()/../.."],
    *["/descendant-or-self::*/*", "//descendant-or-self::*/*"],
    *["following-sibling::{tag}[{test}][1]", "preceding-sibling::*[{test}][2]//*", "../{tag}"],
    *["following-sibling::*", "preceding-sibling::{tag}", "ancestor::{tag}[1]/*", "../../*/.."],
    *["//*/following-sibling::{tag}[1]/@{name}", "../../../..//{tag}", ".//{tag}//*", ".//*"],
    *["following::{tag}", "following::*[{test}][2]//*", "following::{tag}[1]/@{name}"],
    *["preceding::{tag}", "preceding::*[1]", "preceding::{tag}[{test}][2]/*", "preceding::*"],
    *["//{tag}/following::{tag}[1]", "//*/preceding::{tag}[3]", "//{tag}/preceding::{tag}//*"],
]


@pytest.mark.parametrize("seed", range(30))
def test_each_spelling_selects_the_same(seed, monkeypatch):
    for name in ("query._MANY_ROWS", "sideways._MANY_STARTS"):
        monkeypatch.setattr(f"structominer.xpath.{name}", 0)
    rng = random.Random(seed)
    root = sm.parse(b"<body><p>a</p><p>b</p>" + soup(rng, 200))
    selectors, order = Selectors(rng, root), DocumentOrder(root)
    sources = [sm.CSS(selectors.fill(css)) for css in CSS]
    sources += [sm.XPath(selectors.fill(xpath)) for xpath in XPATHS]
    elements = root.xpath("//body//*")
    rows = [one for one in elements if rng.random() < 0.3] or elements
    for source in sources:
        written = str(source.expr)
        if "has-class" in written or "re:" in written:
            continue
        query = compile_query(source.expr, anchor="page", xml=False, namespaces={})
        expected = [*map(_where, root.xpath(written))]
        assert [*map(_where, query.run(root))] == expected, written
        assert [*map(_where, query.find(root, order))] == expected, written
        query = compile_query(source.expr, anchor="record", xml=False, namespaces={})
        found, starts, stops = query.find_each(Rows(rows, order))
        for row, start, stop in zip(rows, starts, stops, strict=True):
            expected = row.xpath(str(anchored(source.expr, "record")))
            assert [*map(_where, found[start:stop])] == [*map(_where, expected)], written


def _where(node):
    element = node.getparent() if isinstance(node, str) else node
    return element.getroottree().getpath(element), str(node) * isinstance(node, str)


@pytest.mark.parametrize(
    ("classes", "has"),
    [("a", True), ("b\ta\n", True), ("ab", False), ("a\xa0b", False), ("", False)],
)
def test_has_class_is_a_boolean_anywhere(classes, has):
    page = f'<p class="{classes}">text</p>'
    assert read(sm.BoolField("boolean(//p[has-class('a')])"), page) is has
    assert read(sm.BoolField("boolean(//p[string(has-class('a')) = 'true'])"), page) is has


@pytest.mark.parametrize("css", ["li a", "li a::text", "b + a", "li > a, i"])
def test_a_huge_list_keeps_its_order(css):
    page = sm.parse("".join(f"<li><b></b><a>{n}</a></li>" for n in range(8000)) + "<a>out</a>")
    assert read(sm.ListField(css=css, item=sm.IntField()), page) == list(range(8000))


@pytest.mark.parametrize(
    ("xpath", "expected"),
    [
        ("(//ul | //p[last()])[1]", "2"),
        ("(//ul | //p[last()])[1][@id]", "2"),
        ("((//ul | //p[last()])[@id])[1]", "2"),
        ("((//ul | //p[last()]))[1]", "2"),
        ("(//ul | //p[1])[last()]", "2"),
    ],
)
def test_the_first_of_a_union_counts_positions_in_full(xpath, expected):
    page = "<div><p id=1>1</p><ul id=2>2</ul><p id=3>3</p></div>"
    assert read(sm.TextField(xpath), page) == expected


@pytest.mark.parametrize(
    ("source", "step"),
    [(sm.CSS("h3 ~ p"), 1), (sm.CSS("p:nth-child(4n+2)"), 2), ("//h3/following-sibling::p[1]", 1)],
)
def test_thousands_of_siblings(source, step):
    page = "".join(f"<h3>x</h3><p>{n}</p>" for n in range(3000))
    assert read(sm.ListField(source, item=sm.IntField()), page) == list(range(0, 3000, step))
