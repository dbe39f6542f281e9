"""The field for links and images."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import repeat
from typing import Any

from lxml import etree

from structominer.errors import ConversionError
from structominer.fields.single import Absent, SingleField
from structominer.page import Page
from structominer.pruning.needs import Need
from structominer.sources.columns import AttributeColumn, are_elements
from structominer.sources.matches import MachineText, Match, attribute_name, element_of, text_of
from structominer.sources.selectors import Selector
from structominer.values.text import Element
from structominer.values.urls import (
    check_written_url,
    is_absolute,
    is_script,
    largest_in_srcset,
    resolve_url,
    resolve_urls,
)
from structominer.xpath.syntax import Path, Step

# Where lazy-loading scripts keep an image's address until it scrolls into view.
_LAZY_ATTRIBUTES = (
    *("data-src", "data-lazy-src", "data-original", "data-lazy"),
    *("data-srcset", "data-lazy-srcset", "srcset"),
)
_PLACEHOLDER_NAMES = (
    "blank",
    "placeholder",
    "spacer",
    "pixel",
    "transparent",
    "load",
    "lazy",
    "1x1",
)
_PLACEHOLDER = re.compile(
    rf"\s*(?:data:|about:|#|\Z)|.*(?<![a-z])(?:{'|'.join(_PLACEHOLDER_NAMES)})[^/]*\Z", re.I | re.S
)


class _Caption(str):
    """Text that is written for readers, and so has to look like a URL to be taken for one."""

    __slots__ = ()


class URLField(SingleField[str, Absent]):
    """A link, an image or a URL in the text, resolved against `<base>` and the page's URL."""

    def convert(self, text: str) -> str:
        return text

    def _read(self, match: Match, page: Page) -> str:
        if isinstance(match, etree._Element):
            link = _link_of(match)
        elif isinstance(match, str) and (name := attribute_name(match)):
            link = _link_in_attribute(name, match, element_of(match))
        else:
            link = None
        if link is None:
            link = text_of(match, page)
            if not isinstance(link, MachineText):
                return _Caption(link)
        link = link.strip()
        return "" if is_script(link) and not (self._preprocessors or self._re) else link

    def _read_column(self, matches: Sequence[Match], page: Page) -> Sequence[str]:
        links: list[Any]
        if isinstance(matches, AttributeColumn):
            links = list(matches.texts)
            if matches.name != "href":
                links = list(map(_link_in_attribute, repeat(matches.name), links, matches.holders))
        else:
            links = list(map(_link_of, matches)) if are_elements(matches) else [None]
            if None in links:
                return self._read_each(matches, page)
        links = list(map(str.strip, links))
        return self._read_each(matches, page) if any(map(is_script, links)) else links

    def _convert(self, text: str, match: Match, page: Page) -> str:
        if isinstance(text, _Caption) and not page.is_xml:
            check_written_url(text)
        if is_script(text):
            raise ConversionError("the link runs a script", "take the address out of it with re=")
        base = None if is_absolute(text) else page.base_url(element_of(match))
        return self.convert(resolve_url(str(text), base))

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[str] | None:
        if page.is_xml or self._re or _Caption in set(map(type, texts)):
            return None
        return resolve_urls(texts, page.base_url())

    def _reads_attribute(self, match: Match) -> bool:
        return isinstance(match, etree._Element) and _link_of(match) is not None

    def _need(self) -> Need:
        need = super()._need()
        if need.selectors is None:
            return need
        lazy = []
        for source in self._sources:
            match source:
                case Selector(expr=Path((*way, Step("attribute", "src", _))) as path):
                    lazy += [path._replace(steps=(*way, step)) for step in _LAZY_STEPS]
        return need._replace(selectors=(*need.selectors, *lazy))


_LAZY_STEPS = [Step("attribute", name) for name in _LAZY_ATTRIBUTES]


def _link_of(element: Element) -> str | None:
    """The element's own link, or else the only one inside it, as in a cell or a heading."""
    link = element.get("href")
    if link is None:
        link = _image_of(element, element.get("src"))
    if link is not None or not len(element):
        return link
    links = {a.get("href") for a in element.iter("a")} - {None}
    links = links or {_image_of(image, image.get("src")) for image in element.iter("img")} - {None}
    return links.pop() if len(links) == 1 else None


def _link_in_attribute(name: str, value: str, element: Element | None) -> str:
    if name == "src" and element is not None:
        return _image_of(element, value) or ""
    return largest_in_srcset(value) if name.endswith("srcset") else value


def _image_of(element: Element, src: str | None) -> str | None:
    """The `src`, unless it is a placeholder for an address in another attribute."""
    names = element.keys()
    if _LAZY_NAMES.isdisjoint(names) or not (src is None or _PLACEHOLDER.match(src)):
        return src
    for name in _LAZY_ATTRIBUTES:
        link = _link_in_attribute(name, element.get(name, ""), None).strip()
        if ("/" in link or "." in link) and not link.startswith("data:"):
            return link
    return src


_LAZY_NAMES = frozenset(_LAZY_ATTRIBUTES)
