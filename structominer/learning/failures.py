"""Says why a field cannot be learned."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import combinations
from typing import Any

from structominer.errors import FieldError, LearningError
from structominer.fields.description import compile_field
from structominer.learning.embedded_data import json_texts
from structominer.learning.examples import Sample, Task, agrees, common_type, is_absent, leaves
from structominer.learning.proposals import for_value
from structominer.learning.spellings import search_strings
from structominer.learning.trials import Candidate, outcome
from structominer.sources.matches import element_of
from structominer.values.text import collapse

_SHOWN = 100
_MAX_CHECKED = 200
_NOT_SEARCHED = (
    ". The page's source has it, but the search does not reach into comments, parts of words, "
    "long texts or deeply nested data"
)


def check_consistent(task: Task) -> None:
    """Raise if one page is shown twice with different values."""
    for one, other in combinations(task.samples, 2):
        is_same = (
            one.page.markup == other.page.markup if one.page.markup else one.scope is other.scope
        )
        if is_same and one.page.url == other.page.url and not agrees(one.value, other.value):
            raise LearningError(
                f"{task.path}: examples {one.number} and {other.number} contradict each other: "
                f"they give {_shown(one.value)} and {_shown(other.value)} for the same page"
            )


def missing_value(task: Task) -> LearningError | None:
    """The error for the first value that is nowhere in its sample."""
    values = [(sample, value) for sample in task.with_value for value in leaves(sample.value)]
    values.sort(
        key=lambda pair: any(needle in pair[0].text_map.text for needle in search_strings(pair[1]))
    )
    for sample, value in values[:_MAX_CHECKED]:
        if not any(
            for_value(sample, task.name, value, common_type(task.path, [value]), many=False)
        ):
            where = "on the page" if sample.is_whole_page else "in its record"
            nearest = _nearest_text(sample, value)
            if isinstance(value, bool):
                return LearningError(
                    f"{task.path}: example {sample.number} has no word such as yes or no; if the "
                    "page has words of its own, give an example of each answer and name the field "
                    "after them"
                )
            in_source = sample.is_whole_page and str(value) in (sample.page.text or "")
            return LearningError(
                f"{task.path}: {_shown(value)} is not {where} of example {sample.number}; "
                + (f"the nearest text is {_shown(nearest)}" if nearest else "it has no text")
                + _NOT_SEARCHED * in_source
            )
    return None


def no_fitting_source(task: Task, search: Callable[[Task], list[Candidate]]) -> LearningError:
    """The error for values that are on their pages, but that no single field gives."""
    first = task.with_value[0]
    alone = search(task._replace(samples=[first], unlabelled=())) if len(task.samples) > 1 else []
    for candidate in alone:
        for sample in task.samples:
            if not agrees(found := outcome(compile_field(candidate.field), sample), sample.value):
                return LearningError(
                    f"{task.path}: the examples contradict each other, or their pages differ too "
                    f"much: {' or '.join(map(repr, candidate.sources))} gives "
                    f"{_shown(first.value)} in example {first.number}, but in "
                    f"{_which(sample, first)} it gives {_shown(found)}, not {_shown(sample.value)}"
                )
    advice = (
        "give every item of the list in the page's order, or the first few and then ..."
        if isinstance(first.value, list | tuple)
        else "give the whole text that holds it, or an example that reads one way only"
    )
    return LearningError(
        f"{task.path}: none of the likeliest sources gives exactly {_shown(first.value)} "
        f"in example {first.number}; {advice}"
    )


def _which(sample: Sample, first: Sample) -> str:
    return "another record" if sample.number == first.number else f"example {sample.number}"


def _nearest_text(sample: Sample, value: Any) -> str | None:
    wanted = str(value)[:_SHOWN].casefold()
    texts = {text[: 2 * _SHOWN].casefold(): text for text in _texts(sample)}
    for cutoff in (0.8, 0.5, 0):
        if nearest := get_close_matches(wanted, texts, n=1, cutoff=cutoff):
            return texts[nearest[0]]
        if holding := [folded for folded in texts if wanted in folded]:
            return texts[min(holding, key=len)]
    return None


def _texts(sample: Sample) -> Iterable[str]:
    text_map = sample.text_map
    text_nodes = text_map.within(element_of(sample.scope))
    texts = json_texts(sample) or [text_map.text_nodes[at].text for at in text_nodes]
    return map(collapse, texts[:5000])


def _shown(value: Any) -> str:
    if isinstance(value, FieldError):
        return f"an error ({value.reason})"
    if is_absent(value):
        return "nothing"
    text = repr(value) if isinstance(value, str | list | tuple | dict) else str(value)
    return text if len(text) <= _SHOWN else text[:_SHOWN] + "..."
