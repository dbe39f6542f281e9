"""Where an element stands: how near the headline, and in what part of the page."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from structominer.dates.headline import first_paragraph
from structominer.dates.roles import REGIONS, own_roles, role_by_heading
from structominer.values.text import Element

_ARCHIVE_LINK = re.compile(r"/\d{4}/[\d/]+$")
_SHORTEST_PERMALINK = 12
_SPARED_INSIDE_ARTICLE = frozenset({"in a footer", "in a sidebar", "in a header"})


class Place(NamedTuple):
    """An element's way up to the first ancestor that it shares with the headline."""

    rise: int
    """The steps from the headline up to that ancestor."""
    depth: int
    """The steps from the element up to it."""
    regions: frozenset[str]
    """What the elements on the way are."""


class Layout:
    """The places of a page's elements, seen from its headline."""

    def __init__(
        self, body: Element, headline: Element | None, url: str | None, reads_prose: bool
    ) -> None:
        self._reads_prose = reads_prose
        lineage = [] if headline is None else [headline, *headline.iterancestors()]
        self.lineage = lineage[: lineage.index(body) + 1] if body in lineage else [body]
        self.article_rise = next(
            (rise for rise, node in enumerate(self.lineage) if node.tag in ("article", "main")), 0
        )
        self._url = (url or "").rstrip("/")
        self._places = {node: Place(rise, 0, frozenset()) for rise, node in enumerate(self.lineage)}

    def place(self, element: Element) -> Place:
        way_up = []
        node: Element | None = element
        while node is not None and node not in self._places:
            way_up.append(node)
            node = node.getparent()
        place = self._places[self.lineage[-1] if node is None else node]
        rise, depth, regions = place
        for node in reversed(way_up):
            depth += 1
            if found := self._regions(node, rise):
                regions |= found
            place = self._places[node] = Place(rise, depth, regions)
        return place

    def _regions(self, element: Element, rise: int) -> frozenset[str]:
        if element.tag == "a" and (destination := self._destination(element)):
            return frozenset({destination})
        regions = own_roles(element) & REGIONS
        section = role_by_heading(element)
        if (regions or section) and self._reads_prose and element in self._around_main_text:
            return regions & {"in comments", "in the story"}
        if section:
            regions |= {section}
        if element.tag == "article" and not self._is_another_post(element):
            regions -= {"in another article"}
        if regions and rise <= self.article_rise and self.lineage[rise].tag != "main":
            return regions - _SPARED_INSIDE_ARTICLE
        return regions

    @cached_property
    def story_start(self) -> Element | None:
        return first_paragraph(self.lineage[-1], at_least=3)

    @cached_property
    def _around_main_text(self) -> frozenset[Element]:
        """A wrapper of the page's text is no sidebar, whatever its class."""
        start = self.story_start
        return frozenset(() if start is None else start.iterancestors())

    def _is_another_post(self, article: Element) -> bool:
        """Whether an article opens with a heading of its own. Of nested ones, the outer decides."""
        outer = next(article.iterancestors("article"), None)
        if outer is not None and outer not in self.lineage:
            return False
        if not self._reads_prose:
            return True
        first = next(article.iter("h1", "h2", "h3", "p"), None)
        return first is not None and first.tag != "p"

    def _destination(self, link: Element) -> str | None:
        address = link.get("href", "").rstrip("/")
        if len(address) > _SHORTEST_PERMALINK and self._url.endswith(address):
            return "in a link to this page"
        target = address.partition("#")[0].partition("?")[0].rstrip("/")
        if not target or "bookmark" in link.get("rel", "") or _ARCHIVE_LINK.search(target):
            return None
        is_here = self._url.endswith(target.rpartition("/")[2])
        return None if is_here else "in a link to another page"
