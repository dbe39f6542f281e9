"""Reads the texts of a record's children for all its rows in one XSLT transformation.

It gives what `matching` gives, without a Python object for each element. The stylesheet reads only
ordinary matches. Rows with anything hidden or struck out, and matches that a field wants to look at
itself, are left to `matching`.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from lxml import etree

from structominer.analysis.visibility import specially_shown, text_templates
from structominer.engine.matching import Read, item_matches, pick, read_text
from structominer.errors import ConversionError
from structominer.fields.base import Field, XPathReading
from structominer.fields.lists import ListField
from structominer.page import Page
from structominer.sources.columns import TextColumn, rows_of
from structominer.sources.matches import Found, MachineText, Match, element_of, is_machine_attribute
from structominer.sources.selectors import Selector
from structominer.values.columns import Groups, grouped, one_each
from structominer.values.text import Element, collapse_all
from structominer.xpath.order import ancestors_of
from structominer.xpath.parser import parse_xpath
from structominer.xpath.query import Rows
from structominer.xpath.rewrites import FIRST
from structominer.xpath.syntax import SELF, Expr, Filter, Operation, Path, Step, is_positional

_ROWS_IN_A_NODE_SET = 1000
"""libxml2 compares each node that is added to a set with all that are in it."""

_FILLED = parse_xpath("normalize-space() or @content or @value")

# Random, so that no page can pass its own text for a separator.
_CELL, _ITEM, _COLUMN, _UNREAD = (f"{sign}{os.urandom(6).hex()}" for sign in "|,;?")
_STYLESHEET = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:list="urn:structominer"><xsl:output method="text" encoding="utf-8"/>
<xsl:template match="/" name="rows"><xsl:param name="done" select="/.."/>
  <xsl:variable name="rows" select="list:next-rows($done)"/>
  <xsl:if test="$rows">{columns}<xsl:call-template name="rows">
    <xsl:with-param name="done" select="$rows"/></xsl:call-template></xsl:if>
</xsl:template>
{text_templates}</xsl:stylesheet>"""


class _Child(NamedTuple):
    """A child that the stylesheet reads."""

    name: str
    field: Field[Any]
    path: Path
    tag: str
    """The name of the elements that are or hold its matches, or `*`."""
    reading: XPathReading

    @property
    def step(self) -> Step:
        return self.path.steps[-1]

    @property
    def is_list(self) -> bool:
        return self.field._kind == "list"

    @property
    def finds_elements(self) -> bool:
        return self.step.axis != "attribute" and self.step.test != "text()"


class _Match(Found):
    """Stands for a match whose text was read. Its element is looked up if someone asks."""

    __slots__ = ("_find", "_index", "_text")

    def __init__(self, find: Callable[[int], Match | None], text: str, index: int) -> None:
        self._find = find
        self._text = text
        self._index = index

    @property
    def text(self) -> str:
        return self._text

    @property
    def element(self) -> Element | None:
        match = self._find(self._index)
        return None if match is None else element_of(match)


def read_children(record: Field[Any], scopes: Sequence[Match], page: Page) -> dict[str, Read]:
    """The matches of those children that can be read for all the scopes at once, by name."""
    # libxslt numbers a tree's elements, which would misorder XPath results if its owner moved any.
    if page.is_xml or page.size is None:
        return {}
    stylesheet = _stylesheets.of(record)
    rows = rows_of(scopes, page) if stylesheet.children else None
    if rows is None or rows.are_deeply_nested or rows.order.root not in rows.ancestors:
        return {}
    special, tags = _special_rows(rows, page)
    columns = stylesheet.read(rows)
    read: dict[str, Read] = {}
    for child, cells in zip(stylesheet.children, columns or (), strict=False):
        unread = set(special if child.tag == "*" or child.tag in tags else ())
        with suppress(ConversionError):
            parse = _parse_lists if child.is_list else _parse_values
            read[child.name] = parse(child, cells, unread, scopes, page)
    return read


def _special_rows(rows: Rows, page: Page) -> tuple[list[int], set[object]]:
    """The rows that something hidden or struck out affects, and the tags that it affects."""
    special = page.shared(_specially_shown)
    if not special:
        return [], set()
    affected = ancestors_of(special)
    for element in special:
        if special.isdisjoint(element.iterancestors()):
            affected.update(element.iter())
    indexes = [at for at, row in enumerate(rows.elements) if row in affected]
    return indexes, {element.tag for element in affected}


def _specially_shown(page: Page) -> set[Element]:
    return set(specially_shown(page.root.getroottree().getroot()))


def _parse_values(
    child: _Child, output: str, unread: set[int], scopes: Sequence[Match], page: Page
) -> Read:
    """A cell is empty if nothing matched. A match starts with a space, and may end there."""
    cells = output.split(_CELL)[:-1]
    texts = _texts(child, cells)
    if texts.count("") != cells.count(""):
        unread.update(at for at, cell in enumerate(cells) if cell and not texts[at])
    if 3 * len(unread) > len(scopes):
        return None
    for at in unread:
        texts[at] = pick(child.field, scopes[at], page)[1]
    make = partial(_Match, lambda at: pick(child.field, scopes[at], page)[0])
    return one_each(TextColumn(texts, range(len(texts)), make))


