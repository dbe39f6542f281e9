"""Documents beside five extractors, bytes in and values out, in CPU milliseconds a page.

Every tool compiles its selectors beforehand where it can, and is told the page's encoding only if
it cannot find it. Values are checked first: a document must equal the same document on the full
tree, and "agrees" is the lowest share of values, over the peers, that stand in structominer's
value. They differ where a first match is hidden or blank, and where parsers build other trees.
The gain from threads is in wall-clock time, so it needs two idle cores.
"""

import resource
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import frostwork
import parsel
import turbohtml
from harness import load_corpus, print_table, race
from lxml import etree
from lxml.cssselect import CSSSelector
from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_encoding, html_to_unicode

import structominer as sm

CORPORA = ("news", "products", "recipes", "swde")
MODERN = ("articles", "listings", "shops")
PEERS = ("parsel", "lxml", "selectolax", "turbohtml", "frostwork")

# A field is a CSS selector, and the attribute to read or None for the text.
EIGHT_FIELDS = [
    ("title", None),
    ("h1", None),
    ('meta[property="og:title"]', "content"),
    ('meta[name="description"]', "content"),
    ('link[rel="canonical"]', "href"),
    ("time", "datetime"),
    (".price", None),
    (".author a", None),
]
TEN_FIELDS = [
    ("html", "lang"),
    ("h2", None),
    ('meta[property="og:image"]', "content"),
    ('[itemprop="name"]', None),
    ("#product-sku", None),
    ("span.byline", None),
    (".breadcrumb li a", None),
    ("footer a", "href"),
    ("figure img", "src"),
    ("div.rating > span", None),
]
HEAD_FIELDS = [("title", None), ('meta[name="description"]', "content")]
LISTS = [("article p", None), ("h2", None), ("main img", "src")]
LABELS = [
    '//th[contains(., "Weight")]/following-sibling::td[1]',
    '//dt[normalize-space()="Brand"]/following-sibling::dd[1]',
    '//*[contains(text(), "Servings")]/following-sibling::*[1]',
]
ANYWHERE = '//*[contains(., "said")]'


def document(fields):
    return type("Page", (sm.Document,), {f"field{i}": field for i, field in enumerate(fields)})


def unpruned(cls):
    """The same document, with a plan that asks for the whole page."""
    twin = type("Unpruned", (cls,), {})
    twin._plan = document([sm.ElementField("/html")])._plan
    return twin


def with_suffix(css, attribute, text=""):
    return f"{css}::attr({attribute})" if attribute else css + text


def css_document(fields, many):
    selectors = [with_suffix(*field) for field in fields]
    if many:
        return document([sm.ListField(css=css) for css in selectors])
    return document([sm.TextField(css=css, optional=True) for css in selectors])


def css_peers(fields, many, encodings):
    """Each peer gives, for each field, the list of its first match or of all."""
    stop = None if many else 1
    queries = [with_suffix(*field, " ::text") for field in fields]
    compiled = [(CSSSelector(css, translator="html"), attribute) for css, attribute in fields]
    schema = frostwork.Page()
    for query in queries:
        (schema.field_all if many else schema.field)(query, query)

    def with_parsel(page):
        selector = parsel.Selector(body=page, encoding=encodings[page], type="html")
        found = map(selector.css, queries)
        return [matches.getall() if many else [matches.get()] for matches in found]

    def with_lxml(page):
        root = etree.fromstring(page, etree.HTMLParser(encoding=encodings[page], huge_tree=True))
        return [
            [e.get(name) if name else "".join(e.itertext()) for e in select(root)[:stop]]
            for select, name in compiled
        ]

    def with_selectolax(page):
        tree = LexborHTMLParser(page)
        found = ((tree.css(css) if many else [tree.css_first(css)], name) for css, name in fields)
        return [[e.attrs.get(name) if name else e.text() for e in es if e] for es, name in found]

    def with_turbohtml(page):
        tree = turbohtml.parse(page, positions=False)
        found = ((tree.select(css) if many else [tree.select_one(css)], n) for css, n in fields)
        return [[e.attr(n) if n else e.text for e in es if e is not None] for es, n in found]

    def with_frostwork(page):
        return [value if many else [value] for value in schema.extract(page).to_dict().values()]

    tools = with_parsel, with_lxml, with_selectolax, with_turbohtml, with_frostwork
    return dict(zip(PEERS, tools, strict=True))


