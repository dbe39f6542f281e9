"""The XPath and CSS sources."""

from __future__ import annotations

import math
import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Self

from lxml import etree

from structominer.errors import ConversionError, SchemaError
from structominer.page import Page
from structominer.pruning.needs import whole_of_first
from structominer.pruning.view import FirstMatches
from structominer.sources.base import Source
from structominer.sources.columns import document_order, rows_of
from structominer.sources.matches import (
    Data,
    Found,
    MachineText,
    Match,
    is_machine_attribute,
)
from structominer.values.columns import Groups, one_each
from structominer.values.text import Element
from structominer.xpath.compiler import (
    Anchor,
    anchored,
    compile_query,
    ignores_context,
    names_tbody,
)
from structominer.xpath.order import DocumentOrder
from structominer.xpath.parser import parse_xpath
from structominer.xpath.query import LARGE_TREE, Query
from structominer.xpath.syntax import SELF, Call, Expr, Filter, Path
from structominer.xpath.tbody import TreeCopy, with_implied_bodies

_XPATH_ERRORS = (etree.XPathError, TypeError, ValueError)
_CHILDREN_OF_HTML = ("head", "body", "frameset", "noframes")
_ITSELF = Path((SELF,))
_CSS_THAT_IS_ALSO_XPATH = re.compile(r"[\w*-]+(?:(?:\.|\s*[>+]\s*)[A-Za-z_*][\w-]*)+(?:\[[^/]*\])?")

_SMALL_PAGE = 4000
"""So few bytes hold too few siblings for any selector to be slow."""
_BYTES_PER_ELEMENT = 7


class Selector(Source):
    """What XPath and CSS share: both become one syntax tree, compiled for each kind of scope."""

    def __init__(self, selector: str, namespaces: Mapping[str, str] | None = None) -> None:
        if not isinstance(selector, str):
            raise SchemaError(f"a selector is a string, not {type(selector).__name__}")
        self.selector = selector
        self.namespaces = dict(namespaces or {})
        self.expr = self._parse(xml=False)
        self._xpath = str(self.expr)
        self._reads_one_node = whole_of_first(self.expr) != self.expr
        self._gives_machine_text = _is_string_of_machine_attribute(self.expr)
        self.is_scope = self.expr == _ITSELF
        self.finds_nodes = isinstance(self.expr, Path | Filter) or self.expr[0] == "|"
        self._names_tbody = names_tbody(self.expr)
        self._ignores_record = ignores_context(anchored(self.expr, "record"))
        self._needs_direct_child = _needs_direct_child(self.expr)
        self._queries: dict[tuple[Anchor, bool], Query] = {}
        self._query("page", xml=False)

    @abstractmethod
    def _parse(self, *, xml: bool) -> Expr: ...

    def _query(self, anchor: Anchor, *, xml: bool) -> Query:
        if (anchor, xml) not in self._queries:
            self._queries[anchor, xml] = compile_query(
                self._parse(xml=xml), anchor=anchor, xml=xml, namespaces=self.namespaces
            )
        return self._queries[anchor, xml]

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        if self.is_scope:
            return (scope,)
        if not isinstance(scope, etree._Element):
            scope = searchable(scope)
        if scope is not page.root:
            if not self._ignores_record:
                return self._run(scope, "record", page)
            known: dict[object, Sequence[Match]] = page.cache("page-wide matches")
            key = self, scope.getroottree().getroot()
            if key not in known:
                known[key] = self._run(scope, "record", page)
            return known[key]
        if self._needs_direct_child and scope.tag == "html" and not page.is_xml:
            raise ConversionError(
                "the selector looks only at the direct children of <html>, so it can never match",
                f"did you mean '//{self.selector.removeprefix('./')}' or css=?",
            )
        is_cut_short = page.shortened.get(self._xpath) if page.anchor == "page" else None
        if is_cut_short is False and not isinstance(self.expr, Call):
            return ()
        matches = self._run(scope, page.anchor, page)
        if is_cut_short and not (self._reads_one_node and matches and matches[0] != ""):
            return FirstMatches(matches)
        return matches

    def _run(self, scope: Element, anchor: Anchor, page: Page) -> Sequence[Match]:
        query = self._queries.get((anchor, page.is_xml)) or self._query(anchor, xml=page.is_xml)
        result: Any
        try:
            if self._names_tbody and (copied := page.holding(scope).shared(_implied_bodies)):
                result = copied.evaluate(
                    partial(query.find, order=DocumentOrder(copied.root)), scope
                )
            elif query.merges and _may_be_slow(query, page):
                result = query.find(scope, page.shared(document_order))
            else:
                result = query.run(scope)
        except _XPATH_ERRORS as error:
            raise ConversionError(f"the selector cannot run here: {error}") from None
        if self._gives_machine_text:
            result = MachineText(result)
        return result if type(result) is list else _computed(result)

    def find_each(self, scopes: Sequence[Match], page: Page) -> Groups[Match]:
        if type(self).find is not Selector.find:
            return super().find_each(scopes, page)
        if self.is_scope:
            return one_each(scopes)
        rows = rows_of(scopes, page)
        if rows is None or self._names_tbody:
            return super().find_each(scopes, page)
        if self._ignores_record:
            matches = self.find(rows.elements[0], page)
            return Groups(matches, [0] * len(scopes), [len(matches)] * len(scopes))
        if not isinstance(self.expr, Path):
            return super().find_each(scopes, page)
        try:
            return self._query("record", xml=page.is_xml).find_each(rows)
        except _XPATH_ERRORS as error:
            raise ConversionError(f"the selector cannot run here: {error}") from None

    def query_inside(self) -> Query | None:
        """Its query for a record in HTML, if that is all of `find` and stays inside the record."""
        if type(self).find is not Selector.find or self._names_tbody:
            return None
        query = self._query("record", xml=False)
        return query if query.is_downward and "re:" not in query.text else None

    def nodes_behind(self, scope: Match, page: Page) -> Sequence[Match]:
        return () if self._argument is None else self._argument.find(scope, page)[:1]

    @cached_property
    def _argument(self) -> Selector | None:
        nodes = _nodes_read_as_string(self.expr)
        return None if nodes is None else XPath(str(nodes), self.namespaces)

    def needs(self) -> Sequence[Expr]:
        return (self.expr,)

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        return type(self)(self.selector, {**namespaces, **self.namespaces}) if namespaces else self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.selector, self.namespaces)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.selector!r})"


