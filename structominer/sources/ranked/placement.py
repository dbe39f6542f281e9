"""Where an element stands, seen from the page's main heading."""

from __future__ import annotations

from itertools import count

from structominer.analysis.regions import Region, regions_of
from structominer.page import Page
from structominer.sources.ranked.headline import main_heading
from structominer.values.text import Element


class Placement:
    """It reads only ancestors and document order, which pruning leaves as they are.

    Build it with `page.shared(Placement)`.
    """

    def __init__(self, page: Page) -> None:
        self._page = page
        self.heading = main_heading(page)
        self.order = dict(zip(page.root.iter(), count()))
        start = page.root if self.heading is None else self.heading
        self._start = self.order[start]
        self._levels = dict(zip([start, *start.iterancestors()], count()))
        # What holds the heading too is no sidebar, whatever its class says.
        self._shared_regions = regions_of(start, page) | {Region.MAIN}

    def is_below(self, element: Element) -> bool:
        """Whether the element is in the heading or comes after it."""
        return self.order[element] >= self._start

    def level(self, element: Element) -> int:
        """The steps from the heading up to the first ancestor that it shares with the element."""
        levels = self._levels
        climbed = []
        while element not in levels:
            climbed.append(element)
            element = element.getparent()  # type: ignore[assignment]
        level = levels[element]
        for node in climbed:
            levels[node] = level
        return level

    def features(self, element: Element) -> list[str]:
        regions = regions_of(element, self._page) - self._shared_regions
        features = [f"in {region}" for region in sorted(regions)] if regions else []
        if self.heading is None:
            return [*features, "the page has no heading"]
        level = self.level(element)
        reach = "close" if level <= 2 else "some way" if level <= 4 else "far"
        features.append(f"{reach} {'below' if self.is_below(element) else 'above'} the heading")
        return features
