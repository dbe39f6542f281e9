import parsel
import pytest
from helpers import document, read
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from structominer import CSS, ListField, SchemaError, StructuredListField, TextField, XPath, parse
from structominer.page import load_page
from structominer.xpath.parser import parse_xpath

PAGE = """<title>T</title><div id="a" class="x  y">1<p class="xy">2<b>3</b>4</p><p class="x">5</p>
<div><p>6</p><a href="/l" data-K="v">7</a></div></div><p>8</p>"""


@pytest.mark.parametrize(
    "css",
    [
        *("p::text", "p ::text", "div *::text", "::text", "#a > ::text", "p::text, a::text"),
        *("a::attr(href)", "div ::attr(class)", ".x::text", ".x.y::attr(id)", "p + p::text"),
        *(
            "p:nth-child(2)::text",
            "p:not(.x)::text",
            "div:has(> a) p::text",
            "p:contains('5')::text",
        ),
    ],
)
def test_css_means_what_it_means_in_parsel(css):
    expected = [text.strip() for text in parsel.Selector(PAGE).css(css).getall() if text.strip()]
    assert read(ListField(css=css), PAGE) == [" ".join(text.split()) for text in expected]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("//p[has-class('x')]", ["5"]),
        ("//div[has-class('y', 'x')]/@id", ["a"]),
        (r"//p[re:test(., '^[56]$')]", ["5", "6"]),
        ("(//p)[last()]", ["8"]),
        ("normalize-space(//title)", ["T"]),
        (CSS("A::attr(data-K)"), ["v"]),
    ],
)
def test_selectors(source, expected):
    assert read(ListField(source), PAGE) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("//p", ["6"]),
        ("(//p)[1] | //a", ["6", "7"]),
        ("count(//p)", ["1"]),
        ("/html/body/p", ["8"]),
        (CSS(":scope > a"), ["7"]),
    ],
)
def test_sources_in_a_record_are_relative(source, expected):
    field = StructuredListField("//div/div", structure={"found": ListField(source)})
    assert read(field, PAGE) == [{"found": expected}]


TABLE = """<table><thead><tr><td>head</td></tr></thead><tr><td>a</td></tr>
<tr><td>b<table><form><tr><td>inner</td></tr></form></table></td></tr></table>"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("/html/body/table/tbody/tr[1]/td", ["a"]),
        ("/html/body/table/tr[1]/td", ["a"]),
        (CSS("body > table > tbody > tr:nth-child(1)"), ["a"]),
        (CSS("tbody td::text"), ["a", "b", "inner"]),
        ("//tbody/tr/td/table/tbody/tr", ["inner"]),
    ],
)
def test_tbody_matches_the_rows_that_a_browser_shows(source, expected):
    assert read(ListField(source), TABLE) == expected


def test_an_implied_tbody_changes_neither_the_tree_nor_other_fields():
    tree = parse(TABLE)
    structure = {"with": TextField("tbody/tr"), "without": TextField("tr")}
    doc = document(t=StructuredListField("/html/body/table", structure=structure))(tree)
    assert doc["t"] == [{"with": "a", "without": "a"}]
    assert doc("t")(0)("with").element is tree.find("body/table/tr")
    assert tree.find(".//tbody") is None


_STEP = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "following-sibling::", "ancestor::", "descendant::"]),
    st.sampled_from(["p", "div", "*", "text()", "b"]),
    st.sampled_from(
        [
            *("", "", "[1]", "[last() - 1]", "[@class]", "[b or . = 5]", "[position() mod 2 = 1]"),
            *("[count(*)]", "[not(.//b)][2]", "[. * 2 div 4 - 1 - 1 > -1]", '[. != "\'"]'),
        ]
    ),
)
_PATH = st.lists(
    st.tuples(st.sampled_from(["/", "//", "/../", "/.//"]), _STEP), min_size=1, max_size=3
)
_ABSOLUTE = _PATH.map(lambda steps: "/html" + "".join(map("".join, steps)))
_XPATH = st.lists(_ABSOLUTE, min_size=1, max_size=2).map(" | ".join)


@given(_XPATH, st.sampled_from(["{}", "({})[2]", "({})/.."]))
def test_a_compiled_selector_finds_what_lxml_finds(xpath, frame):
    xpath = frame.format(xpath)
    page = load_page(PAGE)
    assert XPath(xpath).find(page.root, page) == etree.XPath(xpath)(page.root)


@given(st.text("/ab*[]()@.:|='1 -,$", max_size=12))
def test_any_text_is_a_selector_or_a_schema_error(text):
    try:
        source = XPath(text)
    except SchemaError as error:
        assert "bad" in str(error)
    else:
        assert parse_xpath(str(source.expr)) == source.expr
