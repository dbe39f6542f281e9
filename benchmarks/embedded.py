"""SchemaOrg, JSON and MetaTag beside the tools that are used for the same jobs.

Accuracy: the price of each page of the products corpus, as F1. A value is right if it equals an
accepted one as a number. extruct only parses, so it is given the usual few lines that pick the
first product's first price.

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

from structominer import JSON, DecimalField, Document, MetaTag, SchemaOrg, TextField

ITEMS = [{"id": n, "name": f"Item {n}", "price": n + 0.5, "tags": ["a"]} for n in range(2000)]
BODY = (
    "<body>" + '<div class="card"><a href="/item">An item</a><p>Some <b>text</b></p></div>' * 3500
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


def page_with_state(opening, closing):
    """A page of about 400 kB, a third of it JSON."""
    return f"{BODY}{opening}{json.dumps({'items': ITEMS})}{closing}</script>".encode()


def parsel_state(load):
    def read(page):
        text = parsel.Selector(body=page).css("#state::text").get()
        return jmespath.search("items[-1].name", load(text))

    return read


def flight_page():
    """The same items as Next.js pushes them, in chunks of 2 kB."""
    stream = f"1:{json.dumps(['$', '$L2', None, {'items': ITEMS}])}\n"
    chunks = (json.dumps([1, stream[at : at + 2048]]) for at in range(0, len(stream), 2048))
    return (BODY + "".join(f"<script>self.__next_f.push({c})</script>" for c in chunks)).encode()


def parsel_flight(page):
    pushes = parsel.Selector(body=page).css("script::text").re(r"__next_f\.push\((.*)\)")
    row = "".join(json.loads(push)[1] for push in pushes).partition(":")[2]
    return jmespath.search("[3].items[-1].name", json.loads(row))


def parsel_title(page):
    title = parsel.Selector(body=page).xpath("//meta[@property='og:title']/@content").get()
    return title and " ".join(title.split())


def parsel_json(text):
    return parsel.Selector(text).jmespath("items[-1].name").get()


def timed(job, peer_name, ours, peer, inputs):
    agreed = [one for one in inputs if (value := ours(one)) and value == peer(one)]
    times = race({"ours": ours, "peer": peer}, agreed, rounds=3)
    return job, len(agreed), peer_name, times["peer"], times["ours"], times["peer"] / times["ours"]


def main():
    logging.disable(logging.ERROR)
    products = load_corpus("products")
    scores = [price_f1(read, products) for read in (our_price, extruct_price)]
    print_table(["Product pages", "structominer F1", "extruct F1"], [(len(products), *scores)])
    pages = [row["page"] for row in products]
    recipes = [row["page"] for row in load_corpus("recipes")[::2]]
    title = reader(TextField(MetaTag("og:title"), optional=True))
    state = reader(TextField(JSON("items[-1].name", css="#state")))
    as_json = [page_with_state("<script id=state type=application/json>", "")] * 10
    as_code = [page_with_state("<script id=state>window.__STATE__ = ", ";")] * 10
    anywhere = reader(TextField(JSON("items[-1].name")))
    recipe = reader(TextField(SchemaOrg("Recipe", "name"), optional=True))
    jobs = [
        ("SchemaOrg, product price", "extruct", our_price, extruct_price, pages),
        ("SchemaOrg, recipe name", "extruct", recipe, extruct_recipe, recipes),
        ("MetaTag", "parsel", title, parsel_title, pages),
        ("JSON script", "parsel, json", state, parsel_state(json.loads), as_json),
        ("JSON in code", "parsel, chompjs", state, parsel_state(chompjs.parse_js_object), as_code),
        ("Next.js flight data", "parsel, json", anywhere, parsel_flight, [flight_page()] * 10),
        ("JSON as the input", "parsel", anywhere, parsel_json, [json.dumps({"items": ITEMS})] * 10),
    ]
    print_table(
        ["Job", "Pages", "Peer", "Peer, ms", "structominer, ms", "Times as fast"],
        [timed(*job) for job in jobs],
    )


if __name__ == "__main__":
    main()
