"""The blocks of data in a page's scripts, each read once."""

from __future__ import annotations

import re

from structominer.embedded.nuxt import is_indexed_payload, read_indexed_payload
from structominer.embedded.scripts import JsonBlock, read_script
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.page.inputs import is_json
from structominer.values.text import Element

_ESCAPED_WHOLE = r"[\s\[]*+\{\s*+&(?:quot|#0?34|#x22);"


def json_ld_scripts(page: Page) -> dict[Element, list[JsonBlock]]:
    """The blocks of each JSON-LD script, broken ones included."""
    return {
        script: json_ld_blocks(script.text or "", page)
        for script in page.root.iter("script")
        if "ld+json" in script.get("type", "").lower()
    }


def json_ld_blocks(text: str, page: Page) -> list[JsonBlock]:
    if "&" in text and re.match(_ESCAPED_WHOLE, text):
        import html

        text = html.unescape(text)
    return blocks_in(text, page)


def page_as_json(page: Page) -> str | None:
    """The page's text, if that is JSON and not markup."""
    return page.text if is_json(page.markup or b"") else None


def blocks_in(text: str, page: Page, holder: Element | None = None) -> list[JsonBlock]:
    """The data in a text, which may be that of the element `holder`."""
    known = page.shared(_known_texts)
    if text not in known:
        blocks = read_script(text)
        if len(blocks) == 1 and is_indexed_payload(blocks[0].value, holder):
            try:
                blocks = [JsonBlock(read_indexed_payload(blocks[0].value), "window.__NUXT__")]
            except ConversionError as error:
                blocks = [JsonBlock(None, "window.__NUXT__", error.reason)]
        known[text] = blocks
    return known[text]


def _known_texts(page: Page) -> dict[str, list[JsonBlock]]:
    return {}
