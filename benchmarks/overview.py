"""Every feature beside its fastest peer, on generated inputs other than those used in tuning.

Each input has three sizes: 5, 500 and 5,000 reviews or rows, which makes pages of 2 KB, 125 KB and
1.2 MB. Values are compared first. Library figures are ratios of CPU time in a warm process. Command
figures are the wall-clock time and peak memory of a whole process, beside a Python process that
imports the peer and does the same job. A ratio above 1 means that structominer is faster.
"""

import io
import json
import sys
from pathlib import Path

SIZES = (5, 500, 5000)
PAGE = """<!doctype html>
<html lang="en-GB"><head><meta charset="UTF-8"><title>Canvas rucksack | Fell Goods</title>
<meta name="dcterms.issued" content="2022-11-18"><link rel="stylesheet" href="/site.css">
<script type="application/ld+json">{{"@context": "https://schema.org/", "@type": "Product",
"sku": "R-40", "offers": {{"@type": "Offer", "priceCurrency": "GBP", "price": "88.00"}}}}</script>
</head><body><div id="item"><h1 class="name">Canvas rucksack</h1>
<div class="gallery"><img alt="" src="/r-40.webp"></div>
<table class="facts"><tr><th>Volume</th><td>40 litres</td></tr></table></div>
<section id="comments">{}</section>
<footer><span class="shop name">Fell Goods Ltd</span></footer></body></html>"""
REVIEW = (
    '<div class="comment {parity}" data-id="{n}"><div class="meta"><b class="who">Hiker {n}</b>'
    ' gave <i class="score">{score}</i></div>\n<blockquote>The straps took a week to soften, and it'
    ' keeps <a href="/guide">a tent</a> dry &amp; in reach.</blockquote></div>\n'
)
PATTERN = '<b class="who">{{by}}</b> gave <i class="score">{{stars}}</i>'


def page(size):
    parities = ("even", "odd")
    reviews = (REVIEW.format(n=n * 3, score=n % 10, parity=parities[n % 2]) for n in range(size))
    return PAGE.format("".join(reviews)).encode()


def rows(size):
    lochs = ((f"Loch {n}", f"Shire {n % 7}", n * 13) for n in range(size))
    return [("Lake", "County", "Hectares"), *lochs]


def html_table(size):
    cells = ("".join(f"<td>{value}</td>" for value in row) for row in rows(size))
    return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>".encode()


def csv_table(size):
    return "".join(",".join(map(str, row)) + "\r\n" for row in rows(size)).encode()


def json_table(size):
    header, *body = rows(size)
    return json.dumps({"lakes": [dict(zip(header, row, strict=True)) for row in body]}).encode()


SUFFIXES = {csv_table: ".csv", json_table: ".json"}


# Each peer is imported in its function, so that a process pays for one only.
def frostwork_fields():
    import frostwork

    schema = frostwork.Page()
    schema.field("name", "h1::text")
    schema.field("seller", "footer .shop::text")
    schema.field("image", ".gallery > img::attr(src)")
    schema.field("rating", ".rating::text")
    return lambda data: schema.extract(data).to_dict()


def frostwork_quotes():
    import frostwork

    schema = frostwork.Page().many("quotes", "#comments blockquote", {"text": ("::text", "join")})
    return lambda data: {"quotes": [row["text"] for row in schema.extract(data).value("quotes")]}


def turbohtml_template():
    import re

    import turbohtml

    split = re.compile("(?P<by>.+?) gave (?P<stars>.+)").fullmatch

    def run(data):
        lines = turbohtml.parse(data, positions=False).select("div.meta")
        return {"reviews": [split(line.text).groupdict() for line in lines]}

    return run


def jmespath_lakes():
    import jmespath

    search = jmespath.compile("{lakes: lakes[].{Lake: Lake, Hectares: Hectares}}").search
    return lambda data: search(json.loads(data))


def trafilatura_article():
    from trafilatura import extract_metadata

    def run(data):
        metadata = extract_metadata(data)
        return metadata.title, metadata.date

    return run


def autoscraper_list():
    from autoscraper import AutoScraper

    return lambda data: AutoScraper().build(html=data.decode(), wanted_list=["Hiker 0"])


def turbohtml_reviews(number=int):
    import turbohtml

    def review(row):
        return {"by": row.select_one(".who").text, "stars": number(row.select_one(".score").text)}

    def run(data):
        return {
            "reviews": list(
                map(review, turbohtml.parse(data, positions=False).select("div.comment"))
            )
        }

    return run


def turbohtml_label():
    import turbohtml

    xpath = 'string(//th[. = "Volume"]/following-sibling::td[1])'
    return lambda data: {"volume": turbohtml.parse(data, positions=False).xpath(xpath)}


def extruct_price():
    import extruct

    def run(data):
        found = extruct.extract(data, syntaxes=["json-ld", "microdata"])
        return {"price": found["json-ld"][0]["offers"]["price"]}

    return run


def turbohtml_date():
    from turbohtml.extract import DateExtraction, dates

    return lambda data: dates(data.decode(), DateExtraction(original=True)).date


def pandas_table():
    import pandas

    return lambda data: pandas.read_html(io.BytesIO(data), header=0)[0].to_dict("records")


