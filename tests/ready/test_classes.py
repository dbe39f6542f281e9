import json
import pickle
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from structominer import (
    Authors,
    Document,
    ExtractionError,
    Headline,
    ListField,
    MainText,
    MissingExtra,
    Money,
    MoneyField,
    Price,
    SchemaOrg,
    StructuredListField,
    TextField,
    parse,
    to_source,
)
from structominer.ready import Article, FullArticle, Product

PARAGRAPHS = [f"On day {n} the ice reached a little further across the lake." for n in range(400)]
STORY = f"""<html lang="en"><head><title>Early ice | Gazette</title>
<link rel="canonical" href="https://gazette.example/ice">
<meta property="og:image" content="https://gazette.example/ice.jpg">
<meta property="article:published_time" content="2024-05-03">
<meta property="article:modified_time" content="2024-05-06"></head>
<body><nav><a href="/">Home</a></nav><article><h1>Early ice</h1><p>By Ann Lee and Bo Chen</p>
<div>{"".join(f"<p>{text}</p>" for text in PARAGRAPHS)}</div></article></body></html>"""
ITEM = {
    "@type": "Product",
    "name": "Kettle",
    "sku": "K-1",
    "brand": {"@type": "Brand", "name": "Acme"},
    "image": ["/kettle.jpg"],
    "offers": {
        "price": "25.00",
        "priceCurrency": "EUR",
        "availability": "https://schema.org/InStock",
    },
}
KETTLE = f'<script type="application/ld+json">{json.dumps(ITEM)}</script><h1>Kettle</h1>'


def test_article():
    assert Article(STORY).to_dict() == {
        "title": "Early ice",
        "authors": ["Ann Lee", "Bo Chen"],
        "published": date(2024, 5, 3),
        "modified": date(2024, 5, 6),
        "language": "en",
        "url": "https://gazette.example/ice",
        "image": "https://gazette.example/ice.jpg",
    }


def test_product():
    assert Product(KETTLE, url="https://shop.example/kettle").to_dict() == {
        "name": "Kettle",
        "price": Money(Decimal("25.00"), "EUR"),
        "availability": "InStock",
        "sku": "K-1",
        "brand": "Acme",
        "url": "https://shop.example/kettle",
        "image": "https://shop.example/kettle.jpg",
    }


@pytest.mark.parametrize(("cls", "required"), [(Article, "title"), (Product, "name")])
def test_only_the_title_is_required(cls, required):
    assert {name for name, value in cls("<h1>Early ice</h1>").items() if value} == {required}
    with pytest.raises(ExtractionError, match=f"{required}: missing"):
        cls("<p>Nothing</p>")


@pytest.mark.parametrize("written", ["in stock", "instock", "http://schema.org/InStock"])
def test_availability_in_a_meta_tag(written):
    page = f'<meta property="product:availability" content="{written}"><h1>Kettle</h1>'
    assert Product(page)["availability"] == "InStock"


def test_the_text_has_a_paragraph_to_a_line():
    pytest.importorskip("trafilatura")
    article = FullArticle(STORY)
    assert article["text"].splitlines()[-400:] == PARAGRAPHS
    assert "Home" not in article["text"]
    assert article == FullArticle(parse(STORY))


def test_the_text_needs_its_extra(monkeypatch):
    monkeypatch.setattr("structominer.extras.find_spec", lambda name: None)
    with pytest.raises(MissingExtra, match="'text' extra"):
        FullArticle(STORY)


def test_a_subclass_overrides_one_field():
    class Shop(Product):
        price = MoneyField([".//b[@id='members']", Price()])

    assert Shop(KETTLE + "<b id='members'>€20</b>", "https://shop.example")["price"].amount == 20
    assert Shop(KETTLE, "https://shop.example")["price"].amount == 25


def test_a_later_source_is_tried_when_nothing_is_credible():
    class Page(Document):
        price = MoneyField([Price(), "//i"])
        authors = ListField([Authors(), "//u"])
        title = TextField([Headline(), "//u"])

    assert Page("<i>7</i><u>ann</u>").to_dict() == {
        "price": Money(Decimal(7), None),
        "authors": ["ann"],
        "title": "ann",
    }


@pytest.mark.parametrize("source", [Headline(), Authors(), Price(), MainText()], ids=repr)
def test_a_record_cannot_take_the_value_of_the_page(source):
    class Listing(Document):
        rows = StructuredListField("//li", structure={"value": TextField(source)})

    with pytest.raises(ExtractionError, match="reads a whole page"):
        Listing("<h1>Kettles</h1><li>$5</li><li>$6</li>")


