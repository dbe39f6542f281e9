from decimal import Decimal

import pytest
from helpers import read

import structominer as sm
from structominer.plain import jsonable

STATES = '<meta property="product:price:currency" content="{}">'.format
FILLER = "<div>" + "<i>filler</i>" * 3000 + "</div>"


def money(text, lang="", head="", **options):
    page = f"<html lang='{lang}'><head>{head}</head><body><p>{text}</p>"
    return str(read(sm.MoneyField("//p", **options), page))


# fmt: off
TEXTS = {
    "£44.50": "44.50 GBP", "2.475,30 €": "2475.30 EUR", "US$5": "5 USD", "US $5": "5 USD",
    "$20 CAD": "20 CAD", "CAD $20": "20 CAD", "20 $ CA": "20 CAD", "A$20": "20 AUD",
    "R$ 1.299": "1299 BRL", "199 zł": "199 PLN", "1 200 руб.": "1200 RUB", "1200円": "1200 JPY",
    "CHF 12.–": "12 CHF", "20 euros": "20 EUR", "20 Australian dollars": "20 AUD",
    "99p": "0.99 GBP", "€1.5 million": "1500000 EUR", "(£5)": "-5 GBP", "S/ 20": "20 PEN",
    "3 sizes from ₹270": "270 INR", "£5 TOP seller": "5 GBP", "$20 BRL": "20 BRL",
    "250 GBp": "2.50 GBP", "GBX 250": "2.50 GBP", "港币20元": "20 HKD",
    # Nothing settles these.
    "$20": "20", "A $20 voucher": "20", "20 kr": "20", "¥500": "500", "20": "20", "R 199": "199",
    "20 dollars": "20", "XY$20": "20", "80,000 تومان": "80000",
}
# fmt: on


@pytest.mark.parametrize(("text", "expected"), TEXTS.items())
def test_the_text_names_the_currency(text, expected):
    assert money(text) == expected


@pytest.mark.parametrize(
    ("text", "evidence", "expected"),
    [
        ("$20", dict(lang="en-CA"), "20 CAD"),
        ("$20", dict(lang="en-US"), "20"),
        ("$20", dict(lang="en"), "20"),
        ("$20", dict(lang="en-GB"), "20"),
        ("$20", dict(locale="en_US"), "20 USD"),
        ("20 kr", dict(lang="sv"), "20 SEK"),
        ("¥500", dict(lang="ja"), "500 JPY"),
        ("R 199", dict(lang="en-ZA"), "199 ZAR"),
        ("$20", dict(lang="en-CA", head=STATES("usd")), "20 USD"),
        ("$20", dict(head=STATES("USD"), currency="AUD"), "20 AUD"),
        ("$20", dict(head=STATES("EUR")), "20"),
        ("$20", dict(lang="en-CA", head=STATES("USD") + STATES("AUD")), "20"),
        ("€20", dict(currency="USD"), "20 EUR"),
        ("20", dict(currency="USD"), "20 USD"),
        ("20", dict(head=STATES("EUR")), "20 EUR"),
        ("20", dict(lang="de-DE"), "20"),
        ("20 Franken", dict(head=STATES("EUR")), "20"),
        ("80,000 تومان", dict(head=STATES("IRR")), "80000"),
    ],
)
def test_what_settles_a_currency(text, evidence, expected):
    assert money(text, **evidence) == expected


@pytest.mark.parametrize(
    "statement",
    [
        STATES("NZD"),
        '<b itemprop="priceCurrency">NZD</b>',
        '<script type="application/ld+json">{"priceCurrency": "NZD"}</script>',
        '<script type="Application/LD+JSON">{"priceCurrency": "NZD"}</script>',
        '<script type="application/ld+json; charset=utf-8">{"priceCurrency": "NZD"}</script>',
    ],
)
def test_pruning_does_not_hide_the_stated_currency(statement):
    class Offer(sm.Document):
        price = sm.MoneyField(css="p")

    page = f"<body><p>$20</p>{FILLER}<div>{statement}</div>"
    assert Offer(page)["price"] == Offer(sm.parse(page))["price"] == sm.Money(Decimal(20), "NZD")


def test_a_column_has_a_currency_for_each_row():
    page = f"<head>{STATES('CAD')}</head><li>$5<li>€5<li>5<li>5 Franken<li>$6"
    prices = read(sm.ListField("//li", item=sm.MoneyField()), page)
    assert list(map(str, prices)) == ["5 CAD", "5 EUR", "5 CAD", "5", "6 CAD"]


def test_a_percentage_is_no_amount():
    with pytest.raises(sm.ExtractionError, match="percentage"):
        money("-20%", head=STATES("EUR"))


def test_json_keeps_every_digit():
    assert jsonable(sm.Money(Decimal("1.50"), None)) == {"amount": "1.50", "currency": None}


@pytest.mark.parametrize("code", ["$", "usd", "XYZ", 5])
def test_currency_must_be_a_code(code):
    with pytest.raises(sm.SchemaError, match="ISO 4217"):
        sm.MoneyField("//p", currency=code)
