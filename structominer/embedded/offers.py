"""Lists the offers of a product, and chooses the one that single values are read from."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from lxml import etree

from structominer.analysis.visibility import Prominence, is_hidden, prominence
from structominer.embedded.items import Item, PropertyValue, value_text
from structominer.embedded.subject import PageSubject
from structominer.embedded.vocabulary import short_name
from structominer.errors import ConversionError
from structominer.values.numbers import parse_decimal
from structominer.values.text import Element
from structominer.values.urls import resolve_url

OFFER_TERMS = frozenset({"price", "pricecurrency", "availability"})

_CHOSEN_OFFERS = "chosen offers"
_FORMER_PRICES = ("listprice", "strikethroughprice", "msrp", "srp", "regularprice")
_SOLD_OUT, _UNSTATED, _LATER, _NOW = range(4)
_AVAILABILITY = {
    **dict.fromkeys(("outofstock", "soldout", "discontinued", "reserved"), _SOLD_OUT),
    **dict.fromkeys(("preorder", "presale", "backorder", "madetoorder", "instoreonly"), _LATER),
    **dict.fromkeys(("instock", "limitedavailability", "onlineonly"), _NOW),
}
_NUMBER = r"(\d++(?:[., ]\d{3}(?!\d))*+)(?:[.,](\d\d)(?!\d))?"
_NEAR_HEADING = 2000
_SIDE_BY_SIDE = 200
_PRICES_IN_ERROR = 5


class Offer(Item):
    """One offer at one price, with what it inherits from the `AggregateOffer` around it."""

    __slots__ = ("_prices", "item", "layers", "price", "pricing", "product", "rivals")

    def __init__(
        self,
        layers: Sequence[Item],
        pricing: Item,
        product: Item,
        prices: list[PropertyValue] | None = None,
    ) -> None:
        item = self.item = layers[0]
        super().__init__(item.type_names, item.holder, item.page, item.parent, item.role)
        self.layers = layers
        """The offer, then the aggregates that hold it."""
        self.pricing = pricing
        """The offer, or the price specification of it that states this price."""
        prices = self._prices = prices or pricing.filled("price") or pricing.filled("lowprice")
        self.price = _comparable(prices[0]) if prices else ""
        """In a form that can be compared, or `""` if there is none."""
        self.product = product
        """The product or variant that is offered."""
        self.rivals: Sequence[Offer] = ()
        """Offers at other prices that rank as high as this one."""

    @property
    def element(self) -> Element | None:
        return self.item.element

    def names(self) -> Iterable[str]:
        return self.item.names()

    def as_data(self) -> Any:
        if self.rivals:
            raise self._conflict()
        return self.item.as_data()

    def get(self, key: str) -> list[PropertyValue]:
        if self.rivals and len({o.stated(key) for o in (self, *self.rivals)} - {""}) > 1:
            raise self._conflict()
        return self._own(key)

    def stated(self, key: str) -> object:
        """The offer's value of a property in a form that can be compared, or else `""`."""
        if key == "price":
            return self.price
        for value in self._own(key):
            if isinstance(value, Item):
                return repr(value.as_data())
            return short_name(value_text(value)) if key in OFFER_TERMS else value_text(value)
        return ""

    def _own(self, key: str) -> list[PropertyValue]:
        holders = self.layers
        if key == "price":
            return self._prices
        if key == "pricecurrency":
            if own := self.pricing.filled(key):
                return own
            specifications = _specifications(self.item) if self.pricing is self.item else ()
            holders = [*holders, *specifications, self.product]
        elif key == "availability":
            holders = [*holders, self.product]
        for holder in holders:
            if values := holder.filled(key):
                return values
        return []

    def _conflict(self) -> ConversionError:
        offers = (self, *self.rivals)[:_PRICES_IN_ERROR]
        prices = ", ".join(f"{o.price} {o.stated('pricecurrency')}".strip() for o in offers)
        return ConversionError(
            f"the offers differ ({prices}), and the page singles out none",
            "read them all with a list field, or pass the url= of one variant",
        )


def all_offers(item: Item) -> list[Offer]:
    """The offers of a product, or else those of its variants, or else the item as an offer."""
    own = _offers_of(item)
    return own if any(map(_is_priced, own)) else _variant_offers(item) or own


