"""Headings and titles: how to compare them, and which only name the site."""

from __future__ import annotations

import re

from structominer.values.text import Element

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_NOT_LETTERS = re.compile(r"[\W_]+")
_SITE_CLASS = re.compile(r"logo|(?:site|blog)[-_]*(?:title|name)|brand", re.IGNORECASE)
_HOME = re.compile(r"/|(?:https?:)?//[^/]+/?")


def letters(text: str) -> str:
    """The form in which titles and names are compared: `annlee2` for `Ann Lee (2)`."""
    return _NOT_LETTERS.sub("", text).casefold()


def is_site_heading(heading: Element) -> bool:
    """Whether it is marked up as the site's name or logo, or links to the home page."""
    if _SITE_CLASS.search(classes_around(heading)):
        return True
    return any(_HOME.fullmatch(node.get("href", "")) for node in _around(heading))


def classes_around(heading: Element) -> str:
    """The classes and ids of the heading, its parent and its link."""
    return " ".join([f"{node.get('class')} {node.get('id')}" for node in _around(heading)])


def _around(heading: Element) -> list[Element]:
    return [node for node in (heading, heading.getparent(), heading.find("a")) if node is not None]
