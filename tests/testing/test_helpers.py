from decimal import Decimal

import pytest

from structominer import (
    DecimalField,
    Document,
    ExtractionError,
    IntField,
    ListField,
    StructuredListField,
    TextField,
)
from structominer.testing import assert_includes, run_field


class Shop(Document):
    class Meta:
        locale = "de"

    name = TextField(css="h1")
    price = DecimalField(css=".price")
    rows = StructuredListField(css="li", structure=dict(n=IntField("./b"), unit=TextField(css="i")))

    @price.postprocessor
    def _doubled_for_pairs(value, document):
        return value * 2 if document.get("name") == "Pair" else value

    @rows.n.preprocessor
    def _none_is_zero(text):
        return text.replace("none", "0")


PAGE = "<h1>Pot</h1><p class=price>1.250</p><li><b>1</b><i>l</i><li><b>2 only</b><i>kg</i>"


def test_a_field_runs_with_its_processors_and_locale():
    assert run_field(Shop.price, "<p class=price>1.250</p>") == Decimal(1250)
    assert run_field(Shop.price, text="1.250", document={"name": "Pair"}) == Decimal(2500)
    assert run_field(Shop.rows.n, text="none") == 0
    assert Shop(PAGE)["price"] == 1250


def test_a_child_searches_the_record():
    assert run_field(Shop.rows.n, "<li><b>none</b></li>") == 0
    assert run_field(Shop.rows.unit, "<b>1</b><i>kg</i>") == "kg"


def test_a_new_field_runs():
    assert run_field(ListField(css="b", item=IntField()), PAGE) == [1, 2]
    assert run_field(TextField(post=str.upper), text=" a <b> ") == "A <B>"


def test_a_failure_is_raised():
    with pytest.raises(ExtractionError, match=r"(?s)price.*'ask'"):
        run_field(Shop.price, text="ask")
    with pytest.raises(TypeError, match="text="):
        run_field(Shop.price)


@pytest.mark.parametrize(
    "rows", [[{"n": 1}, {"unit": "kg"}], [{"n": 1}, ...], [..., {"n": 2}], [...], ...]
)
def test_part_of_a_document_matches(rows):
    assert_includes(Shop(PAGE), {"price": 1250, "rows": rows})


@pytest.mark.parametrize(
    ("expected", "message"),
    [
        ({"rows": [..., {"n": 3}]}, r"rows\[1\].n:\s+expected 3\s+actual   2.*\./b.*'2 only'"),
        ({"rows": [{"n": 1}]}, "expected 1 item.*actual   2 items"),
        ({"rows": [{}, {}, {}, ...]}, "expected 3 items.*actual   2 items"),
        ({"nme": ...}, "nme:.*no such entry"),
        ({"name": "Pan", "price": None}, "name:.*price:"),
    ],
)
def test_a_difference_is_readable(expected, message):
    with pytest.raises(AssertionError, match=f"(?s){message}"):
        assert_includes(Shop(PAGE), expected)


def test_a_difference_deep_in_a_long_text_stays_in_view():
    with pytest.raises(AssertionError, match=r"(?s)xa.*xb"):
        assert_includes({"text": "x" * 500 + "b"}, {"text": "x" * 500 + "a"})


def test_a_document_without_its_page_is_compared_too():
    document = Shop(PAGE)
    vars(document).update(document.__getstate__())
    with pytest.raises(AssertionError, match="expected 'Pan'"):
        assert_includes(document, {"name": "Pan"})
