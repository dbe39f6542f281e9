from datetime import date
from decimal import Decimal

import pytest
from helpers import document, failure, read

from structominer import (
    CSS,
    BoolField,
    DateField,
    DecimalField,
    DictField,
    ElementField,
    FloatField,
    HTMLField,
    IntField,
    ListField,
    StructuredDictField,
    StructuredField,
    StructuredListField,
    TextField,
    URLField,
)

URL = "https://example.org/a/b.html"
SPECS = "<table><tr><th>Width</th><td>4</td></tr><tr></tr><tr><th>Depth</th><td>7</td></tr></table>"


@pytest.mark.parametrize(
    ("field", "page", "expected"),
    [
        (TextField("//p"), "<p> </p><p hidden>no</p><p>yes</p>", "yes"),
        (TextField("//p"), "<div style='DISPLAY: none'><p>no</p></div><p>yes</p>", "yes"),
        (TextField("//p"), "<template><p>no</p></template><p>yes</p>", "yes"),
        (TextField(css="p::text"), "<p hidden>no</p><p>yes</p>", "yes"),
        (TextField("//p"), "<p hidden>only</p><p></p>", "only"),
        (TextField("//p"), "<p style='display:none;display:block'>yes</p><p>no</p>", "yes"),
        (TextField("//ul"), "<ul><li>a</li><li>b<!-- c --><i hidden>d</i>e</li></ul>", "a be"),
        (TextField("//meta"), "<meta content=' a  b'>", "a b"),
        (TextField([CSS(".deal"), "//p"]), "<b class=deal> </b><p>usual</p>", "usual"),
        (TextField([CSS(".deal"), "//p"]), "<b class=deal hidden>$0</b><p>usual</p>", "usual"),
        (TextField("//h1", optional=True), "<p>x</p>", None),
        (IntField("count(//p)"), "<p>x</p><p>y</p>", 2),
        (DecimalField("//p"), "<html lang=de><p>1.250</p>", 1250),
        (DecimalField("//p"), "<html lang=de><p lang=en>1.250</p>", Decimal("1.25")),
        (DecimalField("//p", locale="en"), "<html lang=de><p>1.250</p>", Decimal("1.25")),
        (FloatField("//p/@data-lat"), "<html lang=de><p data-lat=48.137></p>", 48.137),
        (FloatField("//p/@title"), "<html lang=de><p title=48.137></p>", 48137),
        (DecimalField("//p"), "<p><del>$30</del> $20</p>", 20),
        (DateField("//p"), "<p>On <time datetime=2020-01-02>Friday</time></p>", date(2020, 1, 2)),
        (DateField("//p", format="%y|%d|%m"), "<p>20|02|01</p>", date(2020, 1, 2)),
        (DateField("//p", format="%d/%m"), "<p content=2020-01-02>02/01</p>", date(2020, 1, 2)),
        (DateField("//p"), "<html lang=en-GB><p>05/08/2021</p>", date(2021, 8, 5)),
        (BoolField("//p"), "<p>No</p>", False),
        (BoolField("//p", true="In stock", false=["Sold out"]), "<p>IN STOCK</p>", True),
        (BoolField("boolean(//b)", true="x", false="y"), "<p>x</p>", False),
        (BoolField("//input"), "<input type=checkbox value=1>", False),
        (BoolField("//button/@disabled", default=False), "<button disabled=''>x</button>", True),
        (URLField("//img"), "<img src='../c.png'>", "https://example.org/c.png"),
        (URLField("//p"), "<p><img src=i> <a href=/x>X</a></p>", "https://example.org/x"),
        (URLField("//p"), "<p>https://example.net/x</p>", "https://example.net/x"),
        (
            URLField("//a"),
            "<base href='/z/'><a href='?q=a  b'></a>",
            "https://example.org/z/?q=a%20%20b",
        ),
        (URLField("//a"), "<a href='\\x\\y?a\\b'></a>", "https://example.org/x/y?a\\b"),
        (HTMLField("//p"), "<p></p><p>a<br>&lt;</p>tail", "<p>a<br>&lt;</p>"),
        (HTMLField("//p", inner=True), "<p title='a>b'>a<br>b</p>", "a<br>b"),
        (HTMLField("//p/text()"), "<p>&lt;script></p>", "&lt;script&gt;"),
        (ListField("//p"), "<p>a</p><p> </p><p>b</p>", ["a", "b"]),
        (ListField("//p", item=IntField(optional=True)), "<p>1</p><p></p>", [1, None]),
        (
            ListField("//p", item=URLField(".//img")),
            "<p><img src=/i></p><p></p>",
            [URL[:19] + "/i"],
        ),
        (ListField(["//b", "//p"]), "<b> </b><p>a</p>", ["a"]),
        (ListField("//b"), "<p>a</p>", []),
        (ListField("//b", min_items=1, optional=True), "<p>a</p>", None),
        (ListField("//tr[td]", item=ListField("*")), SPECS, [["Width", "4"], ["Depth", "7"]]),
        (
            DictField("//tr", key=TextField("th"), item=IntField("td")),
            SPECS,
            {"Width": 4, "Depth": 7},
        ),
        (
            StructuredDictField("//tr[1]", key="k", structure={"k": TextField("th")}),
            SPECS,
            {"Width": {"k": "Width"}},
        ),
        (
            StructuredListField("//p", structure={"image": URLField("img")}),
            "<p> </p><p><img src='https://example.net/i'></p>",
            [{"image": "https://example.net/i"}],
        ),
    ],
)
def test_value(field, page, expected):
    value = read(field, page, url=URL)
    assert value == expected
    assert not isinstance(value, str) or type(value) is str