def _parse_lists(
    child: _Child, output: str, unread: set[int], scopes: Sequence[Match], page: Page
) -> Read:
    field: Any = child.field
    cells = output.split(_CELL)[:-1]
    if _UNREAD in output:
        unread.update(at for at, cell in enumerate(cells) if _UNREAD in cell)
    if 3 * len(unread) > len(scopes):
        return None
    items, starts, stops = grouped([cell.split(_ITEM)[1:] for cell in cells])
    texts = _texts(child, items)
    for at in unread:
        matches = item_matches(field, scopes[at], page)
        texts[starts[at] : stops[at]] = [read_text(field.item, match, page) for match in matches]

    @cache
    def all_matches() -> list[Match]:
        return [match for scope in scopes for match in item_matches(field, scope, page)]

    make = partial(_Match, lambda at: all_matches()[at])
    return Groups(TextColumn(texts, range(len(texts)), make), starts, stops)


def _texts(child: _Child, cells: Sequence[str]) -> list[str]:
    if child.reading.value is not None:
        return list(map(str.strip, cells))
    texts = collapse_all(cells)
    is_machine = child.step.axis == "attribute" and is_machine_attribute(child.step.test)
    return list(map(MachineText, texts)) if is_machine else texts


class _Stylesheet:
    """The stylesheet of one record."""

    def __init__(self, record: Field[Any]) -> None:
        found = (_as_child(name, field) for name, field in record._children.items())
        self.children = [child for child in found if child is not None]
        self._feed = _Feed()
        if self.children:
            columns = "".join(map(_column, self.children))
            markup = _STYLESHEET.format(columns=columns, text_templates=text_templates())
            extensions: Any = {("urn:structominer", "next-rows"): self._feed}
            self._transform = etree.XSLT(
                etree.fromstring(markup),
                extensions=extensions,
                regexp=False,
                access_control=etree.XSLTAccessControl.DENY_ALL,
            )

    def read(self, rows: Rows) -> list[str] | None:
        """For each child, the cells of all the rows, if those are in document order."""
        feed = self._feed
        feed.rows = wanted = list(rows.elements)
        try:
            columns = str(self._transform(rows.order.root)).split(_COLUMN)[:-1]
            if feed.done != wanted:
                return None
        except etree.XSLTApplyError:  # The selectors meet it again, one by one.
            return None
        finally:
            feed.reset()
        width = len(self.children)
        return ["".join(columns[at::width]) for at in range(width)]


class _Feed:
    """Hands the stylesheet its rows, and notes them as it saw them: sorted, and each once."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.rows: list[Element] = []
        self.done: list[Element] = []
        self._given = 0

    def __call__(self, context: object, done: list[Element]) -> list[Element]:
        self.done += done
        start, self._given = self._given, self._given + _ROWS_IN_A_NODE_SET
        return self.rows[start : self._given]


class _Stylesheets(threading.local):
    """One for each record and thread, as lxml copies it for each call from another thread."""

    def __init__(self) -> None:
        self._known: WeakKeyDictionary[Field[Any], _Stylesheet] = WeakKeyDictionary()

    def of(self, record: Field[Any]) -> _Stylesheet:
        if record not in self._known:
            self._known[record] = _Stylesheet(record)
        return self._known[record]


_stylesheets = _Stylesheets()


def _as_child(name: str, field: Field[Any]) -> _Child | None:
    source, *fallbacks = field._sources
    query = source.query_inside() if isinstance(source, Selector) and not fallbacks else None
    reader = field
    if isinstance(field, ListField) and not field._makes_own_items:
        reader = field._children["item"]
        if not reader._reads_scope:
            return None
    if query is None or not isinstance(query.expr, Path) or reader._kind != "value" or reader._re:
        return None
    step = query.expr.steps[-1]
    is_known = step.test != "*" if step.axis == "attribute" else not step.test.endswith(")")
    reading = reader._read_in_xpath(step) if is_known or step.test == "text()" else None
    if reading is None:
        return None
    is_held = step.axis == "attribute" or step == Step("child", "text()", step.predicates)
    tag = (SELF, *query.expr.steps)[-2 if is_held else -1].test
    return _Child(name, field, query.expr, "*" if tag.endswith(")") else tag, reading)


def _column(child: _Child) -> str:
    """The instructions that write one child's cell for each row."""
    value, condition = child.reading
    reads_elements = value is None and child.finds_elements
    text = "<xsl:apply-templates/>" if reads_elements else _value_of(value or ".")
    if child.is_list:
        doubts = ["@content or @value"] * reads_elements + [f"not({condition})"] * bool(condition)
        mark = _if(" or ".join(doubts), _UNREAD) if doubts else ""
        cell = _for_each(str(child.path), _ITEM + mark + text)
    else:
        first = _first(child.path, [_FILLED] if reads_elements else [])
        text = _if(condition, text) if condition else text
        cell = _for_each(first, f"<xsl:text> </xsl:text>{text}")
    return _for_each("$rows", cell + _CELL) + _COLUMN


def _first(path: Path, tests: Sequence[Expr]) -> str:
    """The first match that passes the tests. libxml2 stops at it if its step has one predicate."""
    step, *later = path.steps
    if later or any(map(is_positional, step.predicates)):
        return str(Filter(path, (*tests, FIRST)))
    tests = (*step.predicates, *tests)
    joined = [Operation("and", tests)] if len(tests) > 1 else tests
    return str(step._replace(predicates=(*joined, FIRST)))


def _for_each(xpath: str, body: str) -> str:
    return f"<xsl:for-each select={_quoted(xpath)}>{body}</xsl:for-each>"


def _if(xpath: str, body: str) -> str:
    return f"<xsl:if test={_quoted(xpath)}>{body}</xsl:if>"


def _value_of(xpath: str) -> str:
    return f"<xsl:value-of select={_quoted(xpath)}/>"


def _quoted(text: str) -> str:
    return '"' + "".join(f"&#{ord(c)};" if c in '"&<\t\n\r' else c for c in text) + '"'
