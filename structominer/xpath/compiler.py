"""Turns a selector's syntax tree into the XPath that libxml2 runs on one kind of page."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal as OneOf
from typing import TypeAlias

from structominer.xpath.parser import parse_xpath
from structominer.xpath.query import Query
from structominer.xpath.rewrites import REWRITES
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


def compile_query(expr: Expr, *, anchor: Anchor, xml: bool, namespaces: Mapping[str, str]) -> Query:
    """The expression, ready to run on an element."""

    def rewrite(part: Expr) -> Expr:
        for rule in REWRITES:
            part = rule(part)
        return part

    expr = transform(anchored(expr, anchor), rewrite)
    expr = transform(expr, lambda part: _match_names_as_written(part, xml, namespaces))
    return Query(expr, namespaces)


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


def ignores_context(expr: Expr) -> bool:
    """Whether the expression gives the same wherever in a tree it starts."""
    uses: list[bool] = []

    def note(part: Expr) -> Expr:
        is_relative = isinstance(part, Path) and not part.absolute and part.start is None
        is_about_context = isinstance(part, Call) and (not part.arguments or part.name == "lang")
        uses.append(is_relative or is_about_context)
        return part

    transform(expr, note, predicates=False)
    return not any(uses)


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
