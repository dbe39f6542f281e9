"""The text of an element for a number field, keeping what the markup says about its digits.

Raised digits become superscript characters, cents get their decimal mark, and digits that must not
be read as one number get a line break between them.
"""

from __future__ import annotations

import re
from collections.abc import Container

from structominer.analysis.visibility import gather_text, is_rendered, is_struck, visible_text
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element, collapse

# Lone surrogates stand for the edges of elements, since no parsed text can hold one.
_OPEN, _CLOSE, _APART, _CENTS, _BREAK = "\ud800", "\ud801", "\ud802", "\ud803", "\ud804"
_EDGE = re.compile("[\ud800-\ud803]")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\s\ud800-\ud803.,$€£]++(?=(\d+)([.,]\d)?)")
# Long runs are shortened, so that empty tags cannot push digits out of `_REACH`.
_PADDING = re.compile(r"[\s\ud800-\ud803]{6,}")
# `<b>5</b><i>reviews</i>` gets a space. A short unit, as in `<b>5</b>kg`, does not.
_BESIDE_WORD = re.compile(
    r"[\ud800-\ud803](?:(?<=[A-Za-z]{2}.)[\ud800-\ud803]*+(?=\d)"
    r"|(?<=\d.)[\ud800-\ud803]*+(?=[A-Za-z]{3}))"
)
_RAISE = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_REACH = 24

READS_AS_VISIBLE_TEXT = "not(*) or not(descendant::text()[normalize-space()][2] or descendant::sup)"
"""An XPath test that an element's markup says nothing about its digits, if none is struck out."""


def number_text(element: Element, leave_out: Container[Element] = ()) -> str:
    """The visible text, less struck-out descendants and those in `leave_out`."""
    while len(element) == 1 and not element.text and _only_wraps(element[0], leave_out):
        element = element[0]
    if not len(element):
        return collapse(element.text or "")

    def mark(child: Element) -> tuple[str, str | None]:
        tag = child.tag
        edge = " " + _APART if tag in BLOCK_TAGS else ""
        if is_struck(child) or child in leave_out:
            return edge or _APART, None
        if _holds_cents(child):
            return _CENTS, edge or _CLOSE
        if tag == "sup":
            return _raised(child), None
        return edge or _OPEN, edge or _CLOSE

    text = _PADDING.sub(lambda run: "".join(dict.fromkeys(run[0])), gather_text(element, mark))
    text = _BESIDE_WORD.sub(" ", _BETWEEN_DIGITS.sub(_join_or_part, text))
    return collapse(_EDGE.sub("", text)).replace(_BREAK, "\n")


def _only_wraps(child: Element, leave_out: Container[Element]) -> bool:
    """Whether an only child reads as its parent does, as in `<td><span>12</span></td>`."""
    if child.tail or child.tag == "sup" or child in leave_out:
        return False
    return is_rendered(child) and not is_struck(child)


def _raised(element: Element) -> str:
    text = visible_text(element)
    if _is_footnote(element, text):
        return _APART
    if re.fullmatch(r"[., $€£]*[-−+]?[0-9]{1,3}\D*", text):
        return text.translate(_RAISE)
    return _APART + text + _APART


def _is_footnote(element: Element, text: str) -> bool:
    if text.startswith(("[", "(")) or element.find(".//a") is not None:
        return True
    link = element.getparent()
    if link is None or link.tag != "a" or element.getprevious() is not None:
        return False
    return not (link.text or "").strip()


def _holds_cents(element: Element) -> bool:
    text = element.text
    if not text or len(text := text.strip(" \t\n.,$€£")) != 2 or not text.isdecimal():
        return False
    names = set(re.findall("[A-Z]?[a-z]+", element.get("class", "")))
    names = {name.lower() for name in names}
    if names & {"cent", "cents", "centavos", "centimes", "pence", "pennies"}:
        return True
    # Some shops call the whole part the fraction, so these count only after a bare number.
    before = element.getprevious()
    return bool(names & {"decimal", "decimals", "fraction", "fractional"}) and (
        before is None or not re.search(r"[^\W\d]{4}", before.text or "")
    )


def _join_or_part(found: re.Match[str]) -> str:
    """What to write between two digits that have the edge of an element between them."""
    gap = found[0]
    shown = _EDGE.sub("", gap)
    if shown == gap:
        return gap
    left = _EDGE.sub("", found.string[max(found.start() - _REACH, 0) : found.start()])
    has_cents = re.search(r"\d[.,]\d\d?\Z", left) is not None
    may_be_cents = len(found[1]) == 2 and not found[2] and not has_cents
    signs = "".join(shown.split())
    if may_be_cents and _CENTS in gap:
        return signs.strip(".,") or signs[:1] or ("," if left[-4:-3] == "." else ".")
    if signs.strip(".,"):
        if not may_be_cents or shown != signs or (signs == "€" and not gap.endswith("€")):
            return shown
        return f" {signs} "  # The sign may belong to either number.
    if signs:
        return shown
    if _APART in gap or has_cents:
        return _BREAK
    return shown if _is_one_number(found, left, may_be_cents) else _BREAK


def _is_one_number(found: re.Match[str], left: str, may_be_cents: bool) -> bool:
    """Whether digits continue across inline tags, rather than being set side by side."""
    gap, end = found[0], found.end()
    spaces = _EDGE.sub("", gap)
    nearby = left + found.string[end : end + _REACH]
    if spaces:
        is_thin = spaces in "\xa0\u2009\u202f" or gap == _OPEN + spaces + _CLOSE
        return is_thin or not re.search(r"[^\W\d]{4}", nearby)
    if may_be_cents:
        return _OPEN not in gap and not re.search(r"[^\d\s.,\ud800-\ud803]", nearby)
    # A count followed by words is another number: <b>5</b><i>120 reviews</i>.
    return _OPEN not in gap or not re.match(r"[\d.,]+\s?[^\W\d]{4}", nearby[len(left) :])
