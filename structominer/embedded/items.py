"""Schema.org items, whichever way a page writes them, and paths through their properties."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from structominer.embedded.types import keys_of, with_subtypes
from structominer.values.text import Element

Value: TypeAlias = Any
"""An `Item`, a JSON string, number or boolean, or an element or attribute of microdata."""

_OFFER_PARTS = frozenset({"price", "pricecurrency", "availability"})
_MOST_REPEATS = 1000
_FORMER_PRICES = ("listprice", "strikethroughprice", "msrp", "srp", "regularprice")


class Item:
    """One thing that a page describes."""

    __slots__ = ("holder", "parent", "role", "type_names", "types")

    def __init__(
        self, type_names: tuple[str, ...], holder: Element, parent: Item | None, role: str
    ) -> None:
        self.type_names = type_names
        self.types = keys_of(type_names)
        self.holder = holder
        """The item's own element, or the script that it is written in."""
        self.parent = parent
        self.role = role
        """The key of the parent's property whose value this is."""

    @property
    def element(self) -> Element | None:
        """The element in which selectors can go on."""
        return None

    def names(self) -> Iterable[str]:
        """The names of its properties, as written."""
        raise NotImplementedError

    def get(self, key: str) -> list[Value]:
        """The values of one property."""
        raise NotImplementedError

    def text(self, key: str) -> str:
        """The first value of a property as text, or nothing if that is an item."""
        raise NotImplementedError

    def has_content(self, value: Value) -> bool:
        """Whether one of its values is more than blank."""
        raise NotImplementedError

    def as_data(self) -> Any:
        """The item as JSON."""
        raise NotImplementedError

    def is_a(self, *type_names: str) -> bool:
        return not self.types.isdisjoint(with_subtypes(*type_names))


def follow(item: Item, keys: Sequence[str], *, every: bool = False) -> list[Value]:
    """The values at the end of a path. With `every`, a range of offers gives each one's price."""
    if len(keys) == 2 and keys[0] == "offers" and keys[1] in _OFFER_PARTS:
        return _from_offers(item, keys[1], every)
    values: list[Value] = [item]
    for key in keys:
        if len(values) > _MOST_REPEATS:  # Links that cross would multiply at every step.
            values = list({id(value): value for value in values}.values())
        values = [found for value in values for found in _step(value, key, every)]
    return values


def _step(value: Value, key: str, every: bool) -> list[Value]:
    if isinstance(value, Item) and key == "text" and "howtosection" in value.types:
        steps = value.get("itemlistelement")
        return [text for s in steps for text in (s.get(key) if isinstance(s, Item) else [s])]
    if isinstance(value, Item):
        return _from_offer(value, key, every) if key in _OFFER_PARTS else value.get(key)
    return [value] if stands_for(value, key) else []


def stands_for(value: Value, key: str) -> bool:
    """Whether a plain value, written in place of an item, is that property of the item.

    A brand or an author is often written as its bare name, and an image as its address.
    """
    is_address = isinstance(value, str) and (
        value.startswith(("http://", "https://", "/"))
        or getattr(value, "attrname", None) in ("href", "src")
    )
    return key in (("url", "contenturl") if is_address else ("name", "text"))


def _from_offers(product: Item, key: str, every: bool) -> list[Value]:
    """From a product's offers, or else its variants' offers, or else the product itself."""
    for path in (("offers",), ("hasvariant", "offers")):
        if found := [v for offer in follow(product, path) for v in _step(offer, key, every)]:
            return found
    return _filled(product, key)


def _from_offer(offer: Item, key: str, every: bool) -> list[Value]:
    """The offer's own value, or else those of the offers and specifications that it holds."""
    found, waiting, seen = [], [offer], {offer}
    while waiting:
        offer = waiting.pop()
        if own := _filled(offer, key):
            found += own
            continue
        inner = [v for v in offer.get("offers") if isinstance(v, Item) and v not in seen]
        seen.update(inner)
        if key == "price" and not (every and any(_filled(o, key) for o in inner)):
            own = _filled(offer, "lowprice")
        own = own or [v for part in _specifications(offer) for v in _filled(part, key)]
        found += own
        waiting += () if own else reversed(inner)
    return found


def _specifications(offer: Item) -> list[Item]:
    """Those that state what the buyer pays: not a former price, a fee or a price by weight."""
    current = [
        part
        for part in offer.get("pricespecification")
        if isinstance(part, Item)
        and not part.text("pricetype").lower().endswith(_FORMER_PRICES)
        and not part.is_a("DeliveryChargeSpecification", "PaymentChargeSpecification")
    ]
    plain = [p for p in current if not (p.get("referencequantity") or p.get("validformembertier"))]
    return plain or current


def _filled(item: Item, key: str) -> list[Value]:
    return [value for value in item.get(key) if item.has_content(value)]
