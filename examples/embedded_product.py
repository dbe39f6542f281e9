"""A product page read from the data that it embeds, with CSS for pages that embed none."""

from pathlib import Path

from structominer import (
    CSS,
    JSON,
    DecimalField,
    Document,
    IntField,
    Label,
    MetaTag,
    SchemaOrg,
    StructuredListField,
    TextField,
    URLField,
)


class Review(Document):
    author = TextField()
    stars = IntField(SchemaOrg(path="reviewRating.ratingValue"))


class Product(Document):
    name = TextField([SchemaOrg("Product", "name"), CSS("h1")])
    price = DecimalField([SchemaOrg("Product", "offers.price"), CSS(".buy .price")])
    brand = TextField([SchemaOrg("Product", "brand"), Label("Brand")])
    image = URLField(MetaTag("og:image"))
    stock = IntField(JSON("product.stock", variable="__STATE__"), optional=True)
    reviews = StructuredListField(SchemaOrg("Product", "review"), structure=Review)


if __name__ == "__main__":
    for name in ("teapot.html", "teacup.html"):
        print(Product(Path(__file__).parent / "pages" / name).to_json())
