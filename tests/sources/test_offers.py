from decimal import Decimal

import pytest
from helpers import document, failure, read
from hypothesis import given
from hypothesis import strategies as st
from json_ld_markup import item, product, script

from structominer import DecimalField, ListField, SchemaOrg, StructuredField, TextField
from structominer.page import load_page
from structominer.sources.schema_item import main_item

URL = "https://shop.example/products/kettle"
PRICE = DecimalField(SchemaOrg("Product", "offers.price"))
Terms = document(
    price=PRICE,
    currency=TextField(SchemaOrg("Product", "offers.priceCurrency"), optional=True),
    availability=TextField(SchemaOrg("Product", "offers.availability"), optional=True),
)


def offer(price, availability=None, **properties):
    stated = {"availability": availability} if availability else {}
    return item("Offer", price=price, **stated, **properties)


def with_offers(*offers, **properties):
    return script(product(offers=list(offers), **properties))


def as_variants(*offers):
    variants = [product(offers=one) for one in offers]
    return script(item("ProductGroup", name="Kettles", hasVariant=variants)) + "<h1>Kettle</h1>"


def in_aggregate(*offers):
    return with_offers(item("AggregateOffer", offers=list(offers)))


def linked_to_a_group(*offers):
    variants = [
        product(f"No. {n}", offers=o, isVariantOf={"@id": "#g"}) for n, o in enumerate(offers)
    ]
    return script([item("ProductGroup", at_id="#g", name="Kettle"), *variants]) + "<h1>Kettle</h1>"


def as_namesakes(*offers):
    return script([product(sku=f"K{n}", offers=one) for n, one in enumerate(offers, 1)])


layouts = pytest.mark.parametrize(
    "layout", [with_offers, as_variants, in_aggregate, linked_to_a_group, as_namesakes]
)


@layouts
@pytest.mark.parametrize(
    "url",
    [
        URL + "?variant=2",
        URL + "/?utm_source=mail&variant=2#top",
        "https://shop.example/sale/products/kettle?variant=2",
        URL + "?sku=K2",
    ],
)
def test_the_address_names_an_offer_even_if_it_is_sold_out(layout, url):
    page = layout(
        offer(1, "InStock", url=URL + "?variant=1"),
        offer(2, "OutOfStock", url="?variant=2", sku="K2"),
    )
    assert read(PRICE, page, url=url) == 2
    assert read(PRICE, page, url=URL) == 1


@layouts
def test_an_offer_that_can_be_bought_comes_first(layout):
    page = layout(offer(8, "https://schema.org/SoldOut"), offer(6, "http://schema.org/InStock"))
    assert read(PRICE, page) == 6
    assert read(ListField(SchemaOrg("Product", "offers.price")), page) == ["8", "6"]


@layouts
def test_offers_by_their_own_type(layout):
    page = layout(offer(8, "SoldOut"), offer(6, "InStock"))
    assert read(DecimalField(SchemaOrg("Offer", "price")), page) == 6
    assert read(ListField(SchemaOrg("Offer", "price")), page) == ["8", "6"]


def test_an_offer_around_its_product():
    assert read(PRICE, script(offer(3, itemOffered=product(price=None)))) == 3


@layouts
def test_a_conflict_fails_only_the_values_that_differ(layout):
    page = layout(*(offer(price, "InStock", priceCurrency="EUR") for price in (8, 6)))
    terms = Terms(page, strict=False)
    assert dict(terms) == {"price": None, "currency": "EUR", "availability": "InStock"}
    assert "the offers differ (8 EUR, 6 EUR)" in terms.errors[0].reason
    record = StructuredField(SchemaOrg("Product", "offers"), structure=dict(price=DecimalField()))
    assert "differ" in failure(record, page).reason


@pytest.mark.parametrize(
    "page",
    [
        with_offers(offer(8, sku="A"), offer(6, sku="B"), sku="B"),
        with_offers(item("AggregateOffer", lowPrice="6.00", offers=[offer(8), offer(6)])),
        with_offers(offer(8), offer(6)) + "<p>$8<h1>Kettle</h1><p>8 reviews<p>6,00 €",
    ],
)
def test_other_ways_to_single_out_an_offer(page):
    assert read(PRICE, page) == 6


def test_prices_that_are_shown_side_by_side_single_out_none():
    page = with_offers(offer(8), offer(6)) + "<h1>Kettle</h1><p>$6 to $8"
    assert "differ" in failure(PRICE, page).reason


