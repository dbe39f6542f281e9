"""Reads the value that follows a label on its line, or on the lines below it."""

from __future__ import annotations

import re
from itertools import dropwhile, islice

from lxml import etree

from structominer.sources.labels.marks import Mark
from structominer.sources.labels.pieces import (
    COLONS,
    OPENS_WITH_LABEL,
    Piece,
    has_digit,
    has_text,
    is_all_emphasised,
    is_block,
    opens_with_marked_label,
    pieces_after,
    pieces_before,
    short_text,
    style_of,
)
from structominer.sources.labels.unmarked import up_to_next_label
from structominer.values.text import Element

_COLON = re.compile(r"\A[\s\u200e\u200f]*+[:：]?[\s\u200e\u200f]*+")
_DASH = re.compile(r"\A\s*+[-–—=]\s++")
_VALUE_ATTRIBUTES = ("content", "datetime", "value")
_NEAR = 8
_TRAILING = " \t\r\n\xa0|•·,;"
_NEXT_LABEL = r"(?:{})[^\W\d_][^:：|•·,;\n]{{0,30}}(?::(?:\s|$)|：)"
_AFTER_MARKED_LABEL = re.compile(_NEXT_LABEL.format(r"[|•·]\s{0,40}"))
_AFTER_PLAIN_LABEL = re.compile(_NEXT_LABEL.format(r"(?:[|•·,;\n]|\s\s|\s[-–/]\s)\s{0,40}"))


class Lines:
    """The pieces after one label."""

    def __init__(self, mark: Mark) -> None:
        label, has_colon = mark.element, mark.has_colon
        self._mark = mark
        self._pieces = mark.following
        self._label = label
        self._has_colon = has_colon
        self._separator = _COLON if has_colon else _DASH
        self._is_plain = label is None
        self._next_label = _AFTER_PLAIN_LABEL if label is None else _AFTER_MARKED_LABEL
        self.block: Element | None = None
        """The block that ended the last line, if one did."""

    def read(self) -> list[Piece]:
        """The rest of the line or, if there is none, the lines down to a gap or the next label."""
        line = self._line()
        if line and isinstance(line[0], str):
            line[0] = self._separator.sub("", line[0])
        if value := _trimmed(line):
            return _trimmed(cut) if (cut := self._shorten(value)) is not value else value
        value = []
        while self.block is not None and self.block.tag == "br":
            line_break, line = self.block, self._line()
            if not shows(line) or self._opens_with_label(line):
                self.block = None if value or shows(line) else self.block
                break
            value += [line_break, *line] if value else line
        return _trimmed(value)

    def _shorten(self, value: list[Piece]) -> list[Piece]:
        return up_to_next_label(value, self._mark.around.label, self._others_are_marked)

    def _others_are_marked(self) -> bool:
        """Whether a marked label stands near this one, on a line or in a block of its own."""
        element = self._label
        for _ in range(2):
            if element is None or (parent := self._mark.around.above(element)) is None:
                break
            near = *islice(pieces_before(element), _NEAR), *islice(pieces_after(element), _NEAR)
            if any(not isinstance(one, str) and opens_with_marked_label(one) for one in near):
                return True
            element = parent
        return False

    def _line(self) -> list[Piece]:
        line: list[Piece] = []
        self.block = None
        for piece in self._pieces:
            if isinstance(piece, str):
                if cut := self._next_label.search(piece):
                    return [*line, piece[: cut.start()]]
                opens = OPENS_WITH_LABEL.match if self._is_plain else OPENS_WITH_LABEL.fullmatch
                if (line or not self._is_plain) and opens(piece.rstrip()):
                    break
            elif is_block(piece):
                self.block = piece
                break
            elif self._is_label(piece, line):
                break
            elif piece.tag == "a" and _is_text_and_bar(line):
                break  # As in "555 0100 | Book a table".
            line.append(piece)
        return line

    def _opens_with_label(self, line: list[Piece]) -> bool:
        first = next(filter(has_text, line), "")
        if isinstance(first, str):
            return OPENS_WITH_LABEL.match(first) is not None
        return not self._is_plain and is_all_emphasised(first) and not has_digit(first)

    def _is_label(self, element: Element, line: list[Piece]) -> bool:
        if not has_text(element):
            return False
        if opens_with_marked_label(element):
            return True
        if self._label is None or style_of(element) != style_of(self._label):
            return False
        # After a colon, a value may look like its label. Then it has no value of its own.
        return not self._has_colon or (
            not has_digit(element) and not any(map(has_text, line)) and _is_followed(element)
        )


def shows(pieces: list[Piece]) -> bool:
    return any(has_text(p) or (not isinstance(p, str) and _holds_value(p)) for p in pieces)


def _holds_value(element: Element) -> bool:
    """Whether an element with no text has something for a field to read."""
    return any(
        inner.tag == "img"
        or inner.get("type") == "checkbox"
        or (inner.get("type") != "hidden" and any(map(inner.get, _VALUE_ATTRIBUTES)))
        for inner in element.iter(etree.Element)
    )


def _is_followed(element: Element) -> bool:
    """Whether more than the next label follows on the line, in another style."""
    after = next((p for p in pieces_after(element) if is_block(p) or not _is_filler(p)), None)
    if after is None or isinstance(after, str):
        return after is not None
    is_other = style_of(after) != style_of(element) and not opens_with_marked_label(after)
    return is_other and not is_block(after)


def _is_text_and_bar(line: list[Piece]) -> bool:
    return len(line) == 1 and isinstance(line[0], str) and line[0].rstrip().endswith("|")


def _trimmed(pieces: list[Piece]) -> list[Piece]:
    """Without the colon, the separators and the empty elements at either end."""
    kept = list(dropwhile(_is_filler, pieces))
    while len(kept) > 1 and _is_filler(kept[-1]):
        kept.pop()
    if kept and isinstance(kept[0], str):
        kept[0] = kept[0].lstrip()
    if kept and isinstance(kept[-1], str):
        kept[-1] = kept[-1].rstrip(_TRAILING)
    return kept


def _is_filler(piece: Piece) -> bool:
    if isinstance(piece, str):
        return not has_text(piece.strip(_TRAILING))
    return short_text(piece, 1) in ("|", "•", "·", *COLONS) or not shows([piece])
