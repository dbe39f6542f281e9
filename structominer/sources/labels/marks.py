"""Finds the places where a label is written, and how far around them the page may be read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, filterfalse, islice, takewhile
from typing import NamedTuple, TypeAlias

from structominer.analysis.visibility import hides_itself, is_rendered
from structominer.page import Page
from structominer.sources.labels.pieces import (
    COLONS,
    Piece,
    has_children,
    has_text,
    is_block,
    is_emphasised,
    pieces_after,
    pieces_before,
    pieces_of,
    short_text,
)
from structominer.sources.labels.wording import Wording, fold
from structominer.sources.origins import Origins, origins_of
from structominer.values.tags import UNRENDERED_TAGS
from structominer.values.text import Element

REACH = 3
"""How many elements around a label's text the pruner keeps. With a cell among them, its table."""

CELLS = ("td", "th")

_NO_LABELS_INSIDE = frozenset({*UNRENDERED_TAGS, "head", "title", "select", "option", "textarea"})
_PLACEHOLDERS = frozenset({"span", "div", "p", "dd", "b", "strong", "em", "input", "time"})
_DECORATION = re.compile(r"icon|\bfa\b|tip|clear|sep|dot|spacer", re.IGNORECASE)
_NOTE = re.compile(r"(?<!has-)tooltip|footnote", re.IGNORECASE)
_SEPARATOR = re.compile(r"(?:[|•·,;(\n]|\s\s|[.!?]\s|\s[-–/]\s)\s*+\Z")
_LONGEST_LINE = 50
_MOST_SPLITTING_TAGS = 3


class OutOfView(Exception):
    """Reading a label takes more of the page than the pruner has kept."""


Text: TypeAlias = tuple[str, Element, bool]
"""A text, an element, and whether the text is the element's tail or else its opening."""


class Surroundings:
    """The way up from a label's text, which ends at the scope.

    Args:
        origins: Where to note the values that have to be copied.
    """

    def __init__(
        self, label: str, holder: Element, scope: Element, is_pruned: bool, origins: Origins
    ) -> None:
        self.label = label
        self.holder = holder
        self.scope = scope
        self.origins = origins
        self._edge = _edge_of_view(holder) if is_pruned else None

    def above(self, element: Element) -> Element | None:
        """The parent of an element around the text, all of whose content may then be read."""
        if element is self.scope:
            return None
        if element is self._edge:
            raise OutOfView
        return element.getparent()


def _edge_of_view(holder: Element) -> Element:
    near = [holder]
    while len(near) < REACH and (outer := near[-1].getparent()) is not None:
        if outer.tag in ("body", "html"):
            break
        near.append(outer)
    for element in near:
        if element.tag in CELLS:
            table = next(element.iterancestors("table"), None)
            return near[-1] if table is None or table in near else table
    return near[-1]


class Mark(NamedTuple):
    """One place where the label is written."""

    element: Element | None
    """The outermost element that holds the label alone, or `None` if it is part of a text."""
    parent: Element
    following: Iterator[Piece]
    has_colon: bool
    around: Surroundings


def texts_in(scope: Element) -> list[Text]:
    """The texts to search. Scripts, which are often most of a page, are left out."""
    texts = []
    for node in scope.iter():
        if (text := node.text) and not text.isspace() and node.tag not in _NO_LABELS_INSIDE:
            texts.append((text, node, False))
        if (text := node.tail) and not text.isspace() and node is not scope:
            texts.append((text, node, True))
    return texts


def marks_of(wording: Wording, scope: Element, page: Page) -> Iterator[Mark]:
    is_page = scope is page.root
    texts, folded = page.shared(_page_texts) if is_page else _folded_texts(scope)
    is_pruned, origins = is_page and page.full is not page, page.shared(origins_of)
    for at in _holding(wording.folded_word, folded):
        text, node, is_tail = found = texts[at]
        holder = node.getparent() if is_tail else node
        if holder is not None and wording.may_be_in(text) and _can_hold_label(holder):
            around = Surroundings(wording.text, holder, scope, is_pruned, origins)
            if (element := _label_element(wording, around)) is None:
                yield from _text_marks(wording, found, around)
            elif mark := _element_mark(element, around):
                yield mark


def _page_texts(page: Page) -> tuple[list[Text], str]:
    return _folded_texts(page.root)


def _folded_texts(scope: Element) -> tuple[list[Text], str]:
    """The texts, and all of them in one string, each ended by a NUL, which no tree can hold."""
    texts = texts_in(scope)
    return texts, fold("\0".join([found[0] for found in texts]) + "\0")


def _holding(word: str, folded: str) -> Iterator[int]:
    """The positions of the texts that hold the word."""
    at = start = 0
    while (found := folded.find(word, start)) >= 0:
        at += folded.count("\0", start, found)
        yield at
        start = folded.index("\0", found + len(word) - 1)
        at, start = at + 1, start + 1


def line_before(pieces: Iterator[Piece]) -> list[Piece]:
    """The pieces with text back to the start of the line, nearest first."""
    on_line = takewhile(lambda piece: not is_block(piece), islice(pieces, _LONGEST_LINE))
    return [
        piece
        for piece in on_line
        if (short_text(piece) or "text").strip("•·*-–> ") and has_text(piece)
    ]


