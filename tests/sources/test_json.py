import json
import pickle
from datetime import date
from decimal import Decimal

import pytest
from helpers import failure, read
from hypothesis import given
from hypothesis import strategies as st

from structominer import (
    CSS,
    JSON,
    BoolField,
    DateField,
    DecimalField,
    DictField,
    HTMLField,
    IntField,
    ListField,
    SchemaError,
    SchemaOrg,
    StructuredField,
    StructuredListField,
    TextField,
    URLField,
)
from structominer.embedded.scripts import read_script

PAGE = """<html lang=de><script id=data type=application/json>{"props": {"items": [
  {"id": 1, "price": 1.100, "tags": ["a", "b"], "new": true, "day": "2024-03-05", "url": "/1"},
  {"id": 2, "price": 0.10000000000000000001, "tags": "c", "new": false, "note": "<b>x</b>"}
], "grid": [[1, 2]], "big": 12345678901234567890123, "none": null, "zero": 0}}</script>"""


def data(path):
    return JSON(f"props.{path}", css="#data")


def test_every_field_type():
    assert str(read(DecimalField(data("items[0].price")), PAGE)) == "1.100"
    assert read(DecimalField(data("items[1].price")), PAGE) == Decimal("0.10000000000000000001")
    assert read(IntField(data("big")), PAGE) == 12345678901234567890123
    assert read(IntField(data("zero")), PAGE) == 0
    assert read(BoolField(data("items[1].new")), PAGE) is False
    assert read(DateField(data("items[0].day")), PAGE) == date(2024, 3, 5)
    assert read(URLField(data("items[0].url")), PAGE, url="http://x.org") == "http://x.org/1"
    assert read(HTMLField(data("items[1].note")), PAGE) == "<b>x</b>"
    assert read(TextField(data("none"), optional=True), PAGE) is None


@pytest.mark.parametrize("path", ["items", "items[*]"])
def test_records(path):
    structure = dict(id=IntField(), labels=ListField(JSON("tags")))
    assert read(StructuredListField(data(path), structure=structure), PAGE) == [
        {"id": 1, "labels": ["a", "b"]},
        {"id": 2, "labels": ["c"]},
    ]


def test_lists_and_dicts():
    rows = ListField(data("grid[*]"), item=ListField(item=IntField()))
    assert read(rows, PAGE) == [[1, 2]]
    new = DictField(data("items"), key=IntField(JSON("id")), item=BoolField(JSON("new")))
    assert read(new, PAGE) == {1: True, 2: False}


def test_one_value_is_the_first_of_a_projection_but_never_of_an_array():
    record = StructuredField(data("items[?price == `1.1`]"), structure=dict(id=IntField()))
    assert read(record, PAGE) == {"id": 1}
    assert "found a list" in failure(TextField(data("items[0].tags")), PAGE).reason


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("sum(props.items[*].price)", "1.20000000000000000001"),
        ("min_by(props.items, &price).id", "2"),
        ("sort_by(props.items, &price)[-1].price", "1.100"),
        ("to_string(props.items[0].price)", "1.100"),
        ("type(props.items[0].price)", "number"),
        ("to_number('2.50')", "2.50"),
        ("abs(`-0.1`)", "0.1"),
    ],
)
def test_functions_keep_numbers_exact(path, text):
    assert read(TextField(JSON(path)), PAGE) == text


@pytest.mark.parametrize(
    "code",
    [
        'window.__STATE__ = {"a": {"b": "it\'s }"}};',
        "window['__STATE__']={a:{b:'it\\'s }',},c:[1,],d:undefined};start({e:1})",
        'var x = {}, r = /["{]/; /* y = {"a": {"b": 1}} */ var __STATE__ = {a: {b: `it\'s }`}}',
        'if (a) { (function () { self.__STATE__ = {f: function () { return "}" }, a: {b: "it\'s }"}} })() }',  # noqa: E501
        'window.__STATE__ = JSON.parse("{\\"a\\": {\\"b\\": \\"it\\x27s \\u007d\\"}}");',
        "<!--\nbad = {a: 1 2};" + " " * 3000 + 'window.__STATE__ = {"a": {"b": "it\'s }"}}\n-->',
    ],
    ids=range(6),
)
@pytest.mark.parametrize("options", [{}, {"css": "script"}, {"variable": "window.__STATE__"}])
def test_assignments(code, options):
    page = f"<script>go()</script><script>{code}</script>"
    assert read(TextField(JSON("a.b", **options)), page) == "it's }"


def test_code_is_no_value():
    page = (
        "<script>s = {a: undefined, b: f('x'), c: other, d: `${x}`, e: !0, f: 'undefined'}</script>"
    )
    values = [read(TextField(JSON(key), optional=True), page) for key in "abcdef"]
    assert values == [None, None, None, None, "true", "undefined"]


def test_half_an_emoji_is_replaced():
    page = r'<script>{"a": "\ud83d\ude00 \\ud83d \ud83d"}</script>'
    assert read(TextField(JSON("a")), page) == "\U0001f600 \\ud83d \ufffd"


