"""Choices, captures, computed values, context and Markdown; and what `describe` says of fields."""

import enum
import re
from datetime import date
from decimal import Decimal

import pytest
from helpers import document, failure, read

import structominer as sm


class Stock(enum.Enum):
    IN_STOCK = "available"
    SOLD_OUT = "gone"


@pytest.mark.parametrize(
    ("choices", "text", "value"),
    [
        (["Extra large", "S"], "EXTRA  Large", "Extra large"),
        ([1, 2], "2", 2),
        ({"InStock": True}, "http://schema.org/InStock", True),
        ({"https://schema.org/InStock": True}, "in stock", True),
        (Stock, "Gone", Stock.SOLD_OUT),
        (Stock, "schema:InStock", Stock.IN_STOCK),
    ],
)
def test_a_choice(choices, text, value):
    assert read(sm.ChoiceField("//p", choices=choices), f"<p>{text}</p>") == value


def test_another_text_is_an_error_that_lists_the_choices():
    error = failure(sm.ChoiceField("//p", choices=["In stock", "Low"]), "<p>Not in stock</p>")
    assert error.reason == "not one of 'In stock', 'Low'"


@pytest.mark.parametrize(
    "make",
    [
        lambda: sm.ChoiceField(choices=[]),
        lambda: sm.ChoiceField(choices="SML"),
        lambda: sm.ChoiceField(choices={"a b": 1, "AB": 2}),
        lambda: sm.TextField(re="(unclosed"),
        lambda: sm.TextField(re=b"bytes"),
        lambda: sm.ListField("//li", re="a"),
        lambda: sm.Sections(),
        lambda: sm.Lines("count(//p)"),
        lambda: sm.Context(3),
        lambda: sm.computed("total"),
    ],
)
def test_a_bad_definition_fails_at_once(make):
    with pytest.raises(sm.SchemaError):
        make()


@pytest.mark.parametrize(
    ("field", "page", "value"),
    [
        (sm.TextField("//p", re=r"\d+"), "<p>No</p><p>Lot 12</p>", "12"),
        (sm.TextField("//p", re=r"a(b)?", optional=True), "<p>a</p>", None),
        (sm.TextField("//p", re=re.compile("lot (.)", re.I), pre=str.upper), "<p>LOT b</p>", "B"),
        (sm.IntField("//p", re=r"(\d+) reviews|(\d+) ratings"), "<p>5 ratings</p>", 5),
        (sm.FloatField("//p", re=r"\$([\d.]+)"), "<p>2 for $19<sup>.99</sup></p>", 19.99),
        (sm.FloatField("//p", re=r"\$\d+"), "<p>2 for $19<sup>99</sup></p>", 19.99),
        (sm.FloatField("//p/@id", re=r"v(.*)"), "<p lang=de id=v1.250>", 1.25),
        (sm.URLField("//a", re=r"'(.*)'"), "<a href=\"javascript:go('/x')\">", "/x"),
        (sm.ListField("//b", item=sm.IntField(re=r"#(\d)")), "<b>#1</b><b>2</b>" * 3, [1, 1, 1]),
    ],
)
def test_a_capture(field, page, value):
    assert read(field, page) == value


def test_a_capture_that_never_fits_shows_the_text():
    error = failure(sm.IntField("//p", re=r"(\d+) sold"), "<p>12 left</p>")
    assert "no match fits re=" in error.reason
    assert "'12 left'" in error.hint


class Line(sm.Document):
    price = sm.DecimalField(css="b")
    count = sm.IntField(css="i")

    @sm.computed
    def total(self) -> Decimal:
        return self["price"] * self[Line.count]

    note = sm.TextField(css="u", default="")


def test_a_computed_field_stands_in_its_place():
    assert list(Line("<b>2.50</b><i>2</i>").items())[2] == ("total", Decimal(5))


def test_a_computed_field_in_a_record_gets_that_record_and_fails_with_it():
    page = "<p><b>2.50</b><i>2</i></p>" * 9 + "<p><b>1</b><i>some</i></p><p><b>1</b><i>3</i></p>"
    doc = document(rows=sm.StructuredListField("//p", structure=Line))(page, strict=False)
    assert [row["total"] for row in doc["rows"]] == [5] * 9 + [None, 3]
    assert [error.path for error in doc.errors] == ["rows[9].count", "rows[9].total"]
    assert doc.explain()["rows[9].total"].error.reason == "it reads 'count', which failed"


def test_a_computed_field_cannot_hide_a_failure_or_read_ahead():
    def lenient(self):
        try:
            return self["n"]
        except ValueError:
            return 0

    fields = dict(n=sm.IntField("//p"), lenient=sm.computed(lenient))
    fields |= dict(early=sm.computed(lambda self: self["url_of"]))
    fields |= dict(url_of=sm.computed(lambda self: self.url))
    doc = document(**fields)("<p>many</p>", "https://example.org/", strict=False)
    assert [error.path for error in doc.errors] == ["n", "lenient", "early"]
    assert doc["url_of"] == "https://example.org/"
    assert doc("lenient").explain().status == "failed"


