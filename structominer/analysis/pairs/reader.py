"""Pairs a label with its value, in whichever layout it stands."""

from __future__ import annotations

import enum
import re
from itertools import takewhile
from typing import NamedTuple

from structominer.analysis.pairs.blocks import Block, Blocks
from structominer.analysis.pairs.cells import CellRow
from structominer.analysis.pairs.items import CELLS, COLONS, BlockItem
from structominer.analysis.pairs.lines import BlockLines, content_of
from structominer.analysis.pairs.siblings import Siblings
from structominer.analysis.visibility import is_rendered, visible_text
from structominer.errors import ConversionError
from structominer.values.text import Element, collapse

_BRACKETED = re.compile(r"\([^()\d]*\):?|\[[^\]]*\]:?")
_LABEL_CLASS = re.compile(r"label|lbl|\b(?:key|term)\b", re.IGNORECASE)
_CONTROLS = ("input", "textarea", "select")
_BUTTONS = ("submit", "button", "reset", "image", "radio")


class Strength(enum.IntEnum):
    """How surely a text is a label, and not a menu entry or a word in a sentence."""

    PLAIN = 1
    """Only its position says so."""
    MARKED = 2
    """It is bold, a heading, or the header of a column."""
    CERTAIN = 3
    """It has a colon, is a `dt`, or is a cell with its value beside it."""


class Pair(NamedTuple):
    item: BlockItem
    """The label, as a text or an element."""
    parent: Element
    """The element whose content has the label."""
    strength: Strength
    has_colon: bool
    values: list[list[BlockItem]]
    """Each value is a run of texts and elements. There is none if the page leaves it out."""
    doubt: ConversionError | None
    """Why the value is ambiguous, if it is."""

    @property
    def label(self) -> str:
        return self.item.name.rstrip(":：* ")

    @property
    def element(self) -> Element:
        """The label's own element, or else the one whose text has the label."""
        return self.item.element if self.item.tag else self.parent

    @property
    def is_sure(self) -> bool:
        """Whether it has a colon, or the markup of a label. A heading could also be a value."""
        if self.strength is not Strength.MARKED:
            return self.strength is Strength.CERTAIN
        style = self.item.style
        return any(tag in (*CELLS, "label") or _LABEL_CLASS.search(names) for tag, names in style)

    @property
    def text(self) -> str:
        """The visible text of the first value."""
        parts = content_of(self.values[0], self.has_colon) if self.values else []
        return collapse("".join(p if isinstance(p, str) else visible_text(p) or " " for p in parts))


def pair_at(blocks: Blocks, block: Block, at: int) -> Pair | None:
    """The pair that starts at a position, if the item there can be a label."""
    label = block.items[at]
    after = next((item.text for item in block.after(at) if item.text or item.is_block), "")
    has_colon = label.name.rstrip("* ").endswith(COLONS) or after.startswith(COLONS)
    strength, doubt = Strength.CERTAIN, None
    value: list[BlockItem] | None
    if label.tag == "dt":
        values = _definitions(blocks, block, at)
    elif label.tag in CELLS:
        cells, are_below = blocks.shared(CellRow, block.element).values_of(label, has_colon)
        values = [[cell] for cell in cells]
        if are_below or not (cells or label.tag == "th" or has_colon):
            strength = Strength.MARKED if cells else Strength.PLAIN
    else:
        try:
            value = _following(blocks, block, at, True) if has_colon else _beside(blocks, block, at)
        except ConversionError as error:
            value, doubt = [] if has_colon else None, error
        if value is None:
            return None
        values = [value] if value else []
        if not has_colon:
            strength = Strength.MARKED if label.is_emphasised else Strength.PLAIN
    has_controls = blocks.shared(_has_controls, block.element)
    if has_controls and values and _asks_for_input(block, at, values[0]):
        return None
    return Pair(label, block.element, strength, has_colon, values, doubt)