class XPath(Selector):
    """An XPath 1.0 expression, which may also use `re:test()` and `has-class()`."""

    def _parse(self, *, xml: bool) -> Expr:
        return parse_xpath(self.selector)

    def hint(self, scope: Match, page: Page) -> str | None:
        if re.fullmatch(r"[A-Za-z][\w-]*(\[.*\])?", self.selector):
            return f"this selects direct children only: did you mean './/{self.selector}' or css=?"
        return None


class CSS(Selector):
    """A CSS selector, which may end in `::text` or `::attr(name)`."""

    def _parse(self, *, xml: bool) -> Expr:
        from structominer.xpath.css import parse_css

        return parse_css(self.selector, xml=xml)


def xpath_source(text: str) -> XPath:
    """The source that a plain string stands for. CSS in its place is refused, not misread."""
    if _CSS_THAT_IS_ALSO_XPATH.fullmatch(text):
        raise SchemaError(
            f"{text!r} looks like CSS: did you mean css=? If not, use XPath({text!r})"
        )
    try:
        return XPath(text)
    except SchemaError as xpath_error:
        try:
            CSS(text)
        except SchemaError:
            raise xpath_error from None
        raise SchemaError(f"{xpath_error}; did you mean css={text!r}?") from None


def searchable(scope: Match) -> Element:
    """The element in which a source that reads the tree is to search."""
    element = scope.search_root if isinstance(scope, Found) else scope
    if element is None or isinstance(element, str):
        raise ConversionError(
            "a selector searches an element, but the parent hands down text or data",
            "make the parent select an element",
        )
    return element


def _needs_direct_child(expr: Expr) -> bool:
    """Whether it is a path such as `li`, whose first step no child of `<html>` can pass."""
    if not isinstance(expr, Path) or expr.absolute or expr.start is not None:
        return False
    first = next((step for step in expr.steps if step != SELF), SELF)
    return first.axis == "child" and first.test.isalnum() and first.test not in _CHILDREN_OF_HTML


def _nodes_read_as_string(expr: Expr) -> Expr | None:
    """The `X` of `string(X)` or `normalize-space(X)`."""
    match expr:
        case Call("string" | "normalize-space", (Path() | Filter() as nodes,)):
            return nodes
    return None


def _is_string_of_machine_attribute(expr: Expr) -> bool:
    nodes = _nodes_read_as_string(expr)
    last = nodes.steps[-1] if isinstance(nodes, Path) and nodes.steps else SELF
    return last.axis == "attribute" and is_machine_attribute(last.test)


def _computed(result: str | float | bool) -> Sequence[Match]:
    if isinstance(result, str):
        return (result,)
    if isinstance(result, bool):
        return (Data(result),)
    if not math.isfinite(result):
        return ()
    return (Data(int(result) if result.is_integer() else result),)


def _implied_bodies(page: Page) -> TreeCopy | None:
    return None if page.is_xml else with_implied_bodies(page.root)


def _may_be_slow(query: Query, page: Page) -> bool:
    size = page.size or math.inf
    if query.scans_sideways:
        return size > _SMALL_PAGE
    return size > LARGE_TREE * _BYTES_PER_ELEMENT and page.shared(document_order).size > LARGE_TREE