def xpath_peers(xpaths, encodings):
    texts = [f"string({xpath})" for xpath in xpaths]
    compiled = list(map(etree.XPath, texts))

    def with_parsel(page):
        selector = parsel.Selector(body=page, encoding=encodings[page], type="html")
        return [[selector.xpath(text).get()] for text in texts]

    def with_lxml(page):
        root = etree.fromstring(page, etree.HTMLParser(encoding=encodings[page], huge_tree=True))
        return [[xpath(root)] for xpath in compiled]

    def with_turbohtml(page):
        tree = turbohtml.parse(page, positions=False)
        return [[tree.xpath(text)] for text in texts]

    return {"parsel": with_parsel, "lxml": with_lxml, "turbohtml": with_turbohtml}


def agreement(cls, peers, pages):
    """Checks the documents, and gives the lowest share of a peer's values that they hold."""
    ours = [cls(page) for page in pages]
    if ours != [cls(sm.parse(page)) for page in pages]:
        raise SystemExit("pruning changed a value")
    shares = []
    for name, peer in peers.items():
        verdicts = [
            squeezed(theirs) in mine
            for page, values in zip(pages, ours, strict=True)
            for mine, found in zip(map(squeezed, values.values()), peer(page), strict=True)
            for theirs in found or [None]
        ]
        shares.append(sum(verdicts) / len(verdicts))
        if shares[-1] < 0.8:
            raise SystemExit(f"{name} agrees on only {shares[-1]:.0%} of the values")
    return f"{min(shares):.1%}"


def squeezed(value):
    return "".join("".join(value or "").split())


def compare(title, cls, peers, corpora):
    rivals = [name for name in ("parsel", "turbohtml", "frostwork") if name in peers]
    rows = []
    for corpus, pages in corpora.items():
        agrees = agreement(cls, peers, pages)
        # The two that are closest get more rounds.
        close = {"structominer": cls} | {k: v for k, v in peers.items() if k == "frostwork"}
        times = race(peers, pages, rounds=1) | race(close, pages, rounds=7)
        ratios = [f"{times[name] / times['structominer']:.1f}×" for name in rivals]
        rows.append([corpus, *(times[name] for name in [*peers, "structominer"]), *ratios, agrees])
    print(f"### {title}\n")
    print_table(["ms a page", *peers, "structominer", *(f"on {r}" for r in rivals), "agrees"], rows)


def every_corpus():
    """Beside frostwork alone, with the modern pages, of which some must be rewritten."""
    pages = {name: [row["page"] for row in load_corpus(name)] for name in (*CORPORA, *MODERN)}
    pages["all"] = [page for corpus in pages.values() for page in corpus]
    rows = [[name] for name in pages]
    for fields in (EIGHT_FIELDS, TEN_FIELDS):
        peer = css_peers(fields, False, {})["frostwork"]
        tools = {"frostwork": peer, "structominer": css_document(fields, many=False)}
        for row, corpus in zip(rows, pages.values(), strict=True):
            theirs, ours = race(tools, corpus, rounds=3).values()
            row += ours, f"{theirs / ours:.1f}×"
    print("### First-match fields on every corpus\n")
    print_table(["ms a page", "eight fields", "on frostwork", "ten fields", "on frostwork"], rows)


