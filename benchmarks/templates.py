"""Learned and written templates, beside one lxml parse and beside difflib.

Pairs are the first two pages of each `swde` site, on which the learner was tuned, and the last
two, on which it was not. Each template must rebuild both of its pages before anything is timed.
difflib applies the same rule (with `autojunk=False`) in Python; its time grows quadratically,
so it gets the first 4,000 characters of three pairs, and must find the same literals.
Growth is the time for 1 MB over the time for 100 KB, at tolerance 5. Memory is the growth of a
new process's peak resident size while it learns, over the length of one sample (Linux only).
Fields and patterns run beside a hand-written turbohtml loop that gives the same records. On the
`news` pages, where a pattern and a selector cannot agree on every link, most records must.
"""

import random
import re
import subprocess
import sys
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

import turbohtml
from harness import load_corpus, print_table, race
from lxml import etree

from structominer import (
    DecimalField,
    Document,
    IntField,
    ListField,
    Pattern,
    PatternField,
    Template,
    TemplateField,
)


@cache
def pages():
    return [row["page"].decode("utf-8", "replace") for row in load_corpus("swde")]


def learn(samples, tolerance=5):
    template = Template(tolerance)
    for sample in samples:
        template.learn(sample)
    return template


def check(template, samples):
    for sample in samples:
        pairs = zip(template.literals, (*template.extract(sample), ""), strict=True)
        assert "".join(literal + value for literal, value in pairs) == sample


def real_pairs(offset):
    pairs = [pages()[first : first + 2] for first in range(offset, len(pages()), 10)]
    jobs = [(pair, pair[1].encode(), learn(pair)) for pair in pairs]
    for pair, _, template in jobs:
        check(template, pair)
        check(learn(pair, 0), pair)
    tools = {
        "lxml parse of one page": lambda job: etree.HTML(job[1]),
        "learn a pair, tolerance 5": lambda job: learn(job[0]),
        "learn a pair, tolerance 0": lambda job: learn(job[0], 0),
        "extract, tolerance 5": lambda job: job[2].extract(job[0][1]),
    }
    return race(tools, jobs, rounds=15)


def beside_lxml():
    tuned, held_out = real_pairs(0), real_pairs(8)
    parse = "lxml parse of one page"
    print_table(
        ["swde", "tuned: ms", "lxml parses", "held out: ms", "lxml parses"],
        [
            [name, tuned[name], tuned[name] / tuned[parse], ms, ms / held_out[parse]]
            for name, ms in held_out.items()
        ],
    )


def difflib_literals(pair):
    blocks = SequenceMatcher(None, *pair, autojunk=False).get_matching_blocks()
    return [pair[0][start : start + size] for start, _, size in blocks if size > 5]


def beside_difflib():
    pairs = [[page[:4000] for page in pages()[first : first + 2]] for first in (8, 48, 88)]
    for pair in pairs:
        assert list(filter(None, learn(pair).literals)) == difflib_literals(pair)
    times = race({"structominer": learn, "difflib": difflib_literals}, pairs, rounds=2)
    print_table(
        ["learn 4,000 characters", "ms", "times as long"],
        [[name, ms, ms / times["structominer"]] for name, ms in times.items()],
    )


