"""Lists of records beside hand-written parsel and turbohtml loops, from bytes to typed values.

Corpus pages give one record for each `li`: the text and the resolved address of its first link.
A page counts if every tool finds the same addresses; they differ where a first link is hidden, and
where parsers build other trees. The peers are told each page's encoding and base address.
The generated shop has seven typed fields for each product, and all values must be equal.
"""

import re
from decimal import Decimal
from urllib.parse import urljoin

import parsel
import turbohtml
from harness import load_corpus, print_table, race
from w3lib.encoding import html_encoding

import structominer as sm
from structominer.values.urls import is_script, resolve_url

URL = "https://shop.example/list/"
PRODUCT = """<li class="column"><article class="product post-{n}">
<div class="picture"><a href="item/{n}"><img class="thumb" src="media/{n}.jpg" alt=""></a></div>
<p class="rating stars-{stars}"><i class="star"></i><i class="star"></i><i class="star"></i></p>
<h3><a href="item/{n}" title="Teapot {n}">Teapot {n} …</a></h3>
<div class="offer"><p class="price">£{n}.75</p>{sale}<p class="stock"><i></i> {n} in stock</p>
<form><button class="button">Add to basket</button></form></div>
<div><a class="tag" href="/tag/clay">clay</a> <a class="tag" href="/tag/blue">blue</a></div>
</article></li>"""


class Menu(sm.Document):
    rows = sm.StructuredListField(
        css="li",
        structure=dict(
            text=sm.TextField(css="a", optional=True),
            link=sm.URLField(css="a::attr(href)", optional=True),
        ),
    )


class Shop(sm.Document):
    rows = sm.StructuredListField(
        css="article.product",
        structure=dict(
            name=sm.TextField(css="h3 a::attr(title)"),
            link=sm.URLField(css="h3 a"),
            image=sm.URLField(css="img.thumb"),
            price=sm.DecimalField(css=".price"),
            stock=sm.IntField(css=".stock"),
            sale=sm.TextField(css=".sale", optional=True),
            tags=sm.ListField(css=".tag"),
        ),
    )


def menu_entry(text, link, base):
    return {"text": text and " ".join(text.split()), "link": link and urljoin(base, link.strip())}


def menu_with_parsel(page):
    rows = parsel.Selector(body=page["page"], encoding=page["encoding"], type="html").css("li")
    return [
        menu_entry(row.xpath("string(.//a)").get(), row.css("a::attr(href)").get(), page["base"])
        for row in rows
    ]


def menu_with_turbohtml(page):
    rows = turbohtml.parse(page["page"], positions=False).select("li")
    links = (row.select_one("a") for row in rows)
    return [
        menu_entry(link.text, link.attr("href"), page["base"]) for link in links if link is not None
    ]


def product(name, link, image, price, stock, sale, tags):
    return {
        "name": name,
        "link": urljoin(URL, link),
        "image": urljoin(URL, image),
        "price": Decimal(price.lstrip("£")),
        "stock": int(re.search(r"\d+", stock)[0]),
        "sale": sale,
        "tags": tags,
    }


def shop_with_parsel(page):
    queries = "h3 a::attr(title)", "h3 a::attr(href)", "img.thumb::attr(src)", ".price::text"
    return [
        product(
            *(row.css(query).get() for query in (*queries, ".stock::text", ".sale::text")),
            row.css(".tag::text").getall(),
        )
        for row in parsel.Selector(body=page["page"], type="html").css("article.product")
    ]


def shop_with_turbohtml(page):
    def read(row):
        link, sale = row.select_one("h3 a"), row.select_one(".sale")
        return product(
            *(link.attr("title"), link.attr("href"), row.select_one("img.thumb").attr("src")),
            *(row.select_one(".price").text, row.select_one(".stock").text),
            None if sale is None else sale.text,
            [tag.text for tag in row.select(".tag")],
        )

    return list(map(read, turbohtml.parse(page["page"], positions=False).select("article.product")))


def shop(size):
    sale = '<b class="sale">Sale</b>'
    rows = (PRODUCT.format(n=n, stars=n % 5, sale="" if n % 4 else sale) for n in range(size))
    return {"page": f'<meta charset="utf-8"><ol>{"".join(rows)}</ol>'.encode()}


def corpus(name):
    pages = [row["page"] for row in load_corpus(name)[:150]]
    bases = (urljoin(URL, sm.parse(page).xpath("string(//base/@href)")) for page in pages)
    return [
        {"page": page, "base": base, "encoding": html_encoding(None, page)}
        for page, base in zip(pages, bases, strict=True)
    ]


def addresses(rows):
    """The links as a browser spells them, which `urljoin` does not, and without scripts."""
    links = (resolve_url(row["link"]) for row in rows if row["link"])
    return [link.rstrip("#?") for link in links if not is_script(link)]


def compare(name, cls, peers, pages, comparable, repeat=1):
    def ours(page):
        return cls(page["page"], URL, strict=False)["rows"]

    def agrees(page):
        return all(comparable(peer(page)) == comparable(ours(page)) for peer in peers.values())

    agreed = list(filter(agrees, pages))
    if len(agreed) < len(pages) / 2:
        raise SystemExit(f"{name}: values agree on only {len(agreed)} of {len(pages)} pages")
    ms = race({**peers, "ours": ours}, agreed * repeat, rounds=3)
    rows = sum(len(ours(page)) for page in agreed) // len(agreed)
    ratios = [f"{ms[peer] / ms['ours']:.1f}×" for peer in peers]
    return [name, f"{len(agreed)}/{len(pages)}", f"{rows:,}", *ms.values(), *ratios]


def main():
    table = []
    peers = {"parsel": menu_with_parsel, "turbohtml": menu_with_turbohtml}
    for name in ("news", "products", "swde", "recipes", "books"):
        table.append(compare(name, Menu, peers, corpus(name), addresses))
    peers = {"parsel": shop_with_parsel, "turbohtml": shop_with_turbohtml}
    for size in (24, 2400):
        table.append(compare("shop", Shop, peers, [shop(size)], list, repeat=2400 // size))
    header = ["pages", "agree", "rows a page", "parsel, ms", "turbohtml, ms", "structominer, ms"]
    print_table([*header, "on parsel", "on turbohtml"], table)


if __name__ == "__main__":
    main()