def overhead(pages):
    """Where pruning cannot help, it must cost next to nothing."""
    eight = css_document(EIGHT_FIELDS, many=False)
    fragment = b"<h1>Kettle</h1><p class=price>$25</p>" + b"<p>It boils <b>water</b>.</p>" * 34
    cases = {
        "the markup of the body": (document([sm.HTMLField("//body", optional=True)]), pages),
        "the text of the body": (document([sm.TextField("//body", optional=True)]), pages),
        '`//*[contains(., "said")]`': (document([sm.TextField(ANYWHERE, optional=True)]), pages),
        "a 1 KB fragment": (eight, [fragment] * 1000),
    }
    rows = []
    for name, (cls, inputs) in cases.items():
        times = race({"on": cls, "off": unpruned(cls)}, inputs)
        rows.append([name, times["off"], times["on"], f"{times['on'] / times['off'] - 1:+.1%}"])
    print("### Where little can be dropped\n")
    print_table(["ms a page", "pruning off", "pruning on", "change"], rows)


def encodings_table(pages):
    """The news pages saved in other encodings, which they declare."""
    eight = css_document(EIGHT_FIELDS, many=False)
    frostwork_way = css_peers(EIGHT_FIELDS, False, {})["frostwork"]
    texts = [html_to_unicode(None, page)[1] for page in pages]
    rows = []
    for name in ("windows-1252", "shift_jis", "utf-16"):
        saved = [f"<meta charset={name}>{text}".encode(name, "xmlcharrefreplace") for text in texts]
        agrees = agreement(eight, {"frostwork": frostwork_way}, saved)
        theirs, ours = race({"frostwork": frostwork_way, "structominer": eight}, saved).values()
        rows.append([name, theirs, ours, f"{theirs / ours:.1f}×", agrees])
    print("### Eight first-match fields, in other encodings\n")
    print_table(["ms a page", "frostwork", "structominer", "on frostwork", "agrees"], rows)


def threads(pages):
    eight = css_document(EIGHT_FIELDS, many=False)

    def pages_a_second(count):
        start = time.perf_counter()
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(lambda _: [len(eight(page)) for page in pages * 8], range(count)))
        return count * 8 * len(pages) / (time.perf_counter() - start)

    one, two = (max(pages_a_second(count) for _ in range(3)) for count in (1, 2))
    print("### Threads\n")
    header = ["pages a second", "one thread", "two threads", "gain"]
    print_table(header, [["products", one, two, f"{two / one:.2f}×"]])


def large_page(tool):
    """Prints the seconds that one 50 MB page takes, and the megabytes that it adds to the peak."""
    row = b'<div class="row"><a href="/item">An item</a><p>A few words <b>about</b> it.</p></div>\n'
    page = row * (50_000_000 // len(row))
    eight = css_document(EIGHT_FIELDS, many=False)
    tools = css_peers(EIGHT_FIELDS, False, {page: "utf-8"})
    extract = (tools | {"structominer": eight, "pruning off": unpruned(eight)})[tool]
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    extract(page)
    added = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(time.process_time() - start, added / (2**20 if sys.platform == "darwin" else 2**10))


def memory():
    rows = []
    for tool in ("structominer", "pruning off", "turbohtml", "frostwork"):
        output = subprocess.check_output([sys.executable, __file__, tool], text=True)
        rows.append([tool, *map(float, output.split())])
    print("### A 50 MB page of small elements\n")
    print_table(["tool", "seconds", "MB above the page itself"], rows)


def main():
    memory()  # First, since a child process starts with its parent's peak.
    corpora = {name: [row["page"] for row in load_corpus(name)] for name in CORPORA}
    encodings = {page: html_encoding(None, page) for pages in corpora.values() for page in pages}
    for title, fields, many in [
        ("Eight first-match fields", EIGHT_FIELDS, False),
        ("Ten other first-match fields", TEN_FIELDS, False),
        ("Two fields of the head, where a scan can stop", HEAD_FIELDS, False),
        ("Lists over the body", LISTS, True),
    ]:
        compare(title, css_document(fields, many), css_peers(fields, many, encodings), corpora)
    labels = document([sm.TextField(xpath, optional=True) for xpath in LABELS])
    compare("Labels in XPath", labels, xpath_peers(LABELS, encodings), corpora)
    every_corpus()
    encodings_table(corpora["news"])
    overhead(corpora["news"])
    threads(corpora["products"])


if __name__ == "__main__":
    large_page(sys.argv[1]) if sys.argv[1:] else main()
