"""The features that an element's position gives, relative to the page's main heading."""

from __future__ import annotations

from bisect import bisect, bisect_left
from itertools import count, islice

from structominer.analysis.ancestors import inherited
from structominer.analysis.headings import is_innermost
from structominer.analysis.regions import SECTION_HEADINGS, Region, region_by_heading, regions_of
from structominer.page import Page
from structominer.sources.ranked.base import has_tag
from structominer.values.text import Element

_SECTION_LEVELS = 3


def placement_needs(box: str) -> tuple[str, ...]:
    """XPaths for what a `Placement` reads, given one for its box."""
    headings = f"{box}/descendant::*[{has_tag(' '.join(SECTION_HEADINGS))}]"
    return headings, f"{headings}/preceding-sibling::p[1]"


class Placement:
    """The positions of the elements in a `box`. It counts no siblings, since pruning drops some."""

    def __init__(self, page: Page, box: Element, heading: Element | None) -> None:
        self.page = page
        self.box = box
        self.heading = heading
        self.order = dict(zip(box.iter(), count()))
        start = box if heading is None else heading
        self._start = self.order[start]
        self._levels = dict(zip([start, *start.iterancestors()], count()))
        # What holds the heading too is no sidebar, whatever its class says.
        self._shared_regions = regions_of(start, page) | {Region.MAIN}
        titles = box.iterdescendants(*SECTION_HEADINGS)
        subheadings = [t for t in titles if self.order[t] > self._start and is_innermost(t)]
        self._subheadings = [self.order[title] for title in subheadings]
        self._sections = self._named_sections(subheadings)

    def _named_sections(self, subheadings: list[Element]) -> list[tuple[int, Region, Element]]:
        """Where a heading such as "You may also like" stands, its region, and what holds that."""
        sections = []
        for title in subheadings:
            if next(title.itersiblings(*SECTION_HEADINGS, preceding=True), None) is not None:
                continue
            around = list(islice(title.iterancestors(), _SECTION_LEVELS))
            if region := region_by_heading(around[0]):
                apart = [node for node in around if node not in self._levels]
                sections.append((self.order[title], region, apart[-1] if apart else around[0]))
        return sections

    def is_below(self, element: Element) -> bool:
        """Whether the element is in the heading or comes after it."""
        return self.order[element] >= self._start

    def level(self, element: Element) -> int:
        """The steps from the heading up to the first ancestor that it shares with the element."""
        return inherited(element, self._levels, 0)

    def subheadings_above(self, element: Element) -> int:
        """How many headings stand between the main one and the element."""
        return bisect_left(self._subheadings, self.order[element])

    def features(self, element: Element) -> list[str]:
        regions = regions_of(element, self.page) - self._shared_regions
        if index := bisect(self._sections, (self.order[element],)):
            _, region, section = self._sections[index - 1]
            regions |= {region} if section in element.iterancestors() else set()
        features = [f"in {region}" for region in sorted(regions)] if regions else []
        if self.heading is None:
            return [*features, "the page has no heading"]
        level = self.level(element)
        reach = "close" if level <= 2 else "some way" if level <= 4 else "far"
        features.append(f"{reach} {'below' if self.is_below(element) else 'above'} the heading")
        return features
