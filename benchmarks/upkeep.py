"""How well `check` notices a redesign, and how well `repair` mends it.

Each attribute of each `swde` and `books` site gets up to three scrapers, made from the site's first
three pages: the learner's, a selector by class as people write one, and the XPath that a browser
copies. All are optional, so a break raises no error. Those that are right on fewer than 80% of the
pages are left out. The redesigns are in redesigns.py.

A field broke if a redesign costs it more than half of the pages on which it was right, and broke
in part if it costs fewer. `check` records its baseline on half of a site's pages (5, or 20 for
`books`) and sees the other half redesigned. False alarms come from random halves of the unchanged
site.

`repair` has the first three pages as fixtures and is shown one redesigned page: a fixture's own, or
another, with other values. A field is restored if it is then right on as many of the second half's
pages as before the redesign. A proposal is wrong if its value on the page shown is neither the
labelled one nor what the field gave there before: repair knows only the old scraper, so it cannot
be faulted for repeating that scraper's reading. Such proposals, which differ from the label, are
counted as "as before", and not as "right on it". Whether they are restored depends on the labels
alone. A proposal is wrong elsewhere if it is not wrong there, but gives more wrong values on the
second half than the old source did.

Weights and thresholds were tuned on three sites in four, and on `recipes`. The other three sites
are reported as held out.
"""

import random
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from harness import load_corpus, print_table
from redesigns import REDESIGNS, redesigned

from structominer import CSS, Document, LearningError, ListField, TextField, XPath, learn
from structominer.cli.commands.repair import saved_page
from structominer.fields.description import evolve
from structominer.learning.repair import propose_repairs
from structominer.learning.text_map import without_spaces
from structominer.monitoring.drift import Profile, compare
from structominer.page import load_page
from structominer.testing.fixtures import Fixture

FIXTURES = 3
MOST_PAGES = 40
SPLITS = 20


class Site:
    def __init__(self, name, rows):
        self.name = name
        self.pages = [load_page(row["page"]).text for row in rows]
        self.labels = [row["values"] for row in rows]
        self.half = len(rows) // 2
        fields = {
            f"{attribute}__{style}": field
            for attribute in self.labels[0]
            for style, field in self._scrapers(attribute)
        }
        drafts = self.read(document(fields), self.pages)
        everything = range(len(rows))
        self.cls = document(
            {
                name: field
                for name, field in fields.items()
                if self.right(name, drafts, everything) >= 0.8 * self.labelled(name, everything)
            }
        )
        self.documents = self.read(self.cls, self.pages)

    def _scrapers(self, attribute):
        values = [labels[attribute] for labels in self.labels[:FIXTURES]]
        if not any(values):
            return
        many = any(len(texts) > 1 for texts in values)
        at = max(range(FIXTURES), key=lambda number: len(values[number]))
        nodes = text_nodes(load_page(self.pages[at]).root, values[at][0])
        for style, write in (("class", by_class), ("copied", as_copied)):
            fields = [
                ListField(write(node, many))
                if many
                else TextField(write(node, many), optional=True)
                for node in nodes
            ]
            if fields:
                yield style, max(fields, key=lambda field: self._fit(attribute, field))
        wanted = [{attribute: (texts if many else texts[0]) if texts else None} for texts in values]
        try:
            learned = getattr(learn(zip(self.pages, wanted, strict=False)), attribute)
        except LearningError:
            return
        learned = evolve(learned, min_items=0, optional=not many)
        yield "learned", learned

    def _fit(self, attribute, field):
        documents = self.read(document({attribute: field}), self.pages[:FIXTURES])
        return self.right(attribute, documents, range(FIXTURES))

    @staticmethod
    def read(cls, pages):
        return [cls(page, strict=False) for page in pages]

    def texts(self, name, number):
        return [without_spaces(text) for text in self.labels[number][name.partition("__")[0]]]

    def is_right(self, name, value, number):
        if isinstance(value, list):
            return bool(value) and sorted(map(without_spaces, value)) == sorted(
                self.texts(name, number)
            )
        return value is not None and without_spaces(value) in self.texts(name, number)

    def labelled(self, name, numbers):
        return sum(bool(self.texts(name, number)) for number in numbers)

    def right(self, name, documents, numbers):
        return sum(self.is_right(name, documents[n][name], n) for n in numbers)

    def wrong(self, name, documents, numbers):
        given = sum(bool(documents[number][name]) for number in numbers)
        return given - self.right(name, documents, numbers)


