"""Reads the value that follows a label on its line, or on the lines below it."""

from __future__ import annotations

import re
from itertools import dropwhile, groupby

from structominer.analysis.pairs.blocks import Block, Blocks, Gap, TextLabel
from structominer.analysis.pairs.items import COLONS, BlockItem
from structominer.errors import ConversionError
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element

_COLON = re.compile(r"\A[\s\u200e\u200f]*+[:：]?[\s\u200e\u200f]*+")
_DASH = re.compile(r"\A\s*+(?:[-–—=]\s++)?")
_WORD = re.compile(r"[^\W\d_]+")
_SEPARATORS = " \t\r\n\xa0|•·,;"
_PROSE = 50
"""A colon this far into a value belongs to a sentence."""
_PROPERTIES = frozenset(
    """author availability brand category color colour condition ean email fit format isbn language
    manufacturer material model mpn pages phone price publisher quantity size sku stock style type
    upc weight year couleur farbe gewicht größe marca marke marque peso poids precio preis prix
    prezzo taglia taille talla""".casefold().split()
)
_FREE_TEXTS = frozenset(
    """album book caption description details episode film headline movie name note notes series
    subject subtitle summary title titel titre título titolo topic""".split()  # noqa: SIM905
)


class BlockLines:
    """A cursor over the items after one label."""

    def __init__(self, blocks: Blocks, block: Block, at: int, has_colon: bool) -> None:
        self._blocks = blocks
        self._block = block
        self._label = block.items[at]
        self._has_colon = has_colon
        self._is_in_brackets = self._label.raw.rfind("(") > self._label.raw.rfind(")")
        self.stop = at
        """The position of the item that ended the last line."""

    def read(self) -> list[BlockItem]:
        """The rest of the line or, if there is none, the lines down to a gap or the next label.

        Raises `ConversionError` if a colon on the line may as well start the next pair.
        """
        line = self._line()
        if value := _trimmed(line):
            return _trimmed(line + overflow) if (overflow := self._overflow()) else value
        while (end := self.end) and end.tag == "br":
            line = self._line(is_below=True)
            if (first := next((item for item in line if item.shows), None)) is None:
                if value:
                    break
                return []
            looks_like_label = self._label.tag and first.is_all_emphasised and not first.has_digit
            if looks_like_label or first.name == self._label.name:
                self.stop = len(self._block.items)
                break
            value += [end, *line] if value else line
        return _trimmed(value)

    @property
    def end(self) -> BlockItem | None:
        return self._block.items[self.stop] if self.stop < len(self._block.items) else None

    def _line(self, is_below: bool = False) -> list[BlockItem]:
        line: list[BlockItem] = []
        seen = ""
        for item in self._block.after(self.stop):
            self.stop += 1
            if isinstance(item, TextLabel):
                ends = self._is_next_label(item, seen, is_below)
            else:
                ends = item.is_block or (bool(item.tag and item.text) and self._ends_at(item, seen))
            # As in "555 0100 | Book a table".
            if ends or (item.tag == "a" and len(line) == 1 and line[0].text.endswith("|")):
                return line
            if self._is_in_brackets and not item.tag and ")" in item.raw:
                return [*line, BlockItem(item.raw.partition(")")[0])]
            line.append(item)
            seen = (seen + item.text.lstrip(":： "))[-_PROSE - 1 :]
        self.stop += 1
        return line

    def _ends_at(self, item: BlockItem, seen: str) -> bool:
        if item.opens_with_label:
            return True
        if item.style != self._label.style:
            return False
        if not self._has_colon:
            return True
        # After a colon, a value may be styled like its label. A label would have a value after it.
        rest = (one for one in self._block.after(self.stop) if one.is_block or not _is_filler(one))
        if seen or item.has_digit or (after := next(rest, None)) is None:
            return False
        return not (after.is_block or after.opens_with_label or after.style == item.style)

    def _is_next_label(self, other: TextLabel, seen: str, is_below: bool) -> bool:
        """Whether words with a colon start the next pair, or else are a part of this value."""
        label = self._label
        if other.gap is Gap.LINE and (other.is_spaced or seen or not label.tag):
            return True
        has_gap = other.gap and (self._block.commas_divide_pairs or not other.may_start_later)
        if not label.tag and (has_gap or (isinstance(label, TextLabel) and not label.gap)):
            return True
        if other.name == label.name:
            return True
        words, own = _WORD.findall(other.text.casefold()), _WORD.findall(label.name.casefold())
        before = seen + other.text
        if not other.text[:-1].rstrip()[-1].isalpha() or before.rfind("(") > before.rfind(")"):
            return False
        is_property = bool(words) and words[-1] in _PROPERTIES and words[-1] not in own
        is_free_text = not _FREE_TEXTS.isdisjoint(own[-1:])
        is_set_apart = is_property and len(words) == 1 and (other.gap or not seen)
        if is_set_apart and not is_free_text and (not seen or not _PROPERTIES.isdisjoint(own)):
            return True
        if is_below or not (words and other.is_spaced):
            return False
        is_prose = is_free_text or len(before) - len(words[-1]) > _PROSE
        if is_prose and not is_set_apart:
            return False
        if (is_prose or not is_property) and self._others_are_marked():
            return False
        raise ConversionError(
            f"cannot tell whether {words[-1] + ':'!r} is in the value or the next label",
            "select the line with css= or an XPath, and cut it in a preprocessor",
        )

    def _others_are_marked(self) -> bool:
        """Whether the labels around this one have markup, so that plain text is seldom one."""
        if not self._label.tag:
            return False
        if self._block.marked_labels > self._label.opens_with_label:
            return True
        outer, at = self._blocks.around(self._block.element) or (None, 0)
        return outer is not None and outer.marked_labels > outer.items[at].opens_with_label

    def _overflow(self) -> list[BlockItem]:
        """The end of a value that spills out of the label's element, as in `<b>Price: $</b>20`."""
        holder = self._block.element
        if self._label.tag or self.end or holder.tag in BLOCK_TAGS:
            return []
        outer, at = self._blocks.around(holder) or (None, 0)
        if outer is None or (item := next(outer.after(at), None)) is None:
            return []
        # A capital after a lower-case letter starts another text, which CSS separates.
        starts_anew = item.raw[:1].isupper() and self._block.items[-1].text[-1:].islower()
        goes_on = type(item) is BlockItem and item.raw[:1].isalnum() and not starts_anew
        return [item] if item.tag == "sup" or (goes_on and not item.tag) else []


def content_of(value: list[BlockItem], has_colon: bool) -> list[str | Element]:
    """A value's texts and elements, without the colon or dash before it and separators after."""
    if len(value) == 1 and value[0].tag:
        return [value[0].element]
    content: list[str | Element] = []
    for is_text, items in groupby(value, key=lambda item: not item.tag):
        run = list(items)
        content += ["".join(i.raw for i in run)] if is_text else [i.element for i in run]
    if isinstance(content[0], str):
        content[0] = (_COLON if has_colon else _DASH).sub("", content[0])
    if isinstance(content[-1], str):
        content[-1] = content[-1].rstrip(_SEPARATORS)
    return [part for part in content if part != ""]


def _trimmed(items: list[BlockItem]) -> list[BlockItem]:
    """Without the separators and the empty elements at either end."""
    kept = list(dropwhile(_is_filler, items))
    while kept and _is_filler(kept[-1]):
        kept.pop()
    return kept


def _is_filler(item: BlockItem) -> bool:
    if not item.tag:
        return item.text.strip(_SEPARATORS) in ("", *COLONS)
    return not item.shows or item.text in ("|", "•", "·", *COLONS)
