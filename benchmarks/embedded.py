"""SchemaOrg, JSON, MetaTag and Label beside the tools that are used for the same jobs.

Accuracy: the price of each page of the products corpus, as F1. Every third page was set aside
while the rules were written. A value is right if it equals an accepted one as a number. extruct
only parses, so it is given the usual few lines that pick the first product's first price.

Labels: the attributes of the swde and books corpora that stand beside a label, each with the label
as the site writes it (chosen by a model, from each site's pages). A value is right if it equals a
labelled one without whitespace. parsel gets the usual XPath for the first text after a label.
The swde values are single text nodes, which favours that XPath: some end in a stray "|", and a
line with several directors counts as wrong if it is read whole.

Speed: CPU time a page, from bytes to value, on the pages where both tools give the same value.
extruct reads JSON-LD and microdata only, which is its quickest setting for the job.
"""

import json
import logging
from decimal import Decimal, InvalidOperation

import chompjs
import extruct
import jmespath
import parsel
from harness import load_corpus, print_table, race

from structominer import JSON, DecimalField, Document, Label, MetaTag, SchemaOrg, TextField

LABELS = {
    "auto-aol": dict(fuel_economy="MPG", price="MSRP"),
    "auto-yahoo": dict(price="MSRP"),
    "book-borders": dict(isbn_13="ISBN13"),
    "book-booksamillion": dict(isbn_13="ISBN-13", publisher="Publisher", publication_date="Date"),
    "camera-beachaudio": dict(manufacturer="Manufacturer", price="Price"),
    "job-careerbuilder": dict(company="Company", location="Location"),
    "job-monster": dict(company="Company", location="Location"),
    "movie-yahoo": dict(director="Directed by", genre="Genres", mpaa_rating="MPAA Rating"),
    "nbaplayer-wiki": dict(height="Listed height", weight="Listed weight"),
    "restaurant-fodors": dict(address="Address", cuisine="Cuisine", phone="Phone"),
    "university-matchcollege": dict(phone="General Phone", type="Type", website="Website"),
}
AFTER_LABEL = (
    "normalize-space((//body//text()[normalize-space(translate(., ':', '')) = $label])[1]"
    "/following::text()[normalize-space(translate(., ':', ''))][1])"
)


def reader(field):
    page_class = type("Page", (Document,), {"value": field})
    return lambda page: page_class(page, strict=False)["value"]


our_price = reader(DecimalField(SchemaOrg("Product", "offers.price"), optional=True))


def extruct_items(page, type_name):
    data = extruct.extract(page, syntaxes=["json-ld", "microdata"], uniform=True, errors="ignore")
    tops = [*data.get("json-ld", ()), *data.get("microdata", ())]
    items = (item for top in tops for item in many(top.get("@graph", top)))
    return [
        item for item in items if isinstance(item, dict) and type_name in many(item.get("@type"))
    ]


def extruct_price(page):
    for product in extruct_items(page, "Product"):
        for offer in many(product.get("offers")):
            try:
                return Decimal(str(offer.get("price") or offer.get("lowPrice")))
            except (AttributeError, InvalidOperation):
                continue
    return None


def extruct_recipe(page):
    return next((recipe.get("name") for recipe in extruct_items(page, "Recipe")), None)


def many(value):
    return value if isinstance(value, list) else [value]


def price_f1(read, rows):
    prices = [read(row["page"]) for row in rows]
    accepted = [list(map(Decimal, row["values"].get("price") or ())) for row in rows]
    right = sum(price in wanted for price, wanted in zip(prices, accepted, strict=True))
    return 2 * right / (sum(p is not None for p in prices) + sum(map(bool, accepted)))


def label_readers(labels):
    fields = {name: TextField(Label(label), optional=True) for name, label in labels.items()}
    page_class = type("Page", (Document,), fields)

    def with_parsel(page):
        selector = parsel.Selector(body=page)
        found = {name: selector.xpath(AFTER_LABEL, label=text) for name, text in labels.items()}
        return {name: result.get().lstrip(": ") or None for name, result in found.items()}

    return lambda page: dict(page_class(page, strict=False)), with_parsel


