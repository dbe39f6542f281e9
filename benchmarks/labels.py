"""`Label` beside the XPath that is usual for the first text after a label, in parsel.

Accuracy: the attributes of the swde and books corpora that stand beside a label, each with the
label as its site writes it (model-labelled, in `tests/corpus/site_labels.json`). A value is right
if it equals a labelled one without whitespace. The swde values are single text nodes, which favours
the XPath: some end in a stray "|", and a line with several directors is wrong if it is read whole.

Speed: CPU time a page, from bytes to values, on the pages where both tools give the same values.
Growth: the time for each pair in made-up blocks of two sizes, which is level if reading is linear.
"""

import json
from pathlib import Path

import parsel
from harness import load_corpus, print_table, race

from structominer import Document, Label, ListField, StructuredListField, TextField

LABELS = json.loads((Path(__file__).parents[1] / "tests/corpus/site_labels.json").read_text())
AFTER_LABEL = (
    "normalize-space((//body//text()[normalize-space(translate(., ':', '')) = $label])[1]"
    "/following::text()[normalize-space(translate(., ':', ''))][1])"
)
CLASSES = {
    site: type(
        "Page",
        (Document,),
        {name: TextField(Label(label), optional=True) for name, label in labels.items()},
    )
    for site, labels in LABELS.items()
}
LAYOUTS = {
    "grid": ("<div>{}</div>", "<div>Price</div><div>5</div>"),
    "rows": ("<table>{}</table>", "<tr><th>Price</th><td>5</td></tr>"),
    "one row": ("<table><tr>{}</tr></table>", "<td>Price</td><td>5</td>"),
    "one line": ("<p>{}</p>", "<b>Price:</b> 5 "),
    "one text": ("<p>{}</p>", "Price: 5 | "),
    "records": ("<ul>{}</ul>", "<li><b>Price:</b> 5</li>"),
}


class Prices(Document):
    prices = ListField(Label("Price"))


class Records(Document):
    prices = StructuredListField(css="li", structure=dict(price=TextField(Label("Price"))))


def with_label(row):
    return dict(CLASSES[row["site"]](row["page"], strict=False))


def with_parsel(row):
    selector, labels = parsel.Selector(body=row["page"]), LABELS[row["site"]]
    found = {name: selector.xpath(AFTER_LABEL, label=text) for name, text in labels.items()}
    return {name: result.get().lstrip(": ") or None for name, result in found.items()}


TOOLS = {"structominer": with_label, "parsel": with_parsel}


def counts(read, rows):
    """How many values are right, how many are given, and how many are labelled."""
    right = given = labelled = 0
    for row in rows:
        for name, value in read(row).items():
            wanted = ["".join(text.split()) for text in row["values"].get(name, ())]
            right += value is not None and "".join(value.split()) in wanted
            given += value is not None
            labelled += bool(wanted)
    return right, given, labelled


def timed(rows):
    agreed = [row for row in rows[:110] if with_label(row) == with_parsel(row)]
    ours, peer = race(TOOLS, agreed).values()
    return len(agreed), peer, ours, peer / ours


def microseconds_a_pair(layout, count):
    frame, pair = LAYOUTS[layout]
    page, cls = frame.format(pair * count).encode(), Records if layout == "records" else Prices
    assert len(cls(page)["prices"]) == count
    return race({"ours": cls}, [page], rounds=2)["ours"] * 1000 / count


def main():
    corpora = {
        name: [row for row in load_corpus(name) if row["site"] in LABELS]
        for name in ("swde", "books")
    }
    print_table(
        ["Corpus", "Tool", "Right", "Given", "Labelled"],
        [
            (name, tool, *counts(read, rows))
            for name, rows in corpora.items()
            for tool, read in TOOLS.items()
        ],
    )
    print_table(
        ["Corpus", "Pages", "parsel, ms", "structominer, ms", "Times as fast"],
        [(name, *timed(rows)) for name, rows in corpora.items()],
    )
    print_table(
        ["Layout", "µs a pair, of 1,000", "µs a pair, of 10,000"],
        [(name, *(microseconds_a_pair(name, n) for n in (1000, 10_000))) for name in LAYOUTS],
    )


if __name__ == "__main__":
    main()
