"""A page as sources and fields see it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from structominer.errors import ConversionError
from structominer.page.decoding import transcode
from structominer.page.parsing import parse_html, parse_view, parse_xml, with_table_around_rows
from structominer.pruning import Plan
from structominer.pruning.native import Markup
from structominer.pruning.view import View
from structominer.values.text import Element
from structominer.xpath.compiler import Anchor

if TYPE_CHECKING:
    from datetime import datetime

T = TypeVar("T")

_ADDRESS = re.compile(rb"https?://[^\s<]++|[^\n<]{1,1024}\.(?:html?|xml|gz)")
_SCHEME_OR_ROOT = r"\s*(?:[A-Za-z][A-Za-z0-9+.-]*:|/)"
_BASES_ALONE = Plan(())
_NO_SELECTORS: Mapping[str, bool] = {}
_NO_CONTEXT: Mapping[str, Any] = {}
_XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"


class Page:
    """One page: its markup (`None` if it came as a tree), its URL and its tree.

    The markup is given in UTF-8, or in a `legacy` encoding that has ASCII's bytes for tags.
    """

    __slots__ = (
        "_data",
        "_html",
        "_root",
        "_shared",
        "anchor",
        "context",
        "fetched",
        "is_xhtml",
        "is_xml",
        "shortened",
        "size",
        "url",
    )

    def __init__(
        self,
        markup: bytes | None,
        url: str | None,
        is_xml: bool,
        root: Element | None = None,
        legacy: str | None = None,
        *,
        fetched: datetime | None = None,
        context: Mapping[str, Any] = _NO_CONTEXT,
    ) -> None:
        self._data = markup, legacy
        self.size = None if markup is None else len(markup)
        """How many bytes the tree is parsed from."""
        self.url = url
        self.fetched = fetched
        """When the page was downloaded, if that is known."""
        self.context = context
        """Values from outside the page, by name."""
        self.is_xml = is_xml
        self.is_xhtml = False
        """Whether its Content-Type says so. Then `/>` closes any element."""
        self.anchor: Anchor = "page" if root is None or root.getparent() is None else "fragment"
        self.shortened = _NO_SELECTORS
        """See `View.shortened`."""
        self._html: Markup | None = None
        self._root = root
        self._shared: dict[object, Any] = {}

    @property
    def markup(self) -> bytes | None:
        """All of the page in UTF-8. It is converted when first asked for."""
        markup, legacy = self._data
        if markup and legacy:
            markup = transcode(markup, legacy)
            self._data = markup, None
        return markup

    @property
    def root(self) -> Element:
        """The element where top-level sources start. It is parsed when first asked for."""
        if self._root is None:
            assert self.markup is not None
            self._root = parse_xml(self.markup) if self.is_xml else parse_html(self._scannable())
        return self._root

    def _scannable(self) -> Markup:
        if self._html is None:
            self._html = Markup(with_table_around_rows(self.markup or b""), False, self.is_xhtml)
        return self._html

    @property
    def full(self) -> Page:
        """The page with nothing left out."""
        return self

    def holding(self, element: Element) -> Page:
        """The page whose tree has the element: a source may have had to look in the full one."""
        is_here = self.full is self or element.getroottree().getroot() is self.root
        return self if is_here else self.full

    def pruned(self, plan: Plan) -> Page:
        """A page whose tree has what the plan keeps, and perhaps more."""
        markup, legacy = self._data
        if self._root is not None or markup is None or self.is_xml:
            return self
        if legacy:
            view = plan.prune(Markup(with_table_around_rows(markup), True, self.is_xhtml))
            if not isinstance(view, str):
                return _PrunedPage(self, view._replace(markup=transcode(view.markup, legacy)))
        view = plan.prune(self._scannable())
        return self if isinstance(view, str) else _PrunedPage(self, view)

    @property
    def text(self) -> str | None:
        """The markup as it came, decoded."""
        return None if self.markup is None else self.markup.decode("utf-8", "replace")

    def shared(self, compute: Callable[[Page], T]) -> T:
        """The result of `compute(page)`, worked out once for all who ask."""
        try:
            result: T = self._shared[compute]
        except KeyError:
            result = self._shared[compute] = compute(self)
        return result

    def cache(self, name: str) -> dict[Any, Any]:
        """A dict that lives as long as the page, and starts empty."""
        try:
            known: dict[Any, Any] = self._shared[name]
        except KeyError:
            known = self._shared[name] = {}
        return known

    def base_url(self, element: Element | None = None) -> str | None:
        """The URL that relative links at the element are resolved against."""
        if not self.is_xml:
            return self.shared(_html_base_url)
        url = self.url
        for node in reversed(_lineage(element)):
            if base := node.get(_XML_NAMESPACE + "base"):
                from structominer.values.urls import resolve_url

                url = resolve_url(base, url)
        return _checked_base(url, self)

    def language(self, element: Element | None = None) -> str | None:
        """The `lang` in force at the element, or else on the page."""
        for node in _lineage(self.root if element is None else element):
            language = node.get("lang") or node.get("xml:lang") or node.get(_XML_NAMESPACE + "lang")
            if language:
                return language
        return None

    def hint(self) -> str | None:
        """What to change if the page is only the address or the file name of one."""
        if _ADDRESS.fullmatch(self.full._data[0] or b""):
            return "a string is read as markup and never fetched; pass a response, bytes or a Path"
        return None


class _PrunedPage(Page):
    """A page with all of its markup, but a part of its tree."""

    __slots__ = ("_full", "_is_partial", "root")
    root: Element

    def __init__(self, full: Page, view: View) -> None:
        Page.__init__(
            self, view.markup, full.url, False, fetched=full.fetched, context=full.context
        )
        self.root = parse_view(view)
        self.shortened = view.shortened
        self._full = full
        self._is_partial = view.is_partial

    @property
    def markup(self) -> bytes | None:
        return self._full.markup

    @property
    def full(self) -> Page:
        return self._full

    def pruned(self, plan: Plan) -> Page:
        return self._full.pruned(plan)

    def base_url(self, element: Element | None = None) -> str | None:
        return self.shared(_late_base_url if self._is_partial else _html_base_url)


def _lineage(element: Element | None) -> list[Element]:
    return [] if element is None else [element, *element.iterancestors()]


def _late_base_url(page: Page) -> str | None:
    return _html_base_url(page.pruned(_BASES_ALONE))


def _html_base_url(page: Page) -> str | None:
    for base in page.root.getroottree().iter("base"):
        if (href := base.get("href")) is not None:
            from structominer.values.urls import resolve_url

            try:
                return _checked_base(resolve_url(href, page.url), page)
            except ValueError:
                break  # A browser, too, falls back to the page's address.
    return _checked_base(page.url, page)


def _checked_base(base: str | None, page: Page) -> str | None:
    """Against `shop.example/tea`, the link `cups` would become the path `shop.example/cups`."""
    if not page.url or "://" in (base or "") or re.match(_SCHEME_OR_ROOT, page.url):
        return base
    if "/" in page.url:
        raise ConversionError(
            f"links cannot be resolved against url={page.url!r}",
            "give the whole address, starting with https:// or http://",
        )
    return None if base == page.url else base  # A bare name is no base.
