"""An explanation as one HTML file: the marked page beside the values and errors."""

from __future__ import annotations

from collections import defaultdict
from html import escape
from importlib.resources import files

from structominer.monitoring.explain.formatting import counted, one_line
from structominer.monitoring.explain.model import Explanation
from structominer.monitoring.explain.rendering import children_to_show, facts, outcome
from structominer.monitoring.explain.sanitizer import Mark, sanitized_copy
from structominer.values.text import Element

_ITEMS_SHOWN = 200
_COLOURS = 6
_POLICY = (
    '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; '
    "style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; "
    "form-action 'none'\">"
)
_HEAD = f'<!DOCTYPE html><meta charset="utf-8">{_POLICY}'


def is_report(start: bytes) -> bool:
    """Whether a file that starts so is a report."""
    return b": structominer report</title>" in start


def render_report(explanation: Explanation) -> str:
    """The report's markup. It holds no script, and the page stands in a sandboxed frame.

    The frame may run nothing. It keeps the report's origin only so that Chromium paints the two
    together; otherwise a screenshot often catches it blank.
    """
    is_document = explanation.field is None
    fields = explanation.children if is_document else [explanation]
    title = escape(type(explanation.value).__name__ if is_document else one_line(explanation.path))
    marks, anchors = _marks(fields)
    page = f"{_HEAD}{_style('marks.css')}{sanitized_copy(explanation.page, marks)}"
    cards = "".join(
        f'<section class="c{index % _COLOURS}">{_entry(field, "", anchors)}</section>'
        for index, field in enumerate(fields)
    )
    errors = len(explanation.errors)
    report = f"""{_HEAD}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}: structominer report</title>
{_style("report.css")}
<header>
  <h1>{title}</h1>
  <span class="url">{escape(one_line(explanation.page.url or ""))}</span>
  <span class="count">{counted(len(fields), "field")}</span>
  <span class="count {"bad" if errors else "good"}">{counted(errors, "error")}</span>
</header>
<main>
  <iframe name="page" title="The page" sandbox="allow-same-origin" srcdoc="{escape(page)}"></iframe>
  <aside>{cards}</aside>
</main>
"""
    return report.encode(errors="replace").decode()


def _style(name: str) -> str:
    return f"<style>{files(__package__).joinpath(name).read_text(encoding='utf-8')}</style>"


def _marks(fields: list[Explanation]) -> tuple[dict[Element, list[Mark]], dict[Explanation, str]]:
    """The marks for each matched element, and the anchor of each value that has one."""
    marks: dict[Element, list[Mark]] = defaultdict(list)
    anchors: dict[Explanation, str] = {}

    def visit(node: Explanation, parent_path: str, colour: str) -> None:
        if node.element is not None and not node.is_collection and not node.path.endswith(" key"):
            anchors[node] = f"sm-{len(anchors)}"
            kind = {"failed": "failed", "dropped": "dropped"}.get(node.status, colour)
            is_child = node.path.startswith(f"{parent_path}.")
            name = one_line(node.path[len(parent_path) + 1 :] if is_child else node.path, 40)
            marks[node.element].append(
                Mark(anchors[node], name, f"{kind} group" if node.children else kind)
            )
        for child in node.children:
            visit(child, node.path, "dropped" if node.status == "dropped" else colour)

    for index, field in enumerate(fields):
        visit(field, "", f"c{index % _COLOURS}")
    return marks, anchors


def _entry(node: Explanation, parent_path: str, anchors: dict[Explanation, str]) -> str:
    name = escape(one_line(node.path.removeprefix(parent_path).removeprefix(".")))
    link = ""
    if node in anchors:
        target = f'href="about:srcdoc#{anchors[node]}" target="page"'
        where = f"line {node.line}" if node.line else "show"
        link = f'<a {target} title="Show on the page">{where}</a>'
    lines = "".join(
        f'<dt class="{label}">{label}</dt><dd class="{label}">{escape(text)}</dd>'
        for label, text in facts(node)
    )
    children, omitted = children_to_show(node, _ITEMS_SHOWN)
    inside = "".join(_entry(child, node.path, anchors) for child in children)
    if omitted:
        inside += f"<p>and {omitted:,} more</p>"
    is_plain = node.status == "found" and len(node.steps) < 2 and node.match is not None
    is_open = node.error or node.note or not (parent_path or is_plain)
    return (
        f'<details class="{node.status}"{" open" if is_open else ""}><summary><b>{name}</b>'
        f'<code class="{"size" if children else "value"}">{escape(outcome(node))}</code>{link}'
        f"</summary><dl>{lines}</dl></details>"
        + (f'<div class="inside">{inside}</div>' if inside else "")
    )
