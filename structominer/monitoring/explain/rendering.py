"""An explanation as labelled lines, laid out as plain text or as a notebook's HTML table."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nlargest
from html import escape

from structominer.monitoring.explain.diagnosis import Diagnosis
from structominer.monitoring.explain.formatting import counted, located, one_line, shown
from structominer.monitoring.explain.model import (
    Explanation,
    ProcessingStep,
    Ranking,
    SourceAttempt,
)

_MAX_LINE = 400
_CANDIDATES_SHOWN = 4
_FEATURES_SHOWN = 3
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
    if node.kind in ("record", "list", "dict") and isinstance(node.value, list | dict):
        return counted(len(node.value), "item" if node.is_collection else "field")
    return shown(node.value)


def facts(node: Explanation) -> Iterator[tuple[str, str]]:
    """Labelled lines, in the order that things happened."""
    diagnoses = {diagnosis.source: diagnosis for diagnosis in node.diagnoses}
    for attempt in node.sources:
        yield (
            "source",
            f"{one_line(repr(attempt.source), _MAX_LINE)}: {_match_summary(attempt, node)}",
        )
        if attempt.source in node.rankings:
            yield from _best_candidates(node.rankings[attempt.source])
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
        yield "error", one_line(node.error.reason, _MAX_LINE)
        if node.error.hint:
            yield "fix", one_line(node.error.hint, _MAX_LINE)
    if node.note:
        yield "note", one_line(node.note, _MAX_LINE)


def _match_summary(attempt: SourceAttempt, node: Explanation) -> str:
    if attempt.problem:
        return one_line(attempt.problem, _MAX_LINE)
    if not attempt.matches:
        return "no match"
    matches = counted(attempt.matches, "match", "matches")
    if attempt.used:
        return matches
    return f"{matches}, {'blank' if node.match is None else 'blank or hidden'}"


def _best_candidates(ranking: Ranking) -> Iterator[tuple[str, str]]:
    """The highest scores, each with the features that weigh the most."""
    candidates, (table, threshold) = ranking
    needed = f"; an answer needs {threshold:+.1f}" if candidates else ""
    yield "weighed", counted(len(candidates), "candidate") + needed
    for candidate in candidates[:_CANDIDATES_SHOWN]:
        terms = [(name, table.get(name, 0)) for name in candidate.features]
        strongest = nlargest(_FEATURES_SHOWN, terms, key=lambda term: abs(term[1]))
        reasons = ", ".join(f"{name} {weight:+.1f}" for name, weight in strongest)
        line = f"{candidate.score:+.1f} {shown(str(candidate.value), 60)} in {candidate.place}"
        yield "score", one_line(f"{line}: {reasons}", _MAX_LINE)


def _near_misses(diagnosis: Diagnosis, node: Explanation) -> Iterator[tuple[str, str]]:
    if diagnosis.matching:
        matches = counted(diagnosis.matches, "match", "matches")
        line = f"{diagnosis.matching} has {matches}, but none with {diagnosis.rest}"
        yield "partly", one_line(line, _MAX_LINE)
    for element, text in diagnosis.candidates:
        yield "nearest", f"{located(element)}: {shown(text, 60)}"
    if diagnosis.hint and (node.error is None or node.error.hint != diagnosis.hint):
        yield "hint", one_line(diagnosis.hint, _MAX_LINE)


def _describe(step: ProcessingStep) -> str:
    if step.error is not None:
        return one_line(f"{step.name} raised {type(step.error).__name__}: {step.error}", _MAX_LINE)
    return f"{one_line(step.name)} -> {shown(step.value)}"


def children_to_show(node: Explanation, limit: int) -> tuple[list[Explanation], int]:
    """The children to show, and how many are omitted. A list shows its first items and failures."""
    if not node.is_collection:
        return node.children, 0
    items = [c for c in node.children if not c.path.endswith(" key") or c.error or len(c.steps) > 1]
    later = items[limit:]
    failed = [item for item in later if item.errors][:limit]
    dropped = [item for item in later if item.status == "dropped"][:1]
    kept = items[:limit] + [item for item in later if item in failed or item in dropped]
    return kept, len(items) - len(kept)


ITEMS_SHOWN = 3


def render_text(node: Explanation, items: int = ITEMS_SHOWN) -> str:
    """The lines for a value, or for each field of a document. Long lists are cut to `items`."""
    parts = node.children if node.field is None else [node]
    return "\n\n".join("\n".join(_lines(part, "", items)) for part in parts)


def _lines(node: Explanation, indent: str, items: int) -> Iterator[str]:
    yield f"{indent}{one_line(node.path)}: {outcome(node)}"
    indent += "  "
    for label, text in facts(node):
        yield f"{indent}{label:<8} {text}"
    if node.status == "dropped" and indent != "  ":
        return
    children, omitted = children_to_show(node, items)
    for child in children:
        yield from _lines(child, indent, items)
    if omitted:
        yield f"{indent}and {omitted:,} more"


_ITEMS_SHOWN = 5
_COLUMNS = {
    "Source": ("source", "weighed", "score", "partly", "nearest", "hint"),
    "Element": ("element",),
    "Text": ("text",),
    "Steps": (*_STEP_LABELS.values(), "error", "fix", "note"),
}
_CELL = "text-align:left;vertical-align:top"


def render_table(node: Explanation) -> str:
    """One row for each value."""
    head = "".join(f'<th style="{_CELL}">{name}</th>' for name in ("Field", "Value", *_COLUMNS))
    parts = node.children if node.field is None else [node]
    body = "".join(row for part in parts for row in _rows(part))
    # The classes keep notebooks from typesetting what stands between two dollar signs.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )


def _rows(node: Explanation) -> Iterator[str]:
    lines = list(facts(node))
    cells = [escape(one_line(node.path)), escape(outcome(node))]
    for labels in _COLUMNS.values():
        cells.append(
            "<br>".join(
                escape(text if label in ("source", "element", "text") else f"{label}: {text}")
                for label, text in lines
                if label in labels
            )
        )
    colour = ' style="color:#d1242f"' if node.error else ""
    yield f"<tr{colour}>" + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells) + "</tr>"
    children, omitted = children_to_show(node, _ITEMS_SHOWN)
    for child in children:
        yield from _rows(child)
    if omitted:
        yield f'<tr><td colspan="6" style="{_CELL}">and {omitted:,} more</td></tr>'
