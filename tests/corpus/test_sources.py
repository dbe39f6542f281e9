import pytest
from embedded import LABELS, label_counts, our_labels, our_price, price_f1, reader
from harness import load_corpus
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
DOCUMENTS = [
    document(price=DecimalField(SchemaOrg("Product", "offers.price"))),
    document(
        ingredients=ListField(SchemaOrg("Recipe", "recipeIngredient")),
        author=TextField(SchemaOrg("CreativeWork", "author")),
    ),
    document(products=StructuredListField(SchemaOrg("Product"), structure=ITEM)),
    document(title=TextField(MetaTag("og:title")), type=TextField(JSON('"@type"'))),
    *(document(value=ListField(Label(text))) for text in ("Price", "Prep time", "Date", "Autor")),
    document(brand=StructuredField(Label("Brand"), structure=ITEM)),
]


def test_product_prices():
    assert price_f1(our_price, load_corpus("products")) >= 0.75


def test_recipe_names_are_their_titles():
    name = reader(TextField(SchemaOrg("Recipe", "name"), optional=True))
    pairs = [(name(row["page"]), row["values"].get("title")) for row in load_corpus("recipes")]
    given = [(found, title) for found, title in pairs if found and title]
    assert len(given) >= 110
    assert sum(found in title for found, title in given) >= 0.95 * len(given)


@pytest.mark.parametrize(("name", "share"), [("swde", 0.88), ("books", 1)])
def test_labelled_attributes(name, share):
    rows = [row for row in load_corpus(name) if row["site"] in LABELS]
    right, given, labelled = label_counts(our_labels, rows)
    assert right >= share * max(given, labelled)


@pytest.mark.parametrize("name", ["books", "dates", "news", "products", "recipes", "swde"])
def test_a_page_reads_as_its_full_tree(name):
    for row in load_corpus(name)[:: 10 if name == "books" else 1]:
        tree = parse(row["page"])
        for Page in DOCUMENTS:
            pruned, whole = Page(row["page"], strict=False), Page(tree, strict=False)
            assert (dict(pruned), pruned.errors) == (dict(whole), whole.errors), row["file"]
