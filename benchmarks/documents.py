"""Documents beside hand-written lxml and parsel: bytes in, the same values out.

Corpus pages are read with five first-match fields and a list of every link. The peers are told each
page's encoding, which structominer has to find. "Full tree" is `Doc(parse(page))`, with no pruning.
Values are compared first, and a page on which a peer differs is counted and left out of the timing.
"""

import subprocess
import sys
from datetime import date
from decimal import Decimal
from urllib.parse import urljoin

import lxml.html
import parsel
from harness import installed_environment, load_corpus, print_table, race
from lxml import etree
from w3lib.encoding import html_encoding

from structominer import (
    DateField,
    DecimalField,
    Document,
    IntField,
    ListField,
    StructuredListField,
    TextField,
    URLField,
    parse,
)

URL = "https://shop.example/list/"
FIRST_MATCHES = {
    "title": "//title/text()",
    "social_title": "//meta[@property='og:title']/@content",
    "description": "//meta[@name='description']/@content",
    "canonical": "//link[@rel='canonical']/@href",
    "style_sheet": "//link[@rel='stylesheet']/@href",
}
LINKS = "//a/@href"
ROW = (
    '<li class="row"><a href="/p/{0}">Item <b>{0}</b></a><span class="price">${0}.50</span>'
    '<span class="stock">{0} left</span><time datetime="2024-03-05">Tuesday</time></li>'
)

Page = type(
    "Page",
    (Document,),
    {name: TextField(xpath, optional=True) for name, xpath in FIRST_MATCHES.items()}
    | {"links": ListField(LINKS)},
)


class Listing(Document):
    rows = StructuredListField(
        "//li[@class='row']",
        structure=dict(
            name=TextField("a"),
            link=URLField("a"),
            price=DecimalField("span[@class='price']"),
            stock=IntField("span[@class='stock']"),
            day=DateField("time"),
        ),
    )


def clean(text):
    return " ".join(text.split())


def page_values(find):
    def texts(xpath):
        return filter(None, map(clean, find(xpath)))

    first = {name: next(texts(xpath), None) for name, xpath in FIRST_MATCHES.items()}
    return {**first, "links": list(texts(LINKS))}


def page_with_lxml(page):
    parser = etree.HTMLParser(encoding=page["encoding"].replace("cp", "windows-"), huge_tree=True)
    return page_values(etree.fromstring(page["page"], parser).xpath)


def page_with_parsel(page):
    selector = parsel.Selector(body=page["page"], encoding=page["encoding"])
    return page_values(lambda xpath: selector.xpath(xpath).getall())


def listing_with_lxml(markup):
    rows = []
    for row in lxml.html.document_fromstring(markup).xpath("//li[@class='row']"):
        link = row.xpath("a")[0]
        rows.append(
            {
                "name": clean(link.text_content()),
                "link": urljoin(URL, link.get("href")),
                "price": Decimal(row.xpath("span[@class='price']")[0].text.lstrip("$")),
                "stock": int(row.xpath("span[@class='stock']")[0].text.split()[0]),
                "day": date.fromisoformat(row.xpath("time/@datetime")[0]),
            }
        )
    return {"rows": rows}


def listing_with_parsel(markup):
    rows = [
        {
            "name": row.xpath("normalize-space(a)").get(),
            "link": urljoin(URL, row.xpath("a/@href").get()),
            "price": Decimal(row.xpath("span[@class='price']/text()").get().lstrip("$")),
            "stock": int(row.xpath("span[@class='stock']/text()").get().split()[0]),
            "day": date.fromisoformat(row.xpath("time/@datetime").get()),
        }
        for row in parsel.Selector(body=markup).xpath("//li[@class='row']")
    ]
    return {"rows": rows}


PAGE_TOOLS = {
    "structominer": lambda page: Page(page["page"]),
    "full tree": lambda page: Page(parse(page["page"])),
    "lxml": page_with_lxml,
    "parsel": page_with_parsel,
}
LISTING_TOOLS = {
    "structominer": lambda markup: Listing(markup, URL),
    "full tree": lambda markup: Listing(parse(markup, URL)),
    "lxml": listing_with_lxml,
    "parsel": listing_with_parsel,
}


def compare(name, tools, inputs, repeat=1):
    def agrees(item):
        ours, *others = (dict(tool(item)) for tool in tools.values())
        return all(other == ours for other in others)

    agreed = list(filter(agrees, inputs))
    if len(agreed) < 0.9 * len(inputs):
        raise SystemExit(f"{name}: values agree on only {len(agreed)} of {len(inputs)} inputs")
    ms = race(tools, agreed * repeat)
    ratios = [ms[ours] / ms[peer] for ours, peer in RATIOS]
    return [name, f"{len(agreed)}/{len(inputs)}", *ms.values(), *ratios]


RATIOS = [("structominer", "lxml"), ("full tree", "lxml"), ("structominer", "parsel")]


def corpus(name):
    return [{**row, "encoding": html_encoding(None, row["page"])} for row in load_corpus(name)]


def listing(rows):
    return f"<ul>{''.join(map(ROW.format, range(1, rows + 1)))}</ul>".encode()


def import_milliseconds(before, statement):
    timed = f"t = time.perf_counter()\n{statement}\nprint(time.perf_counter() - t)"
    command = [sys.executable, "-c", f"import time\n{before}\n{timed}"]
    runs = [subprocess.check_output(command, env=installed_environment()) for _ in range(15)]
    return min(map(float, runs)) * 1000


def main():
    rows = [compare(name, PAGE_TOOLS, corpus(name)) for name in ("news", "products", "swde")]
    rows.append(compare("10,000-row listing", LISTING_TOOLS, [listing(10_000)]))
    rows.append(compare("1 KB fragment", LISTING_TOOLS, [listing(6)], repeat=500))
    times = [f"{tool}, ms" for tool in PAGE_TOOLS]
    print_table(["input", "agree", *times, *(" / ".join(pair) for pair in RATIOS)], rows)
    imports = [
        ("`import lxml.etree`", "", "import lxml.etree"),
        (
            "then `Document` and `TextField`",
            "import lxml.etree",
            "from structominer import Document, TextField",
        ),
        ("or then `import parsel`", "import lxml.etree", "import parsel"),
    ]
    print_table(["start-up", "ms"], [(name, import_milliseconds(*code)) for name, *code in imports])


if __name__ == "__main__":
    main()
