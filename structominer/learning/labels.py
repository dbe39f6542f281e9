"""Proposes sources that find a value from the label or heading near it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from structominer.analysis.pairs import Pair, Strength, label_of, pair_labelled_by, pairs_of
from structominer.analysis.pairs.items import COLONS
from structominer.learning import costs
from structominer.learning.names import name_similarity
from structominer.learning.places import ValuePlace
from structominer.learning.routes import XML_SPACE, Route, RouteFinder
from structominer.learning.text_map import TextMap, TextNode
from structominer.page import Page
from structominer.sources.matches import element_of
from structominer.values.text import Element, collapse
from structominer.xpath.syntax import quote

_LESSER_HEADINGS = frozenset({"h3", "h4", "h5", "h6"})
_OWN_LABEL = re.compile(r"([^\W\d][^:：]{0,39}[:：])(?!//)")
_NOUN = re.compile(r"([A-Za-z]{2,}?[^\Wsy])s?(:\s*)")
_XML_SPACES = re.compile(f"[{XML_SPACE}]+")
_LONGEST_LABEL = 45
_NEAR = 4
_FAR = 40
_MAX_PASSED = 3
_MAX_REPEATS = 100


class NearbyLabel(NamedTuple):
    """A text that may name the value."""

    cost: float
    text: str
    text_node: TextNode | None
    """`None` if the label is the start of the value's own text."""
    distance: int
    """In text nodes: 1 for the text just before the value, -1 for the text just after it."""


