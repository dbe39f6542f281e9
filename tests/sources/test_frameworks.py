import json
from datetime import date

import pytest
from helpers import failure, read
from hypothesis import given
from hypothesis import strategies as st
from json_ld_markup import product, script

from structominer import JSON, DateField, IntField, ListField, SchemaOrg, TextField
from structominer.embedded.nuxt import read_function_payload, read_indexed_payload
from structominer.embedded.scripts import read_script

NAME = TextField(SchemaOrg("Product", "name"))
PADDING = f"<p>{'filler ' * 20_000}</p>"


def flight(stream, size=1000):
    chunks = (json.dumps([1, stream[at : at + size]]) for at in range(0, len(stream), size))
    start = (
        "<script>(self.__next_f=self.__next_f||[]).push([0]);self.__next_f.push([2,null])</script>"
    )
    return start + "".join(f"<script>self.__next_f.push({chunk})</script>" for chunk in chunks)


def text_row(identifier, text):
    return f"{identifier}:T{len(text.encode()):x},{text}"


STREAM = (
    '1:I[12,["chunk.js"],"Card"]\n:HL["/a.css","style"]\n'
    + text_row("2", "Thé\n3:{vert}")
    + '3:["$","div",null,{"title":"a tooltip","children":["$","$L1",null,{"title":"Tea","book":'
    '{"about":"$2","price":"$$5","day":"$D2024-03-05T12:00:00.000Z","gone":"$undefined",'
    '"id":"$n12","tags":"$W4","by":"$5:people:0","self":"$3:props:children:props:book",'
    '"same":"$3:props:children:props:title"}}]}]\n4:["a","b"]\n5:{"people":[{"name":"Ann"}]}\n'
)


@given(st.integers(1, 200))
def test_flight_data_is_joined_wherever_it_is_cut(size):
    assert read(TextField(JSON("book.about")), flight(STREAM, size)) == "Thé 3:{vert}"


@pytest.mark.parametrize("options", [{}, {"css": "script"}, {"variable": "self.__next_f"}])
def test_flight_references(options):
    page = PADDING + flight(STREAM, 50)
    paths = (
        "title",
        "book.price",
        "book.id",
        "book.tags[1]",
        "book.by.name",
        "book.same",
        "book.gone",
    )
    values = [read(TextField(JSON(path, **options), optional=True), page) for path in paths]
    assert values == ["Tea", "$5", "12", "b", "Ann", "Tea", None]
    assert read(DateField(JSON("book.day", **options)), page) == date(2024, 3, 5)


@pytest.mark.parametrize("stream", ['1:{"a":\n2:{}\n', '1:{"a":1', "1:Tff,short", "?"])
def test_broken_flight_data_is_an_error(stream):
    field = TextField(JSON("a", variable="__next_f"), optional=True)
    assert "flight data" in failure(field, flight(stream)).reason


KETTLE = json.dumps(product())
PROPS = {"type": "application/ld+json", "dangerouslySetInnerHTML": {"__html": "$2"}}
PUSHED = [
    flight(text_row("2", KETTLE) + f"3:{json.dumps(['$', 'script', None, PROPS])}\n", 9),
    "<script>(self.__next_s=self.__next_s||[]).push({})</script>".format(
        json.dumps([0, {"type": "application/ld+json", "children": KETTLE}])
    ),
]


@pytest.mark.parametrize("pushed", PUSHED)
def test_pushed_json_ld(pushed):
    assert read(NAME, PADDING + pushed) == "Kettle"
    for page in (pushed, pushed + script(KETTLE)):
        assert read(ListField(SchemaOrg("Product"), item=NAME), page) == ["Kettle"]


@pytest.mark.parametrize("call", ["}}({}));", "}})({});"])
def test_nuxt_2(call):
    body = """c.id=b;d[1]=c;return {a:a,"b-c":[b,-.5,1e3,void 0,!0,"b"],e:d,f:new Date(86400000),
    g:new Set([a]),h:Object.create(null),i:e}"""
    arguments = r'"x\u002F}",40,{},Array(2)'
    (block,) = read_script("window.__NUXT__=(function(a,b,c,d,e){" + body + call.format(arguments))
    assert block.value == {
        "a": "x/}",
        "b-c": [40, -0.5, 1000, None, True, "b"],
        "e": [None, {"id": 40}],
        "f": "1970-01-02T00:00:00+00:00",
        "g": ["x/}"],
        "h": {},
        "i": None,
    }


@pytest.mark.parametrize(
    "body", ["return {a:a+1}", "return {a:f(a)}", "go();return {a:a}", "return {a:"]
)
def test_code_in_a_nuxt_2_payload_is_an_error(body):
    page = f"<script>window.__NUXT__=(function(a){{{body}}}(1))</script>"
    assert "Nuxt" in failure(IntField(JSON("a", variable="__NUXT__"), optional=True), page).reason


NUXT_3 = """[["ShallowReactive",1],{"data":2,"serverRendered":3},
  {"price":4,"tags":5,"day":7,"gone":-1,"zero":8,"map":10,"loop":2},true,59.90,["Set",6],"a",
  ["Date","2024-03-05T12:00:00.000Z"],["EmptyRef",9],"0",["Map",6,4]]"""


@pytest.mark.parametrize(
    "options", [{}, {"css": "#__NUXT_DATA__"}, {"css": "script::text"}, {"variable": "__NUXT__"}]
)
def test_nuxt_3(options):
    page = f"{PADDING}<script type=application/json id=__NUXT_DATA__>{NUXT_3}</script>"
    paths = ("price", "tags[0]", "gone", "zero", "map.a")
    values = [read(TextField(JSON(f"data.{p}", **options), optional=True), page) for p in paths]
    assert values == ["59.90", "a", None, "0", "59.90"]


def test_a_nuxt_payload_file_but_not_any_array():
    assert read(IntField(JSON("data.n")), [{"data": 1, "prerenderedAt": 2}, {"n": 3}, 17, 9]) == 9
    assert read(IntField(JSON("[0].data")), [{"data": 1}, 9]) == 1


def test_a_broken_nuxt_3_payload_is_an_error():
    page = '<script id=__NUXT_DATA__>[{"a":7}]</script>'
    assert "Nuxt" in failure(IntField(JSON("a", css="script"), optional=True), page).reason


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(VALUES)
def test_both_nuxt_formats_give_back_the_data(value):
    entries = []

    def flatten(inner):
        index = len(entries)
        entries.append(inner)
        if isinstance(inner, dict):
            entries[index] = {key: flatten(one) for key, one in inner.items()}
        elif isinstance(inner, list):
            entries[index] = [flatten(one) for one in inner]
        return index

    flatten(value)
    assert read_indexed_payload(entries) == value
    text = json.dumps(value)
    assert read_function_payload(f"(function(a){{return [a,{text}]}}({text}))", 0)[0] == [value] * 2


@given(st.lists(st.sampled_from([*"{}[](),:;.=!-1a'", "return ", "new ", "Set", "void "])))
def test_any_nuxt_2_payload_is_read_or_refused(tokens):
    block, *_ = read_script(f"window.__NUXT__=(function(a){{{''.join(tokens)}}}({{}}))")
    assert block.variable == "window.__NUXT__"
