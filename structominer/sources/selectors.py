"""The XPath and CSS sources."""

from __future__ import annotations

import math
import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, Self, TypeGuard

from lxml import etree

from structominer.errors import ConversionError, SchemaError
from structominer.page import Page
from structominer.pruning.needs import whole_of_first
from structominer.pruning.view import FirstMatches
from structominer.sources.base import Source
from structominer.sources.matches import Data, MachineText, Match, element_of, is_machine_attribute
from structominer.values.text import Element
from structominer.xpath.compiler import Anchor, compile_xpath, names_tbody
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import SELF, Call, Expr, Filter, Path
from structominer.xpath.tbody import with_implied_bodies
from structominer.xpath.twin import Twin

_ITSELF = Path((SELF,))
_CSS_THAT_IS_ALSO_XPATH = re.compile(r"[\w*-]+(?:(?:\.|\s*[>+]\s*)[A-Za-z_*][\w-]*)+(?:\[[^/]*\])?")

_TWENTY_THOUSANDTH = etree.XPath("descendant::*[20000]", regexp=False)
_MANY_STARTS = 2000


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
        self._gives_machine_text = _spells_machine_attribute(self.expr)
        self.is_scope = self.expr == _ITSELF
        self._names_tbody = names_tbody(self.expr)
        self._compiled: dict[tuple[Anchor, bool], etree.XPath] = {}
        self._compile("page", xml=False)

    @abstractmethod
    def _parse(self, *, xml: bool) -> Expr: ...

    def _compile(self, anchor: Anchor, *, xml: bool) -> etree.XPath:
        if (anchor, xml) not in self._compiled:
            self._compiled[anchor, xml] = compile_xpath(
                self._parse(xml=xml), anchor=anchor, xml=xml, namespaces=self.namespaces
            )
        return self._compiled[anchor, xml]

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        if self.is_scope:
            return (scope,)
        if not isinstance(scope, etree._Element):
            scope = searchable(scope)
        if page.found and scope in (found := page.found.get(self, {})):
            return found[scope]
        anchor = page.anchor if scope is page.root else "record"
        is_cut_short = page.shortened.get(self._xpath) if anchor == "page" else None
        if is_cut_short is False and not isinstance(self.expr, Call):
            return ()
        xpath = self._compiled.get((anchor, page.is_xml)) or self._compile(anchor, xml=page.is_xml)
        result: Any
        try:
            if anchor == "page" and not is_cut_short and _is_huge(page):
                xpath = self._in_one_pass(page) or xpath
            if self._names_tbody and (twin := page.holding(scope).shared(_implied_bodies)):
                result = twin.evaluate(xpath, scope)
            else:
                result = xpath(scope)
        except (etree.XPathError, TypeError, ValueError) as error:
            raise ConversionError(f"the selector cannot run here: {error}") from None
        if self._gives_machine_text:
            result = MachineText(result)
        matches: Sequence[Match] = result if type(result) is list else _computed(result)
        if is_cut_short and not (self._reads_one_node and matches and matches[0] != ""):
            return FirstMatches(matches)
        return matches

    def _in_one_pass(self, page: Page) -> etree.XPath | None:
        """The selector reversed, if it would otherwise take quadratic time on this page."""
        from structominer.xpath.reversal import reverse

        if reversal := reverse(self._parse(xml=page.is_xml)):
            build = partial(
                compile_xpath, anchor="page", xml=page.is_xml, namespaces=self.namespaces
            )
            counts = (build(Call("count", (start,)))(page.root) for start in reversal.starts)
            if any(count > _MANY_STARTS for count in counts):
                return build(reversal.expr)
        return None

    def find_each(self, scopes: Sequence[Match], page: Page) -> list[Sequence[Match]]:
        if type(self) in (XPath, CSS) and are_rows(scopes, page):  # A subclass may change `find`.
            if self.is_scope:
                return list(zip(scopes))
            found: list[Any] = list(map(page.found.get(self, {}).get, scopes))
            if None not in found:
                return found
            if isinstance(self.expr, Path) and not self._names_tbody:
                xpath = self._compile("record", xml=page.is_xml)
                known = zip(found, scopes, strict=True)
                with suppress(etree.XPathError, TypeError, ValueError):
                    found = [xpath(row) if matches is None else matches for matches, row in known]
                    page.found[self] = dict(zip(scopes, found, strict=True))
                    return found
        return super().find_each(scopes, page)

    def nodes_behind(self, scope: Match, page: Page) -> Sequence[Match]:
        return () if self._argument is None else self._argument.find(scope, page)[:1]

    @cached_property
    def _argument(self) -> Selector | None:
        nodes = _spelt_nodes(self.expr)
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
    element = None if isinstance(scope, str) else element_of(scope)
    if element is None:
        raise ConversionError(
            "a selector searches an element, but the parent hands down text or data",
            "make the parent select an element",
        )
    return element


def are_rows(scopes: Sequence[Match], page: Page) -> TypeGuard[Sequence[Element]]:
    """Whether all the scopes are elements other than the root."""
    if not all(issubclass(kind, etree._Element) for kind in set(map(type, scopes))):
        return False
    return page.root not in scopes


def _spelt_nodes(expr: Expr) -> Expr | None:
    """The `X` of `string(X)` or `normalize-space(X)`."""
    match expr:
        case Call("string" | "normalize-space", (Path() | Filter() as nodes,)):
            return nodes
    return None


def _spells_machine_attribute(expr: Expr) -> bool:
    nodes = _spelt_nodes(expr)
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


def _implied_bodies(page: Page) -> Twin | None:
    return None if page.is_xml else with_implied_bodies(page.root)


def _is_huge(page: Page) -> bool:
    return (page.size is None or page.size > 200_000) and page.shared(_has_many_elements)


def _has_many_elements(page: Page) -> bool:
    return bool(_TWENTY_THOUSANDTH(page.root))
