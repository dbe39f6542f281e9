"""A Scrapy spider that yields documents.

scrapy runspider examples/spider.py -a url=URL -O products.jsonl
"""

import scrapy
from product import Product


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
        yield Product(response)
        yield from response.follow_all(css="a[rel=next]")
