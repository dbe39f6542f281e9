"""Collects the dates in a page's body, with the reasons that come from where they stand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from structominer.dates.evidence import Candidate
from structominer.dates.headline import first_paragraph
from structominer.dates.layout import Layout, Place
from structominer.dates.lines import from_spot
from structominer.dates.query import Query
from structominer.dates.spots import Spot, find_spots
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

_MOST_SPOTS = 200
_CLOSE = 2
_LIST = 3
"""This many spots of one shape are a list, and the rest of them are not read."""
_LONGEST_LIST_ITEM = 100
_PLAUSIBLE = 1
_OWN_LINK = "in a link to this page"
# Dates in these parts are never the page's own, however near the headline.
_NEVER_SPARED = frozenset({"in a header", "the page's clock", "in a figure or quotation"})


class Body:
    """The spots of a body that may hold its date, nearest to the headline first."""

    def __init__(
        self, body: Element, headline: Element | None, url: str | None, query: Query
    ) -> None:
        self._query = query
        self._layout = Layout(body, first_paragraph(body) if headline is None else headline, url)
        self._has_heading = headline is not None and headline is not body
        self._spots: list[tuple[Spot, set[str]]] = []
        lists: dict[object, set[str]] = defaultdict(set)
        for spot in find_spots(body, self._layout.lineage, query.reads_text):
            likes = lists[_shape(spot)]
            if len(likes) < _LIST and len(self._spots) < _MOST_SPOTS:
                likes.add(spot.text.strip())
                self._spots.append((spot, likes))

    def collect(self, locale: LocaleHint) -> Iterator[list[Candidate]]:
        """The candidates close to the headline, and then the rest."""
        nearest = None
        found: list[Candidate] = []
        is_close = True
        for spot, likes in self._spots:
            if is_close and spot.distance > _CLOSE:
                yield found
                found, is_close = [], False
            candidates = list(filter(self._query.accepts, from_spot(spot, locale)))
            if not candidates:
                continue
            reasons, is_elsewhere = self._reasons(spot, candidates[0], len(likes) == _LIST)
            for candidate in candidates:
                candidate.reasons += reasons
                here = (spot.distance, candidate.reading.days)
                if not is_elsewhere and candidate.weight >= _PLAUSIBLE:
                    nearest = nearest or (None if candidate.label == "updated" else here)
                    if here == nearest:
                        candidate.reasons.append("nearest to the headline")
            found += candidates
        yield found

    def _reasons(self, spot: Spot, first: Candidate, is_listed: bool) -> tuple[list[str], bool]:
        """What a spot's place says, and whether that is in a part with dates of its own."""
        place = self._layout.place(spot.holder)
        if self._has_heading and not place.rise and not (first.is_set_apart or first.label):
            return ["in the headline"], True
        if _OWN_LINK in place.regions and first.is_set_apart and "in comments" not in place.regions:
            return [_OWN_LINK, *([_nearness(spot)] if spot.distance <= _CLOSE else [])], False
        is_outside = 0 < self._layout.article_rise < place.rise
        regions = self._regions(spot, place, is_outside)
        if first.label == "published" and spot.distance <= _CLOSE:
            regions -= {"in a calendar or event"}
        # In a forum the comments are the page: no text stands between headline and first post.
        is_at_start = self._has_heading and spot.is_below and not spot.distance
        if is_listed and is_at_start and regions == {"in comments"}:
            return ["opens a thread"], False
        reasons = sorted(regions) + ["one of a list"] * is_listed
        is_elsewhere = bool(reasons)
        # A class such as "teaser" or "caption" often only styles the byline.
        if reasons and not (spot.distance or is_outside) and _NEVER_SPARED.isdisjoint(reasons):
            is_elsewhere = is_listed and (bool(regions) or not spot.is_below)
            reasons += [] if is_elsewhere else ["but next to the headline"]
        if is_outside:
            reasons.append("below the article" if spot.is_below else "above the article")
        if not is_elsewhere:
            reasons.append(_nearness(spot))
            if not is_outside and place.rise <= 2 and place.depth <= 4:
                reasons.append("in the headline's block")
        return reasons, is_elsewhere

    def _regions(self, spot: Spot, place: Place, is_outside: bool) -> frozenset[str]:
        regions = place.regions - {_OWN_LINK}
        if spot.is_above_navigation:
            regions |= {"in a header"}
        levels_below_body = len(self._layout.lineage) - 1 - place.rise
        # Only the site's own header counts, and not a post's.
        if spot.is_below or levels_below_body > 2 or (place.rise <= 1 and levels_below_body):
            regions -= {"in a header"}
        if not is_outside and spot.distance <= 1:
            regions -= {"in another article", "in a link to another page"}
        return regions


def _nearness(spot: Spot) -> str:
    side = "below" if spot.is_below else "above"
    if spot.distance <= _CLOSE:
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