def _definitions(blocks: Blocks, block: Block, at: int) -> list[list[BlockItem]]:
    # In a tree that lxml has parsed, a `dt` or `dd` with no end tag holds the next one.
    while block.element.tag == "dt" and (outer := blocks.around(block.element)):
        block, at = outer
    values = []
    for item in takewhile(lambda one: one.tag == "dd", (one for one in block.after(at) if one.tag)):
        while (
            inner := next(filter(is_rendered, item.element.iterchildren("dd")), None)
        ) is not None:
            content = blocks.shared(Block, item.element)
            values.append(content.items[: content.positions[inner]])
            item = blocks.item(inner)
        values.append([item])
    return [value for value in values if value]


def _beside(blocks: Blocks, block: Block, at: int) -> list[BlockItem] | None:
    """The value of a label with no colon, or `None` if the text is no label here."""
    label, opener, parent = block.items[at], block.openers[at], block.element
    if parent.tag in ("th", "dt") or next(parent.iterancestors("dt"), None) is not None:
        return None  # It is a part of a longer label.
    siblings = blocks.shared(Siblings, parent)
    if label.tag and (figure := siblings.figure_before(label)) is not None:
        return figure
    is_in_sentence = opener and not (label.tag and opener.style == label.style)
    if is_in_sentence or (label.opens_with_link and not label.is_emphasised):
        return None
    value = (label.tag and siblings.value_in_grid(label)) or _following(blocks, block, at, False)
    is_unit = _BRACKETED.fullmatch("".join(item.text for item in value))
    return None if is_unit or (value and value[0].opens_with("sup", "button")) else value


def _following(blocks: Blocks, block: Block, at: int, has_colon: bool) -> list[BlockItem]:
    """What follows on the label's line or, failing that, the blocks below."""
    lines = BlockLines(blocks, block, at, has_colon)
    if (value := lines.read()) or (after := lines.end) is None or not after.is_block:
        return value
    if after.text in COLONS:
        after = next((item for item in block.after(lines.stop) if item.tag), BlockItem(""))
    siblings = blocks.shared(Siblings, block.element)
    if not (after.shows and siblings.is_value(after, label := block.items[at], has_colon)):
        return []
    is_under_heading = after.tag == "p" and label.is_block and label.is_all_emphasised
    return _paragraphs(block, after) if is_under_heading else [after]


def _paragraphs(block: Block, first: BlockItem) -> list[BlockItem]:
    """A paragraph, and the paragraphs and lists that continue it."""

    def continues(item: BlockItem) -> bool:
        if item.tag in ("ul", "ol"):
            return not item.opens_with_label
        is_like = item.tag == "p" and item.classes == first.classes
        return is_like and not (item.is_emphasised or item.is_pair or item.ends_in_colon)

    later = (item for item in block.after(block.positions[first.element]) if item.shows)
    return [first, *takewhile(continues, later)]


def _asks_for_input(block: Block, at: int, value: list[BlockItem]) -> bool:
    """Whether it labels a form control with no value, such as a `select` or an empty box."""
    before_text = takewhile(lambda item: not item.text or item.tag == "select", block.after(at))
    if any(map(_is_empty_box, _controls([block.items[at], *before_text]))):
        return True
    if not (controls := _controls(value)) or any(control.tag == "select" for control in controls):
        return bool(controls)
    if (first := next((item for item in value if item.text), None)) is None:
        is_button = controls[0].get("type", "").lower() in _BUTTONS
        return is_button or _is_empty_box(controls[0]) or not any(item.shows for item in value)
    # Other text may be a price beside a box for the quantity, or the entry of a checklist.
    is_caption = first.opens_with("label", "legend", "button") and first.text[0].isalnum()
    return is_caption and not (len(controls) == 1 and controls[0].get("checked") is not None)


def _has_controls(element: Element, blocks: Blocks) -> bool:
    return next(element.iter(_CONTROLS), None) is not None


def _controls(items: list[BlockItem]) -> list[Element]:
    return [control for item in items if item.tag for control in item.element.iter(_CONTROLS)]


def _is_empty_box(control: Element) -> bool:
    if control.tag != "input":
        return control.tag == "select" or not (control.text or "").strip()
    is_box = control.get("type", "").lower() not in ("hidden", "checkbox", *_BUTTONS)
    return is_box and not control.get("value")
