import json
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, TypedDict

import jsonschema
import polars
import pyarrow as pa
import pytest
from helpers import document
from hypothesis import given
from hypothesis import strategies as st
from shop import Product, page

from structominer import (
    BoolField,
    DateField,
    DecimalField,
    DictField,
    ElementField,
    Field,
    FloatField,
    IntField,
    ListField,
    SchemaError,
    StructuredDictField,
    StructuredField,
    StructuredListField,
    TableField,
    TextField,
)
from structominer.fields.pattern import PatternField
from structominer.fields.template import TemplateField

DECIMAL = pa.decimal128(38, 18)
PAGE = """<h1>By Ann on 5 March 2024</h1><b>7</b><i>yes</i><time datetime="2024-03-05T01:30+02:00">
</time><table><tr><th>Name<th>Points<tr><td>Ann<td>3</table><ul><li><u>a</u> <s>b</s></ul>"""


def listed(item):
    return pa.list_(pa.field("element", item))


def column(field, *pages):
    table = document(value=field).extract_many(pages or [PAGE]).to_arrow()
    return table["value"], table["_errors"].to_pylist()


@dataclass
class Size:
    width: int
    unit: Literal["cm", "in"] | None = None


class Pair(TypedDict):
    first: str
    rest: list[str]


class Length(Field):
    def convert(self, text) -> int:
        return len(text)


def to_size(value) -> Size:
    return Size(value)


def to_pair(value) -> Pair | None:
    return {"first": value, "rest": []}


def zero(value) -> int:
    return 0


def fields(**options):
    """Every kind of field, with its Arrow type."""
    day, points = dict(day=DateField()), dict(Name=TextField(), Points=IntField())
    text_map = pa.map_(pa.string(), pa.string())
    return [
        (TextField(css="h1", **options), pa.string()),
        (IntField(css="b", **options), pa.int64()),
        (FloatField(css="b", **options), pa.float64()),
        (DecimalField(css="b", **options), DECIMAL),
        (BoolField(css="i", **options), pa.bool_()),
        (DateField(css="time", **options), pa.date32()),
        (ElementField(css="b", **options), pa.string()),
        (Length(css="b", **options), pa.int64()),
        (ListField(css="b", item=IntField(), **options), listed(pa.int64())),
        (DictField(css="li", key=TextField("u"), item=TextField("s"), **options), text_map),
        (
            StructuredDictField(css="b", key="n", structure=dict(n=IntField()), **options),
            pa.map_(pa.int64(), pa.struct({"n": pa.int64()})),
        ),
        (StructuredField(css="time", structure=day, **options), pa.struct({"day": pa.date32()})),
        (
            TemplateField(css="h1", template="By {who} on {day}", structure=day, **options),
            pa.struct({"who": pa.string(), "day": pa.date32()}),
        ),
        (
            PatternField(pattern="<b>{{n}}</b>", structure=dict(n=IntField()), **options),
            listed(pa.struct({"n": pa.int64()})),
        ),
        (TableField(css="table", **options), listed(text_map)),
        (
            TableField(css="table", structure=points, **options),
            listed(pa.struct({"Name": pa.string(), "Points": pa.int64()})),
        ),
        (TextField(css="b", post=int, **options), pa.int64()),
        (
            IntField(css="b", post=to_size, **options),
            pa.struct({"width": pa.int64(), "unit": pa.string()}),
        ),
        (
            TextField(css="b", post=to_pair, **options),
            pa.struct({"first": pa.string(), "rest": listed(pa.string())}),
        ),
    ]


@pytest.mark.parametrize(("field", "expected"), fields(optional=True), ids=str)
def test_a_column_has_its_fields_type_with_values_or_without(field, expected):
    for markup in (PAGE, "<p>Nothing"):
        values, errors = column(field, markup)
        assert (values.type, errors) == (expected, [None])
    assert column(field)[0][0].as_py()


@pytest.mark.parametrize("options", [{}, {"optional": True}, {"default": "n/a"}, {"default": 0}])
def test_documents_satisfy_their_json_schema(options):
    cls = document(**{f"f{at}": field for at, (field, _) in enumerate(fields(**options))})
    jsonschema.Draft202012Validator.check_schema(cls.json_schema())
    for markup in [PAGE, "<p>Nothing"] if options else [PAGE]:
        jsonschema.validate(json.loads(cls(markup).to_json()), cls.json_schema())