def test_blocks_that_disagree_are_an_error():
    page = "<script>ad = {price: 1}; shop.item = {price: 2}</script>"
    assert "'ad', 'shop.item'" in failure(IntField(JSON("price")), page).hint
    assert read(IntField(JSON("price", variable="item")), page) == 2


def test_attributes_and_records_of_the_tree():
    page = """<p data-x='{"n": 1}'><script>{"n": 3}</script></p><p data-x='{"n": 2}'>"""
    assert read(ListField(JSON("n", xpath="//p/@data-x")), page) == ["1", "2"]
    assert read(ListField("//p/@data-x", item=IntField(JSON("n"))), page) == [1, 2]
    structure = dict(own=IntField(JSON("n", xpath="@data-x")), n=IntField(JSON("n"), default=0))
    rows = read(StructuredListField(css="p", structure=structure), page)
    assert rows == [{"own": 1, "n": 3}, {"own": 2, "n": 0}]


def test_fallback():
    assert read(TextField([data("title"), CSS("h1")]), PAGE + "<h1>A") == "A"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"a": 1 "b": 2}', "cannot be read near"),
        ('{"a": [1, ', "cut short"),
        ('{"a": ' + "1" * 10_000 + "}", "too long"),
        ("[" * 100_000 + "]" * 100_000, "too deeply"),
    ],
    ids=range(4),
)
def test_broken_json_is_an_error_even_if_optional(text, reason):
    field = TextField(JSON("a", css="script"), optional=True)
    assert reason in failure(field, f"<script>{text}</script>").reason


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (data("item[0]"), "'props' has 'items', "),
        (data("items.id"), "'props.items' is a list"),
        (JSON("a", css="#other"), "CSS('#other') matches nothing"),
        (JSON("a", variable="s"), "no data is assigned to 's'"),
    ],
)
def test_hints(source, hint):
    assert hint in failure(TextField(source), PAGE).hint


@pytest.mark.parametrize("path", ["", "a..b", "@type", "nope(a)", None])
def test_bad_paths(path):
    with pytest.raises(SchemaError):
        JSON(path)


def test_a_source_pickles():
    source = pickle.loads(pickle.dumps(data("items[?price > `1.05`].id")))
    assert read(IntField(source), PAGE) == 1


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(VALUES, st.booleans())
def test_a_literal_reads_as_the_json_in_it(value, as_ascii):
    (block,) = read_script(f"x = {{key: {json.dumps(value, ensure_ascii=as_ascii)},}};")
    assert block.value == {"key": value}


@given(st.text("{}[]=(),:;'\"`/\\*<!->\n a1ux"))
def test_any_script_is_read_or_refused(code):
    for block in read_script(code):
        assert isinstance(block.value, dict | list) != bool(block.problem)


@pytest.mark.parametrize("padding", [0, 5000])
def test_a_page_that_is_json(padding):
    page = '{"html": "<script>x = {n: 1}</script> &amp; é", "n": 2, "pad": "%s"}' % ("a" * padding)
    assert read(IntField(JSON("n")), page) == 2
    assert read(TextField(JSON("html")), page.encode()).endswith("&amp; é")
    assert read(ListField(JSON("[*].n"), item=IntField()), f"[{page}, {page}]") == [2, 2]
    assert "JSON" in failure(IntField(JSON("n"), optional=True), page[:-9]).reason


def test_markup_that_starts_like_json_is_markup():
    assert read(IntField(JSON("n")), "[1] <script>x = {n: 1}</script>") == 1


def test_a_json_response_is_utf8_whatever_markup_it_quotes():
    page = '{"html": "<meta charset=latin1>", "name": "Café"}'.encode()
    assert read(TextField(JSON("name")), page, encoding="application/json") == "Café"


@pytest.mark.parametrize("source", [JSON("nutrition"), SchemaOrg("Recipe", "nutrition")])
def test_a_dict_reads_an_object(source):
    data = {"@type": "Recipe", "nutrition": {"fatContent": "12 g", "calories": 90}}
    assert read(DictField(source, item=IntField()), data) == {"fatContent": 12, "calories": 90}


def test_selectors_enter_html_in_a_string():
    data = {"rows": "<tr><td>1<td><a href=/a>A</a><tr><td>2<td><a href=/b>B</a>"}
    rows = StructuredListField(css="tr", structure=dict(n=IntField("td"), url=URLField("//a")))
    record = StructuredField(JSON("rows"), structure=dict(rows=rows, markup=HTMLField(JSON("@"))))
    assert read(record, data, url="http://x.org") == {
        "rows": [{"n": 1, "url": "http://x.org/a"}, {"n": 2, "url": "http://x.org/b"}],
        "markup": data["rows"],
    }
    assert read(ListField(JSON("@"), item=IntField(css="b")), ["<b>1</b>", "<b>2</b>"]) == [1, 2]


@pytest.mark.parametrize(
    "path",
    ["max(a[*].p)", "max_by(a, &p).p", "sort_by(a, &q[0])[-1].p", "sum(map(&p, a[1:]))"],
)
def test_functions_take_fractions_at_any_depth(path):
    page = '{"a": [{"p": 0.1, "q": [0.1]}, {"p": 0.30, "q": [0.3]}]}'
    assert read(TextField(JSON(path)), page) == "0.30"
