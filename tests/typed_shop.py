"""A class whose values are money, durations and Enum members, for the tests of outputs."""

from datetime import timedelta
from enum import Enum

from structominer import ChoiceField, Document, IntField, ListField, MoneyField


class Stock(Enum):
    IN = "in"
    OUT = "out"


def minutes(value) -> timedelta:
    return timedelta(minutes=value)


class Offer(Document):
    price = MoneyField(css="b")
    time = IntField(css="i", post=minutes)
    stock = ChoiceField(css="u", choices=Stock)
    prices = ListField(css="b", item=MoneyField())
    times = ListField(css="i", item=IntField(post=minutes))
    old_price = MoneyField(css="s", optional=True)
    old_stock = ChoiceField(css="s", choices=Stock, optional=True)


PAGE = "<p><b>44.50 EUR</b> <i>90</i> <u>In</u></p>"
AS_JSON = {
    "price": {"amount": "44.50", "currency": "EUR"},
    "time": "PT1H30M",
    "stock": "in",
    "prices": [{"amount": "44.50", "currency": "EUR"}],
    "times": ["PT1H30M"],
    "old_price": None,
    "old_stock": None,
}