@pytest.mark.parametrize("wrong", [{"price": 1.5}, {"name": None}, {"reviews": [{}]}, {"x": 1}])
def test_the_json_schema_refuses_other_data(wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(json.loads(Product(page(1)).to_json()) | wrong, Product.json_schema())


def test_the_json_schema_promises_nothing_of_unannotated_code():
    handled, annotated = IntField(css="h1"), IntField(css="h1")
    handled.error_handler(lambda value: "unknown")
    annotated.error_handler(zero)
    cls = document(a=TextField(css="h1", post=lambda v: v.split()), b=handled, c=annotated)
    assert cls.json_schema()["properties"] == {"a": {}, "b": {}, "c": {"type": "integer"}}


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        (lambda v: v / 2, 3.5),
        (lambda v: [v, 0.5], [7, 0.5]),
        (lambda v: {"n": v, "days": (date(2024, 1, v),)}, {"n": 7, "days": [date(2024, 1, 7)]}),
        (lambda v: {v: Decimal("0.1")}, [(7, Decimal("0.1"))]),
        (lambda v: [v, "a"], ["7", '"a"']),
    ],
)
def test_values_settle_the_type_of_an_unannotated_postprocessor(post, expected):
    assert column(IntField(css="b", post=post))[0].to_pylist() == [expected]


def test_a_key_that_a_postprocessor_adds_is_kept():
    field = StructuredField(css="b", structure=dict(n=IntField()), post=lambda v: {**v, "m": 1})
    assert column(field)[0].to_pylist() == [{"n": 7, "m": 1}]


@pytest.mark.parametrize(
    ("hint", "value"),
    [
        (int, 1.5),
        (int, True),
        (int, 2**63),
        (float, 2**53 + 1),
        (float, Decimal("0.1")),
        (Decimal, 0.1),
        (Decimal, Decimal("1e-19")),
        (Decimal, Decimal("1e20")),
        (Decimal, Decimal("NaN")),
        (date, datetime(2024, 1, 1, 12)),
        (str, "\ud800"),
        (str, object()),
        (list[str], "abc"),
        (Size, {"width": 1, "height": 2}),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_value_that_would_change_fails_its_page(hint, value):
    def post(text) -> hint:
        return value if text == "7" else None

    values, errors = column(TextField(css="b", post=post), PAGE, "<b>8</b>")
    assert values.to_pylist() == [None, None]
    assert errors[0].startswith("value") and errors[1] is None


@given(st.decimals(allow_nan=False, allow_infinity=False))
def test_a_decimal_is_exact_or_an_error(number):
    values, errors = column(DecimalField(css="b", post=lambda value: number))
    assert errors[0] or values[0].as_py() == number


def test_a_default_of_another_type_makes_a_column_of_json():
    assert column(IntField(css="b", default="n/a"), PAGE, "<p>x")[0].to_pylist() == ["7", '"n/a"']
    assert column(DecimalField(css="q", default=0))[0].type == DECIMAL


def test_a_failed_page_keeps_its_place_in_pandas_and_polars():
    table = Product.extract_many([page(1), b"", page(2)]).to_arrow()
    assert table.to_pandas()["price"].tolist() == [Decimal("1.50"), None, Decimal("2.50")]
    assert polars.from_arrow(table)["_errors"].to_list() == [None, "the page is empty", None]
    assert Product.extract_many([]).to_arrow().schema == table.schema


def test_a_row_for_each_record():
    table = Product.extract_many([page(0), page(2), b""]).to_arrow(rows="reviews")
    assert table.select(["_source", "name", "reviews.name", "stars"]).to_pydict() == {
        "_source": ["<input 1>", "<input 1>", "<input 2>"],
        "name": ["Café 2", "Café 2", None],
        "reviews.name": ["Reader 0", "Reader 1", None],
        "stars": [3, 4, None],
    }


def test_rows_of_a_postprocessed_list_and_of_single_values():
    def doubled(records):
        return [{**record, "twice": record["n"] * 2} for record in records]

    records = StructuredListField(css="b", structure=dict(n=IntField()), post=doubled)
    cls = document(records=records, words=ListField(css="u, s"))
    assert cls.extract_many([PAGE]).to_arrow("records")["twice"].to_pylist() == [14]
    assert cls.extract_many([PAGE]).to_arrow("words")["words"].to_pylist() == ["a", "b"]


@pytest.mark.parametrize(("rows", "message"), [("name", "not one"), ("review", "'reviews'")])
def test_rows_need_a_list(rows, message):
    with pytest.raises(SchemaError, match=message):
        Product.extract_many([]).to_arrow(rows)
