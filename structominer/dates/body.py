"""Collects the dates in a page's body, with the reasons that come from where they stand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from typing import TypeAlias

from structominer.dates.evidence import Candidate
from structominer.dates.headline import LONGEST_LEAD, start_of_story
from structominer.dates.layout import Layout, Place
from structominer.dates.lines import from_spot
from structominer.dates.query import Query
from structominer.dates.spots import Spot, find_spots, is_set_apart
from structominer.dates.walk import CLOSE, Finder, Walk, nearest_first
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

_MOST_SPOTS = 200
_LIST_REACH = 6
"""How far to look for the other members of a list that starts close to the headline."""
_MOST_NODES = 100
_LIST = 3
"""This many spots of one shape are a list, and the rest of them are not read."""
_LONGEST_LIST_ITEM = 100
_PLAUSIBLE = 1
_OWN_LINK = "in a link to this page"
_UNCLEAR = frozenset({"under an unknown label", "perhaps of an event"})
_STORY = "in the story"
# Dates in these parts are never the page's own, however near the headline.
_NEVER_SPARED = frozenset({"in a header", "the page's clock", "in a figure or quotation"})

_Listed: TypeAlias = tuple[Spot, set[str]]
"""A spot, and the texts of those with its shape."""


class Body:
    """Reads the spots of a body, nearest to the headline first."""

    def __init__(
        self,
        body: Element,
        headline: Element | None,
        url: str | None,
        query: Query,
        locale: LocaleHint,
    ) -> None:
        self._query, self._locale = query, locale
        start = start_of_story(body) if headline is None and query.reads_text else headline
        self._layout = Layout(body, start, url, query.reads_text)
        self._has_heading = headline is not None and headline is not body
        self._walk = Walk(self._layout.lineage)
        self._far_lists: list[_Listed] = []
        self._nearest: tuple[int, tuple[date, ...]] | None = None

    def collect(self) -> Iterator[list[Candidate]]:
        """The candidates close to the headline, and then the others that are in no list."""
        if not self._query.reads_text:
            yield from self._sketch()
            return
        spots = self._walk.within(_LIST_REACH, find_spots)
        yield self._read(pair for pair in _listed(spots) if pair[0].distance <= CLOSE)
        spots += self._walk.beyond(_LIST_REACH, find_spots)
        far = [pair for pair in _listed(spots) if pair[0].distance > CLOSE]
        self._far_lists = [pair for pair in far if len(pair[1]) == _LIST]
        yield self._read(pair for pair in far if len(pair[1]) < _LIST)

    def far_lists(self) -> list[Candidate]:
        """What `collect` has left out."""
        return self._read(self._far_lists)

    def beside_headline(self, find: Finder) -> list[Candidate]:
        return self._read(_listed(self._walk.within(CLOSE, find, _MOST_NODES)))

    def _sketch(self) -> Iterator[list[Candidate]]:
        """Fast mode measures no distance beyond the close ones, and passes over lists."""
        spots = self._walk.everywhere(find_spots)
        for spot in spots:
            spot.distance = min(spot.distance, CLOSE + 1) if self._has_heading else CLOSE + 1
        listed = _listed([spot for spot in spots if is_set_apart(spot, spot.distance <= CLOSE)])
        listed = [pair for pair in listed if len(pair[1]) < _LIST or not pair[0].distance]
        for _, pairs in groupby(listed, lambda pair: pair[0].distance > CLOSE):
            yield self._read(pairs)

    def _read(self, spots: Iterable[_Listed]) -> list[Candidate]:
        found: list[Candidate] = []
        for spot, likes in spots:
            read = from_spot(spot, self._layout.lineage[0], self._locale)
            candidates = list(filter(self._query.accepts, read))
            if not candidates:
                continue
            reasons, is_elsewhere = self._reasons(spot, candidates[0], len(likes) == _LIST)
            for candidate in candidates:
                candidate.note(*reasons)
                here = (spot.distance, candidate.reading.days)
                if not is_elsewhere and candidate.weight >= _PLAUSIBLE:
                    is_update = candidate.label == "updated"
                    if here == (self._nearest or (None if is_update else here)):
                        candidate.note("nearest to the headline")
                        # After a date that may be of something else, the next is nearest too.
                        if _UNCLEAR.isdisjoint(candidate.reasons):
                            self._nearest = here
            found += candidates
        return found

    def _reasons(self, spot: Spot, first: Candidate, is_listed: bool) -> tuple[list[str], bool]:
        """What a spot's place says, and whether that is in a part with dates of its own."""
        place = self._layout.place(spot.holder)
        if self._has_heading and not place.rise and not (first.is_set_apart or first.label):
            return ["in the headline"], True
        if _OWN_LINK in place.regions and first.is_set_apart and "in comments" not in place.regions:
            return [_OWN_LINK, *([_nearness(spot)] if spot.distance <= CLOSE else [])], False
        is_outside = 0 < self._layout.article_rise < place.rise
        regions = self._regions(spot, place, is_outside)
        is_own = not is_outside and (not is_listed or min(place.rise, spot.distance) <= CLOSE)
        if is_own and first.is_set_apart and _is_bare_link(spot.holder):
            regions -= {"in a link to another page"}
        if first.label == "published" and spot.distance <= CLOSE:
            regions -= {"in a calendar or event"}
        # In a forum the comments are the page: no text stands between headline and first post.
        is_at_start = self._has_heading and spot.is_below and not spot.distance
        if is_listed and is_at_start and regions == {"in comments"}:
            return ["opens a thread"], False
        reasons = sorted(regions) + ["one of a list"] * is_listed
        is_elsewhere = bool(reasons)
        # A class such as "teaser" or "caption" often only styles the byline.
        is_beside = reasons and not is_outside and (not spot.distance or self._is_in_lead(spot))
        if is_beside and _NEVER_SPARED.isdisjoint(reasons):
            is_elsewhere = is_listed and bool(regions or spot.distance or not spot.is_below)
            reasons += [] if is_elsewhere else ["but next to the headline"]
        if is_outside:
            reasons.append("below the article" if spot.is_below else "above the article")
        if not is_elsewhere:
            reasons.append(_nearness(spot))
            if not is_outside and place.rise <= 2 and place.depth <= 4:
                reasons.append("in the headline's block")
            if _STORY in place.regions and first.kind == "text":
                reasons.append(_STORY)
        return reasons, is_elsewhere

    def _is_in_lead(self, spot: Spot) -> bool:
        """Whether a spot stands between the headline and the start of the story."""
        if not (self._query.reads_text and spot.is_below and spot.distance <= LONGEST_LEAD):
            return False
        story = self._layout.story_start
        return story is not None and self._walk.precedes(spot, story)

    def _regions(self, spot: Spot, place: Place, is_outside: bool) -> frozenset[str]:
        regions = place.regions - {_OWN_LINK, _STORY}
        if spot.is_above_navigation:
            regions |= {"in a header"}
        levels_below_body = len(self._layout.lineage) - 1 - place.rise
        # Only the site's own header counts, and not a post's.
        is_below = spot.is_below and len(self._layout.lineage) > 1
        if is_below or levels_below_body > 2 or (place.rise <= 1 and levels_below_body):
            regions -= {"in a header"}
        if not self._query.reads_text and spot.distance <= CLOSE:
            regions -= {"in another article"}
        if not is_outside and spot.distance <= 1:
            regions -= {"in another article", "in a link to another page"}
        return regions


