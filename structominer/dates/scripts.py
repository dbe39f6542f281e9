"""Collects dates from the data that a page holds for its scripts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml import etree

from structominer.dates.evidence import DateCandidate, DateLabel, candidates_for
from structominer.dates.metadata import Metadata
from structominer.dates.vocabulary import meaning_of_key
from structominer.embedded.scripts import json_ld_scripts
from structominer.page import Page
from structominer.pruning import Plan

# Components keep their data in these attributes.
_PROPERTIES = (
    ".//@data-props | .//@props | .//@data-page | .//meta[contains(@name, 'json')]/@content"
)
_READS = Plan.for_xpaths("//script", _PROPERTIES)
_find_properties = etree.XPath(_PROPERTIES, smart_strings=False)

_QUOTE = r"""(?:\\{0,3}["']|&quot;|\\u0022)"""
_VALUE = (
    rf"\w{{0,24}}+)(?:{_QUOTE})?\]?\s{{0,3}}[:=,]\s{{0,3}}"
    rf"""(?:{_QUOTE}((?:[^"'\\&]|\\/){{8,40}}){_QUOTE}"""
    r"|(1\d{9,12}|20\d{6}|20\d\d-\d\d-\d\d(?:[T ][\d:]{5,8}(?:Z|[+-][\d:]{4,5})?)?)\b)"
)
# One search for each literal is many times faster than one search for any of them.
_KEY_ENDS = [re.compile(f"({ending}{_VALUE}") for ending in ("ate", "atum", "ubli", "osted")]
_KEY_START = re.compile(r"\b\w{0,30}$")
_STANDARD_KEY = re.compile(r"datepublished|first_?publi")
_PLAIN_KEY = re.compile(
    r"(?:\w*(?:article|artikel|story)_?|(?:page|post|content|news|display)_?)?dat(?:e|um)"
)
_LABELS: dict[str, DateLabel] = {
    "standard key in a script": "published",
    "published in a script": "published",
    "dated in a script": None,
    "updated in a script": "updated",
}
_SAME_RECORD, _START_OF_TITLE = 400, 16


def from_scripts(page: Page, metadata: Metadata) -> Iterator[DateCandidate]:
    """The values of keys such as `publishedAt`. Several different days count as a list."""
    titles = [title.strip()[:_START_OF_TITLE] for title in metadata.titles]
    titles = [title for title in titles if len(title) == _START_OF_TITLE]
    groups: dict[str, dict[str, tuple[str, bool]]] = defaultdict(dict)
    for kind, key, value, match in _keyed_values(page):
        if not groups[kind].get(value, ("", False))[1]:
            groups[kind][value] = key, _is_beside(match, titles)
    for kind, group in groups.items():
        stamps = [(metadata.reader.stamp(value), *rest) for value, rest in group.items()]
        dated = [(written, key, is_titled) for written, key, is_titled in stamps if written]
        is_list = len({written.days for written, _, _ in dated}) > 1
        for index, (written, key, is_titled) in enumerate(dated):
            if is_titled or not index:
                features = [kind]
                if is_titled:
                    features.append("beside the title in a script")
                elif is_list:
                    features.append("one of a list in a script")
                origin = f"script key {key!r}"
                yield from candidates_for(written, "script", _LABELS[kind], origin, features)


def _keyed_values(page: Page) -> Iterator[tuple[str, str, str, re.Match[str]]]:
    page = page.pruned(_READS)
    json_ld = json_ld_scripts(page)
    read = {s for s, blocks in json_ld.items() if not any(block.problem for block in blocks)}
    scripts = [script.text or "" for script in page.root.iter("script") if script not in read]
    text = "\n".join(scripts + _find_properties(page.root))
    for match in (match for pattern in _KEY_ENDS for match in pattern.finditer(text)):
        start = _KEY_START.search(text, max(match.start() - 30, 0), match.start())
        key = (start[0] if start else "") + match[1]
        if kind := _kind_of_key(key.lower()):
            yield kind, key, (match[2] or match[3]).replace("\\", ""), match


def _kind_of_key(key: str) -> str | None:
    if _STANDARD_KEY.match(key):
        return "standard key in a script"
    if "release" not in key and meaning_of_key(key + "_date")[1] == "published":
        # A key such as `createdAt` is as often a user's, an image's or a setting's.
        return "published in a script" if "pub" in key else "dated in a script"
    if key == "datemodified":
        return "updated in a script"
    return "dated in a script" if _PLAIN_KEY.fullmatch(key) else None


def _is_beside(match: re.Match[str], titles: list[str]) -> bool:
    """Whether a title is near a stamp, with no brace between them."""
    before = match.string[max(match.start() - _SAME_RECORD, 0) : match.start()]
    after = match.string[match.end() : match.end() + _SAME_RECORD]
    if not any(title in before or title in after for title in titles):
        return False
    record = re.split("[{}]", before)[-1] + re.split("[{}]", after)[0]
    return any(title in record for title in titles)
