"""Reads meta tags and schema.org values as evidence. Whatever cannot be read is skipped."""

from __future__ import annotations

from functools import cache

from structominer.embedded.catalog import Catalog
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.sources.matches import Match, text_of
from structominer.sources.meta_tag import MetaTag
from structominer.sources.schema_item import main_item

META_TAGS = "//meta/@content"
IN_SHOP = "on a product's page"
IN_ARTICLE = "on an article's page"

_meta_tag = cache(MetaTag)


def meta_texts(page: Page, name: str) -> list[str]:
    """The contents of the meta tags with a name, less blank ones."""
    found = _meta_tag(name).find(page.root, page)
    return [text for match in found if (text := text_of(match, page))] if found else []


def is_written(page: Page, type_name: str) -> bool:
    """Whether the markup has such an item. Looking for one in a framework's data is slow."""
    return any(item.is_a(type_name) for item in page.shared(Catalog).items)


def page_kind(page: Page) -> str | None:
    """The feature for what the markup says that the page is, if it says so."""
    if _has_main(page, "Product") or "product" in "".join(meta_texts(page, "og:type")).lower():
        return IN_SHOP
    return IN_ARTICLE if _has_main(page, "Article") else None


def _has_main(page: Page, type_name: str) -> bool:
    try:
        return is_written(page, type_name) and main_item(page, type_name) is not None
    except ConversionError:
        return False


def main_values(page: Page, type_name: str, path: str, *, every: bool = False) -> list[Match]:
    """The values at a path from the page's main item of a type."""
    try:
        item = main_item(page, type_name)
        return item.get(path, every=every) if item else []
    except ConversionError:
        return []


def main_texts(page: Page, type_name: str, path: str) -> list[str]:
    """The texts of `main_values`, less blank ones."""
    texts = []
    for match in main_values(page, type_name, path):
        try:
            texts.append(text_of(match, page))
        except ConversionError:
            continue
    return list(filter(None, texts))