def chosen_offer(item: Item) -> Offer | None:
    """The offer that the page is about. If others rank as high, values that differ are errors."""
    known: dict[Item, Offer | None] = item.page.cache(_CHOSEN_OFFERS)
    if item not in known:
        known[item] = _choose([*_offers_of(item), *_variant_offers(item)], item)
    return known[item]


def chosen_variant(products: Sequence[Item]) -> Item:
    """Of several products with one name, the one with the best offer."""
    offer = _choose([offer for product in products for offer in _offers_of(product)], None)
    if offer is None:
        return products[0]
    offer.page.cache(_CHOSEN_OFFERS)[offer.product] = offer
    return offer.product


def with_one_offer(descriptions: Sequence[Item]) -> Sequence[Item]:
    """Of several descriptions of a product, those that agree with the first price, priced first."""
    offers = map(chosen_offer, descriptions)
    prices = [offer.price if offer else "" for offer in offers]
    first = next((price for price in prices if price != ""), "")
    pairs = list(zip(descriptions, prices, strict=True))
    return [
        item for wanted in dict.fromkeys((first, "")) for item, price in pairs if price == wanted
    ]


def _choose(offers: list[Offer], product: Item | None) -> Offer | None:
    if len(offers) < 2:
        return offers[0] if offers else None
    subject = offers[0].page.shared(PageSubject)
    sku = product.text("sku") if product else ""
    preferences: tuple[Callable[[Offer], Any], ...] = (
        lambda offer: _address_match(offer, subject.urls),
        lambda offer: offer.product is product and _is_priced(offer),
        _availability_rank,
        lambda offer: offer.element is None or not is_hidden(offer.element, {}),
        lambda offer: bool(sku) and _sku(offer) == sku,
        lambda offer: offer.price == _amount(offer.layers[-1].text("lowprice")),
    )
    for preference in preferences:
        if len(offers) < 2:
            break
        ranks = list(map(preference, offers))
        best = max(ranks)
        offers = [offer for offer, rank in zip(offers, ranks, strict=True) if rank == best]
    offers = _distinct(offers)
    if len(offers) > 1:
        offers = _shown_first(offers, subject.text_after_heading) or offers
        offers[0].rivals = offers[1:]
    return offers[0]


def _distinct(offers: list[Offer]) -> list[Offer]:
    """The first offer at each price and currency. One with no currency merges with one that has."""
    by_price: dict[object, dict[object, Offer]] = {}
    for offer in offers:
        by_price.setdefault(offer.price, {}).setdefault(offer.stated("pricecurrency"), offer)
    return [
        offer
        for by_currency in by_price.values()
        for currency, offer in by_currency.items()
        if currency or len(by_currency) == 1
    ]


def _shown_first(offers: list[Offer], text: str) -> list[Offer]:
    """The offers whose price comes first in a text. None do if another offer's price follows
    closely.
    """
    by_price: dict[object, list[Offer]] = {}
    for offer in offers:
        by_price.setdefault(offer.price, []).append(offer)
    shown = ((at, price) for at, price in _prices_in(text[:_NEAR_HEADING]) if price in by_price)
    start, first = next(shown, (0, None))
    if first is None or any(price != first and at < start + _SIDE_BY_SIDE for at, price in shown):
        return []
    return by_price[first]


def _prices_in(text: str) -> Iterator[tuple[int, Decimal]]:
    """The position and value of each number that has cents or a currency sign."""
    for number in re.finditer(_NUMBER, text):
        before, after = text[: number.start()].rstrip()[-1:], text[number.end() :].lstrip()[:1]
        if number[2] or "Sc" in map(unicodedata.category, before + after):
            yield number.start(), Decimal(f"{re.sub('[., ]', '', number[1])}.{number[2] or 0}")


def _offers_of(product: Item) -> list[Offer]:
    offers: list[Offer] = []
    seen = {product}
    is_offer = product.is_a("Offer") or product.role == "offers"
    outermost = [product] if is_offer else product.children("offers") or _offering(product)
    waiting: list[tuple[Item, ...]] = [(offer,) for offer in reversed(outermost)]
    while waiting:
        layers = waiting.pop()
        item = layers[0]
        if item.filled("price"):
            offers += _at_each_price(layers, item, product)
            continue
        inner = [offer for offer in item.children("offers") if offer not in seen]
        seen.update(inner)
        has_range = bool(item.filled("lowprice"))
        if inner and not (has_range and not any(offer.filled("price") for offer in inner)):
            waiting += [(offer, item, *layers[1:][-1:]) for offer in reversed(inner)]
        else:
            priced = [] if has_range else [p for p in _specifications(item) if p.filled("price")]
            offers += [Offer(layers, pricing, product) for pricing in priced or [item]]
    if is_offer or any(map(_is_priced, offers)):
        return offers
    # Microdata often marks the price or the availability on the product itself.
    if offers and product.filled("price"):
        return [one for offer in offers for one in _at_each_price(offer.layers, product, product)]
    is_own_offer = not offers and any(map(product.filled, (*OFFER_TERMS, "lowprice")))
    return _at_each_price((product,), product, product) if is_own_offer else offers


