"""The source for `<meta>` tags."""

from __future__ import annotations

from collections.abc import Sequence

from lxml import etree

from structominer.embedded.microdata import is_inert
from structominer.errors import SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.hints import quoted_names
from structominer.sources.matches import Match
from structominer.sources.selectors import searchable
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

_NEEDS = (parse_xpath("//meta/@content"),)
_CONTENT = etree.XPath("@content", regexp=False)


class MetaTag(Source):
    """The content of each `<meta>` with this name, property or itemprop, in any letter case."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise SchemaError(f"MetaTag takes a name, such as 'og:title', not {name!r}")
        self.name = name
        self._key = name.strip().lower()

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        return [
            content for tag in _tags(scope, page).get(self._key, ()) for content in _CONTENT(tag)
        ]

    def needs(self) -> Sequence[Expr]:
        return _NEEDS

    def hint(self, scope: Match, page: Page) -> str | None:
        tags = _tags(scope, page)
        if self._key in tags:
            return None
        return (
            f"the meta tags here are {quoted_names(tags, self._key)}"
            if tags
            else "no meta tag is here"
        )

    def __repr__(self) -> str:
        return f"MetaTag({self.name!r})"


def _tags(scope: Match, page: Page) -> dict[str, list[Element]]:
    return page.shared(_page_tags) if scope is page.root else _by_name(searchable(scope))


def _page_tags(page: Page) -> dict[str, list[Element]]:
    return _by_name(page.root)


def _by_name(scope: Element) -> dict[str, list[Element]]:
    """The tags with content under each name. Those that only microdata names so come last."""
    tags: dict[str, list[Element]] = {}
    marked: dict[str, list[Element]] = {}
    has_templates = next(scope.iter("template"), None) is not None
    for tag in scope.iter("{*}meta"):
        if tag.get("content") is None or (has_templates and is_inert(tag)):
            continue
        names = {tag.get(name, "").strip().lower() for name in ("name", "http-equiv")}
        names.update(tag.get("property", "").lower().split())
        for name in sorted(names - {""}):
            tags.setdefault(name, []).append(tag)
        for name in tag.get("itemprop", "").lower().split():
            if name not in names:
                marked.setdefault(name, []).append(tag)
    for name, last in marked.items():
        tags.setdefault(name, []).extend(last)
    return tags