class _LabelCosts:
    """The cost of each text of a page as a label. It is cached, since nearby values share texts."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._title = collapse(page.root.findtext("head/title") or "")
        self.counts = Counter(collapse(node.text) for node in page.shared(TextMap).text_nodes)
        self._costs: dict[TextNode, float | None] = {}

    def cost(self, text_node: TextNode, text: str) -> float | None:
        if text_node not in self._costs:
            cost = _label_cost(text_node, text, self._page) if _may_be_label(text) else None
            # A text that opens the page's title is its subject, which differs on each page.
            is_subject = cost and cost >= costs.HEADING and self._title.startswith(text)
            self._costs[text_node] = None if is_subject else cost
        return self._costs[text_node]


def nearby_labels(finder: RouteFinder, place: ValuePlace) -> Iterator[NearbyLabel]:
    """The texts near a place that may be its label."""
    text_map, name = finder.sample.text_map, finder.describer.field_name
    scope = element_of(finder.sample.scope)
    if scope not in text_map.spans or place.element not in text_map.spans:
        return
    within, text_nodes = text_map.spans[scope], place.text_nodes or text_map.spans[place.element]
    if text_nodes and not place.attribute:
        opening = collapse(text_map.text_nodes[text_nodes.start].text)
        own = _OWN_LABEL.match(opening if place.before is None else place.before)
        if own and own[1].isprintable():
            yield NearbyLabel(costs.LABEL + name_similarity(name, own[1]), own[1], None, 0)
    passed, label_costs = 0.0, finder.sample.page.shared(_LabelCosts)
    items = finder.sample.value if isinstance(finder.sample.value, list | tuple) else ()
    for at in range(text_nodes.start - 1, max(text_nodes.start - _FAR, within.start) - 1, -1):
        text_node, distance = text_map.text_nodes[at], text_nodes.start - at
        text = collapse(text_node.text)
        if (
            distance > _NEAR
            and passed >= _MAX_PASSED
            and not name_similarity(name, text[:_LONGEST_LABEL])
        ):
            continue
        if (cost := label_costs.cost(text_node, text)) is None or text in items:
            passed += 0.8 * any(map(str.isalnum, text))
            continue
        if (
            label_costs.counts[text] > _MAX_REPEATS
            and finder.sample.is_whole_page
            and not finder.many
        ):
            continue  # It is in each row of a list, so it labels no single value.
        gain = name_similarity(name, text)
        if distance <= _NEAR or (gain and cost < costs.PLAIN_WORDS):
            cost = min(cost, costs.HEADING) if gain else cost
            cost += _group_cost(text_node, place) if finder.many and not gain else 0
            yield NearbyLabel(cost + gain + min(passed, _MAX_PASSED), text, text_node, distance)
        passed += 2 if cost == costs.LABEL else 0.8
    if text_nodes.stop < within.stop:
        text_node = text_map.text_nodes[text_nodes.stop]
        if _may_be_label(text := collapse(text_node.text)) and (
            gain := name_similarity(name, text)
        ):
            yield NearbyLabel(costs.HEADING + 1 + gain, text, text_node, -1)


def _group_cost(text_node: TextNode, place: ValuePlace) -> float:
    """The cost of a label that may head only part of a list: an `h3`, a phrase or an `li`."""
    one, other = (
        next((e for e in (inner, *inner.iterancestors()) if e.tag == "li"), None)
        for inner in (text_node.parent, place.element)
    )
    is_entry = one is not None and any(entry is other for entry in one.itersiblings())
    is_lesser, is_phrase = text_node.parent.tag in _LESSER_HEADINGS, len(text_node.text.split()) > 2
    return costs.ONE_GROUP * (is_lesser + 2 * is_phrase + 4 * is_entry)


def pair_labels(finder: RouteFinder, place: ValuePlace) -> Iterator[tuple[float, str]]:
    """The cost and text of each label that `Label` can read, but an XPath cannot."""
    page, pairs = finder.sample.page, []
    if place.attribute or not place.text_nodes:
        return
    if before := (place.before or place.around[0]).rstrip():
        inside = pairs_of(place.element, page) if ":" in before or "：" in before else []
        pairs = [pair for pair in inside if before.rfind(pair.label) > 0][-1:]
    if finder.sample.is_whole_page and any(e.tag == "td" for e in finder.lineage(place.element)):
        pair = label_of(place.element, page)
        pairs += [pair] if pair and pair.is_sure and pair.strength is Strength.MARKED else []
    for pair in pairs:
        if _may_be_label(pair.label):
            yield costs.LABEL + name_similarity(finder.describer.field_name, pair.label), pair.label


def _may_be_label(text: str) -> bool:
    letters, digits = sum(map(str.isalpha, text)), sum(map(str.isdigit, text))
    is_short = len(text) <= _LONGEST_LABEL and text.isprintable()
    is_mark = len(text) == 1 and text.isascii()  # Such as the x that closes a box.
    return is_short and not is_mark and letters > digits and (digits <= 2 or text[-1] in ":：")


def _label_cost(text_node: TextNode, text: str, page: Page) -> float:
    if text.endswith(COLONS):
        return costs.LABEL
    pair = pair_labelled_by(text_node.parent, page) if text_node.previous is None else None
    if pair and pair.is_sure:
        is_plain_cell = pair.element.tag == "td" and not pair.has_colon
        return costs.LABEL + 0.7 * is_plain_cell
    if pair and pair.strength is Strength.MARKED:
        return costs.HEADING
    if pair and _has_similar_label(pair, page):
        return costs.KEY_OF_PAIR
    return costs.PLAIN_WORDS + costs.POSITION * any(map(str.isdigit, text))


def _has_similar_label(pair: Pair, page: Page) -> bool:
    """Whether another label with the same tag and class is in its block, or in an adjacent one."""
    blocks = (pair.parent, pair.parent.getprevious(), pair.parent.getnext())
    others = (other for block in blocks if block is not None for other in pairs_of(block, page))
    return any(
        other is not pair and _style(other.element) == _style(pair.element) for other in others
    )


def _style(element: Element) -> object:
    return element.tag, element.get("class")


def routes_from_label(
    finder: RouteFinder, place: ValuePlace, label: NearbyLabel
) -> Iterator[Route]:
    """XPaths from the label to the place."""
    if label.text_node is None:
        node = "text()" if place.text_node else finder.describer.tag(place.element).xpath
        test = f"starts-with(normalize-space(), {quote(label.text)})"
        yield Route(label.cost + place.cost + 0.3, None, f"{finder.anywhere}{node}[{test}]")
        return
    to_label, to_value = finder.lineage(label.text_node.parent), finder.lineage(place.element)
    shared = sum(a is b for a, b in zip(to_label, to_value, strict=False))
    if not shared or (shared == len(to_value) and place.text_node is None):
        return
    label_path, value_path = to_label[shared:], to_value[shared:]
    for start in _starts(finder, label, label_path, to_label[shared - 1], place):
        if label.distance == 1 and not finder.many and finder.sample.is_whole_page:
            following = f"{start.xpath}/following::text()[normalize-space()][1]"
            yield Route(start.cost + place.cost + costs.NEXT_TEXT, None, following)
        if not value_path:
            yield from _to_sibling_text(finder, start, label, label_path, place)
            continue
        for route in _to_sibling(finder, start, label, label_path, value_path[0]):
            for onward in finder.down(route, value_path[1:]):
                yield from finder.endings(onward, place)


def _starts(
    finder: RouteFinder, label: NearbyLabel, path: list[Element], parent: Element, place: ValuePlace
) -> Iterator[Route]:
    """Routes to the node that holds the label and is a sibling of the one that holds the value."""
    assert label.text_node is not None
    written = _XML_SPACES.sub(" ", label.text_node.text).strip(" ")
    if re.search(r"[\x00-\x1f]", written):
        return
    tests = [(0.3, f"normalize-space()={quote(written)}")]
    if (finder.many or place.is_link) and (noun := _NOUN.fullmatch(written)):
        forms = (f"normalize-space()={quote(noun[1] + s + noun[2])}" for s in ("", "s"))
        tests.append((0.25, " or ".join(forms)))
    if len(stem := re.sub(r"(?:\(s\)|s)?\W*$", "", written)) > 3:
        tests.append((1.0, f"starts-with(normalize-space(), {quote(stem)})"))
    spans = finder.sample.text_map.spans
    # The outermost element that holds nothing but the label, or else its text node.
    alone = next((at for at, element in enumerate(path) if len(spans[element]) == 1), None)
    if alone is None:
        holder = finder.describer.tag(label.text_node.parent if path else parent).xpath
        node, climb = f"{holder}/text()", len(path)
    else:
        node, climb = finder.describer.tag(path[alone]).xpath, alone
    for cost, test in tests:
        xpath = f"{finder.anywhere}{node}[{test}]{'/..' * climb}"
        yield Route(label.cost + cost + climb * costs.STEP, None, xpath)


def _to_sibling(
    finder: RouteFinder,
    start: Route,
    label: NearbyLabel,
    label_path: list[Element],
    target: Element,
) -> Iterator[Route]:
    assert label.text_node is not None
    forwards = label.distance > 0
    axis = "following-sibling" if forwards else "preceding-sibling"
    label_node = label_path[0] if label_path else label.text_node.previous
    between = []
    for node in target.itersiblings(preceding=forwards):
        if node is label_node and (forwards or label_path):
            break
        between.append(node)
    tag = finder.describer.tag(target).xpath
    position = 1 + sum(node.tag == target.tag for node in between)
    cost = start.cost + (position > 1) * costs.POSITION
    if not any(isinstance(node.tag, str) for node in between) and not finder.many:
        # Take only the adjacent element, or a label with no value would get the next label's.
        yield Route(cost - 0.05, None, f"{start.xpath}/{axis}::*[1][self::{tag}]")
    yield Route(cost, None, f"{start.xpath}/{axis}::{tag}[{position}]")
    if finder.many and forwards:
        yield Route(start.cost + 0.1, None, f"{start.xpath}/{axis}::{tag}")
        yield from _section(finder, start, label_path, tag)


def _section(
    finder: RouteFinder, start: Route, label_path: list[Element], tag: str
) -> Iterator[Route]:
    """Every sibling up to the next label with the same tag, even past subheadings."""
    if label_path and not start.xpath.endswith(("/..", "text()")) and "/text()" not in start.xpath:
        label_tag = finder.describer.tag(label_path[0]).xpath
        test = start.xpath.removeprefix(finder.anywhere + label_tag)
        if label_tag != tag:
            xpath = (
                f"{start.xpath}/following-sibling::{tag}[preceding-sibling::{label_tag}[1]{test}]"
            )
            yield Route(start.cost - 0.1, None, xpath)


def _to_sibling_text(
    finder: RouteFinder,
    start: Route,
    label: NearbyLabel,
    label_path: list[Element],
    place: ValuePlace,
) -> Iterator[Route]:
    assert place.text_node is not None
    text_map = finder.sample.text_map
    at, distance = place.text_nodes.start, label.distance
    between = text_map.text_nodes[at - distance + 1 : at] if distance > 0 else []
    position = 1 + sum(text_node.parent is place.element for text_node in between)
    axis = "following-sibling" if distance > 0 else "preceding-sibling"
    cost = start.cost + place.cost + (position > 1) * costs.POSITION * 0.6
    if label_path and place.text_node.previous is label_path[0]:
        yield Route(cost - 0.05, None, f"{start.xpath}/{axis}::node()[1][self::text()]")
    texts = f"{start.xpath}/{axis}::text()"
    yield Route(cost, None, f"{texts}[normalize-space()][{position}]")
    if finder.many:
        yield Route(cost, None, texts)
