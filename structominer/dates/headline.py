"""Finds the element where a page's own content starts."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Mapping
from itertools import islice, takewhile

from structominer.values.text import Element

HEADINGS_TRIED = {"h1": 40, "h2": 40, "h3": 40, "h4": 40}
HEADINGS_TRIED_IN_FAST_MODE = {"h1": 3, "h2": 2, "h3": 1, "h4": 0}
LONGEST_LEAD = 4
"""The most paragraphs and headings between a headline and its story."""

_NOT_WORD = re.compile(r"\W+")
_SITE_NAME = re.compile(r"logo|(?:site|blog)[-_]?(?:title|name)|brand", re.IGNORECASE)
_HOME = re.compile(r"/|(?:https?:)?//[^/]+/?")
_PIECES_READ = 30
# A heading scores its level's bonus, and a point for each letter that it shares with the title.
_LEVELS = (("h1", 12), ("h2", 0), ("h3", -2), ("h4", -4))
_PLAUSIBLE, _SURE = 10, 30
_SHARE_OF_TITLE = 0.4


def find_headline(
    body: Element, titles: list[str], site_name: str, tried: Mapping[str, int] = HEADINGS_TRIED
) -> Element | None:
    """The heading that best fits the page's titles, if any is plausible."""
    title, site = "\n".join(map(letters, titles)), letters(site_name)
    sure = max(_SURE, min(map(len, title.split()), default=0) // 2)
    best, best_score = None, _PLAUSIBLE - 1
    for level, bonus in _LEVELS:
        for heading in islice(body.iter(level), tried[level]):
            text = _letters_in(heading)
            if not text or text in site:
                continue
            score = bonus + (len(text) if text[:30] in title or text[-30:] in title else 0)
            if score > best_score and not _names_the_site(heading):
                best, best_score = heading, score
                if score >= sure:
                    return best
    return best


def is_in_title(heading: Element | None, titles: list[str]) -> bool:
    """Whether a heading starts a title or is much of one, as the site's name seldom does."""
    text = "" if heading is None else _letters_in(heading)
    return bool(text) and any(
        title.startswith(text[:30]) or (text[-30:] in title and 3 * len(text) > len(title))
        for title in map(letters, titles)
    )


def find_title_elsewhere(body: Element, titles: list[str]) -> Element | None:
    """The element, other than a main heading, that repeats the start of the page's title."""
    starts = [letters(title) for title in titles]
    initials = {title.strip()[:1].lower() for title in titles}
    for element in body.iter("div", "span", "p", "td", "b", "strong", "h4", "h5", "font"):
        text = (element.text or "").strip()
        if len(text) < _PLAUSIBLE or text[0].lower() not in initials:
            continue
        text = letters(text)
        if any(
            len(text) > len(start) * _SHARE_OF_TITLE and start.startswith(text) for start in starts
        ):
            return element
    return None


def first_paragraph(body: Element, at_least: int = 1) -> Element | None:
    """The start of the longest run of paragraphs, which stands in for a missing headline."""
    parents = Counter(paragraph.getparent() for paragraph in body.iter("p"))
    for parent, count in parents.most_common(1):
        if parent is not None and count >= at_least:
            return parent.find("p")
    return None


def start_of_story(body: Element, at_least: int = 1) -> Element | None:
    """The heading that leads to the page's text, or else the text's first paragraph."""
    start = first_paragraph(body, at_least)
    if start is None:
        return None
    before = takewhile(lambda node: node is not start, body.iter("h1", "h2", "h3", "p", "nav"))
    for node in reversed(deque(before, LONGEST_LEAD)):
        if node.tag != "p":
            return start if node.tag == "nav" else node
    return start


def _letters_in(heading: Element) -> str:
    if not len(heading):
        return letters(heading.text or "")
    return letters("".join(islice(heading.itertext(), _PIECES_READ)))


def _names_the_site(heading: Element) -> bool:
    for node in (heading, heading.getparent(), heading.find("a")):
        if node is not None and (
            _SITE_NAME.search(f"{node.get('class')} {node.get('id')}")
            or _HOME.fullmatch(node.get("href", ""))
        ):
            return True
    return False


def letters(text: str) -> str:
    """The start of a title, without the case and punctuation in which its copies differ."""
    return _NOT_WORD.sub("", text.strip()[:300]).lower()
