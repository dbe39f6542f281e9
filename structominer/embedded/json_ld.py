"""A page's JSON-LD blocks."""

from __future__ import annotations

import re

from structominer.embedded.scripts import Block, read_script
from structominer.page import Page
from structominer.values.text import Element

_ESCAPED_WHOLE = r"[\s\[]*+\{\s*+&(?:quot|#0?34|#x22);"


def json_ld_scripts(page: Page) -> dict[Element, list[Block]]:
    """The blocks of each JSON-LD script, broken ones included."""
    return {
        script: blocks_in(_json_text(script.text or ""), page)
        for script in page.root.iter("script")
        if "ld+json" in script.get("type", "").lower()
    }


def first_problem(page: Page) -> str | None:
    """Why one of the blocks cannot be read, if any."""
    blocks = (block for blocks in page.shared(json_ld_scripts).values() for block in blocks)
    return next((block.problem for block in blocks if block.problem), None)


def blocks_in(text: str, page: Page) -> list[Block]:
    """The data in a text, read once a page."""
    known = page.shared(_known_texts)
    if text not in known:
        known[text] = read_script(text)
    return known[text]


def _json_text(text: str) -> str:
    if "&" not in text or not re.match(_ESCAPED_WHOLE, text):
        return text
    import html

    return html.unescape(text)


def _known_texts(page: Page) -> dict[str, list[Block]]:
    return {}
