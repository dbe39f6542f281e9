from decimal import Decimal

import pytest
from corpora import load_corpus
from helpers import document

from structominer import (
    JSON,
    DecimalField,
    Label,
    ListField,
    MetaTag,
    SchemaOrg,
    StructuredField,
    StructuredListField,
    TextField,
    parse,
)

ITEM = dict(name=TextField(optional=True), bold=ListField(css="b"))
LABELS = [Label(text) for text in ("Price", "Prep time", "Date", "Autor")]
DOCUMENTS = [
    *(document(one=TextField(label, optional=True), all=ListField(label)) for label in LABELS),
    document(brand=StructuredField(Label("Brand"), structure=ITEM)),
    document(price=DecimalField(SchemaOrg("Product", "offers.price"))),
    document(
        ingredients=ListField(SchemaOrg("Recipe", "recipeIngredient")),
        author=TextField(SchemaOrg("CreativeWork", "author")),
    ),
    document(products=StructuredListField(SchemaOrg("Product"), structure=ITEM)),
    document(title=TextField(MetaTag("og:title")), type=TextField(JSON('"@type"'))),
]


def reader(field):
    Page = document(value=field)
    return lambda row: Page(row["page"], strict=False)["value"]


def test_product_prices():
    rows = load_corpus("products")
    prices = list(map(reader(DecimalField(SchemaOrg("Product", "offers.price"))), rows))
    accepted = [list(map(Decimal, row["values"].get("price") or ())) for row in rows]
    right = sum(price in wanted for price, wanted in zip(prices, accepted, strict=True))
    given, labelled = sum(price is not None for price in prices), sum(map(bool, accepted))
    assert 2 * right / (given + labelled) >= 0.75


def test_recipe_names_are_their_titles():
    name = reader(TextField(SchemaOrg("Recipe", "name"), optional=True))
    pairs = [(name(row), row["values"].get("title")) for row in load_corpus("recipes")]
    given = [(found, title) for found, title in pairs if found and title]
    assert len(given) >= 110
    assert sum(found in title for found, title in given) >= 0.95 * len(given)


@pytest.mark.parametrize("name", ["books", "dates", "news", "products", "recipes", "swde"])
def test_a_page_reads_as_its_full_tree(name):
    for row in load_corpus(name)[:: 10 if name == "books" else 1]:
        tree = parse(row["page"])
        for Page in DOCUMENTS:
            pruned, whole = Page(row["page"], strict=False), Page(tree, strict=False)
            assert (dict(pruned), pruned.errors) == (dict(whole), whole.errors), row["file"]
