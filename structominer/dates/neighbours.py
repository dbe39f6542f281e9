"""The text around an element. It reaches no further than `views.BODY` keeps."""

from __future__ import annotations

import re
from itertools import islice

from structominer.dates.spots import NOT_PROSE
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element

SELF_CONTAINED = frozenset({"p", "li"})
"""No text outside these elements belongs to a date in them."""
WRAPPERS = frozenset({"span", "a", "time", "b", "strong"})
"""A label may stand before one of these, and its date in a child."""

_MOST_PARTS, _LONGEST_LABEL = 8, 30
_LEADS_TO_A_DATE = re.compile(r"(?:[:：]| (?:am|vom|on|le|el|il))\s*$")
_TITLE_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "a"})
_MOST_WORDS_IN_LABEL = 2


def text_before(element: Element, headline: Element) -> str:
    """The nearest text before an element: on its line, or in the cell or term that labels it."""
    parent = element.getparent()
    if parent is None or element.tag in SELF_CONTAINED:
        return ""
    text = _text_between(parent, element, headline).strip()
    if not text and parent.tag in WRAPPERS and (outer := parent.getparent()) is not None:
        text = _text_between(outer, parent, headline).strip()
    is_apart = element.tag in BLOCK_TAGS and element.tag not in ("td", "dd")
    return "" if is_apart and len(text) > _LONGEST_LABEL else text[-200:]


def _text_between(parent: Element, child: Element, headline: Element) -> str:
    """The parent's text before a child, back to and including the previous element's own."""
    text = ""
    for previous in islice(child.itersiblings(preceding=True), 4):
        text = (previous.tail or "") + text
        if isinstance(previous.tag, str):
            return leading_text(previous, headline) + text
    return (parent.text or "") + text


def leading_text(node: Element, headline: Element) -> str:
    """The text of the element before a date, unless it is a title or a paragraph of its own."""
    text = leaf_text(node)
    if _LEADS_TO_A_DATE.search(text[-_LONGEST_LABEL:]):
        return text
    if node is headline:
        return ""
    if node.tag in _TITLE_TAGS:
        return text if len(text.split()) <= _MOST_WORDS_IN_LABEL else ""
    is_paragraph = len(words := text.strip()) > _LONGEST_LABEL or words.endswith((".", "!", "?"))
    return "" if is_paragraph and node.tag in ("p", "div") else text


def leaf_text(node: Element) -> str:
    is_leaf = isinstance(node.tag, str) and node.tag not in NOT_PROSE and not len(node)
    return (node.text or "")[-200:] if is_leaf else ""


def shallow_text(element: Element) -> str:
    """The text of an element and its first children, without their descendants."""
    children = islice(element, _MOST_PARTS)
    return " ".join([element.text or "", *(f"{leaf_text(c)} {c.tail or ''}" for c in children)])


def joined_text(holder: Element) -> str:
    """The text of a date whose day and month stand in children, or in the elements before."""
    text = shallow_text(holder)
    if not len(holder) and holder.tag not in SELF_CONTAINED:
        for previous in islice(holder.itersiblings("*", preceding=True), 2):
            text = f"{leaf_text(previous)} {previous.tail or ''} {text}"
    return text[:1000]
