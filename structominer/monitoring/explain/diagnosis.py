"""Why a selector matches nothing: its longest matching prefix, and elements like its target."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from lxml import etree

from structominer.errors import ConversionError, SchemaError
from structominer.monitoring.explain.formatting import local_name
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Data, Match, element_of, text_of
from structominer.sources.selectors import CSS, Selector
from structominer.values.text import Element
from structominer.xpath.syntax import Literal, Path, walk

_MAX_CANDIDATES = 3
_MIN_SIMILARITY = 0.65
_SCORE_MARGIN = 0.14
"""How far behind the best candidate another may be."""
_LONGEST_WORD = 60
_QUOTED = r"""'[^']*'|"[^"]*"|\\."""
_XPATH_TOKEN = re.compile(rf"{_QUOTED}|(?P<cut>/+|\[)|(?P<either>\|)|[()\]]")
_CSS_TOKEN = re.compile(rf"{_QUOTED}|(?P<cut>[\s>+~]+|[.#\[]|:+)|(?P<either>,)|[()\]]")
_WRAPPED = re.compile(r"\s*[\w:-]*\((.*)\)(?:\[[^\]]*\])*\s*", re.DOTALL)


class SimilarElement(NamedTuple):
    """An element that resembles what a selector asks for, and its text."""

    element: Element
    text: str


class Diagnosis(NamedTuple):
    """`matching` is the longest start of the selector that matches, and `rest` what follows it."""

    source: Source
    matching: str = ""
    matches: int = 0
    rest: str = ""
    candidates: Sequence[SimilarElement] = ()
    hint: str | None = None


def diagnose(source: Source, scope: Match, page: Page) -> Diagnosis:
    """Why a source finds nothing in the scope."""
    hint = source.hint(scope, page)
    holder = element_of(scope)
    if not isinstance(source, Selector) or holder is None:
        return Diagnosis(source, hint=hint)
    for start, rest in sorted(_cuts(source, source.selector), key=lambda cut: -len(cut[0])):
        if (matching := _try_selector(source, start)) and (found := _nodes(matching, scope, page)):
            nearest = _nearest(source, matching, found, holder, page)
            return Diagnosis(source, start, len(found), rest, nearest, hint)
    return Diagnosis(source, candidates=_nearest(source, None, [], holder, page), hint=hint)


def _cuts(source: Selector, text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the text, or one of its alternatives, between two steps or tests."""
    is_css = isinstance(source, CSS)
    depth, begin = 0, 0
    points: list[int] = []
    for token in (_CSS_TOKEN if is_css else _XPATH_TOKEN).finditer(text + ("," if is_css else "|")):
        if depth == 0 and token["cut"]:
            points.append(token.start())
        elif depth == 0 and token["either"]:
            for point in points:
                start, rest = text[begin:point].strip(), text[point : token.start()].strip()
                if start not in ("", "."):
                    yield start, rest
                    yield from _inner_cuts(source, start)
            begin, points = token.end(), []
        depth += (token[0] in ("(", "[")) - (token[0] in (")", "]"))
    yield from _inner_cuts(source, text)


def _inner_cuts(source: Selector, text: str) -> Iterator[tuple[str, str]]:
    """The cuts inside an XPath such as `string(//p/b)` or `(//p/b)[1]`."""
    if not isinstance(source, CSS) and (wrapped := _WRAPPED.fullmatch(text)):
        yield from _cuts(source, wrapped[1])


def _try_selector(source: Selector, text: str) -> Selector | None:
    try:
        return type(source)(text, source.namespaces)
    except SchemaError:
        return None


def _nodes(selector: Selector, scope: Match, page: Page) -> list[Element]:
    try:
        matches = selector.find(scope, page)
    except ConversionError:
        return []
    elements = (element_of(match) for match in matches if not isinstance(match, Data))
    return [element for element in elements if element is not None]


def _nearest(
    source: Selector, matching: Selector | None, found: list[Element], holder: Element, page: Page
) -> list[SimilarElement]:
    """The elements whose names, tag and place are most like what the rest of the selector asks."""
    words = _words(source) - _words(matching)
    tag = _last_tag(source)
    reached = set(found)
    inside = set(reached)
    similarity = cache(lambda name: max((_similarity(word, name) for word in words), default=0.0))
    scores = {}
    for element in holder.iter(etree.Element):
        if element.getparent() in inside:
            inside.add(element)
        like = max(map(similarity, _names(element)), default=0.0) if words else 0.0
        is_tag = local_name(element) == tag
        is_near = element in reached or element.getparent() in reached
        if like >= _MIN_SIMILARITY:
            scores[element] = 1 + like + 0.2 * is_tag + 0.1 * (element in inside)
        elif (is_tag and (element in inside or not reached)) or is_near:
            scores[element] = 0.4 * is_tag + 0.2 * is_near + 0.15 * (element not in reached)
    best = nlargest(_MAX_CANDIDATES, scores, key=scores.__getitem__)
    return [
        SimilarElement(e, text_of(e, page))
        for e in best
        if scores[e] > scores[best[0]] - _SCORE_MARGIN
    ]


def _words(selector: Selector | None) -> set[str]:
    """The classes, ids and texts that a selector spells out."""
    parts = () if selector is None else walk(selector.expr)
    texts = (p.value for p in parts if isinstance(p, Literal) and isinstance(p.value, str))
    return {word for text in texts if len(word := text.strip().casefold()) > 1}


def _last_tag(selector: Selector) -> str | None:
    paths = [part for part in walk(selector.expr) if isinstance(part, Path)]
    steps = (
        [s for s in paths[-1].steps if s.axis != "attribute" and "(" not in s.test] if paths else []
    )
    return steps[-1].test.rpartition(":")[2] if steps else None


def _names(element: Element) -> Iterator[str]:
    texts = [*element.values(), *element.get("class", "").split(), (element.text or "").strip()]
    return (text.casefold() for text in texts if 0 < len(text) <= _LONGEST_WORD)


def _similarity(word: str, name: str) -> float:
    if word == name:
        return 1.0
    matcher = SequenceMatcher(None, word, name)
    if word in name and " " not in name:
        return 0.7 + 0.3 * matcher.ratio()
    return matcher.ratio() if matcher.quick_ratio() >= _MIN_SIMILARITY else 0.0