@pytest.mark.parametrize(
    ("field", "given", "value"),
    [
        (sm.IntField, "12 left", 12),
        (sm.DecimalField, Decimal("1.299"), Decimal("1.299")),
        (sm.DateField, date(2026, 3, 5), date(2026, 3, 5)),
        (sm.BoolField, False, False),
        (sm.MoneyField, sm.Money(Decimal(5), "CAD"), sm.Money(Decimal(5), "CAD")),
        (sm.ListField, ["a", "b"], ["a", "b"]),
    ],
)
def test_a_value_from_the_context(field, given, value):
    assert read(field(sm.Context("x")), "<html lang=de><p>", context={"x": given}) == value


def test_the_keys_of_a_json_object_stay_as_they_are():
    data = {"": 1, " a  b": 2, "a b": 3, "c": 4}
    assert read(sm.DictField(sm.JSON("n"), item=sm.IntField()), {"n": data}) == data


def test_a_missing_context_key_is_named():
    error = failure(sm.TextField(sm.Context("shelf")), "<p>", context={"shelve": "A"})
    assert error.hint == "the context has no 'shelf'; it has 'shelve'"


def test_context_does_not_fill_a_blank_row():
    structure = dict(name=sm.TextField("b"), page=sm.URLField(sm.PageURL()))
    page = "<li><b>Tea</b></li><li></li>" * 5
    assert (
        len(read(sm.StructuredListField("//li", structure=structure), page, url="http://a/")) == 5
    )


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("<h2>A</h2><p>b <i hidden>c</i><script>d</script></p>", "## A\n\nb"),
        ("<a href=b>B</a> <a href='javascript:x()'>C</a>", "[B](https://example.org/b) C"),
        ("<img src='data:,' data-src=a.png alt=A>", "![A](https://example.org/a.png)"),
        ("&lt;b&gt; *not* [a](link)", r"\<b> \*not\* \[a\](link)"),
    ],
)
def test_markdown(markup, markdown):
    page = f"<div>{markup}</div>"
    assert read(sm.MarkdownField("//div"), page, url="https://example.org/") == markdown


def test_markdown_of_the_html_in_a_feed_or_in_json():
    feed = "<rss><item><description>&lt;b&gt;Tea&lt;/b&gt;</description></item></rss>"
    assert read(sm.MarkdownField("//description"), feed) == "**Tea**"
    assert read(sm.MarkdownField(sm.JSON("body")), {"body": "<b>Tea</b>"}) == "**Tea**"


def test_the_description_of_a_class():
    class Shelf(sm.Document):
        rows = sm.StructuredListField(css="li", min_items=1, structure=Line)
        size = sm.ChoiceField("//p", choices=Stock, re="(.*)", optional=True, post=str)

    rows, size = sm.describe(Shelf).fields.values()
    assert (rows.kind, rows.options, repr(rows.sources)) == (
        "list",
        {"min_items": 1},
        "(CSS('li'),)",
    )
    types = [child.value_type for child in rows.children["item"].children.values()]
    assert types == [Decimal, int, Decimal, str]
    assert (size.required, size.value_type) == (False, Stock)
    assert size.options == {"choices": Stock, "re": "(.*)"}
    assert [(one.kind, one.function) for one in size.processors] == [("postprocessor", str)]
    with pytest.raises((AttributeError, TypeError)):
        size.options["re"] = "other"


@pytest.mark.parametrize("rows", [1, 3, 30])
@pytest.mark.parametrize("base", [sm.IntField, sm.TextField, sm.URLField])
def test_a_mixin_converts_in_lists_of_any_length(base, rows):
    class Length:
        def convert(self, text):
            return len(text)

    field = type("LengthField", (Length, base), {})
    assert read(sm.ListField("//a/@href", item=field()), "<a href=77></a>" * rows) == [2] * rows


@pytest.mark.parametrize("title", ["a > b", "<!-- a -->", "&{a>b}"])
def test_inner_markup_starts_after_the_whole_tag(title):
    assert read(sm.HTMLField("//p", inner=True), f'<p title="{title}">x<b>y</b>') == "x<b>y</b>"


def test_a_computed_field_is_no_item():
    with pytest.raises(sm.SchemaError, match="cannot be the item"):
        document(names=sm.ListField("//li", item=sm.computed(len)))


def test_a_computed_child_does_not_take_the_documents_value_for_the_records():
    structure = dict(b=sm.IntField("b"), c=sm.computed(lambda record: record.b))
    page = document(b=sm.IntField("//i"), row=sm.StructuredField("//p", structure=structure))
    with pytest.raises(sm.ExtractionError, match=r"write \['b'\]"):
        page("<i>1</i><p><b>2</b>")


def test_a_key_that_a_postprocessor_spoils_fails_its_field():
    markup = "<li><b>a b</b>"
    unhashable = sm.DictField("//li", key=sm.TextField(post=str.split))
    assert failure(unhashable, markup).reason == "a list cannot be a key"
    item = sm.StructuredField(structure=dict(b=sm.TextField("b")), post=lambda record: record["b"])
    assert "lacks its key" in failure(sm.DictField("//li", key="b", item=item), markup).reason