def document(fields):
    return type("Scraper", (Document,), fields)


def text_nodes(root, value):
    texts = root.xpath("//body//text()[not(parent::script or parent::style)]")
    return [text for text in texts if without_spaces(text) == without_spaces(value)][:4]


def holder_and_ending(node, many):
    """The element around a text node, and the step on to the node if it holds other text too."""
    element = node.getparent().getparent() if node.is_tail else node.getparent()
    if without_spaces(element.xpath("string()")) == without_spaces(node):
        return element, ""
    texts = element.xpath("text()[normalize-space()]")
    return element, "/text()[normalize-space()]" + ("" if many else f"[{texts.index(node) + 1}]")


def steps_from(element, is_anchor, many):
    """The nearest anchor at or above the element, and the counted steps down from it."""
    steps = []
    while not is_anchor(element) and element.getparent() is not None:
        position = 1 + sum(1 for _ in element.itersiblings(element.tag, preceding=True))
        is_counted = len(element.getparent().findall(element.tag)) > 1 and (steps or not many)
        steps.append(f"/{element.tag}[{position}]" if is_counted else f"/{element.tag}")
        element = element.getparent()
    return element, "".join(reversed(steps))


def by_class(node, many):
    element, ending = holder_and_ending(node, many)
    anchor, steps = steps_from(element, lambda e: e.get("class", "").strip(), many)
    name = (anchor.get("class") or "").split()[:1]
    if name and not steps + ending and name[0].replace("-", "_").isidentifier():
        return CSS(f"{anchor.tag}.{name[0]}")
    return XPath(f"//{anchor.tag}{f'[has-class({name[0]!r})]' if name else ''}{steps}{ending}")


def as_copied(node, many):
    element, ending = holder_and_ending(node, many)
    anchor, steps = steps_from(element, lambda e: e.get("id"), many)
    start = f"//*[@id={anchor.get('id')!r}]" if anchor.get("id") else "/html"
    return XPath(start + steps + ending)


def profile(documents):
    made = Profile()
    for one in documents:
        made.add(one)
    return made


def flagged(baseline, documents):
    return {move.path.removesuffix("[]") for move in compare(baseline, profile(documents))}


def count_false_alarms(site, tally):
    rng = random.Random(site.name)
    for _ in range(SPLITS):
        documents = rng.sample(site.documents, len(site.documents))
        tally["unchanged"] += len(site.cls._fields)
        tally["alarms"] += len(flagged(profile(documents[: site.half]), documents[site.half :]))


def measure_check(site, pages, tally):
    """Counts what `check` flags, and returns the fields that broke."""
    later = range(site.half, len(pages))
    documents = dict(zip(later, site.read(site.cls, pages[site.half :]), strict=True))
    named = flagged(profile(site.documents[: site.half]), documents.values())
    broken = []
    for name in site.cls._fields:
        before, now = (site.right(name, one, later) for one in (site.documents, documents))
        state = "broke" if 2 * now < before else "part" if now < before else "intact"
        tally[state] += 1
        tally[state, "flagged"] += name in named
        broken += [name] * (state == "broke")
    return broken


def measure_repair(site, fixtures, pages, shown, broken, tally):
    start = time.process_time()
    repairs = propose_repairs(site.cls, [load_page(pages[shown])], fixtures)
    tally["seconds"] += time.process_time() - start
    tally["fields"] += len(site.cls._fields)
    proposed = {repair.field._name: repair for repair in repairs if repair.changes}
    later = range(site.half, len(pages))
    mended = document({name: repair.field for name, repair in proposed.items()})
    documents = dict(zip(later, site.read(mended, pages[site.half :]), strict=True))
    tally["broke"] += len(broken)
    for name, repair in proposed.items():
        tally["proposals"] += 1
        is_right = site.is_right(name, repair.value, shown)
        if not is_right and repair.value != site.documents[shown][name]:
            tally["wrong"] += 1
            continue
        tally["right"] += name in broken and is_right
        tally["as before"] += not is_right
        right, wrong = (
            [count(name, one, later) for one in (site.documents, documents)]
            for count in (site.right, site.wrong)
        )
        tally["restored"] += name in broken and right[1] >= right[0]
        tally["wrong elsewhere"] += wrong[1] > wrong[0]