def _listed(spots: list[Spot]) -> list[_Listed]:
    listed: list[_Listed] = []
    lists: dict[object, set[str]] = defaultdict(set)
    for spot in nearest_first(spots):
        likes = lists[_shape(spot)]
        if len(likes) < _LIST and len(listed) < _MOST_SPOTS:
            likes.add(spot.text.strip())
            listed.append((spot, likes))
    return listed


def _is_bare_link(element: Element) -> bool:
    """Whether a link holds only the element, as one to a post or its archive does."""
    parent = element.getparent()
    if parent is None or parent.tag == "p":
        return False
    return element.tag == "a" or (parent.tag == "a" and len(parent) == 1)


def _nearness(spot: Spot) -> str:
    side = "below" if spot.is_below else "above"
    if spot.distance <= CLOSE:
        return f"{'close' if spot.distance else 'right'} {side} the headline"
    return f"far {side} the headline"


def _shape(spot: Spot) -> object:
    """What the spots in a list have in common."""
    element = spot.holder
    parent, classes = element.getparent(), element.get("class")
    is_prose = len(spot.text.strip()) > _LONGEST_LIST_ITEM or (element.tag == "p" and not classes)
    if parent is None or is_prose:
        return id(spot)
    return spot.rise, spot.is_stamp, element.tag, classes, parent.tag, parent.get("class", "")[:4]
