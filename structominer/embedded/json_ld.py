"""A page's JSON-LD blocks."""

from __future__ import annotations

import json
from decimal import Decimal
from typing import Any

from structominer.page import Page

JSON_LD_SCRIPTS = r"//script[re:test(@type, 'ld\+json', 'i')]"

_DECODER = json.JSONDecoder(strict=False, parse_float=Decimal)


def read_json_ld(page: Page) -> list[Any]:
    """The value of each block that can be read. Call it as `page.shared(read_json_ld)`."""
    blocks = []
    for script in page.root.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            text = script.text or ""
            starts = [start for start in map(text.find, ("{", "[{")) if start >= 0]
            try:
                blocks.append(_DECODER.raw_decode(text, min(starts))[0])
            except (ValueError, RecursionError):
                continue
    return blocks
