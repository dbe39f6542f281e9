"""A Scrapy spider that follows a listing's pages, and yields a document for each product.

scrapy runspider examples/spider.py -a url=URL -O products.jsonl
"""

import scrapy
from product import Product

from structominer import Context, Document, IntField, StructuredListField, URLField


class Listing(Document):
    rows = StructuredListField(
        css=".product", structure=dict(url=URLField(css="a"), stock=IntField(css=".stock"))
    )
    next_page = URLField(css="a[rel=next]", optional=True)


class StockedProduct(Product):
    stock = IntField(Context("stock"), optional=True)


class AddTax:
    def process_item(self, item):
        item["price_with_tax"] = round(item["price"] * 12 / 10, 2)
        return item


class Shop(scrapy.Spider):
    name = "shop"
    custom_settings = {  # noqa: RUF012
        "ADDONS": {"structominer.integrations.scrapy.Addon": 0},
        "ITEM_PIPELINES": {AddTax: 100},
    }

    def __init__(self, url, **options):
        super().__init__(start_urls=[url], **options)

    def parse(self, response):
        listing = Listing(response, strict=False)  # One bad row must not end the crawl.
        for row in listing["rows"] or []:
            if row["url"]:
                yield response.follow(row["url"], self.parse_product, cb_kwargs={"row": row})
        if listing["next_page"]:
            yield response.follow(listing["next_page"])

    def parse_product(self, response, row):
        yield StockedProduct(response, context=row)