@pytest.mark.parametrize("source", [Headline(), Authors(), Price(), MainText()], ids=repr)
def test_a_source_is_pickled_and_printed(source):
    assert repr(pickle.loads(pickle.dumps(source))) == repr(source)
    namespace = {}
    exec(to_source(type("Page", (Document,), {"value": TextField(source)})), namespace)
    assert f"TextField({source!r})" in to_source(namespace["Page"])


def test_explanations():
    page = '<h1>Kettle</h1><p class="price"><del>€30</del> <b>€25</b></p>'
    assert "Price()" in str(Product(page).explain())
    _, best, other = Price().explain(page).splitlines()
    assert best.startswith("€25 ")
    assert "struck out" in other


def test_the_command_line_needs_no_class_of_the_user(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.html").write_text("<h1>Kettle</h1><p>€25</p>", encoding="utf-8")
    command = ["extract", "structominer.ready:Product", "a.html", "b.html", "--jobs", "2"]
    output = subprocess.check_output([sys.executable, "-m", "structominer", *command], cwd=tmp_path)
    prices = [json.loads(line)["price"] for line in output.splitlines()]
    assert prices == [{"amount": "25", "currency": "EUR"}] * 2


TEXTS = [
    *("$19", "99", "€", "1.299,00", "Was ", "Save ", "/month", "$5 - $7", "12 kr", "&pound;8", " "),
    *("By ", "by", "Ann Lee", " and ", "Bo Chen", "Photo by", "Author:", "Par Al Roe", "<!-- -->"),
    *("Early ice", "You may also like", "3 comments", "<br>", "<script>$1 by X</script>"),
]
ATTRIBUTES = [
    *("", "", "", " hidden", ' class="price"', ' class="old-price"', ' id="price"'),
    *(' class="author"', ' class="related"', ' href="/author/a"', ' class="last-name"'),
]
TAGS = [
    "div",
    "div",
    "span",
    "span",
    "p",
    "a",
    "b",
    "del",
    "sup",
    "h1",
    "h2",
    "h3",
    "li",
    "section",
]


def element(tag, attributes, children):
    return f"<{tag}{attributes}>{''.join(children)}</{tag}>"


MARKUP = st.recursive(
    st.sampled_from(TEXTS),
    lambda inner: st.builds(
        element, st.sampled_from(TAGS), st.sampled_from(ATTRIBUTES), st.lists(inner, max_size=5)
    ),
    max_leaves=25,
)


@pytest.mark.parametrize("source", [Headline(), Authors(), Price()], ids=repr)
@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(MARKUP, max_size=4))
def test_pruning_changes_no_candidate(source, parts):
    class Page(Document):
        values = ListField(source)

    page = f"<title>Early ice</title><body><div><div><div>{''.join(parts)}<!--{' ' * 20_000}-->"
    assert Page(page) == Page(parse(page))


def products(*names):
    items = [{**ITEM, "name": name} for name in names]
    return f'<script type="application/ld+json">{json.dumps(items)}</script>'


def test_a_listing_lends_no_entry_to_the_product():
    page = Product(products("Cup", "Pot", "Jug") + "<h1>Kitchen</h1>")
    assert {name: value for name, value in page.items() if value} == {"name": "Kitchen"}


@pytest.mark.parametrize(
    ("names", "heading", "name"),
    [
        (("Cup", "Pot", "Jug"), "<h1>Pot</h1>", "Pot"),
        (("Cup", "Pot", "Jug"), "<h1>Pot, two litres</h1>", "Pot"),
        (("Cup", "Cup", "Cup"), "<h1>Kitchen</h1>", "Cup"),
        (("Cup", "Pot", "Jug"), "", "Cup"),
        (("Tee - S", "Tee - M", "Tee (L)"), "<h1>Tee</h1>", "Tee - S"),
    ],
)
def test_several_products_are_not_always_a_listing(names, heading, name):
    product = Product(products(*names) + heading, "https://shop.example")
    assert (product["name"], product["sku"]) == (name, "K-1")


def test_a_list_still_reads_the_entries_of_a_listing():
    class Names(Document):
        names = ListField(SchemaOrg("Product", "name"))

    page = products("Cup", "Pot", "Jug") + "<h1>Kitchen</h1>"
    assert Names(page).to_dict() == {"names": ["Cup", "Pot", "Jug"]}
