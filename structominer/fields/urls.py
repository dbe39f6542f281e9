"""The field for links and images."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from lxml import etree

from structominer.analysis.visibility import is_hidden
from structominer.errors import ConversionError
from structominer.fields.base import XPathReading
from structominer.fields.definition import Setting
from structominer.fields.single import Absent, SingleField
from structominer.page import Page
from structominer.pruning.needs import Need
from structominer.sources.base import Parent, Source
from structominer.sources.matches import MachineText, Match, attribute_name, element_of, text_of
from structominer.sources.selectors import Selector
from structominer.values.text import Element
from structominer.values.urls import (
    check_written_url,
    is_script,
    largest_in_srcset,
    needs_base,
    resolve_url,
    resolve_urls,
)
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Step

# Where lazy-loading scripts keep an image's address until it scrolls into view.
_LAZY_ATTRIBUTES = (
    *("data-src", "data-lazy-src", "data-original", "data-lazy"),
    *("data-srcset", "data-lazy-srcset"),
)
_ALTERNATIVES = (*_LAZY_ATTRIBUTES, "srcset")
_has_no_alternative = frozenset(_ALTERNATIVES).isdisjoint
_PLACEHOLDER_SCHEMES = ("data:", "about:")
_PLACEHOLDER_WORDS = (
    *("blank", "placeholder", "spacer", "transparent", "loading", "loader", "spinner", "lazy"),
    *("1x1", "pixel", "grey", "gray", "empty", "dummy"),
)
_PLACEHOLDER_TYPES = (".gif", ".svg")
_has_placeholder_word = re.compile(
    rf"(?<![a-z])(?:{'|'.join(_PLACEHOLDER_WORDS)})(?:load|image|img)?(?![a-z])"
).search
_NO_ALTERNATIVE = f"not(@*[2] and ({' or '.join(f'@{name}' for name in _ALTERNATIVES)}))"
_NO_SCRIPT = "starts-with(., '/') or starts-with(., 'h') or not(contains(., ':'))"


class _Caption(str):
    """Text that is written for readers, and so has to look like a URL to be taken for one."""

    __slots__ = ()


class URLField(SingleField[str, Absent]):
    """A link, an image or a URL in the text, resolved against `<base>` and the page's URL."""

    def convert(self, text: str) -> str:
        return text

    def _read(self, match: Match, page: Page) -> str:
        if isinstance(match, etree._Element):
            link = link_of(match)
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

    def _read_in_xpath(self, step: Step) -> XPathReading | None:
        if step.test == "text()":
            return None
        if step.axis != "attribute":
            image = f"not(@href) and {_NO_ALTERNATIVE} and @src[{_NO_SCRIPT}]"
            is_ordinary = f"@href[{_NO_SCRIPT}] or {image}"
            return XPathReading("@href | self::*[not(@href)]/@src", is_ordinary)
        if step.test == "src":
            return XPathReading(".", f"({_NO_SCRIPT}) and parent::*[{_NO_ALTERNATIVE}]")
        return XPathReading(".", _NO_SCRIPT) if step.test == "href" else None

    def _convert(self, text: str, match: Match, page: Page) -> str:
        if isinstance(text, _Caption) and not page.is_xml:
            check_written_url(text)
        if is_script(text):
            raise ConversionError("the link runs a script", "take the address out of it with re=")
        element = element_of(match) if page.is_xml else None
        base = page.base_url(element) if needs_base(text) else None
        return self.convert(resolve_url(str(text), base))

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[str] | None:
        if page.is_xml or self._re or _Caption in set(map(type, texts)):
            return None
        return resolve_urls(texts, page.base_url())

    def _reads_attribute(self, match: Match) -> bool:
        return isinstance(match, etree._Element) and link_of(match) is not None

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        self._is_child = setting.parent is not None
        holder = self if self._declared_sources or setting.parent is None else setting.parent
        self._may_get_src = any(map(_may_find_src, holder._sources))

    def _need(self) -> Need:
        need = super()._need()
        is_worth_stating = self._is_child or self._may_get_src
        if not is_worth_stating:
            return need
        # In a list, what is inside the links would make up much of the pruned page.
        inside = ("@href", "self::*[not(@href)]/@src", "self::*[not(@href)][not(@src)]")
        parts = [Need("link", tuple(map(parse_xpath, inside)), is_plain=True), _need_of_image(".")]
        parts += [_need_of_image("..")] if self._may_get_src else []
        return need._replace(reads="nothing", children=tuple(parts))


def _may_find_src(source: Source) -> bool:
    if not isinstance(source, Selector):
        return isinstance(source, Parent)
    return source.is_scope or re.search(r"@(?:src\b|\*)", str(source.expr)) is not None


@cache
def _need_of_image(image: str) -> Need:
    """What `_image_of` reads. A `srcset` is long, so it is kept only where it may be needed."""
    texts = (*_PLACEHOLDER_SCHEMES, *_PLACEHOLDER_WORDS, *_PLACEHOLDER_TYPES)
    tests = [*(f"contains(@src, '{text}')" for text in texts), "contains(@class, 'lazy')"]
    paths = [
        f"{image}/self::*[@srcset][{' or '.join(tests)}]/@srcset",
        *(f"{image}/self::*[@{name}]/@class" for name in _LAZY_ATTRIBUTES),
        *(f"{image}/@{name}" for name in _LAZY_ATTRIBUTES),
    ]
    return Need("image", tuple(map(parse_xpath, paths)), is_plain=True)


def link_of(element: Element) -> str | None:
    """The element's own link, or else the only one inside it, as in a cell or a heading."""
    link = element.get("href")
    if link is None:
        link = _image_of(element, element.get("src"))
    if link is not None or not len(element):
        return link
    inside = list(element.iterdescendants("a", "img"))
    shown = [one for one in inside if not is_hidden(one)] if len(inside) > 1 else inside
    links = _links_among(shown) or _links_among(inside)
    return links.pop() if len(links) == 1 else None


def _links_among(elements: Sequence[Element]) -> set[str | None]:
    """The addresses of the links, or else of the images."""
    links = {one.get("href") for one in elements if one.tag == "a"} - {None}
    images = (one for one in elements if one.tag == "img")
    return links or {_image_of(image, image.get("src")) for image in images} - {None}


def _link_in_attribute(name: str, value: str, element: Element | None) -> str:
    if name == "src" and element is not None:
        return _image_of(element, value) or ""
    return largest_in_srcset(value) if name.endswith("srcset") else value


def _image_of(element: Element, src: str | None) -> str | None:
    """The `src`, unless it is a placeholder for an address in another attribute."""
    if _has_no_alternative(element.keys()):
        return src
    if src and src.strip() and not _is_placeholder(element, src):
        return src
    is_blank = src is not None and not src.strip()  # The pruner cannot keep `srcset` for these.
    for name in _LAZY_ATTRIBUTES if is_blank else _ALTERNATIVES:
        link = _link_in_attribute(name, element.get(name, ""), None).strip()
        if ("/" in link or "." in link) and not link.startswith(_PLACEHOLDER_SCHEMES):
            return link
    return src


def _is_placeholder(image: Element, src: str) -> bool:
    path = src.lstrip().partition("?")[0].lower()
    if path.startswith(_PLACEHOLDER_SCHEMES) or "lazy" in image.get("class", ""):
        return True
    return path.endswith(_PLACEHOLDER_TYPES) or bool(_has_placeholder_word(path.rpartition("/")[2]))
