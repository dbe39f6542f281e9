"""Documents for any site's articles and products. Subclass one to override a field for one site."""

from structominer.document import Document
from structominer.fields.choices import ChoiceField
from structominer.fields.dates import DateField
from structominer.fields.lists import ListField
from structominer.fields.money import MoneyField
from structominer.fields.scalars import TextField
from structominer.fields.urls import URLField
from structominer.sources.context import PageURL
from structominer.sources.dates import Modified, Published
from structominer.sources.main_text import MainText
from structominer.sources.meta_tag import MetaTag
from structominer.sources.ranked.authors import Authors
from structominer.sources.ranked.headline import Headline
from structominer.sources.ranked.price import Price
from structominer.sources.schema_org import SchemaOrg

__all__ = ["AVAILABILITY", "Article", "FullArticle", "Product"]

AVAILABILITY = (
    *("InStock", "LimitedAvailability", "OnlineOnly", "InStoreOnly", "MadeToOrder"),
    *("PreOrder", "PreSale", "BackOrder", "Reserved", "OutOfStock", "SoldOut", "Discontinued"),
)
"""The members of schema.org's `ItemAvailability`."""

_ADDRESS = ("//link[@rel='canonical']/@href", MetaTag("og:url"), PageURL())


class Article(Document):
    """What a news story or a blog post says about itself."""

    title = TextField(Headline())
    authors = ListField(Authors())
    published = DateField(Published(), optional=True)
    modified = DateField(Modified(), optional=True)
    language = TextField(["/html/@lang", MetaTag("content-language")], optional=True)
    url = URLField(_ADDRESS, optional=True)  # type: ignore[assignment]
    image = URLField([MetaTag("og:image"), SchemaOrg("Article", "image")], optional=True)


class FullArticle(Article):
    """An article with its text. It needs the `text` extra."""

    text = TextField(MainText(), lines=True, optional=True)


class Product(Document):
    """The product that a shop's page is about."""

    name = TextField([SchemaOrg("Product", "name"), Headline()])
    price = MoneyField(Price(), optional=True)
    availability = ChoiceField(
        [SchemaOrg("Product", "offers.availability"), MetaTag("product:availability")],
        choices=AVAILABILITY,
        optional=True,
    )
    sku = TextField(
        [SchemaOrg("Product", "sku"), SchemaOrg("Product", "offers.sku")], optional=True
    )
    brand = TextField([SchemaOrg("Product", "brand"), MetaTag("product:brand")], optional=True)
    url = URLField(_ADDRESS, optional=True)  # type: ignore[assignment]
    image = URLField([SchemaOrg("Product", "image"), MetaTag("og:image")], optional=True)
