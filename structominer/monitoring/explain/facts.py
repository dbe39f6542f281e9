"""What there is to say about an explanation, for the text, the table and the report to lay out."""

from __future__ import annotations

from collections.abc import Iterator

from structominer.fields.containers import Container
from structominer.monitoring.explain.diagnosis import Diagnosis
from structominer.monitoring.explain.model import Attempt, Explanation, Step
from structominer.monitoring.explain.wording import counted, located, one_line, shown

_SENTENCE = 400
_STEP_LABELS = {
    "computed": "compute",
    "preprocessor": "pre",
    "conversion": "convert",
    "postprocessor": "post",
    "error_handler": "handler",
    "filter": "filter",
}


def outcome(node: Explanation) -> str:
    """The value in short, or what became of it."""
    if node.status in ("failed", "dropped"):
        return node.status
    if node.status == "missing":
        return f"missing, so {shown(node.value)}"
    if node.value is None and node.errors:
        return "failed"
    if isinstance(node.field, Container) and isinstance(node.value, list | dict):
        return counted(len(node.value), "item" if node.is_collection else "field")
    return shown(node.value)


def facts(node: Explanation) -> Iterator[tuple[str, str]]:
    """Labelled lines, in the order that things happened."""
    diagnoses = {diagnosis.source: diagnosis for diagnosis in node.diagnoses}
    for attempt in node.sources:
        yield "source", f"{one_line(repr(attempt.source), _SENTENCE)}: {_verdict(attempt, node)}"
        if attempt.source in diagnoses:
            yield from _near_misses(diagnoses[attempt.source], node)
    if node.element is not None and not node.is_collection:
        yield "element", located(node.element)
    if node.raw is not None:
        yield "text", shown(node.raw)
    for step in node.steps:
        if step.kind != "conversion" or len(node.steps) > 1:
            yield _STEP_LABELS[step.kind], _describe(step)
    if node.error is not None:
        yield "error", one_line(node.error.reason, _SENTENCE)
        if node.error.hint:
            yield "fix", one_line(node.error.hint, _SENTENCE)
    if node.note:
        yield "note", one_line(node.note, _SENTENCE)


def _verdict(attempt: Attempt, node: Explanation) -> str:
    if attempt.problem:
        return one_line(attempt.problem, _SENTENCE)
    if not attempt.matches:
        return "no match"
    matches = counted(attempt.matches, "match", "matches")
    if attempt.used:
        return matches
    return f"{matches}, {'blank' if node.match is None else 'blank or hidden'}"


def _near_misses(diagnosis: Diagnosis, node: Explanation) -> Iterator[tuple[str, str]]:
    if diagnosis.matching:
        matches = counted(diagnosis.matches, "match", "matches")
        line = f"{diagnosis.matching} has {matches}, but none with {diagnosis.rest}"
        yield "partly", one_line(line, _SENTENCE)
    for element, text in diagnosis.candidates:
        yield "nearest", f"{located(element)}: {shown(text, 60)}"
    if diagnosis.hint and (node.error is None or node.error.hint != diagnosis.hint):
        yield "hint", one_line(diagnosis.hint, _SENTENCE)


def _describe(step: Step) -> str:
    if step.error is not None:
        return one_line(f"{step.name} raised {type(step.error).__name__}: {step.error}", _SENTENCE)
    return f"{one_line(step.name)} -> {shown(step.value)}"


def worth_showing(node: Explanation, limit: int) -> tuple[list[Explanation], int]:
    """A record's children, or a list's first items and first odd ones, and how many that omits."""
    if not node.is_collection:
        return node.children, 0
    items = [c for c in node.children if not c.path.endswith(" key") or c.error or len(c.steps) > 1]
    later = items[limit:]
    failed = [item for item in later if item.errors][:limit]
    dropped = [item for item in later if item.status == "dropped"][:1]
    kept = items[:limit] + [item for item in later if item in failed or item in dropped]
    return kept, len(items) - len(kept)