def test_one_price_in_two_currencies_is_a_conflict():
    specifications = [{"price": 5, "priceCurrency": code} for code in ("EUR", "USD")]
    terms = Terms(with_offers(item("Offer", priceSpecification=specifications)), strict=False)
    assert [error.path for error in terms.errors] == ["price", "currency"]


def test_an_aggregate_keeps_its_own_properties():
    aggregate = item("AggregateOffer", priceCurrency="EUR", highPrice=8, lowPrice=6)
    page = with_offers(aggregate | {"offers": [offer(8, "InStock"), offer(6, "OutOfStock")]})
    assert list(Terms(page).values()) == [8, "EUR", "InStock"]
    assert read(DecimalField(SchemaOrg("Product", "offers.lowPrice")), page) == 6
    assert read(ListField(SchemaOrg("Product", "offers.highPrice")), page) == ["8"]


def marked(price):
    return f"""<div itemscope itemtype=//schema.org/Product><b itemprop=name>Kettle</b>
    <p itemprop=offers itemscope>{price}<meta itemprop=priceCurrency content=EUR></p></div>"""


def test_a_second_description_with_another_price_lends_no_currency():
    page = with_offers(offer(5))
    assert Terms(page + marked("<b itemprop=price>5.00</b>"))["currency"] == "EUR"
    assert Terms(page + marked("<b itemprop=price>9.00</b>"))["currency"] is None


@pytest.mark.parametrize(
    ("page", "currency"),
    [
        (with_offers(offer(5, priceCurrency="eur")), "EUR"),
        (with_offers(offer(5, priceCurrency="$")), None),
        (with_offers(item("Offer", priceCurrency="EUR", priceSpecification={"price": 5})), "EUR"),
        (with_offers(item("AggregateOffer", priceCurrency="EUR", offers=offer(5))), "EUR"),
        (marked("<b itemprop=price><del>9</del> 5</b>"), "EUR"),
        (marked("<meta itemprop=price content=5>"), "EUR"),
    ],
)
def test_a_price_carries_its_currency(page, currency):
    (match,) = main_item(load_page(page), "Product").get("offers.price")
    assert (getattr(match, "currency", None), read(PRICE, page)) == (currency, 5)


OFFERS = st.fixed_dictionaries(
    {"price": st.sampled_from(["1", "2", "3"])},
    optional={
        "priceCurrency": st.sampled_from(["EUR", "USD"]),
        "availability": st.sampled_from(["InStock", "PreOrder", "OutOfStock"]),
    },
)


@given(st.lists(OFFERS, min_size=1, max_size=4))
def test_all_values_come_from_one_offer_whatever_the_order(offers):
    terms, reverse = (Terms(with_offers(*o), strict=False) for o in (offers, offers[::-1]))
    assert (terms["price"], len(terms.errors)) == (reverse["price"], len(reverse.errors))
    if not terms.errors:
        stated = [
            (Decimal(o["price"]), o.get("priceCurrency"), o.get("availability")) for o in offers
        ]
        assert tuple(terms.values()) in stated


def marked_up_offer(prices):
    return (
        "<div itemscope itemtype=https://schema.org/Product><h1 itemprop=name>Kettle</h1>"
        f"<p itemprop=offers itemscope itemtype=https://schema.org/Offer>{prices}</p></div>"
    )


def test_several_prices_in_one_offer_conflict():
    price = DecimalField(SchemaOrg("Product", "offers.price"))
    assert "offers differ" in failure(price, with_offers(offer(["80", "60"]))).reason
    both = "<b itemprop=price>$80</b> <b itemprop=price>$60</b>"
    assert "offers differ" in failure(price, marked_up_offer(both)).reason


@pytest.mark.parametrize(
    "other",
    [
        "<del itemprop=price>$80</del>",
        "<s><b itemprop=price content=80>$80</b></s>",
        "<meta itemprop=price content=60.00>",
    ],
)
def test_a_former_or_repeated_price_is_no_conflict(other):
    page = marked_up_offer(f"{other} <b itemprop=price>$60</b>")
    assert read(DecimalField(SchemaOrg("Product", "offers.price")), page) == 60


@pytest.mark.parametrize(("currency", "amount"), [("CLP", "129900"), ("KWD", "129.9")])
def test_a_dot_groups_in_a_currency_with_no_decimals(currency, amount):
    page = with_offers(offer("129.900", priceCurrency=currency))
    assert read(DecimalField(SchemaOrg("Product", "offers.price")), page) == Decimal(amount)
