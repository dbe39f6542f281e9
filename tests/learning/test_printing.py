import enum
import gc
import pickle
import re
import subprocess
import sys
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

import cloudpickle
import pytest
from helpers import document
from hypothesis import given
from hypothesis import strategies as st

import structominer as sm
from structominer.learning import field_source, learn, to_source
from structominer.learning.printing import documents
from structominer.learning.printing.layout import String, call, lay_out
from structominer.loading import load_class

ROOT = Path(__file__).parents[2]
PREFIXED = sm.XPath("//shop:name", {"shop": "urn:shop"})
PAGE = """<h1>Kettle | Shop</h1><p class=price>1.299,00</p><p class=stock>In</p>
<ul><li><b>a</b><i>1</i><li><b>b</b><i>x</i><li><b>c</b><i>3</i></ul>
<p class=by>By Ann on 5 May</p>"""
SUFFIX = re.compile(r" \| shop$", re.IGNORECASE)


def shout(text):
    return SUFFIX.sub("", text).upper()


class Base(sm.Document):
    title = sm.TextField(css="h1", post=[shout, str.strip])
    gone = sm.TextField(css="h2")

    class Meta:
        locale = "de"


class Written(Base):
    """Has "everything"."""

    gone = None
    price = sm.DecimalField([sm.CSS(".deal"), "//p"], post=lambda value: value * 2)
    stock = sm.BoolField(css=".stock", true="in", default=False)
    day = sm.DateField(css="time", format="%d %b", default=date(2020, 1, 2))
    fee = sm.DecimalField(sm.Label("Fee"), default=Decimal("0.50"), post=partial(round, ndigits=1))
    items = sm.StructuredListField(
        "//li", structure=dict(key=sm.TextField("b"), n=sm.IntField("i"))
    )
    by_key = sm.DictField("//li", key=sm.TextField("b"), item=sm.HTMLField("i", inner=True))
    keys = sm.ListField(css="li b", pre=str.upper, min_items=1)
    by = sm.TemplateField(css=".by", template="By {who} on {}")
    table = sm.TableField(css="table", structure={"a b": sm.IntField()}, optional=True)

    @items.n.error_handler
    def _zero(value):
        return 0

    @items.filter
    @staticmethod
    def _not_last(value):
        """Leaves
        one out."""
        return value["key"] != "c"


def test_a_learned_class_reads_as_if_written():
    page = "<h1>Kettle</h1><p class=price>$9.50</p><dl><dt>ISBN<dd>12-X</dl>"
    cls = learn([(page, {"title": "Kettle", "price": Decimal("9.5"), "isbn": "12-X"})], "Product")
    assert to_source(cls) == (
        "from structominer import DecimalField, Document, Label, TextField\n\n\n"
        "class Product(Document):\n"
        '    title = TextField(css="h1")\n'
        '    price = DecimalField(css=".price")\n'
        '    isbn = TextField(Label("ISBN"))\n'
    )


def test_a_written_class_prints_with_its_processors(reprinted):
    twin = reprinted(Written)
    assert twin(PAGE).to_dict() == Written(PAGE).to_dict()
    assert twin(PAGE)["items"] == [{"key": "a", "n": 1}, {"key": "b", "n": 0}]
    assert (twin(PAGE)["title"], twin(PAGE)["price"]) == ("KETTLE", 2598)


@pytest.mark.parametrize(
    "name", ["unit price", "class", 'a"\nimport os', "TextField", "ﬁ", "items"]
)
def test_any_field_name_survives(reprinted, name):
    cls = learn([(PAGE, {name: "In", "z": "Ann"})])
    assert dict(reprinted(cls)(PAGE)) == {name: "In", "z": "Ann"}


@given(st.text(max_size=300))
def test_any_text_stays_a_string(text):
    assert eval(lay_out(call("str", ("", String(text))))) == text
    assert eval(lay_out(call("dict", ("css=", String(text))))) == {"css": text}


@pytest.mark.parametrize("width", [88, 100])
def test_printed_source_passes_ruff(width):
    long = sm.ListField("//" + "/".join(["section"] * 20), item=sm.TextField(css="." + "a" * 95))
    learned = learn([(PAGE, {"rows": [{"key": k} for k in "abc"], "unit price": "In"})])
    digit_like = document(l=sm.TextField("//p"), O=sm.ListField("//" + "a" * 90))
    for cls in (learned, digit_like, document(long=long, dash=sm.TextField(sm.Label("a – b’s")))):
        for tool in (["check", "--select=E4,E7,E9,F,W,I,B,UP,RUF"], ["format", "--diff"]):
            command = [
                sys.executable,
                "-m",
                "ruff",
                *tool,
                "--isolated",
                f"--line-length={width}",
                "-",
            ]
            result = subprocess.run(command, input=to_source(cls), text=True, capture_output=True)
            assert result.returncode == 0, result.stdout + result.stderr


def _with_closure(factor):
    return document(n=sm.IntField("//i", post=lambda value: value * factor))


