"""Headings and titles: how to compare them, which name the site, and which is the main one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from structominer.analysis.visibility import visible_text
from structominer.values.text import Element

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
HEADLINE_TAGS = HEADING_TAGS[:4]
LONGEST_TITLE = 300

# A heading scores its tag's bonus, and a point for each letter that it shares with a title.
_TAG_BONUS = {"h1": 12, "h2": 0, "h3": -2, "h4": -4}
_PLAUSIBLE_SCORE = 10
_TELLING_LENGTH = 30
"""This many letters in common with a title are no coincidence."""

_NOT_LETTERS = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W_]+")
_SITE_CLASS = re.compile(r"logo|(?:site|blog)[-_]*(?:title|name)|brand", re.IGNORECASE)
_HOME = re.compile(r"/|(?:https?:)?//[^/]+/?")


def letters(text: str) -> str:
    """The form in which titles and names are compared: `annlee2` for `Ann Lee (2)`."""
    return _NOT_LETTERS.sub("", text).casefold()


def find_main_heading(
    root: Element,
    titles: Sequence[str],
    site_names: Iterable[str],
    tags: Sequence[str] = HEADLINE_TAGS,
) -> Element | None:
    """The heading that best fits the page's titles, if any is plausible."""
    titles = [title.strip()[:LONGEST_TITLE] for title in titles]
    keys = list(map(letters, titles))
    all_titles = "\n".join(keys)
    site = "\n".join([letters(name[:LONGEST_TITLE]) for name in site_names])
    half_title = min(map(len, filter(None, keys)), default=0) // 2
    sure = max(_TELLING_LENGTH, half_title)
    best, best_score = None, _PLAUSIBLE_SCORE - 1
    for tag in tags:
        for heading in filter(is_innermost, root.iter(tag)):
            text = visible_text(heading)[:LONGEST_TITLE]
            key = letters(text)
            if not key or key in site:
                continue
            score = _TAG_BONUS[tag]
            is_titled = key[:_TELLING_LENGTH] in all_titles or key[-_TELLING_LENGTH:] in all_titles
            if is_titled:
                score += len(key)
                if len(key) > half_title:  # However short, it beats an `h1` that no title has.
                    score = max(score, _TAG_BONUS["h1"] + 1)
            elif tag == "h1" and 2 * (shared := _shared_letters(text, titles)) >= len(key):
                score += shared
            # A class such as `blog-title` is as often a post's as the site's.
            is_proven = is_titled and len(key) >= _TELLING_LENGTH
            if score > best_score and (is_proven or not is_site_heading(heading)):
                best, best_score = heading, score
                if score >= sure:
                    return best
    return best


def main_or_first_heading(
    root: Element, titles: Sequence[str], site_names: Iterable[str], tags: Sequence[str]
) -> Element | None:
    """The main heading, or else the first with any text, trying the tags in order."""
    found = find_main_heading(root, titles, site_names, tags)
    if found is not None:
        return found
    return next((one for tag in tags for one in root.iter(tag) if visible_text(one)), None)


def _shared_letters(text: str, titles: Sequence[str]) -> int:
    """The length of the words of a text that are in a title too."""
    words = set(_WORD.findall(" ".join(titles).casefold()))
    return sum(map(len, words.intersection(_WORD.findall(text.casefold()))))


def is_innermost(heading: Element) -> bool:
    """False for a heading that was never closed, and so holds the next."""
    return not len(heading) or next(heading.iterdescendants(str(heading.tag)), None) is None


def is_site_heading(heading: Element) -> bool:
    """Whether it is marked up as the site's name or logo, or links to the home page."""
    classes = classes_around(heading)
    # A product has a brand too: `product_brand-acme`.
    if _SITE_CLASS.search(classes) and "product" not in classes.lower():
        return True
    return any(_HOME.fullmatch(node.get("href", "")) for node in _around(heading))


def classes_around(heading: Element) -> str:
    """The classes and ids of the heading, its parent and its link."""
    return " ".join([f"{node.get('class')} {node.get('id')}" for node in _around(heading)])


def _around(heading: Element) -> list[Element]:
    return [node for node in (heading, heading.getparent(), heading.find("a")) if node is not None]
