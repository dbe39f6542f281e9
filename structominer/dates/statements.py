"""Reads the dates that a page states for programs: in meta tags and JSON-LD."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from structominer.dates.evidence import Candidate, Label, candidates_for
from structominer.dates.keys import STANDARD_KEYS, meaning_of_key
from structominer.dates.stamps import read_stamp
from structominer.values.locales import LocaleHint

Node: TypeAlias = dict[str, Any]

PROPERTIES: dict[str, Label] = {
    "datePublished": "published",
    "dateCreated": "published",
    "uploadDate": "published",
    "datePosted": "published",
    "dateModified": "updated",
}
ARTICLE = re.compile(r"article|posting|report|recipe|^news|^blog$|howto|question", re.IGNORECASE)
_PAGE = re.compile(r"page|gallery|creativework|review|episode", re.IGNORECASE)
_NOT_THE_PAGE = re.compile(
    r"comment|answer|imageobject|website|organi[sz]ation|person|event|book|movie|product",
    re.IGNORECASE,
)


def from_meta(key: str, value: str, is_from_server: bool, locale: LocaleHint) -> list[Candidate]:
    if not (reading := read_stamp(value, locale)):
        return []
    label = meaning_of_key(key)[1]
    if key in STANDARD_KEYS:
        reasons = ["standard meta tag"]
    elif is_from_server and label == "updated":
        reasons = ["server stamp"]
    else:
        reasons = ["named meta tag" if label and key != "last-modified" else "generic meta tag"]
    if "creat" in key:
        reasons.append("creation, not publication")
    return candidates_for(reading, "meta", label, f"meta {key!r}", *reasons)


def from_json_ld(node: Node, locale: LocaleHint) -> Iterator[Candidate]:
    if not (reason := _reason_for_types(str(node.get("@type", ""))[:200])):
        return
    for key, label in PROPERTIES.items():
        if not (value := node.get(key)):
            continue
        value = value[0] if isinstance(value, list) else value
        value = value.get("@value") if isinstance(value, dict) else value
        if isinstance(value, str | int) and (reading := read_stamp(unescaped(str(value)), locale)):
            extra = ["creation, not publication"] if key == "dateCreated" else []
            yield from candidates_for(reading, "json-ld", label, f"JSON-LD {key}", reason, *extra)


@lru_cache(maxsize=256)
def _reason_for_types(types: str) -> str | None:
    if ARTICLE.search(types):
        return "article in JSON-LD"
    if _NOT_THE_PAGE.search(types):
        return None
    return "page in JSON-LD" if _PAGE.search(types) else "other item in JSON-LD"


def unescaped(text: str) -> str:
    if "&" not in text:
        return text
    from html import unescape

    return unescape(text)


def top_nodes(blocks: list[Any]) -> list[Node]:
    """The nodes that describe the page itself, and not its comments, images or lists."""
    nodes, waiting = [], list(blocks)
    for item in waiting:
        if isinstance(item, dict):
            nodes.append(item)
            for key in ("@graph", "mainEntity", "mainEntityOfPage"):
                if key in item:
                    waiting.append(item[key])
        elif isinstance(item, list):
            waiting += item
    return nodes
