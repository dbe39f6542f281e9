"""A document reads the same from a page as from its full tree, whatever its sources."""

import json
import random

import pytest
from helpers import document
from random_markup import soup

from structominer import (
    JSON,
    DecimalField,
    HTMLField,
    Label,
    ListField,
    MetaTag,
    SchemaOrg,
    StructuredField,
    StructuredListField,
    TextField,
    parse,
)
from structominer.pruning.libxml2 import PARSER_IS_TESTED

PADDING = "<!--" + " " * 2000 + "-->"
CHILDREN = dict(
    name=TextField(optional=True),
    bold=ListField(css="b"),
    price=TextField(SchemaOrg("Offer", "price"), optional=True),
    sku=TextField(Label("sku"), optional=True),
)
FIELDS = {
    "label": TextField(Label("Price")),
    "label's markup": HTMLField(Label("größe")),
    "labels": ListField(Label("sku")),
    "labels in records": StructuredListField(css="li", structure=dict(v=TextField(Label("price")))),
    "record on a label": StructuredField(
        Label("sku"), structure=CHILDREN | dict(up=ListField("../b"))
    ),
    "meta": ListField(MetaTag("price")),
    "price": DecimalField(SchemaOrg("Product", "offers.price")),
    "names": ListField(SchemaOrg("Product", "name")),
    "products": StructuredListField(SchemaOrg("Product"), structure=CHILDREN),
    "offer": StructuredField(SchemaOrg("Product", "offers"), structure=CHILDREN),
    "json": TextField(JSON("name")),
    "json in records": ListField(css="div", item=TextField(JSON("name"), optional=True)),
    "selected json": ListField(JSON("name", css="li script")),
}
TAGS = ["div", "div", "p", "span", "span", "b", "li", "h1", "aside", "dl", "dt", "dd", "td", "th"]
TAGS += ["template"]
TEXTS = ["Price", "Price:", "sku", "SKU:", "Größe", ": ", "5", "12", "Pot", "sku: 7", " ", "<br>"]
ATTRIBUTES = [
    *[""] * 12,
    *["hidden", "class=related", "class=label", "id=a", "id=b", "lang=de", "itemscope"],
    *["itemprop=name", "itemprop=price", "itemprop=price content=3", "itemprop=sku"],
    *["itemscope itemtype=//schema.org/Product"] * 2,
    *["typeof=Product", "property=name", "property=offers typeof=Offer", "property=price"],
    *["vocab=//other.example/", "typeof=Product resource=#a", "resource=#a"],
    "itemscope itemtype=//schema.org/Car itemref='a b'",
    *["itemprop=offers itemscope itemtype=//schema.org/Offer"] * 2,
]


def marked_up(rng, depth=7):
    roll = rng.random()
    if roll < 0.03:
        data = {"@type": "Product", "name": rng.choice(TEXTS), "offers": {"price": depth}}
        return f"<script type=application/ld+json>{json.dumps(data)}</script>"
    if roll < 0.05:
        return f"<meta {rng.choice(['name', 'itemprop'])}=price content={depth}>"
    if roll < 0.3 or not depth:
        return rng.choice(TEXTS)
    if roll < 0.36:
        cells = [f"<{rng.choice(['td', 'th'])}>{marked_up(rng, depth // 2)}" for _ in range(4)]
        return "<table><tr>{}{}<tr>{}{}</table>".format(*cells)
    tag = rng.choice(TAGS)
    content = "".join(marked_up(rng, depth - 1) for _ in range(rng.choice([0, 1, 1, 1, 2, 3, 4])))
    return f"<{tag} {rng.choice(ATTRIBUTES)}>{content}</{tag}>"


def pages(count):
    rng = random.Random(0)
    for _ in range(count):
        yield (PADDING + "<body>" + "".join(marked_up(rng) for _ in range(4))).encode()
        yield PADDING.encode() + b"<p>a</p>" + soup(rng).replace(b"\0", b"")


@pytest.mark.parametrize("name", FIELDS)
def test_generated_pages(name, count=80):
    Page = document(value=FIELDS[name])
    found = 0
    for page in pages(count):
        pruned, whole = Page(page, strict=False), Page(parse(page), strict=False)
        assert (pruned["value"], pruned.errors) == (whole["value"], whole.errors), page[
            len(PADDING) :
        ]
        found += bool(whole["value"])
    assert found


@pytest.mark.skipif(not PARSER_IS_TESTED, reason="pruning is off with this version of libxml2")
@pytest.mark.parametrize(
    "source", [Label("ISBN"), MetaTag("a"), SchemaOrg("Product", "name"), JSON("a")], ids=repr
)
def test_little_is_kept(source):
    page = "<body itemscope>" + "<div><p>Other text</p></div>" * 500
    page += "<div><div><ul><li><b>ISBN:</b> 1</ul></div></div>"
    report = document(value=TextField(source, optional=True))(page).pruning()
    assert "Other text" not in report.kept