def table(size, side):
    rng = random.Random(side)
    row = '<tr><td class="name">{:x}</td><td class="price">{}</td></tr>\n'.format
    return "".join(row(rng.getrandbits(32), rng.randrange(9999)) for _ in range(size // 50))


SHAPES = {
    "real pages, joined": lambda size, side: "".join(pages()[side::2]),
    "a table of random values": table,
    "equal pieces, all tied": lambda size, side: "".join(
        f"<{i:07}>{'XY'[side]}" for i in range(size // 10)
    ),
    "one letter": lambda size, side: "ab"[side] + "a" * size,
    "unrelated letters": lambda size, side: random.Random(side).randbytes(size // 2).hex(),
    "ever longer runs of one letter": lambda size, side: "".join(
        "a" * length + "XY"[side] for length in range(int((2 * size) ** 0.5) + 2)
    ),
}


def samples_of(shape, size):
    return [SHAPES[shape](size, side)[:size] for side in (0, 1)]


def peak_bytes():
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def print_memory(shape):
    samples = samples_of(shape, 1_000_000)
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before = peak_bytes()
    learn(samples)
    print((peak_bytes() - before) / len(samples[0]))


def growth():
    rows = []
    for shape in SHAPES:
        small, large = samples_of(shape, 100_000), samples_of(shape, 1_000_000)
        check(learn(large), large)
        # Ten small runs to one large, since the clock is coarse.
        small_ms, large_ms = (race({"": learn}, s, rounds=3)[""] for s in ([small] * 10, [large]))
        memory = float(subprocess.check_output([sys.executable, __file__, shape]))
        rows.append([shape, small_ms, large_ms, large_ms / small_ms, memory])
    print_table(["learn a pair", "100 KB: ms", "1 MB: ms", "growth", "bytes a character"], rows)


def patterns():
    page = f"<table>{table(100_000, 0)}</table>"
    rows = Pattern('<tr><td class="name">{{name}}</td><td class="price">{{price}}</td></tr>')
    failing = Pattern("<td{{re.ignore}}" * 20 + "<never>")

    def with_lxml(page):
        return [{"name": row[0].text, "price": row[1].text} for row in etree.HTML(page).iter("tr")]

    assert rows.findall(page) == with_lxml(page)
    assert failing.findall(page) == []
    tools = {
        "lxml, by hand": with_lxml,
        "Pattern.findall": rows.findall,
        "20 wildcards that fail": failing.findall,
    }
    print_table(["a table of 2,000 rows", "ms"], race(tools, [page], rounds=10).items())


class Offers(Document):
    offers = PatternField(
        pattern='<li class="offer"><b>{{name}}</b> <i>{{price}}</i>',
        structure={"price": DecimalField()},
    )


class Notes(Document):
    offers = ListField(
        css=".offer p",
        item=TemplateField(template="Sold by {by}, {left} left", structure={"left": IntField()}),
    )


def selected(page, selector):
    return turbohtml.parse(page, positions=False).select(selector)


def offers_by_hand(page):
    return [
        {"name": row.select_one("b").text, "price": Decimal(row.select_one("i").text[1:])}
        for row in selected(page, ".offer")
    ]


def notes_by_hand(page, note=re.compile(r"Sold by (.*?), (\d+) left")):
    found = (note.fullmatch(row.text) for row in selected(page, ".offer p"))
    return [{"by": one[1], "left": int(one[2])} for one in found]


def fields():
    offer = (
        '<li class="offer"><b>Lamp {0}</b> <i>${0}.50</i><p>Sold by Shop {0}, {1} left</p></li>\n'
    )
    rows = []
    for name, cls, by_hand in [
        ("PatternField", Offers, offers_by_hand),
        ("TemplateField", Notes, notes_by_hand),
    ]:
        for size in (5, 500, 5000):
            page = ("<ul>" + "".join(offer.format(n, n % 40) for n in range(size))).encode()
            assert cls(page)["offers"] == by_hand(page)
            times = race({"ours": cls, "peer": by_hand}, [page] * (5000 // size))
            rows.append(
                [f"{name}, {size:,} records", *times.values(), times["peer"] / times["ours"]]
            )
    print_table(["typed records", "ms", "turbohtml, ms", "times as fast"], rows)


def real_patterns():
    news = [row["page"].decode("utf-8", "replace") for row in load_corpus("news")]
    rows = []
    for text, selector, name in [
        ('<a {{re.ignore}}href="{{x}}"{{re.ignore}}</a>', "a[href]", "href"),
        ('<img {{re.ignore}}src="{{x}}"', "img[src]", "src"),
    ]:
        pattern = Pattern(text)

        def by_hand(page, selector=selector, name=name):
            return [{"x": element.attrs[name]} for element in selected(page, selector)]

        ours, theirs = (
            {r["x"] for page in news for r in f(page)} for f in (pattern.findall, by_hand)
        )
        assert len(ours & theirs) > 0.7 * len(theirs)
        times = race({"ours": pattern.findall, "peer": by_hand}, news)
        rows.append([f"`{text}`", *times.values(), times["peer"] / times["ours"]])
    print_table(["findall on news", "ms", "turbohtml, ms", "times as fast"], rows)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print_memory(sys.argv[1])
    else:
        beside_lxml()
        beside_difflib()
        growth()
        patterns()
        real_patterns()
        fields()
