"""Selectors are respelt for speed. They still select what libxml2 selects for them as written."""

import random

import pytest
from helpers import read
from random_markup import soup
from random_selectors import Selectors

import structominer as sm
from structominer.xpath.compiler import compile_xpath
from structominer.xpath.reversal import reverse

CSS = [
    *["{tag} {tag}", "{tag} > {tag} *", "{tag} + {tag}", "{tag} + * {tag}::text", "{tag} ::text"],
    *["{tag}, {tag} {tag}", "{tag} {tag}, [{name}]", "{tag}:nth-child(2) *", "* + [{name}]"],
    *["*:nth-child(n+2)", "*:nth-last-child(-n+2)", "{tag}:nth-of-type(3)", "*:only-child"],
]
XPATHS = [
    *["//{tag}/..", "//{tag}//*/..", "//*/ancestor::{tag}", "//{tag}//text()", "//*//*/@{name}"],
    *["//*/following-sibling::*[1][{test}]", "//*/preceding-sibling::{tag}[2][{test}]"],
    *["//{tag}[{test}]//{tag}[{test}]/*[1]", "//{tag} | //{tag}//*", "//*/text()/../.."],
    *["/descendant-or-self::*/*", "//descendant-or-self::*/*"],
]


@pytest.mark.parametrize("seed", range(30))
def test_each_spelling_selects_the_same(seed):
    rng = random.Random(seed)
    root = sm.parse(b"<body><p>a</p><p>b</p>" + soup(rng, 200))
    selectors = Selectors(rng, root)
    sources = [sm.CSS(selectors.fill(css)) for css in CSS]
    sources += [sm.XPath(selectors.fill(xpath)) for xpath in XPATHS]
    for source in sources:
        written = str(source.expr)
        if "has-class" in written or "re:" in written:
            continue
        reversal = reverse(source.expr)
        for expr in [source.expr, *([reversal.expr] if reversal else [])]:
            xpath = compile_xpath(expr, anchor="page", xml=False, namespaces={})
            assert [*map(_where, xpath(root))] == [*map(_where, root.xpath(written))], written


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
