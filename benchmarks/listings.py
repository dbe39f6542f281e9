"""Five fields for each row of real listing pages, beside frostwork's `many` and a turbohtml loop.

The fields are the title's text, the first link, the first image, the first `span`'s text and all
link texts. The peers collapse whitespace and resolve links too, with `urljoin`. They read hidden
text and placeholders as they stand, so the share of values that agree is printed with the times.
"""

from urllib.parse import urljoin

import frostwork
import turbohtml
from harness import load_corpus, print_table, race

import structominer as sm


def ours(label, **options):
    structure = dict(
        title=sm.TextField(css=label["title_tag"], optional=True, **options),
        link=sm.URLField(css="a::attr(href)", optional=True, **options),
        image=sm.URLField(css="img::attr(src)", optional=True, **options),
        span=sm.TextField(css="span", optional=True, **options),
        links=sm.ListField(css="a", **options),
    )

    class Listing(sm.Document):
        rows = sm.StructuredListField(css=label["row_css"], structure=structure)

    return lambda: Listing(label["page"], label["url"], strict=False)["rows"]


def record(url, title, link, image, span, links):
    return {
        "title": (title and " ".join(title.split())) or None,
        "link": link and urljoin(url, link.strip()),
        "image": image and urljoin(url, image.strip()),
        "span": (span and " ".join(span.split())) or None,
        "links": [text for one in links if (text := " ".join(one.split()))],
    }


def with_frostwork(label):
    fields = {
        "title": f"{label['title_tag']} ::text",
        "link": "a::attr(href)",
        "image": "img::attr(src)",
        "span": "span ::text",
        "links": ("a ::text", "all"),
    }
    schema = frostwork.Page().many("rows", label["row_css"], fields)
    return lambda: [
        record(label["url"], **row) for row in schema.extract(label["page"]).value("rows")
    ]


def with_turbohtml(label):
    def read(row):
        title, span = row.select_one(label["title_tag"]), row.select_one("span")
        links, image = row.select("a"), row.select_one("img")
        return record(
            label["url"],
            None if title is None else title.text,
            links[0].attr("href") if links else None,
            None if image is None else image.attr("src"),
            None if span is None else span.text,
            [link.text for link in links],
        )

    def rows():
        tree = turbohtml.parse(label["page"], positions=False)
        return list(map(read, tree.select(label["row_css"])))

    return rows


TOOLS = {
    "frostwork": with_frostwork,
    "turbohtml": with_turbohtml,
    "structominer": ours,
    "with a processor on every field": lambda label: ours(label, post=lambda value: value),
}


def agreement(one, other):
    pairs = [
        (row[name], theirs[name])
        for mine, peers in zip(one, other, strict=True)
        for rows, peer_rows in [(mine(), peers())]
        if len(rows) == len(peer_rows)
        for row, theirs in zip(rows, peer_rows, strict=True)
        for name in row
    ]
    return sum(mine == theirs for mine, theirs in pairs) / len(pairs)


def main():
    labels = [label for label in load_corpus("listings") if label.get("row_css")]
    readers = {name: list(map(make, labels)) for name, make in TOOLS.items()}
    agrees = {name: agreement(readers["structominer"], readers[name]) for name in TOOLS}
    tools = {name: lambda at, name=name: readers[name][at]() for name in TOOLS}
    ms = race(tools, range(len(labels)), rounds=15)
    fastest = min(ms["frostwork"], ms["turbohtml"])
    print_table(
        [f"{len(labels)} listings", "ms a page", "on the faster peer", "values that agree"],
        [[name, ms[name], f"{fastest / ms[name]:.2f}×", f"{agrees[name]:.0%}"] for name in TOOLS],
    )


if __name__ == "__main__":
    main()
