"""Fits a ranker's weights on labelled pages, and reports how well they do on other sites.

    python scripts/fit_weights.py NAME

runs `main()` of `scripts/training/NAME.py`, which turns its pages into examples and calls `train`.
It needs numpy and scipy, and the corpora in the folder that STRUCTOMINER_CORPUS names.

The model is a conditional logit: each page chooses among its candidates and "no answer", with
odds that grow with their scores. The fitted score of "no answer" is the threshold.
"""

import gzip
import importlib
import json
import os
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from structominer.analysis.ranking import Weights

FOLDS = 10
_NO_ANSWER = "(no answer)"


class Example(NamedTuple):
    """One labelled page."""

    site: str
    """Pages of one site are never split between fitting and testing."""
    group: str
    """The line of the report on which it counts, such as the name of its corpus."""
    candidates: Sequence[tuple[Sequence[str], bool]]
    """The features of each candidate, and whether its value is right."""
    has_answer: bool = True
    """False if the right answer is to give none."""
    importance: float = 1.0
    """How much it counts in fitting. At zero it is only tested."""


class Settings(NamedTuple):
    penalty: float = 0.3
    """How hard each weight is pulled towards its prior."""
    priors: Mapping[str, float] = {}
    """The weights to assume where the pages say little. The default is zero.

    A weight never takes the opposite sign of its prior, so the evidence reads as it should.
    """
    least_sites: int = 3
    """A feature with no prior is left out if fewer sites have it."""
    caution: float = 0.0
    """Added to the fitted threshold. More gives fewer answers, and fewer wrong ones."""


def read_corpus(name: str) -> Iterator[dict[str, Any]]:
    """The labels of one corpus, each with its bytes under `page` and its host under `site`."""
    folder = Path(os.environ["STRUCTOMINER_CORPUS"], name)
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        site = (urlsplit(row.get("url") or "").hostname or row["file"]).removeprefix("www.")
        yield {"site": site, **row, "page": gzip.decompress((folder / row["file"]).read_bytes())}


def fit(examples: Sequence[Example], settings: Settings) -> Weights:
    examples = [example for example in examples if example.candidates and example.importance]
    names = [*_feature_names(examples, settings), _NO_ANSWER]
    options, is_right, starts = _options(examples, names)
    page = np.repeat(np.arange(len(examples)), np.diff([*starts, len(is_right)]))
    importance = np.array([example.importance for example in examples])
    priors = np.array([settings.priors.get(name, 0.0) for name in names])
    penalty = np.array([settings.penalty * (name != _NO_ANSWER) for name in names])

    def softmax(scores):
        """For each page the log of its total odds, and for each option its share of them."""
        top = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - top[page])
        total = np.add.reduceat(odds, starts)
        return top + np.log(total), odds / total[page]

    def loss(weights):
        scores = options @ weights
        log_all, share = softmax(scores)
        log_right, share_of_right = softmax(np.where(is_right, scores, -np.inf))
        pull = penalty * (weights - priors)
        value = importance @ (log_all - log_right) + pull @ (weights - priors) / 2
        return value, options.T @ (importance[page] * (share - share_of_right)) + pull

    bounds = [(0 if prior > 0 else None, 0 if prior < 0 else None) for prior in priors]
    fitted = minimize(loss, priors, jac=True, method="L-BFGS-B", bounds=bounds).x
    table = {name: round(float(weight), 2) for name, weight in zip(names, fitted, strict=True)}
    threshold = round(table.pop(_NO_ANSWER) + settings.caution, 2)
    return Weights(table, threshold)


def _feature_names(examples: Sequence[Example], settings: Settings) -> list[str]:
    sites = defaultdict(set)
    for example in examples:
        for features, _ in example.candidates:
            for name in features:
                sites[name].add(example.site)
    common = {name for name in sites if len(sites[name]) >= settings.least_sites}
    return sorted(common | settings.priors.keys())


def _options(examples: Sequence[Example], names: Sequence[str]):
    """A row of features for each option, whether it is right, and where each page's rows start."""
    column = {name: index for index, name in enumerate(names)}
    columns, row_ends, is_right, starts = [], [0], [], []
    for example in examples:
        starts.append(len(is_right))
        all_wrong = not any(right for _, right in example.candidates)
        for features, right in [*example.candidates, ([_NO_ANSWER], all_wrong)]:
            columns += [column[name] for name in features if name in column]
            row_ends.append(len(columns))
            is_right.append(right)
    matrix = csr_matrix((np.ones(len(columns)), columns, row_ends), (len(is_right), len(names)))
    return matrix, np.array(is_right), np.array(starts)


def fold_of(site: str) -> int:
    return zlib.crc32(site.encode()) % FOLDS


def fit_folds(
    examples: Sequence[Example], settings: Settings, always: Sequence[Example] = ()
) -> list[Weights]:
    """For each fold, the weights fitted without its sites, and with the examples in `always`."""
    return [
        fit([*(e for e in examples if fold_of(e.site) != fold), *always], settings)
        for fold in range(FOLDS)
    ]


def outcome(example: Example, weights: Weights) -> bool | None:
    """Whether the answer for a page is right, or `None` if there is no answer."""
    scored = [(weights.score(features), right) for features, right in example.candidates]
    score, right = max(scored, key=lambda pair: pair[0], default=(-np.inf, False))
    return right if score >= weights.threshold else None


def report(title: str, examples: Sequence[Example], outcomes: Sequence[bool | None]) -> None:
    """Print the accuracy, precision, recall and F1 of each group."""
    groups = defaultdict(Counter)
    for example, result in zip(examples, outcomes, strict=True):
        groups[example.group].update(
            pages=1,
            labelled=int(example.has_answer),
            given=int(result is not None),
            right=int(bool(result)),
            rightly_none=int(result is None and not example.has_answer),
        )
    print(f"{title:32} pages  accuracy  precision  recall     F1")
    for group, count in groups.items():
        accuracy = (count["right"] + count["rightly_none"]) / count["pages"]
        precision = count["right"] / max(count["given"], 1)
        recall = count["right"] / max(count["labelled"], 1)
        f1 = 2 * count["right"] / max(count["given"] + count["labelled"], 1)
        figures = f"{accuracy:9.3f} {precision:10.3f} {recall:7.3f} {f1:6.3f}"
        print(f"  {group:30} {count['pages']:5} {figures}")


def train(examples: Sequence[Example], path: Path, settings: Settings) -> list[Weights]:
    """Report on unseen sites, then fit on all and write the file. Gives each fold's weights."""
    folds = fit_folds(examples, settings)
    unseen = [outcome(example, folds[fold_of(example.site)]) for example in examples]
    report("cross-validated by site", examples, unseen)
    weights = fit(examples, settings)
    report("fitted on all", examples, [outcome(example, weights) for example in examples])
    weights.save(path)
    return folds


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    importlib.import_module(f"training.{sys.argv[1]}").main()