def sfdata_cells():
    from sfdata_stream_parser.events import Cell
    from sfdata_stream_parser.parser.csv import parse_csv

    def run(data):
        stream = parse_csv(io.StringIO(data.decode()))
        return [event.value for event in stream if isinstance(event, Cell)]

    return run


def autoscraper_learn():
    from autoscraper import AutoScraper

    return lambda data: AutoScraper().build(html=data.decode(), wanted_list=["Fell Goods Ltd"])[0]


def features():
    """For each: its input, structominer's way, its command, the peer's name and the peer's way."""
    from overview_classes import embedded, fields, json_input, labelled, lists, records, templated

    import structominer as sm
    from structominer.ready import Article, Product

    def document(cls):
        file = sys.modules[cls.__module__].__file__
        return lambda data: dict(cls(data)), ["extract", f"{file}:{cls.__name__}"]

    def cells(data):
        return [event.value for event in sm.parse_csv(data) if isinstance(event, sm.events.Cell)]

    def learned(data):
        return sm.learn([(data, {"seller": "Fell Goods Ltd"})])(data)["seller"]

    def article(data):
        found = Article(data)
        return found["title"], found["published"].isoformat()

    def product(data):
        return {"price": str(Product(data)["price"].amount)}

    def discovered(data):
        (reviews,) = sm.discover(data)(data).values()
        return [next(iter(review.values())) for review in reviews]

    structure = {"Lake": sm.TextField(), "County": sm.TextField(), "Hectares": sm.IntField()}
    pattern = sm.Pattern(PATTERN)
    as_jsonl = ["table", "--format", "jsonl"]
    return {
        "First matches": (page, *document(fields.Fields), "frostwork", frostwork_fields),
        "A list of texts": (page, *document(lists.Lists), "frostwork", frostwork_quotes),
        "Typed records": (page, *document(records.Records), "turbohtml", turbohtml_reviews),
        "Label": (page, *document(labelled.Labelled), "turbohtml", turbohtml_label),
        "SchemaOrg": (page, *document(embedded.Embedded), "extruct", extruct_price),
        "JSON input": (json_table, *document(json_input.Lakes), "jmespath", jmespath_lakes),
        "Article": (
            *(page, article, ["extract", "structominer.ready:Article"]),
            *("trafilatura", trafilatura_article),
        ),
        "Product": (
            *(page, product, ["extract", "structominer.ready:Product"]),
            *("extruct", extruct_price),
        ),
        "Publication date": (
            *(page, lambda data: sm.find_date(data, original_date=True), ["date", "--original"]),
            *("turbohtml", turbohtml_date),
        ),
        "HTML table": (
            *(html_table, lambda data: list(sm.records(sm.parse_html(data), structure)), as_jsonl),
            *("pandas", pandas_table),
        ),
        "CSV events": (csv_table, cells, as_jsonl, "sfdata-stream-parser", sfdata_cells),
        "Template": (page, *document(templated.Templated), "turbohtml", turbohtml_template),
        "Pattern": (
            *(page, lambda data: {"reviews": pattern.findall(data.decode())}, None),
            *("turbohtml", lambda: turbohtml_reviews(number=str)),
        ),
        "Learning a class": (
            *(page, learned, ["learn", "{}", "seller=Fell Goods Ltd"]),
            *("autoscraper", autoscraper_learn),
        ),
        "Discovering a list": (page, discovered, ["discover"], "autoscraper", autoscraper_list),
    }


def main():
    import tempfile

    from harness import print_table, race, whole_process

    table = []
    for name, (make, ours, command, peer_name, make_peer) in features().items():
        peer, library, processes = make_peer(), [], []
        for size in SIZES:
            data = make(size)
            if ours(data) != peer(data):
                raise SystemExit(f"{name}: the values differ at size {size}")
            ms = race({"ours": ours, "peer": peer}, [data] * max(1, 200 // size), rounds=7)
            library.append(f"{ms['peer'] / ms['ours']:.1f}×")
            if not command:
                continue
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "input" + SUFFIXES.get(make, ".html"))
                path.write_bytes(data)
                arguments = [path if a == "{}" else a for a in command] + [path] * (
                    "{}" not in command
                )
                ours_run = whole_process([sys.executable, "-m", "structominer", *arguments])
                peer_run = whole_process([sys.executable, __file__, make_peer.__name__, path])
            processes.append((ours_run, peer_run))
        ratios = [f"{theirs.ms / mine.ms:.1f}×" for mine, theirs in processes]
        costs = ["", ""]
        if processes:
            costs = [
                " / ".join(f"{run.ms:.0f}" for run in processes[0]),
                " / ".join(f"{run.megabytes:.0f}" for run in processes[-1]),
            ]
        table.append([name, peer_name, " ".join(library), " ".join(ratios), *costs])
    header = ["feature", "peer", "library: small, usual, 10 times", "command: the same"]
    print_table([*header, "start-up ms, ours / peer", "peak MB at 10 times, ours / peer"], table)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(globals()[sys.argv[1]]()(Path(sys.argv[2]).read_bytes()))
    else:
        main()
