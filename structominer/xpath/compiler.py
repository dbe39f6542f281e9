"""Turns a selector's syntax tree into the XPath that libxml2 runs on one kind of page."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal as OneOf
from typing import TypeAlias

from lxml import etree

from structominer.errors import SchemaError
from structominer.xpath.parser import parse_xpath
from structominer.xpath.rewrites import RESPELLINGS
from structominer.xpath.syntax import (
    ANY_DEPTH,
    Call,
    Expr,
    Literal,
    Operation,
    Path,
    Step,
    transform,
    walk,
)

Anchor: TypeAlias = OneOf["page", "fragment", "record"]
"""Where `//` searches: the whole page, an element and its inside, or its inside alone."""

_REGULAR_EXPRESSIONS = "http://exslt.org/regular-expressions"


def compile_xpath(
    expr: Expr, *, anchor: Anchor, xml: bool, namespaces: Mapping[str, str]
) -> etree.XPath:
    """A callable that evaluates the expression on an element."""

    def rewrite(part: Expr) -> Expr:
        for respell in RESPELLINGS:
            part = respell(part)
        return _match_names_as_written(part, xml, namespaces)

    expr = transform(anchored(expr, anchor), rewrite)
    if any(isinstance(part, Call) and part.name.startswith("re:") for part in walk(expr)):
        namespaces = {**namespaces, "re": _REGULAR_EXPRESSIONS}
    try:
        # lxml registers its regular expression functions anew on every call, unless told not to.
        return etree.XPath(str(expr), namespaces=dict(namespaces), regexp="re" in namespaces)
    except (etree.XPathError, ValueError) as error:
        raise SchemaError(f"bad selector {str(expr)!r}: {error}") from None


def anchored(expr: Expr, anchor: Anchor) -> Expr:
    """The expression with each leading `//` confined to the context element."""

    def confine(part: Expr) -> Expr:
        if not (isinstance(part, Path) and part.absolute and part.steps[:1] == (ANY_DEPTH,)):
            return part
        if anchor == "record" or len(part.steps) < 2 or part.steps[1].axis != "child":
            return Path(part.steps)
        itself = Path((part.steps[1]._replace(axis="self"), *part.steps[2:]))
        return Operation("|", (itself, Path(part.steps)))

    return expr if anchor == "page" else transform(expr, confine, predicates=False)


def names_tbody(expr: Expr) -> bool:
    """Whether the expression could depend on a `tbody` that only a browser adds."""
    return any(
        part == Literal("tbody")
        or (isinstance(part, Path) and any(step.test == "tbody" for step in part.steps))
        for part in walk(expr)
    )


def _match_names_as_written(expr: Expr, xml: bool, namespaces: Mapping[str, str]) -> Expr:
    """Let plain names match a default namespace, and undeclared prefixes the page's own."""

    def rewrite(step: Step) -> Step:
        if step.test == "*" or step.test.endswith(")"):
            return step
        prefix, _, name = step.test.rpartition(":")
        if xml and (prefix in namespaces or prefix == "xml"):
            return step
        if not prefix and (not xml or step.axis == "attribute"):
            return step
        test = f"starts-with(name(), '{prefix}:')" if name == "*" else f"name() = '{step.test}'"
        return Step(step.axis, "*", (parse_xpath(test), *step.predicates))

    if isinstance(expr, Path):
        return expr._replace(steps=tuple(map(rewrite, expr.steps)))
    return expr
