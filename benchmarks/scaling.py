"""Selectors that libxml2 alone runs in quadratic time or worse, on 2,000 and on 20,000 rows.

Linear time shows as a growth of about ten.
"""

from harness import print_table, race

import structominer as sm

SIZES = (2000, 20000)
PAIR = "<h3>Part {n}</h3><p class=d>{n}</p>"
ROW = "<tr><td><a href=/{n}>{n}</a></td></tr>"


def records(css, xpath):
    return sm.StructuredListField(css=css, structure=dict(value=sm.TextField(xpath)))


# The field, the page around the rows, a row, and the last value given that of the last row.
CASES = {
    "`h3 ~ p`": (sm.ListField(css="h3 ~ p"), "{}", PAIR, str),
    "`//h3/following-sibling::p[1]`": (
        *(sm.ListField("//h3/following-sibling::p[1]"), "{}", PAIR, str),
    ),
    "`tr:nth-child(2n)`": (sm.ListField(css="tr:nth-child(2n)"), "<table>{}</table>", ROW, str),
    "`tbody tr a`, no `tbody`": (sm.ListField(css="tbody tr a"), "<table>{}</table>", ROW, str),
    "in a record, `/html//h1`": (
        *(records("h3", "/html//h1"), "<h1>All</h1>{}", PAIR),
        lambda n: {"value": "All"},
    ),
    'in a record, `following-sibling::p[@class="d"][1]`': (
        *(records("h3", 'following-sibling::p[@class="d"][1]'), "{}", PAIR),
        lambda n: {"value": str(n)},
    ),
    "in a record, `preceding-sibling::h1[1]` or `../h1`": (
        *(records("h3", ["preceding-sibling::h1[1]", "../h1"]), "<h1>All</h1>{}", PAIR),
        lambda n: {"value": "All"},
    ),
    "in a record, `preceding::h1[1]`": (
        *(records("h3", "preceding::h1[1]"), "<h1>All</h1>{}", PAIR),
        lambda n: {"value": "All"},
    ),
    "in a record, `following::p`": (
        *(records("h3", "following::p"), "{}", PAIR),
        lambda n: {"value": str(n)},
    ),
    "`//h3/following::p`": (sm.ListField("//h3/following::p"), "{}", PAIR, str),
    "rows that lack `</div>`, with a child `a`": (
        *(records(".row", sm.CSS("a")), "{}", "<div class=row><a href=/{n}>{n}</a>"),
        lambda n: {"value": str(n)},
    ),
}


def main():
    table = []
    for name, (field, around, row, last) in CASES.items():
        cls = type("Page", (sm.Document,), {"rows": field})
        times = []
        for size in SIZES:
            page = around.format("".join(row.format(n=n) for n in range(size))).encode()
            if cls(page)["rows"][-1] != last(size - 1):
                raise SystemExit(f"{name}: wrong value")
            times += race({"ours": cls}, [page], rounds=3).values()
        table.append([name, *times, times[1] / times[0]])
    print_table(["selector", *(f"{size:,} rows, ms" for size in SIZES), "growth"], table)


if __name__ == "__main__":
    main()