def count_needless_repairs(site, fixtures, tally):
    """Proposals on the unchanged site, but for those that give the labelled value."""
    for number in range(FIXTURES, FIXTURES + 4):
        repairs = propose_repairs(site.cls, [load_page(site.pages[number])], fixtures)
        tally["examined"] += len(site.cls._fields)
        tally["needless"] += sum(
            not site.is_right(one.field._name, one.value, number) for one in repairs if one.changes
        )


def save_fixtures(site, folder):
    paths = [Path(folder, f"{number}.html") for number in range(FIXTURES)]
    for path, page in zip(paths, site.pages, strict=False):
        path.write_bytes(page.encode("utf-8-sig"))
        Fixture(site.cls, path).record(site.cls._fields)
    return [saved_page(Fixture(site.cls, path)) for path in paths]


def measure(site, part, checks, repairs):
    count_false_alarms(site, checks[part, "unchanged"])
    fullest = lambda numbers: max(numbers, key=lambda n: sum(map(bool, site.labels[n].values())))  # noqa: E731
    shown = {
        "same values": fullest(range(FIXTURES)),
        "other values": fullest(range(FIXTURES, site.half)),
    }
    with tempfile.TemporaryDirectory() as folder:
        fixtures = save_fixtures(site, folder)
        count_needless_repairs(site, fixtures, checks[part, "unchanged"])
        for redesign in REDESIGNS:
            pages = [redesigned(page, redesign) for page in site.pages]
            broken = measure_check(site, pages, checks[part, redesign])
            for mode, number in shown.items():
                measure_repair(site, fixtures, pages, number, broken, repairs[part, mode])


def load_sites():
    rows = defaultdict(list)
    for row in load_corpus("swde") + load_corpus("books")[:MOST_PAGES]:
        rows[row["site"]].append(row)
    return rows.items()


def share(count, total):
    return f"{count} of {total} ({count / total:.1%})" if total else "none"


def print_results(checks, repairs):
    parts = ("tuning", "held out")
    for part in parts:
        checks[part, "all"] = sum((checks[part, name] for name in REDESIGNS), Counter())
    print_table(
        ["sites", "redesign", "broke: flagged", "broke in part: flagged", "intact: flagged"],
        [
            [
                part,
                name,
                *(share(tally[s, "flagged"], tally[s]) for s in ("broke", "part", "intact")),
            ]
            for part in parts
            for name in (*REDESIGNS, "all")
            for tally in [checks[part, name]]
        ],
    )
    print_table(
        ["unchanged sites", "false alarms from check", "wrong proposals from repair"],
        [
            [part, share(t["alarms"], t["unchanged"]), share(t["needless"], t["examined"])]
            for part in parts
            for t in [checks[part, "unchanged"]]
        ],
    )
    print_table(
        [
            "sites",
            "new page has",
            "right on it",
            "restored",
            "as before",
            "wrong",
            "wrong elsewhere",
            "ms a field",
        ],
        [
            [
                *key,
                share(tally["right"], tally["broke"]),
                share(tally["restored"], tally["broke"]),
                share(tally["as before"], tally["proposals"]),
                share(tally["wrong"], tally["proposals"]),
                share(tally["wrong elsewhere"], tally["proposals"]),
                1000 * tally["seconds"] / tally["fields"],
            ]
            for key, tally in repairs.items()
        ],
    )


def main():
    checks, repairs = defaultdict(Counter), defaultdict(Counter)
    for number, (name, rows) in enumerate(load_sites()):
        measure(Site(name, rows), "held out" if number % 4 == 3 else "tuning", checks, repairs)
    print_results(checks, repairs)


if __name__ == "__main__":
    main()
