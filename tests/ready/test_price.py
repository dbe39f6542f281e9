from decimal import Decimal

import pytest
from dated_pages import json_ld

from structominer import Document, ExtractionError, Money, MoneyField, parse
from structominer.page import load_page
from structominer.sources.ranked.headline import main_heading
from structominer.sources.ranked.price import Price


class Priced(Document):
    price = MoneyField(Price(), optional=True)


def shop(body, head="", lang="en"):
    menu = '<li><a href="/more">More</a></li>' * 700
    return (
        f'<html lang="{lang}"><head><title>Kettle | Shop</title>{head}</head><body>'
        f"<nav><ul>{menu}</ul></nav><main><div><div><div><h1>Kettle</h1>{body}</div></div></div>"
        "</main></body></html>"
    )


def offer(*prices, currency="USD"):
    offers = [{"@type": "Offer", "price": price, "priceCurrency": currency} for price in prices]
    return json_ld({"@type": "Product", "name": "Kettle", "offers": offers})


def price_of(page):
    price = Priced(page)["price"]
    assert price == Priced(parse(page))["price"]
    return price


def cards(*prices):
    card = '<div class="card"><a href="/p/{0}">Mug</a> <span class="price">${0}</span></div>'
    return "".join(map(card.format, prices))


@pytest.mark.parametrize(
    "body",
    [
        "<span>$19.99</span>",
        "<p>Price: $19.99</p>",
        "<p>Only $19.99 while stocks last</p>",
        '<div class="price">19.99</div>',
        '<p class="price"><del>$29.99</del> <ins>$19.99</ins></p>',
        '<p class="price"><s><span>$29.99</span></s> $19.99</p>',
        '<p><span style="text-decoration: line-through">$29.99</span> <span>$19.99</span></p>',
        '<span class="old-price">$29.99</span> <span class="price">$19.99</span>',
        '<span class="price price--compare">$29.99</span><span class="price">$19.99</span>',
        '<span class="x1">$29.99</span> <span class="x2">$19.99</span>',
        '<span class="x2">$19.99</span> <span class="x1">$29.99</span>',
        "<p>Was $29.99, now $19.99</p>",
        "<p><span>Regular price</span> <span>$19.99</span></p>",
        "<p>Regular price <b>$29.99</b></p><div><p>Sale price <b>$19.99</b></p></div>",
        "<p>Fast delivery! Only $19.99</p>",
        "<p><del>$29.99</del> <b>$19.99</b></p><p>Two or more: <b>$17.99</b></p>",
        "<p><b>$19.99</b></p><p>Members pay <b>$17.99</b></p>",
        '<p class="price">RRP: <b>$29.99</b></p><p class="price">$19.99</p>',
        "<table><tr><td>List price:</td><td>$29.99</td></tr><tr><td>Price:</td><td>$19.99</td>"
        "</tr><tr><td>You save:</td><td>$10.00</td></tr></table>",
        '<p class="price">Save $10.00</p><p class="price">$19.99</p>',
        '<p class="price">$10 off</p><p class="price">$19.99</p>',
        '<p class="price">4 payments of $5.00</p><p class="price">$19.99</p>',
        '<p class="price">$6.67/month</p><p class="price">$19.99</p>',
        '<p class="price"><span>$6.67</span><span>per month</span></p><p class="price">$19.99</p>',
        '<p>Free shipping on orders over $50</p><p class="price">$19.99</p>',
        '<p>Delivery: <span class="price">$5.99</span></p><p class="price">$19.99</p>',
        '<p class="price">$19.99</p><p class="price">+ $5.99 shipping</p>',
        '<p class="price">$19.99 + $5.99 shipping</p>',
        '<span class="price">$19.99</span><span>Shipping calculated at checkout</span>',
        '<span>Free shipping</span> <span class="price">$19.99</span>',
        '<span class="price">$19.99</span> <span class="price">($9.99/kg)</span>',
        '<p class="price">$16.66 excl. VAT</p><p class="price">$19.99 incl. VAT</p>',
        '<p class="price" hidden>$14.99</p><p class="price">$19.99</p>',
        '<p class="price">$19.99 - $24.99</p>',
        '<p class="price">From $19.99</p>',
        "<p><span>$</span><span>19.99</span></p>",
        "<p><span>$19</span><sup>99</sup></p>",
        "<p><span>$19<sup>.99</sup></span></p>",
        '<p class="price"><i>$</i><b>19</b><span class="cents">99</span></p>',
        '<p class="price"><b><i>$</i>19</b><span><span>.</span>99</span></p>',
        '<div class="price"><div>$19</div><div>99</div></div>',
        "<p><span>$<!-- -->19.99</span></p>",
        f'<div class="related">{cards(5)}</div><p class="price">$19.99</p>',
        f'<p class="price">$19.99</p>{cards(12, 14, 16)}',
    ],
)
def test_the_current_price_is_chosen(body):
    assert price_of(shop(body)).amount == Decimal("19.99")


