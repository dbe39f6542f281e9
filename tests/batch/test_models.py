from dataclasses import dataclass, field, make_dataclass
from decimal import Decimal

import pydantic
import pytest
from shop import Product, page

from structominer import SchemaError


@dataclass
class Review:
    name: str
    stars: int


@dataclass(frozen=True)
class Offer:
    price: Decimal
    stock: int | None
    reviews: "tuple[Review, ...]"
    tags: list[str] = field(default_factory=list)


class Listing(pydantic.BaseModel):
    name: str = pydantic.Field(alias="title")
    price: Decimal = pydantic.Field(gt=1)
    reviews: list[Review]


def test_a_dataclass_gets_the_values_that_it_names():
    expected = Offer(Decimal("1.50"), None, (Review("Reader 0", 3),))
    assert Product(page(1)).to_model(Offer) == expected


@pytest.mark.parametrize(
    ("name", "hint", "message"),
    [
        ("price", float, "Model.price is annotated as float, but its value is Decimal"),
        ("stock", int, "its value is None"),
        ("reviews", list[dict[str, str]] | None, r"Model.reviews\[0\]\['stars'\]"),
        ("reviews", "list[Nowhere]", "top level"),
        ("cost", Decimal, "Model.cost has no value; there are name, price"),
    ],
)
def test_a_dataclass_never_gets_another_type_than_it_states(name, hint, message):
    with pytest.raises(SchemaError, match=message):
        Product(page(1)).to_model(make_dataclass("Model", [(name, hint)]))


def test_a_pydantic_model_validates():
    listing = Product(page(1)).to_model(Listing)
    assert (listing.name, listing.reviews) == ("Café 1", [Review("Reader 0", 3)])
    with pytest.raises(pydantic.ValidationError, match="greater than 1"):
        Product(page(0)).to_model(Listing)


def test_other_classes_are_refused():
    with pytest.raises(SchemaError, match="dataclass or a pydantic model"):
        Product(page(1)).to_model(dict)