@pytest.mark.parametrize(
    ("field", "page", "message"),
    [
        (TextField("//h1"), "<p>x</p>", "nothing matched"),
        (TextField("//p"), "<p> </p>", "every match is blank"),
        (TextField("h1"), "<h1>x</h1>", "direct children of <html>"),
        (TextField("//h1"), "https://example.org/", "never fetched"),
        (IntField("//p", optional=True), "<p>many</p>", "many"),
        (IntField(["//p", "//b"]), "<p>many</p><b>1</b>", "many"),
        (BoolField("//p"), "<p>Perhaps</p>", "true= and false="),
        (URLField("//p"), "<p><a href=/x>X</a> <a href=/y>Y</a></p>", "not a URL"),
        (URLField("//p"), "<p>Home</p>", "not a URL"),
        (URLField("//a"), "<a href='//[x'>x</a>", "not a URL"),
        (ElementField("//p/text()"), "<p>x</p>", "not an element"),
        (ListField("//p", min_items=2), "<p>x</p>", "min_items is 2"),
        (ListField("//p", item=TextField("b")), "<p>x</p>", "nothing matched"),
        (ListField("//p/text()", item=TextField("b")), "<p>x</p>", "select an element"),
        (DictField("//p", key=TextField("@id")), "<p id=a>1</p><p id=a>2</p>", "two values"),
    ],
)
def test_error(field, page, message):
    assert message in str(failure(field, page, url=URL))


def test_an_element_is_in_the_full_tree():
    doc = document(box=ElementField("//div"))("<div id=a></div><p>x</p>")
    assert doc["box"].getnext() is doc.tree.find(".//p")


def test_a_default_is_not_shared_between_documents():
    cls = document(tags=TextField("//b", default=[]))
    cls("<p>x</p>")["tags"].append(1)
    assert cls("<p>x</p>")["tags"] == []


def test_errors_in_a_dict_are_under_their_key():
    structure = {"name": TextField("th"), "size": IntField("td")}
    page = SPECS.replace("7", "deep")
    for key in ("name", TextField("th")):
        doc = document(specs=StructuredDictField("//tr", key=key, structure=structure))(
            page, strict=False
        )
        assert doc.errors[0].path == "specs['Depth'].size"
        assert doc("specs")("Depth")("size").element.text == "deep"


def test_a_number_on_its_record_leaves_out_what_its_siblings_read():
    structure = {"n": IntField("."), "day": DateField("i"), "tags": ListField("b")}
    page = "<p><i>2014-03-01</i>: 7 <b>r2</b><b>d2</b></p>"
    assert read(StructuredField("//p", structure=structure), page)["n"] == 7


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("a<i style='VISIBILITY: collapse'>b</i>", "a"),
        ("a <i style='visibility:hidden'>b<b style='visibility:visible'>c</b></i>", "a c"),
        ("a<i style='visibility:hidden;display:none'><b style='visibility:visible'>c</b></i>", "a"),
        ("a<i style='/* old */display:/**/none'>b</i>", "a"),
        ("a<i style='display:none!important;display:block'>b</i>", "a"),
    ],
)
def test_inline_styles_hide_text(markup, text):
    assert read(TextField("//p"), f"<p>{markup}</p>") == text


def test_a_later_declaration_undoes_a_line_through():
    style = "text-decoration: line-through; text-decoration-line: none"
    assert read(IntField("//b"), f"<b style='{style}'>1</b><b>2</b>") == 1


def test_a_struck_out_match_comes_after_a_plain_one_and_before_a_hidden_one():
    matches = ["<b hidden>3</b>", "<s><b>2</b></s>", "<b>1</b>"]
    assert [read(IntField("//b"), "".join(matches[:n])) for n in (1, 2, 3)] == [3, 2, 1]