@pytest.mark.parametrize(
    ("lang", "body", "amount", "currency"),
    [
        ("de", "<p>statt 1.499,00&nbsp;&euro;</p><p>1.299,00&nbsp;&euro;</p>", "1299", "EUR"),
        ("de", '<p class="preis">12,90 €</p><p>zzgl. 4,90 € Versand</p>', "12.90", "EUR"),
        ("fr", '<p class="prix">19€99</p><p>ou 3 x 6,66 €</p>', "19.99", "EUR"),
        ("sv", "<span>1 299 kr</span>", "1299", "SEK"),
        ("pl", "<span>49,99 zł</span>", "49.99", "PLN"),
        ("ja", "<span>1,980円</span>", "1980", "JPY"),
        ("en", "<span>&pound;1,299</span>", "1299", "GBP"),
        ("en", "<span>&#8377;1,29,999</span>", "129999", "INR"),
    ],
)
def test_currencies_and_languages(lang, body, amount, currency):
    assert price_of(shop(body, lang=lang)) == Money(Decimal(amount), currency)


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (offer("19.99"), ""),
        (offer(19.99), '<p class="price">$19.99</p>'),
        (offer("19.99"), cards(12, 14, 16)),
        (offer("19.99"), "<p>Delivery: $5.99</p>"),
        (offer("29.99"), "<p><del>$29.99</del> $19.99</p>"),
        (offer("29.99"), "<p>List price: $29.99</p><p>Price: $19.99</p>"),
        (offer("19.99"), "<p>Regular price: $19.99</p>"),
        (offer("0"), '<p class="price">$19.99</p>'),
        (offer("24.99", "19.99", "29.99"), '<p class="price">$19.99</p>'),
        (offer("24.99")[:-12] + "</script>", '<p class="price">US$19.99</p>'),
        (
            '<meta property="product:price:amount" content="19.99">'
            '<meta property="product:price:currency" content="USD">',
            "",
        ),
    ],
)
def test_markup_and_the_visible_page_are_weighed_together(head, body):
    assert price_of(shop(body, head)) == Money(Decimal("19.99"), "USD")


def test_markup_settles_a_separator_with_two_readings():
    page = shop('<p class="price">$24.990</p>', offer("24990", currency="CLP"))
    assert price_of(page) == Money(Decimal(24990), "CLP")


def test_a_separator_that_nothing_settles_is_an_error():
    with pytest.raises(ExtractionError, match="ambiguous"):
        Priced('<h1>Kettle</h1><p class="price">$3.499</p>')


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("", "<p>Sold out</p>"),
        ("", '<p class="price"><del>$29.99</del></p>'),
        ("", '<p class="price">Was $29.99</p>'),
        ("", '<p class="price">$0.00</p>'),
        ("", "<p>Free delivery over $50</p>"),
        ("", '<p class="price">$6.67/month</p>'),
        ("", f'<div class="related">{cards(12)}</div>'),
        ("", f"<section><h2>You may also like</h2>{cards(12)}</section>"),
        ("", "<section><h2>Customers also bought</h2><p class='price'>$12</p></section>"),
        ("", cards(12, 14, 16, 18)),
        (offer("24.99", "19.99"), ""),
    ],
)
def test_no_other_amount_stands_in_for_a_missing_price(head, body):
    assert price_of(shop(body, head)) is None


PLAIN_ENTRY = '<li><a href="/p/{0}">Mug</a> <span class="price">${0}</span></li>'
PROSE = "Most people who replace a kettle this year will spend about {} on it, our survey found."


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("", f"<ul>{''.join(map(PLAIN_ENTRY.format, (12, 14, 16)))}</ul>"),
        ("", f"<p>{PROSE.format('<strong>$40</strong>')}</p>"),
        ("", f"<p>{PROSE.format('<a href=#note><b>$40</b></a>')} {PROSE.format('that')}</p>"),
        ("", "<h2>Design</h2><h2>Speed</h2><h2>Noise</h2><p>Filters cost <b>$40</b></p>"),
        (json_ld({"@type": "NewsArticle", "headline": "Kettle"}), "<p><b>$40</b></p>"),
    ],
)
def test_a_listing_or_an_article_has_no_price_of_its_own(head, body):
    assert price_of(shop(body, head)) is None


def test_plain_elements_in_other_boxes_make_no_series():
    boxes = "".join(f'<p class="extra"><span>${price}</span></p>' for price in (3, 4))
    assert price_of(shop(f'<p class="buy"><span>$19.99</span></p>{boxes}')).amount == Decimal(
        "19.99"
    )


def test_a_products_brand_class_does_not_make_its_heading_the_sites():
    product = '<div class="product_brand-acme"><h1>Kettle</h1><p class="price">$25.00</p></div>'
    others = f"<section><h1>Our favourites</h1>{cards(3)}</section>"
    page = f"<title>Kettle | Shop</title>{product}{'<p>It boils water.</p>' * 5}{others}"
    assert price_of(page).amount == 25


def test_a_short_name_in_the_title_beats_the_h1_of_another_item():
    others = '<li><a href="/mug"><h1>Stoneware mug</h1><b class="price">$6.00</b></a></li>'
    own = '<div><h2>Kettle</h2><b class="price">$25.00</b></div>'
    page = f'<html lang="en"><title>Kettle | Shop</title><body>{own}<ul>{others}</ul>'
    assert main_heading(load_page(page)).text == "Kettle"
    assert price_of(page).amount == 25