def _at_each_price(layers: Sequence[Item], pricing: Item, product: Item) -> list[Offer]:
    """An offer that states several prices counts as one offer at each that is not struck out."""
    prices = pricing.filled("price")
    if len(prices) < 2:
        return [Offer(layers, pricing, product, prices)]
    spellings: dict[object, list[PropertyValue]] = {}
    for price in [price for price in prices if not _is_struck(price)] or prices:
        spellings.setdefault(_comparable(price), []).append(price)
    return [Offer(layers, pricing, product, alike) for alike in spellings.values()]


def _is_struck(price: PropertyValue) -> bool:
    element = price.getparent() if isinstance(price, etree._ElementUnicodeResult) else price
    return isinstance(element, etree._Element) and prominence(element) is Prominence.STRUCK_OUT


def _variant_offers(product: Item) -> list[Offer]:
    variants = product.children("hasvariant") or product.referrers("isvariantof")
    return [offer for variant in variants for offer in _offers_of(variant)]


def _offering(product: Item) -> list[Item]:
    return [item for item in product.referrers("itemoffered") if item.is_a("Offer")]


def _specifications(offer: Item) -> list[Item]:
    """Those that state what the buyer pays: not a former price, a fee or a price by weight."""
    current = [
        part
        for part in offer.children("pricespecification")
        if not part.text("pricetype").lower().endswith(_FORMER_PRICES)
        and not part.is_a("DeliveryChargeSpecification", "PaymentChargeSpecification")
    ]
    plain = [p for p in current if not (p.get("referencequantity") or p.get("validformembertier"))]
    return plain or current


def has_price(product: Item) -> bool:
    return any(map(_is_priced, _offers_of(product)))


def _is_priced(offer: Offer) -> bool:
    return offer.price != ""


def _sku(offer: Offer) -> str:
    offered = offer.item.children("itemoffered")
    return offer.text("sku") or (offered[0] if offered else offer.product).text("sku")


def _availability_rank(offer: Offer) -> tuple[bool, int, bool]:
    term = "".join(filter(str.isalpha, str(offer.stated("availability")))).lower()
    availability, is_priced = _AVAILABILITY.get(term, _UNSTATED), _is_priced(offer)
    if availability == _UNSTATED and not is_priced:
        return False, -1, False
    return is_priced and availability != _SOLD_OUT, availability, is_priced


def _address_match(offer: Offer, page_urls: list[str]) -> tuple[int, ...]:
    """How closely the page's address names the offer, by its URL or its SKU. Greater is closer."""
    if not page_urls or not (_is_priced(offer) or offer.text("availability")):
        return ()
    url = offer.item.text("url") or offer.product.text("url")
    try:
        here, there = urlsplit(page_urls[0]), urlsplit(resolve_url(url, page_urls[0]))
    except ValueError:
        return ()
    asked, required = _parameters(here.query), _parameters(there.query)
    names_sku = bool(asked) and _sku(offer) in {value for _, value in asked}
    ours, theirs = (address.path.rstrip("/") for address in (here, there))
    # A shop shows one product under several folders, and links add parameters of their own.
    if not url or not required <= asked or ours.rpartition("/")[2] != theirs.rpartition("/")[2]:
        return (True,) if names_sku else ()
    specificity = len(required) + (here.fragment == there.fragment != "")
    return names_sku, specificity, ours == theirs, here.netloc == there.netloc


@lru_cache(maxsize=64)
def _parameters(query: str) -> frozenset[tuple[str, str]]:
    return frozenset(parse_qsl(query))


def _comparable(price: PropertyValue) -> object:
    return _amount(value_text(price) or repr(price))


def _amount(text: str) -> object:
    """A price in a form in which `5` equals `$5.00`."""
    try:
        return text and parse_decimal(text, machine=True)
    except ConversionError:
        return text
