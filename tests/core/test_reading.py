"""Spellings of numbers, text and links that invite a wrong value."""

from decimal import Decimal

import pytest
from helpers import document, failure, read

from structominer import (
    DateField,
    DateTimeField,
    DecimalField,
    DictField,
    IntField,
    ListField,
    SchemaError,
    StructuredField,
    TextField,
    URLField,
)


@pytest.mark.parametrize(
    ("lang", "text", "value"),
    [
        ("es-MX", "$1,299", "1299"),
        ("es-ES", "$1,299", "1.299"),
        ("de", "$1,299", "1.299"),
        ("es", "1,299 €", "1.299"),
        ("es", "$1.299", "1299"),
        ("en", "Rp 15.000", "15000"),
    ],
)
def test_the_page_language_settles_a_separator(lang, text, value):
    assert read(DecimalField("//p"), f"<html lang={lang}><p>{text}") == Decimal(value)


@pytest.mark.parametrize("text", ["$1,299", "MXN 1,299", "desde US$ 1,299"])
def test_a_currency_that_contradicts_a_divided_language_is_an_error(text):
    page = f"<html lang=es><p>{text}"
    assert "ambiguous" in failure(DecimalField("//p"), page).reason
    assert read(DecimalField("//p", locale="es"), page) == Decimal("1.299")
    assert read(IntField("//p"), page) == 1299


def test_an_l_after_rupees_may_be_lakh():
    assert "may multiply" in failure(DecimalField("//p"), "<p>₹5.5 L").reason
    assert read(DecimalField("//p"), "<p>5.5 L") == Decimal("5.5")


@pytest.mark.parametrize("inside", ["<del>5</del>", "<b hidden>5</b>", "<b><s>5</s></b>"])
def test_a_lone_child_that_is_struck_or_hidden_is_no_number(inside):
    assert read(IntField("//p", optional=True), f"<p>{inside}</p>") is None


@pytest.mark.parametrize(
    "unseen",
    [
        *("<svg><title>Star</title></svg>", "<video>No video</video>", "<rp>(</rp>"),
        *("<svg><g><desc>An icon</desc></g></svg>", "<canvas>No canvas</canvas>"),
        "<math><semantics><annotation>\\pi</annotation></semantics></math>",
    ],
)
def test_tooltips_and_fallbacks_are_not_text(unseen):
    assert read(TextField("//div"), f"<div>Good {unseen}tea</div>") == "Good tea"


def test_a_description_outside_a_drawing_is_text():
    assert read(TextField("//div"), "<div>Good <desc>green</desc> tea</div>") == "Good green tea"


def test_matches_under_one_hidden_ancestor_give_way_to_a_visible_one():
    page = "<div hidden><div><p>a</p><p>b</p></div></div><div><p hidden>c</p><p>d</p></div>"
    assert read(TextField("//p"), page) == "d"


@pytest.mark.parametrize(
    ("base", "link", "resolved"),
    [
        ("/web/https://b.example/a/", "c", "/web/https://b.example/a/c"),
        ("/a/", "fit/https://b.example/c", "/a/fit/https://b.example/c"),
        ("/a//b/", "../c", "/a//c"),
        ("/a?page=2", "?", "/a?"),
        ("/a/", "b/../c;", "/a/c;"),
        ("/a?page=2", "b#", "/b#"),
        ("/a?page=2#", "#top", "/a?page=2#top"),
        ("/a", "//example.org//b", "//b"),
    ],
)
def test_the_empty_parts_of_a_url_are_kept(base, link, resolved):
    site = "https://example.org"
    assert read(URLField("//a"), f"<a href='{link}'>x</a>", url=site + base) == site + resolved


@pytest.mark.parametrize("text", ["guide.html", "docs/guide", "?page=2"])
def test_a_relative_url_may_be_written_out(text):
    site = "https://example.org/"
    assert read(URLField("//p"), f"<p>{text}</p>", url=site) == site + text