class WithMethod(sm.Document):
    title = sm.TextField(css="h1")

    def slug(self):
        return self["title"].lower()


class Scaled(sm.IntField):
    def __init__(self, source, percent=100):
        super().__init__(source)
        self.factor = percent / 100


@pytest.mark.parametrize(
    ("cls", "message"),
    [
        (_with_closure(2), "in the field 'n'.*uses 'factor'"),
        (WithMethod, "slug is not a field"),
        (document(n=sm.IntField("//i", default=object())), "neither written out nor imported"),
        (document(n=sm.IntField("//i", post=eval("lambda v: v"))), "source of <lambda>"),
        (document(n=Scaled("//i", percent=50)), "cannot be printed"),
        (document(n=sm.ListField(sm.AllOf(PREFIXED))), "its source would not"),
        (document(n=sm.ListField(sm.WithoutHeadings(PREFIXED))), "its source would not"),
        (dict, "takes a Document class"),
    ],
)
def test_what_would_behave_differently_is_refused(cls, message):
    with pytest.raises(sm.SchemaError, match=message):
        to_source(cls)


def test_the_example_classes_print(reprinted):
    cls = load_class(f"{ROOT}/examples/product.py:Product")
    page = ROOT / "examples/pages/kettle.html"
    assert reprinted(cls)(page) == cls(page)


def test_one_field_prints_alone():
    assert field_source(sm.IntField("//b", optional=True)) == 'IntField("//b", optional=True)'
    with pytest.raises(sm.SchemaError, match="decorated processors"):
        field_source(Written.items)


@pytest.mark.parametrize("pickler", [pickle, cloudpickle])
def test_a_learned_class_and_its_documents_pickle(pickler):
    cls = learn([(PAGE, {"who": "Ann", "rows": [{"key": key} for key in "abc"]})])
    copy = pickle.loads(pickler.dumps(cls(PAGE)))
    assert (type(copy), copy) == (cls, cls(PAGE))
    script = "import pickle, sys; c, p = pickle.load(sys.stdin.buffer); print(c(p)['who'])"
    result = subprocess.run(
        [sys.executable, "-c", script], input=pickler.dumps((cls, PAGE)), capture_output=True
    )
    assert result.stdout.strip() == b"Ann", result.stderr


def test_a_learned_class_can_be_extended():
    class More(learn([(PAGE, {"who": "Ann"})])):
        stock = sm.TextField(css=".stock")

    assert cloudpickle.loads(cloudpickle.dumps(More))(PAGE) == {"who": "Ann", "stock": "In"}


def test_a_table_keeps_its_heading(reprinted):
    cls = document(rows=sm.TableField("//table", title_rows=1, header_rows=2))
    assert "title_rows=1" in to_source(reprinted(cls)) and "header_rows=2" in to_source(cls)


def test_a_pattern_is_printed_with_its_context_even_after_use(reprinted):
    context = {"number": int, "digits": re.compile(r"\d+"), "unused": object()}

    class Rows(sm.Document):
        rows = sm.PatternField(pattern="<b>{{n:digits | number}}</b>", context=context)

    assert Rows("<b>7</b>")["rows"] == reprinted(Rows)("<b>7</b>")["rows"] == [{"n": 7}]


class Size(enum.Enum):
    SMALL = "s"
    LARGE = "l"


class Order(sm.Document):
    count = sm.IntField(css="b", re=r"(\d+) x")
    note = sm.TextField(css="p", lines=True)

    @sm.computed
    def double(self) -> int:
        return self["count"] * 2

    size = sm.ChoiceField(css="i", choices=Size, default=Size.SMALL)
    word = sm.ChoiceField(css="i", choices=["s", "l"])
    rank = sm.ChoiceField(css="i", choices={"s": 1, "l": 2})
    price = sm.MoneyField(css="u", currency="USD", default=sm.Money(Decimal(0), "USD"))
    shop = sm.TextField(sm.Context("shop"), optional=True)
    link = sm.URLField(sm.PageURL(), optional=True)
    stock = sm.DictField(sm.JSON("stock", css="script"), item=sm.IntField())
    rows = sm.StructuredListField(
        css="b",
        structure=dict(text=sm.TextField("."), size=sm.computed(lambda row: len(row["text"]))),
    )


def test_choices_money_context_and_computed_fields_are_printed(reprinted):
    page = '<b>3 x</b><p>a<br>b</p><i>l</i><script>{"stock": {"red": 2}}</script>'
    assert reprinted(Order)(page).to_json() == Order(page).to_json()
    source = to_source(Order)
    assert 're=r"(\\d+) x"' in source
    assert "    @sm.computed" not in source
    assert "\n\n    @computed\n    def double(self) -> int:\n" in source
    assert 'class Size(Enum):\n    SMALL = "s"\n' in source


def test_printing_survives_garbage_collection(monkeypatch):
    cls = document(title=sm.TextField(css="h1"))
    expected = to_source(cls)
    monkeypatch.setattr(documents, "describe", lambda x: (gc.collect(), sm.describe(x))[1])
    assert to_source(cls) == expected