def _can_hold_label(holder: Element) -> bool:
    tags = [holder.tag, *[outer.tag for outer in holder.iterancestors()]]
    return isinstance(tags[0], str) and _NO_LABELS_INSIDE.isdisjoint(tags)


def _label_element(wording: Wording, around: Surroundings) -> Element | None:
    """The nearest element whose whole text is the label, which tags may have split."""
    element: Element | None = around.holder
    if has_children(around.holder) and _is_label_and_notes(wording, around.holder):
        return element
    for _ in range(_MOST_SPLITTING_TAGS):
        if element is None or (text := short_text(element, 2 * wording.length + 8)) is None:
            break
        if wording.is_whole(text):
            return None if _has_own_place_for_value(element) else element
        element = None if is_block(element) else around.above(element)
    return None


def _is_label_and_notes(wording: Wording, element: Element) -> bool:
    return (
        _is_note(element[0])
        and wording.is_whole(short_text(element.text or "") or "") is not None
        and all(_is_note(p) or not has_text(p) for p in islice(pieces_of(element), 1, None))
    )


def _is_note(piece: Piece) -> bool:
    """Whether a piece is a footnote mark or a tooltip, and so neither label nor value."""
    if isinstance(piece, str):
        return False
    return piece.tag in ("sup", "svg") or _NOTE.search(piece.get("class") or "") is not None


def _element_mark(element: Element, around: Surroundings) -> Mark | None:
    # What shows beside a label that is hidden on its own is not that label's value.
    while not hides_itself(element) and (parent := around.above(element)) is not None:
        if element.tag in (*CELLS, "dt") or not _is_alone(element):
            has_colon = element.tag != "dt" and _is_before_colon(element)
            return Mark(element, parent, pieces_after(element), has_colon, around)
        element = parent
    return None


def _is_before_colon(label: Element) -> bool:
    if (short_text(label) or "").rstrip("* ").endswith(COLONS):
        return True
    after = next(filter(has_text, islice(pieces_after(label), 2)), "")
    return (after.lstrip() if isinstance(after, str) else short_text(after) or "").startswith(
        COLONS
    )


def _is_alone(element: Element) -> bool:
    """Whether its parent holds nothing else but decoration: no text, and no place for a value."""
    for piece in filterfalse(_is_note, pieces_after(element)):
        if has_text(piece):
            if short_text(piece, 1) not in (*COLONS, "*", "?"):
                return False
        elif not isinstance(piece, str) and _is_placeholder(piece):
            return False
    return all(short_text(piece, 1) in ("", "*", "•") for piece in pieces_before(element))


def _has_own_place_for_value(element: Element) -> bool:
    """As `<p>Colour <span></span></p>` has."""
    if not len(element) or not is_block(element) or element.tag in CELLS or is_emphasised(element):
        return False
    return (
        _is_placeholder(element[-1]) and not has_text(element[-1]) and has_text(element.text or "")
    )


def _is_placeholder(element: Element) -> bool:
    return element.tag in _PLACEHOLDERS and not _DECORATION.search(element.get("class", ""))


def _text_marks(wording: Wording, found: Text, around: Surroundings) -> Iterator[Mark]:
    """The labels that are part of an element's own text."""
    text, node, is_tail = found

    def following(start: int, end: int | None = None) -> Iterator[Piece]:
        rest = pieces_after(node) if is_tail else pieces_of(node)
        return chain([text[start:end]], islice(rest, 1, None), _run_on(around))

    labels, bare = list(wording.in_text(text)), short_text(text) or ""
    is_bare_label = wording.is_whole(bare) and not bare.rstrip("* ").endswith(COLONS)
    earlier = line_before(_pieces_to(node)) if is_tail and (labels or is_bare_label) else []
    for label, repeat in zip(labels, [*labels[1:], None], strict=False):
        lead = text[max(label.start() - _LONGEST_LINE, 0) : label.start()]
        if lead.strip("•·*-–> \t\r\n\xa0"):
            starts_here = _SEPARATOR.search(lead) is not None
        else:
            starts_here = not earlier or any(_has_colon(piece) for piece in earlier)
        if starts_here:
            rest = following(label.end(), repeat.end() if repeat else None)
            yield Mark(None, around.holder, rest, True, around)
    if is_bare_label and not earlier:
        yield Mark(None, around.holder, following(len(text)), False, around)


def _run_on(around: Surroundings) -> Iterator[Piece]:
    """The end of a value that spills out of the label's element, as in `<b>Price: $</b>20`."""
    if not is_block(around.holder) and around.above(around.holder) is not None:
        for piece in islice(pieces_after(around.holder), 1):
            if _goes_on(around.holder, piece) if isinstance(piece, str) else piece.tag == "sup":
                yield piece


def _goes_on(element: Element, text: str) -> bool:
    """A capital after a small letter starts something else, which a style sheet sets apart."""
    starts_anew = text[0].isupper() and (short_text(element) or "")[-1:].islower()
    return text[0].isalnum() and not starts_anew


def _pieces_to(node: Element) -> Iterator[Piece]:
    """The node and the pieces before it, nearest first."""
    return chain([node] if is_rendered(node) else [], pieces_before(node))


def _has_colon(piece: Piece) -> bool:
    return any(colon in (short_text(piece) or "") for colon in COLONS)