@pytest.mark.parametrize("text", ["N/A", "24/7", "12/05/2020", "example.com"])
def test_other_texts_are_not_resolved_as_urls(text):
    assert "not a URL" in failure(URLField("//p"), f"<p>{text}</p>").reason


def test_an_unknown_date_directive_is_refused_when_declared():
    with pytest.raises(SchemaError, match="unknown or repeated directive"):
        DateField("//p", format="%Y-%Q")


def test_field_access_tells_equal_values_apart_and_explains_a_bad_index():
    doc = document(
        sizes=DictField("//li", key=TextField("@id"), item=IntField()), names=ListField("//li")
    )("<li id=a>1</li><li id=b>1</li>")
    assert [doc("sizes")(key).element.get("id") for key in "ab"] == ["a", "b"]
    assert len(doc("names")) == 2
    with pytest.raises(IndexError, match="names has no item 2; it has 2"):
        doc("names")(2)


@pytest.mark.parametrize("stamp", ["2020-05-02", "2020-05", "PT1H"])
def test_the_text_serves_where_a_stamp_says_too_little(stamp):
    page = f"<time datetime={stamp}>2 May 2020 10:30</time>"
    assert read(DateTimeField("//time"), page).isoformat() == "2020-05-02T10:30:00"


def test_a_number_from_a_preprocessor_has_no_locale():
    field = DecimalField("//p", locale="de", pre=lambda grams: int(grams) / 1000)
    assert read(field, "<p>1299</p>") == Decimal("1.299")


def test_a_preprocessor_that_returns_a_list_is_an_error():
    error = failure(TextField("//p", pre=lambda text: text.split()), "<p>a b</p>")
    assert error.reason == "a preprocessor returned list, not text"


def test_backslashes_stay_in_links_that_are_not_web_addresses():
    assert read(URLField("//a"), r"<a href='data:,a\b'>x</a>") == r"data:,a\b"


def test_a_dollar_sign_alone_does_not_settle_a_dot():
    assert "ambiguous" in failure(DecimalField("//p"), "<p>$5.809").reason
    assert read(IntField("//p"), "<p>$5.809") == 5809
    assert read(DecimalField("//p"), "<html lang=en><p>$5.809") == Decimal("5.809")


@pytest.mark.parametrize("function", ["string", "normalize-space"])
def test_a_string_function_reads_as_its_node_does(function):
    page = "<html lang=de><a href=cups data-price=1.299 title=1.299><b>A3</b> 7</a>"
    assert read(DecimalField(f"{function}(//a/@data-price)"), page) == Decimal("1.299")
    assert read(DecimalField(f"{function}(//a/@title)"), page) == 1299
    assert read(URLField(f"{function}(//a/@href)"), page) == "cups"
    structure = dict(name=TextField(f"{function}(b)"), count=IntField("."))
    assert read(StructuredField("//a", structure=structure), page) == {"name": "A3", "count": 7}


@pytest.mark.parametrize("text", ["$5 100 left", "£20 500 ml", "€9 100% cotton"])
def test_a_price_and_a_count_are_not_one_amount(text):
    assert "a price and a count" in failure(DecimalField("//p"), f"<p>{text}</p>").reason


@pytest.mark.parametrize(
    ("lang", "text"),
    [("en", "$5 100"), ("en", "$5 100.00 a year"), ("fr", "€5 100 par an"), ("", "kr 5 100 i år")],
)
def test_spaces_still_group_where_no_count_is_likely(lang, text):
    assert read(DecimalField("//p"), f"<p lang='{lang}'>{text}</p>") == 5100


@pytest.mark.parametrize(("text", "amount"), [("€ 250 000 net", 250_000), ("$1 299 USD", 1299)])
def test_no_count_starts_with_zero_or_counts_money(text, amount):
    assert read(DecimalField("//p"), f"<p>{text}</p>") == amount
