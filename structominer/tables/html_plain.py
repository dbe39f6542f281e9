"""A quick reading of well-formed tables that hide nothing, which most are.

Cutting up the serialised table is several times as fast as visiting each cell. It gives the same
rows as `html_parts`, or gives up.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from structominer.tables.grid import Row, Span
from structominer.tables.html_parts import RowGroup, is_all_th
from structominer.values.text import BLOCK_TAGS, UNRENDERED_TAGS, Element, collapse

_CELL, _ROW = "\0", "\1"
_HOLDERS = ("table", "thead", "tbody", "tfoot")
_BESIDE_ROWS = ("caption", "colgroup", "col")
_CELL_START = r"<t[dh](?: [^>]*+)?+>"
_BETWEEN_CELLS = re.compile(rf"</t[dh]>\s*+{_CELL_START}")
_ROW_START = re.compile(rf"<tr(?: [^>]*+)?+>\s*+{_CELL_START}")
_BETWEEN_ROWS = re.compile(rf"</t[dh]>\s*+</tr>\s*+{_ROW_START.pattern}")
_ROW_END = re.compile(r"</t[dh]>\s*+</tr>")
_TABLE_PART = re.compile(r"</?t(?:[dhr]|able|head|body|foot)[ >]")
_BLOCK_TAG = re.compile(rf"</?(?:{'|'.join(sorted(BLOCK_TAGS))})(?: [^>]*+)?+>")
_TAG = re.compile(r"<[^>]*+>")
_MAY_HIDE = re.compile(r" hidden[ =>]|display\s*+:\s*+none", re.IGNORECASE)
_count_rows = etree.XPath("count(tr)")
_NOT_PLAIN: tuple[Any, ...] = (
    *UNRENDERED_TAGS,
    "title",
    "table",
    "xmp",
    "plaintext",
    etree.Comment,
    etree.PI,
    etree.Entity,
)


def plain_row_groups(table: Element) -> list[RowGroup] | None:
    if next(table.iterdescendants(*_NOT_PLAIN), None) is not None:
        return None
    first = next((part for part in table if part.tag not in _BESIDE_ROWS), None)
    if first is not None and first.tag == "tr":
        holders = [table]
    else:
        holders = [part for part in table if part.tag not in _BESIDE_ROWS]
    groups = []
    for holder in holders:
        if holder.tag not in _HOLDERS or (group := _group(holder)) is None:
            return None
        groups.append(group)
    return groups


def _group(holder: Element) -> RowGroup | None:
    markup = etree.tostring(holder, encoding="unicode", method="html", with_tail=False)
    text = _text(markup)
    if text is None:
        return None
    lines = text.split(_ROW)
    if len(lines) != _count_rows(holder):
        return None
    spanning = set(holder.xpath("tr[*/@colspan or */@rowspan]") if "span=" in markup else ())
    rows = _rows(holder, lines, spanning, has_th="<th>" in markup or "<th " in markup)
    return RowGroup(holder.tag, rows, len(lines), bool(spanning))


def _rows(holder: Element, lines: list[str], spanning: set[Element], has_th: bool) -> Iterator[Row]:
    cells: Any  # A `tr` is the sequence of its cells, and making an object of each costs much more.
    for line, cells in zip(lines, holder.iterchildren("tr"), strict=True):
        values = line.split(_CELL)
        spans: dict[int, Span] | None = {} if cells in spanning else None
        yield Row(0, values, spans, cells, has_th and is_all_th(cells, values), cells)


def _text(markup: str) -> str | None:
    """The collapsed text of the rows, with a mark between cells and another between rows."""
    start = _ROW_START.search(markup)
    end = _ROW_END.match(markup, max(markup.rfind("</td>"), markup.rfind("</th>"), 0))
    if not start or not end or _ROW in markup or "&#" in markup or _may_hide(markup):
        return None
    if _TABLE_PART.search(markup, 1, start.start()) or markup.find("<tr", end.end()) >= 0:
        return None
    text = markup[start.end() : end.start()].replace("</td><td>", _CELL)
    text = _BETWEEN_ROWS.sub(_ROW, _BETWEEN_CELLS.sub(_CELL, text))
    if _TABLE_PART.search(text):
        return None
    text = collapse(_TAG.sub("", _BLOCK_TAG.sub(" ", text)))
    for mark in _CELL, _ROW:
        text = text.replace(" " + mark, mark).replace(mark + " ", mark)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _may_hide(markup: str) -> bool:
    lowered = markup.lower()
    return ("hidden" in lowered or "none" in lowered) and bool(_MAY_HIDE.search(markup))
