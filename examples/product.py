"""A shop's product page: a fallback source, a dict, and a list of records."""

from pathlib import Path

from structominer import (
    CSS,
    BoolField,
    DateField,
    DecimalField,
    DictField,
    Document,
    IntField,
    StructuredListField,
    TextField,
    URLField,
)


class Review(Document):
    stars = IntField(css=".stars::attr(data-rating)")
    day = DateField(css="time")
    text = TextField(css="p")


class Product(Document):
    name = TextField(css="h1")
    price = DecimalField([CSS(".deal"), CSS(".price")])
    in_stock = BoolField(css=".stock", true="In stock", false="Sold out")
    image = URLField(css=".photo img")
    specs = DictField(css=".specs tr", key=TextField("th"), item=TextField("td"))
    reviews = StructuredListField(css=".review", structure=Review)

    @name.postprocessor
    def _drop_badge(value):
        return value.removesuffix(" New")


if __name__ == "__main__":
    print(Product(Path(__file__).parent / "pages/kettle.html").to_json(indent=2))
