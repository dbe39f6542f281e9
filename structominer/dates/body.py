"""Collects the dates in a page's body, outwards from its headline."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from operator import itemgetter
from typing import TYPE_CHECKING

from structominer.analysis.headings import HEADLINE_TAGS, letters
from structominer.dates import lines
from structominer.dates.evidence import DateCandidate
from structominer.dates.layout import BREAKS, CLOSE, ArticleLayout
from structominer.dates.line_features import LineDates, roles_around
from structominer.dates.metadata import Metadata
from structominer.page import Page
from structominer.pruning import Plan
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.pruning.planner import Planner

_LIST = 3
"""This many dates with the same markup are a list. Later ones are read only on a front page."""
_LIST_REACH = 6
_LONGEST_LIST_ITEM = 100


def _plan(planner: Planner) -> None:
    sets = planner.sets
    holders, headings = lines.plan(planner), lines.named(sets, HEADLINE_TAGS)
    planner.keep.subtrees.add(headings)
    planner.keep.shells.add(lines.named(sets, ("body", *BREAKS)))
    planner.read_attribute("*", sets.along("ancestor", sets.union(holders, headings)))


_READS = Plan.for_sets(_plan)


class DatedBody:
    def __init__(self, page: Page, metadata: Metadata, is_extensive: bool) -> None:
        root = page.pruned(_READS).root
        body = root.find("body") if root.tag == "html" and not page.is_xml else root
        self._layout = ArticleLayout(root.makeelement("body") if body is None else body, metadata)
        self._reader = metadata.reader
        self._titles = metadata.title_keys
        self._is_extensive = is_extensive
        self._near = self._layout.within(_LIST_REACH)
        self._distances: dict[Element, int] = {}
        """The blocks that may hold a date, nearest first, and how far each is from the headline."""
        self._done: set[Element] = set()
        self._lists: dict[object, dict[str, Element]] = defaultdict(dict)
        """By shape, the first few texts and their holders."""
        self._listed: set[Element] = set()

    def headline_links(self) -> list[str]:
        headline = self._layout.headline
        return [] if headline is None else [link.get("href", "") for link in headline.iter("a")]

    def near_headline(self) -> list[DateCandidate]:
        # Look further than is read, since a list is only recognized by its later items.
        self._find_blocks(self._layout.nodes[self._near])
        return self._read_within(CLOSE + 1)

    def elsewhere(self) -> list[DateCandidate]:
        nodes = self._layout.nodes
        self._find_blocks(nodes[: self._near.start] + nodes[self._near.stop :])
        return self._read_within(len(nodes))

    def _find_blocks(self, nodes: list[Element]) -> None:
        layout, positions = self._layout, self._layout.positions
        found = [
            (layout.distance(positions[node]), holder, text)
            for holder, node, text in lines.find_holders(nodes)
            if holder in positions
        ]
        for distance, holder, text in sorted(found, key=itemgetter(0)):
            if not (self._is_extensive or _is_set_apart(holder, text, distance)):
                continue
            alike = self._lists[self._shape(holder, text)]
            if len(alike) < _LIST or layout.is_front_page:
                block = lines.block_of(holder)
                self._distances.setdefault(block if block in positions else holder, distance)
            if len(alike) < _LIST:
                alike.setdefault(text.strip(), holder)
            if len(alike) == _LIST:
                self._listed.update((holder, *alike.values()))

    def _read_within(self, distance: int) -> list[DateCandidate]:
        blocks = [b for b, d in self._distances.items() if d <= distance and b not in self._done]
        self._done.update(blocks)
        return [candidate for block in blocks for candidate in self._read(block)]

    def _shape(self, holder: Element, text: str) -> object:
        """What the dates in a list have in common."""
        parent, classes = holder.getparent(), holder.get("class")
        is_prose = len(text.strip()) > _LONGEST_LIST_ITEM or (holder.tag == "p" and not classes)
        if parent is None or is_prose:
            return object()
        level, is_stamp = self._layout.level(holder), text in holder.values()
        return level, is_stamp, holder.tag, classes, parent.tag, parent.get("class", "")[:4]

    def _read(self, block: Element) -> Iterator[DateCandidate]:
        positions = self._layout.positions
        headline = self._layout.start if self._layout.start.tag in HEADLINE_TAGS else None
        own = lines.lines_of(block)
        listed = 0
        for index, line in enumerate(own):
            if not any(piece.is_stamp or lines.find_year(piece.text) for piece in line.pieces):
                continue
            if line.pieces[-1].holder in self._listed and not self._layout.is_front_page:
                listed += 1
                if listed > _LIST:
                    continue
            before = lines.lines_before(block, own, index)
            earlier = takewhile(lambda other: other.after is not headline, before)
            follows_title = self._layout.headline is None and self._follows_title(block, own, index)
            for holder, found in LineDates(line, earlier, self._reader):
                is_listed = holder in self._listed
                if is_listed and not self._is_extensive:
                    continue
                last = line.after
                while line.after is not block and len(last):
                    last = last[-1]
                position = max(positions[last], positions[holder])
                place = self._layout.features(holder, block, position, is_listed)
                if follows_title:
                    place.append("right after the title")
                is_remote = self._layout.is_remote(position)
                for candidate in found:
                    candidate.own_features += place
                    if is_remote and not candidate.label:
                        candidate.own_features.append("unlabelled, and very far from the headline")
                    yield candidate

    def _follows_title(self, block: Element, own: list[lines.TextLine], index: int) -> bool:
        """Whether the line before is a headline that is not marked up as a heading."""
        previous = next(lines.lines_before(block, own, index), None)
        text = letters(previous.text) if previous else ""
        return any(title.startswith(text) and 3 * len(text) > len(title) for title in self._titles)


def _is_set_apart(holder: Element, text: str, distance: int) -> bool:
    """Whether fast mode reads a date: it is marked up, or on a short line near the headline."""
    if text in holder.values():
        return True
    is_plain = holder.tag in ("p", "body") and not holder.get("class")
    if is_plain or len(text.strip()) > _LONGEST_LIST_ITEM:
        return False
    return distance <= CLOSE + 1 or bool(roles_around(holder))
