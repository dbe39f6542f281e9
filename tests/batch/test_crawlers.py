import csv
import json
import subprocess
import sys
from pathlib import Path

import typed_shop
from lxml import etree

EXAMPLES = Path(__file__).parents[2] / "examples"
QUIET = [
    "TELNETCONSOLE_ENABLED=0",
    "ROBOTSTXT_OBEY=0",
    "REMOTE_CONTROL_ENABLED=0",
]

SPIDER = """
import copy, pickle, scrapy
from itemadapter import ItemAdapter
from shop import Product
from structominer import ElementField

class Page(Product):
    heading = ElementField(css="h1")

class Edit:
    def process_item(self, item):
        if isinstance(item, Page):
            adapter = ItemAdapter(item)
            adapter["price"] *= 2
            del adapter["stock"]
            item["url"] = item.url
            item["name"] = "=1+1" if item.url.endswith("2") else item["name"]
            copy.copy(item)["url"] = "only the copy's"
            assert pickle.loads(pickle.dumps(item)) == item
        return item

class Spider(scrapy.Spider):
    name = "test"
    custom_settings = {
        "ADDONS": {"structominer.integrations.scrapy.Addon": 0},
        "ITEM_PIPELINES": {Edit: 1},
        "FEEDS": {
            "all.jsonl": {"format": "jsonlines"},
            "pages.csv": {"format": "csv", "item_classes": [Page]},
            "pages.xml": {"format": "xml", "item_classes": [Page]},
        },
    }

    async def start(self):
        yield scrapy.Request(f"{self.site}/p/none")
        yield scrapy.Request(f"{self.site}/p/1")

    def parse(self, response):
        yield Page(response)
        yield {"nested": Product(response)}
        yield response.follow("2", self.returns)

    async def returns(self, response):
        return Page(response)
"""


def crawl(spider, argument, folder, *options):
    command = [sys.executable, "-m", "scrapy", "runspider", spider, "-a", argument]
    command += ["--loglevel=ERROR", *options]
    command += [f"--set={setting}" for setting in QUIET]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60).stderr


def test_a_spider_yields_documents_that_pipelines_change_and_feeds_write(site, tmp_path):
    (tmp_path / "spider.py").write_text(SPIDER)
    (tmp_path / "shop.py").write_bytes((Path(__file__).parents[1] / "shop.py").read_bytes())
    log = crawl("spider.py", f"site={site}", tmp_path)
    assert log.count("ERROR") == 1 and "price: missing" in log
    first, nested, returned = map(json.loads, (tmp_path / "all.jsonl").read_bytes().splitlines())
    assert first == {
        "name": "Café 1",
        "price": "3.00",
        "link": f"{site}/p/x",
        "reviews": [{"name": "Reader 0", "stars": 3}],
        "heading": "<h1>Café 1</h1>",
        "url": f"{site}/p/1",
    }
    assert (nested["nested"]["price"], returned["price"]) == ("1.50", "5.00")
    rows = csv.DictReader((tmp_path / "pages.csv").read_text(encoding="utf-8").splitlines())
    assert [(row["url"], row["name"]) for row in rows] == [
        (f"{site}/p/1", "Café 1"),
        (f"{site}/p/2", "'=1+1"),
    ]
    assert b"<stars>4</stars>" in (tmp_path / "pages.xml").read_bytes()


def test_a_bad_row_is_logged_and_counted_and_the_crawl_goes_on(site, tmp_path):
    options = ["-O", "out.json", "--loglevel=INFO"]
    log = crawl(EXAMPLES / "spider.py", f"url={site}/list", tmp_path, *options)
    items = json.loads((tmp_path / "out.json").read_bytes())
    assert {item["stock"] for item in items} == {4, None, 9}
    assert {(item["name"], item["price_with_tax"]) for item in items} == {
        ("Copper kettle", "53.40")
    }
    assert f"WARNING: Listing at {site}/list: 1 field failed" in log and "ERROR" not in log
    assert "'structominer/failed_fields/Listing.rows[].stock': 1" in log


FEEDS_SPIDER = """
import scrapy
from typed_shop import PAGE, Offer, Stock
from structominer import DictField, IntField, TextField

class Page(Offer):
    specs = DictField(css="dl", key=TextField(css="dt"), item=TextField(css="dd"))
    missing = IntField(css="q")

class Check:
    def process_item(self, item):
        assert item["stock"] is Stock.IN
        item["note"] = "a\\x08b"
        return item

class Spider(scrapy.Spider):
    name = "test"
    custom_settings = {
        "ADDONS": {"structominer.integrations.scrapy.Addon": 0},
        "ITEM_PIPELINES": {Check: 1},
        "FEEDS": {f"out.{name}": {"format": name} for name in ("json", "jsonl", "csv", "xml")},
    }

    async def start(self):
        yield scrapy.Request(f"{self.site}/p/1")

    def parse(self, response):
        yield Page(PAGE + "<dl><dt>Net weight<dd>1 kg</dl><dl><dt>Size<dd>L</dl>", strict=False)
"""


def test_feeds_write_every_type_of_value_and_any_key(site, tmp_path):
    (tmp_path / "spider.py").write_text(FEEDS_SPIDER)
    (tmp_path / "typed_shop.py").write_bytes(Path(typed_shop.__file__).read_bytes())
    log = crawl("spider.py", f"site={site}", tmp_path, "--loglevel=INFO")
    assert "ERROR" not in log and "'structominer/failed_fields': 1," in log
    (item,) = json.loads((tmp_path / "out.json").read_bytes())
    assert item == json.loads((tmp_path / "out.jsonl").read_bytes())
    assert item == item | typed_shop.AS_JSON
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines())
    assert (json.loads(row["price"]), row["time"], row["stock"]) == (item["price"], "PT1H30M", "in")
    xml = etree.parse(tmp_path / "out.xml").find("item")
    paths = ["specs/entry[@key='Net weight']", "specs/Size", "price/amount", "time", "note"]
    assert list(map(xml.findtext, paths)) == ["1 kg", "L", "44.50", "PT1H30M", "a\ufffdb"]


def test_the_httpx_example(site):
    command = [sys.executable, EXAMPLES / "download.py", f"{site}/gone", f"{site}/kettle"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert json.loads(done.stdout)["price"] == "44.50"
    assert "404" in done.stderr
