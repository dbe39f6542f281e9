"""Follows a path of properties, such as `offers.price`, from an item."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from structominer.embedded.items import Item, PropertyValue
from structominer.embedded.offers import OFFER_TERMS, Offer, all_offers, chosen_offer

_AMOUNT_KEYS = frozenset(
    {"price", "lowprice", "highprice", "minprice", "maxprice", "value", "minvalue", "maxvalue"}
)
_MAX_REPEATS = 1000


class CurrencyAmount(NamedTuple):
    """A plain value that its item states a currency for."""

    value: PropertyValue
    currency: str


def follow(item: Item, keys: Sequence[str], *, every: bool = False) -> list[PropertyValue]:
    """The values at the end of a path. It leads through the chosen offer, or `every` one."""
    values: list[PropertyValue] = [item]
    for position, key in enumerate(keys):
        # Repeated references would otherwise multiply at every step.
        if len(values) > _MAX_REPEATS:
            values = list({id(value): value for value in values}.values())
        # A list of an aggregate's own properties, such as its `offerCount`, is not one per offer.
        next_key = keys[position + 1] if position + 1 < len(keys) else ""
        to_offers = key == "offers" and (not every or next_key in OFFER_TERMS)
        if to_offers or key in OFFER_TERMS:
            values = [offer for value in values for offer in _offers(value, every)]
        if not to_offers:
            values = [found for value in values for found in _step(value, key, not next_key)]
    return values


def stands_for(value: PropertyValue, key: str) -> bool:
    """Whether a plain value, written in place of an item, is that property of the item.

    A brand or an author is often written as its bare name, and an image as its address.
    """
    is_address = isinstance(value, str) and (
        value.startswith(("http://", "https://", "/"))
        or getattr(value, "attrname", None) in ("href", "src")
    )
    return key in (("url", "contenturl") if is_address else ("name", "text"))


def _offers(value: PropertyValue, every: bool) -> Sequence[Item]:
    if not isinstance(value, Item):
        return ()
    if isinstance(value, Offer):
        return (value,)
    if every:
        return all_offers(value)
    offer = chosen_offer(value)
    return () if offer is None else (offer,)


def _step(value: PropertyValue, key: str, is_last: bool) -> list[PropertyValue]:
    if not isinstance(value, Item):
        return [value] if stands_for(value, key) else []
    if key == "text" and value.get("itemlistelement"):
        return _step_texts(value)
    values = value.get(key)
    if is_last and values and key in _AMOUNT_KEYS and (currency := _currency(value)):
        return [one if isinstance(one, Item) else CurrencyAmount(one, currency) for one in values]
    return values


def _currency(item: Item) -> str | None:
    code = (item.text("pricecurrency") or item.text("currency")).upper()
    if not code and item.role == "pricespecification" and item.parent is not None:
        code = item.parent.text("pricecurrency").upper()
    return code if len(code) == 3 and code.isascii() and code.isalpha() else None


def _step_texts(section: Item) -> list[PropertyValue]:
    """The texts of the steps in a list or a section, and in those inside it."""
    texts, seen = [], set()
    waiting: list[PropertyValue] = [section]
    while waiting:
        step = waiting.pop()
        if not isinstance(step, Item):
            texts.append(step)
        elif step not in seen:
            seen.add(step)
            own = [] if step.is_a("HowToSection") else step.get("text")
            waiting += reversed(own or step.get("itemlistelement") or step.get("item"))
    return texts
