"""Scores a learner on the corpora, for the benchmarks and the corpus tests.

A site's first pages train (three, or one for recipes) and the rest test. Each attribute is learned
alone, as text: as a list if any training page has several values. Whitespace is ignored. A third of
the sites, chosen by a hash of their names, were set aside while the learner was tuned.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from corpora import load_corpus

from structominer import LearningError, discover
from structominer.learning import learn

TRAINING_PAGES = {"swde": 3, "books": 3, "recipes": 1}

Row = dict[str, Any]
Examples = list[tuple[bytes, Any]]
Learner = Callable[[str, Examples, list[bytes]], Callable[[bytes], Any]]


class Answer(NamedTuple):
    file: str
    name: str
    given: Any
    labels: list[str]

    @property
    def is_right(self) -> bool:
        labels = ["".join(label.split()) for label in self.labels]
        if isinstance(self.given, list):
            return bool(labels) and ["".join(item.split()) for item in self.given] == labels
        return self.given is not None and "".join(self.given.split()) in labels


def load_sites(corpus: str) -> dict[str, list[Row]]:
    sites = defaultdict(list)
    for row in load_corpus(corpus):
        sites[row["site"]].append(row)
    return dict(sites)


def set_aside(sites: dict[str, list[Row]]) -> set[str]:
    return set(sorted(sites, key=lambda site: zlib.crc32(site.encode()))[: round(len(sites) / 3)])


def examples_for(name: str, rows: list[Row]) -> Examples:
    labels = [row["values"].get(name, []) for row in rows]
    is_list = any(len(values) > 1 for values in labels)
    values = [found if is_list else next(iter(found), None) for found in labels]
    return [(row["page"], value) for row, value in zip(rows, values, strict=True)]


def structominer(name: str, examples: Examples, unlabelled: list[bytes]) -> Callable[[bytes], Any]:
    try:
        cls = learn([(page, {name: value}) for page, value in examples], unlabelled=unlabelled)
    except LearningError:
        return lambda page: None
    return lambda page: cls(page, strict=False)[name]


def answers(
    rows: list[Row], training: int, learner: Learner = structominer, unlabelled: int = 0
) -> Iterator[Answer]:
    """A site's answers. The learner also sees the first `unlabelled` test pages, without labels."""
    train, test = rows[:training], rows[training:]
    for name in dict.fromkeys(name for row in train for name in row["values"]):
        extract = learner(name, examples_for(name, train), [r["page"] for r in test[:unlabelled]])
        for row in test:
            if name in row["values"]:
                yield Answer(row["file"], name, extract(row["page"]), row["values"][name])


def score(found: list[Answer]) -> tuple[float, float, float]:
    """Precision, recall and F1."""
    counts: Counter[str] = Counter()
    for answer in found:
        counts.update(right=answer.is_right, given=bool(answer.given), wanted=bool(answer.labels))
    right, given, wanted = counts["right"], counts["given"], counts["wanted"]
    return right / max(given, 1), right / max(wanted, 1), 2 * right / max(given + wanted, 1)


def list_f1(columns, titles):
    """The best column's F1 against the titles, as sets of texts without whitespace."""
    wanted = {"".join(title.split()) for title in titles}
    sets = ({"".join(text.split()) for text in texts if isinstance(text, str)} for texts in columns)
    return max((2 * len(found & wanted) / (len(found) + len(wanted)) for found in sets), default=0)


def learned_columns(row):
    cls = learn([(row["page"], {"titles": [*row["titles"][:3], ...]})])
    return [cls(row["page"])["titles"]]


def discovered_columns(row):
    records = next(iter(discover(row["page"], typed=False)(row["page"]).values()))
    return [[record[name] for record in records] for name in records[0]]


def ingredients_found(rows):
    """Whether `discover` reads a site's ingredients whole, and whether it reads only the first."""
    cls = discover([row["page"] for row in rows], typed=False)
    documents = [cls(row["page"], strict=False) for row in rows]
    labels = [row["values"]["ingredients"] for row in rows]

    def has_all(value, items):
        texts = {"".join(str(text).split()) for text in value} if isinstance(value, list) else ()
        return all("".join(item.split()) in texts for item in items)

    def is_first(value, items):
        text = "".join(value.split()) if isinstance(value, str) else ""
        return len(text) > 1 and text in "".join(items[0].split())

    columns = [[document[name] for document in documents] for name in documents[0]]
    return [any(all(map(fits, c, labels)) for c in columns) for fits in (has_all, is_first)]


def recipe_sites():
    sites = load_sites("recipes").values()
    return [rows for rows in sites if all(row["values"].get("ingredients") for row in rows)]


def details_found(cls, rows):
    """Right answers and labelled values on pages 6 to 10, by the fields that fit 1 to 5 best."""
    documents = [cls(row["page"], strict=False) for row in rows]

    def right(attribute, numbers, name):
        values = ((documents[n][name], rows[n]["values"][attribute]) for n in numbers)
        texts = (pair for pair in values if not (pair[0] and isinstance(pair[0][0], dict)))
        return sum(Answer("", attribute, value, labels).is_right for value, labels in texts)

    found = wanted = 0
    for attribute in rows[0]["values"]:
        best = max(documents[0], key=partial(right, attribute, range(5)))
        found += right(attribute, range(5, 10), best)
        wanted += sum(bool(row["values"][attribute]) for row in rows[5:])
    return found, wanted
