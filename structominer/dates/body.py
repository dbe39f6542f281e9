"""Collects the dates in a page's body, with the reasons that come from where they stand."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator

from structominer.dates.evidence import Candidate
from structominer.dates.headline import first_paragraph
from structominer.dates.layout import Layout, Place
from structominer.dates.lines import from_spot
from structominer.dates.spots import Spot, find_spots
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

_MOST_SPOTS = 200
_CLOSE = 2
_LONGEST_LIST_ITEM = 100
_PLAUSIBLE = 1
# Dates in these parts are never the page's own, however near the headline.
_NEVER_SPARED = frozenset({"in a header", "the page's clock"})


class Body:
    """The spots of a body that may hold its date, nearest to the headline first."""

    def __init__(self, body: Element, headline: Element | None, url: str | None) -> None:
        self._layout = Layout(body, first_paragraph(body) if headline is None else headline, url)
        self._spots = find_spots(body, self._layout.lineage)[:_MOST_SPOTS]
        self._texts: dict[object, set[str]] = defaultdict(set)
        for spot in self._spots:
            self._texts[_shape(spot)].add(spot.text.strip())

    def collect(
        self, locale: LocaleHint, accepts: Callable[[Candidate], bool]
    ) -> Iterator[list[Candidate]]:
        """The candidates close to the headline, and then the rest."""
        nearest = None
        found: list[Candidate] = []
        is_close = True
        for spot in self._spots:
            if is_close and spot.distance > _CLOSE:
                yield found
                found, is_close = [], False
            for candidate in filter(accepts, from_spot(spot, locale)):
                candidate.reasons += self._reasons(spot)
                here = (spot.distance, candidate.reading.days)
                if not nearest and candidate.label != "updated" and candidate.weight > _PLAUSIBLE:
                    nearest = here
                if here == nearest:
                    candidate.reasons.append("nearest to the headline")
                found.append(candidate)
        yield found

    def _reasons(self, spot: Spot) -> list[str]:
        place = self._layout.place(spot.holder)
        is_outside = 0 < self._layout.article_rise < place.rise
        likes = len(self._texts[_shape(spot)]) if len(spot.text) < _LONGEST_LIST_ITEM else 1
        regions = self._regions(spot, place, is_outside)
        reasons = [_nearness(spot), *sorted(regions)]
        if is_outside:
            reasons.append("below the article" if spot.is_below else "above the article")
        elif place.rise <= 2 and place.depth <= 4:
            reasons.append("in the headline's block")
        if likes > 2:
            reasons.append("one of a list")
        # A class such as "teaser" or "caption" often only styles the byline.
        reach = spot.is_below and "in comments" not in regions
        if likes == 1 and regions - _NEVER_SPARED and spot.distance <= reach and not is_outside:
            reasons.append("alone in that part, beside the headline")
        return reasons

    def _regions(self, spot: Spot, place: Place, is_outside: bool) -> frozenset[str]:
        regions = place.regions
        levels_below_body = len(self._layout.lineage) - 1 - place.rise
        if spot.is_below or levels_below_body > 2 or (place.rise <= 1 and levels_below_body):
            regions -= {"in a header"}
        if not is_outside and spot.distance <= _CLOSE:
            regions -= {"in another article"}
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
    if parent is None or (element.tag == "p" and not classes):
        return element
    return spot.is_stamp, element.tag, classes, parent.tag, parent.get("class", "")[:4]
