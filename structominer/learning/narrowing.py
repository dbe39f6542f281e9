"""Narrows a selector that matches a list's items and some other elements."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from lxml import etree

from structominer.learning import costs
from structominer.learning.element_tests import is_identifier
from structominer.learning.names import stable_part
from structominer.learning.proposals import Proposal, from_route
from structominer.learning.routes import Route
from structominer.sources.matches import Match
from structominer.sources.selectors import CSS
from structominer.values.text import Element

_MAX_TESTS = 3

Trait = tuple[float, str | None, str]
"""A cost, and a test in CSS and in XPath."""


def narrowed(
    proposal: Proposal, matches: Sequence[Match], wanted: Iterable[int]
) -> Iterator[Proposal]:
    """The proposal with more tests, which only the matches at the `wanted` indexes pass."""
    found = {at: _traits(m) for at, m in enumerate(matches) if isinstance(m, etree._Element)}
    kept = [found.pop(at) for at in wanted if at in found]
    dropped = list(found.values())
    if not (proposal.xpath and kept and dropped):
        return
    shared, seen = set.intersection(*kept), set.union(*kept)
    # For each unwanted match, the tests that it fails and that every wanted one passes.
    failed = [(shared - traits) | set(map(_negated, traits - seen)) for traits in dropped]
    choices = [[test] for test in sorted(set.intersection(*failed), key=str)]
    if not choices and all(failed):
        choices = [sorted({min(tests, key=lambda test: test[::2]) for tests in failed}, key=str)]
    for tests in (tests for tests in choices if len(tests) <= _MAX_TESTS):
        in_css = [css for _, css, _ in tests if css]
        is_css = proposal.make is CSS and len(in_css) == len(tests)
        css = proposal.arguments[0] + "".join(in_css) if is_css else None
        xpath = proposal.xpath + "".join(f"[{test}]" for _, _, test in tests)
        cost = proposal.cost + sum(cost for cost, _, _ in tests)
        yield from_route(Route(cost, css, xpath), proposal.needs_hole)


def _negated(trait: Trait) -> Trait:
    cost, css, xpath = trait
    opposite = xpath[4:-1] if xpath.startswith("not(") else f"not({xpath})"
    return cost, css and f":not({css})", opposite


def _traits(element: Element) -> set[Trait]:
    traits: set[Trait] = {(2 * costs.STEP, f".{n}", f'has-class("{n}")') for n in _classes(element)}
    tags = {str(child.tag) for child in element.iterchildren("*")}
    traits |= {(3 * costs.STEP, None, tag) for tag in tags if is_identifier(tag)}
    names = filter(is_identifier, element.keys())
    traits |= {(4 * costs.STEP, f"[{name}]", f"@{name}") for name in names}
    if (element.text or "").strip():
        traits.add((5 * costs.STEP, None, "text()[normalize-space()]"))
    if "".join(element.itertext()).rstrip().endswith(":"):
        traits.add((3 * costs.STEP, None, r're:test(., ":\s*$")'))
    tag = str(element.tag)
    if next(element.itersiblings(tag, preceding=True), None) is None:
        traits.add((costs.POSITION, None, f"not(preceding-sibling::{tag})"))
    return traits if is_identifier(tag) else set()


def _classes(element: Element) -> Iterator[str]:
    names = element.get("class", "").split()
    return (name for name in names if is_identifier(name) and stable_part(name) == name)