LABEL_READERS = {site: label_readers(labels) for site, labels in LABELS.items()}


def our_labels(row):
    return LABEL_READERS[row["site"]][0](row["page"])


def parsel_labels(row):
    return LABEL_READERS[row["site"]][1](row["page"])


def label_counts(read, rows):
    """How many values are right, how many are given, and how many are labelled."""
    right = given = labelled = 0
    for row in rows:
        for name, value in read(row).items():
            wanted = ["".join(text.split()) for text in row["values"].get(name, ())]
            right += value is not None and "".join(value.split()) in wanted
            given += value is not None
            labelled += bool(wanted)
    return right, given, labelled


def page_with_state(opening, closing):
    """A page of about 400 kB, a third of it JSON."""
    items = [{"id": n, "name": f"Item {n}", "price": n + 0.5, "tags": ["a"]} for n in range(2000)]
    body = '<div class="card"><a href="/item">An item</a><p>Some <b>text</b></p></div>' * 3500
    return f"<body>{body}{opening}{json.dumps({'items': items})}{closing}</script>".encode()


def parsel_state(load):
    def read(page):
        text = parsel.Selector(body=page).css("#state::text").get()
        return jmespath.search("items[-1].name", load(text))

    return read


def parsel_title(page):
    title = parsel.Selector(body=page).xpath("//meta[@property='og:title']/@content").get()
    return title and " ".join(title.split())


def timed(job, peer_name, ours, peer, inputs):
    agreed = [one for one in inputs if (value := ours(one)) and value == peer(one)]
    times = race({"ours": ours, "peer": peer}, agreed, rounds=3)
    return job, len(agreed), peer_name, times["peer"], times["ours"], times["peer"] / times["ours"]


def main():
    logging.disable(logging.ERROR)
    products, swde, books = map(load_corpus, ("products", "swde", "books"))
    parts = {
        "used in tuning": [row for n, row in enumerate(products) if n % 3 != 2],
        "set aside": products[2::3],
        "all": products,
    }
    print_table(
        ["Product prices", "Pages", "structominer F1", "extruct F1"],
        [
            (name, len(rows), price_f1(our_price, rows), price_f1(extruct_price, rows))
            for name, rows in parts.items()
        ],
    )
    swde = [row for row in swde if row["site"] in LABELS]
    print_table(
        ["Labelled attributes", "Tool", "Right", "Given", "Labelled"],
        [
            (corpus, tool, *label_counts(read, rows))
            for corpus, rows in (("swde", swde), ("books", books))
            for tool, read in (("structominer", our_labels), ("parsel", parsel_labels))
        ],
    )
    pages = [row["page"] for row in products]
    recipes = [row["page"] for row in load_corpus("recipes")[::2]]
    title = reader(TextField(MetaTag("og:title"), optional=True))
    state = reader(TextField(JSON("items[-1].name", css="#state")))
    as_json = [page_with_state("<script id=state type=application/json>", "")] * 10
    as_code = [page_with_state("<script id=state>window.__STATE__ = ", ";")] * 10
    recipe = reader(TextField(SchemaOrg("Recipe", "name"), optional=True))
    jobs = [
        ("SchemaOrg, product price", "extruct", our_price, extruct_price, pages),
        ("SchemaOrg, recipe name", "extruct", recipe, extruct_recipe, recipes),
        ("MetaTag", "parsel", title, parsel_title, pages),
        ("JSON script", "parsel, json", state, parsel_state(json.loads), as_json),
        ("JSON in code", "parsel, chompjs", state, parsel_state(chompjs.parse_js_object), as_code),
        ("Label, swde", "parsel", our_labels, parsel_labels, swde),
        ("Label, books", "parsel", our_labels, parsel_labels, books[:100]),
    ]
    print_table(
        ["Job", "Pages", "Peer", "Peer, ms", "structominer, ms", "Times as fast"],
        [timed(*job) for job in jobs],
    )


if __name__ == "__main__":
    main()
