"""Narrows a selector that matches a list's items and some other elements."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from lxml import etree

from structominer.learning import costs
from structominer.learning.names import lasting_part
from structominer.learning.proposals import Proposal, from_route
from structominer.learning.routes import Route
from structominer.learning.steps import is_identifier
from structominer.sources.matches import Match
from structominer.sources.selectors import CSS
from structominer.values.text import Element

Trait = tuple[float, str | None, str]
"""A cost, and a test in CSS and in XPath."""


def narrowed(
    proposal: Proposal, wanted: Sequence[Match], unwanted: Sequence[Match]
) -> Iterator[Proposal]:
    """The proposal with one more test, which every wanted match passes and no other does."""
    kept = [_traits(match) for match in wanted if isinstance(match, etree._Element)]
    dropped = [_traits(match) for match in unwanted if isinstance(match, etree._Element)]
    if not (proposal.xpath and kept and dropped):
        return
    tests = list(set.intersection(*kept) - set.union(*dropped))
    for cost, css, xpath in set.intersection(*dropped) - set.union(*kept):
        tests.append((cost, css and f":not({css})", f"not({xpath})"))
    for cost, css, xpath in sorted(tests, key=str):
        whole_css = proposal.arguments[0] + css if css and proposal.make is CSS else None
        route = Route(proposal.cost + cost, whole_css, f"{proposal.xpath}[{xpath}]")
        yield from_route(route, proposal.needs_hole)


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
    if next(element.itersiblings(element.tag, preceding=True), None) is None:
        traits.add((costs.POSITION, ":first-of-type", f"not(preceding-sibling::{element.tag})"))
    if next(element.itersiblings(element.tag), None) is None:
        traits.add((costs.POSITION, ":last-of-type", f"not(following-sibling::{element.tag})"))
    return traits if is_identifier(str(element.tag)) else set()


def _classes(element: Element) -> Iterator[str]:
    names = element.get("class", "").split()
    return (name for name in names if is_identifier(name) and lasting_part(name) == name)
