"""Tells the labels of a form, which ask for a value, from those that give one."""

from __future__ import annotations

from itertools import islice

from structominer.sources.labels.lines import shows
from structominer.sources.labels.pieces import has_text, opening, pieces_after, short_text
from structominer.values.text import Element

_CONTROLS = ("input", "textarea", "select")
_CAPTIONS = ("label", "legend", "button")
_NO_BOXES = ("hidden", "checkbox", "radio")
_BUTTONS = ("submit", "button", "reset", "image")
_NEAR = 6


def asks_for_input(label: Element | None, value: Element) -> bool:
    """Whether choices or an empty box stand in place of the value, or before it."""
    if label is not None and any(map(_is_empty_box, _controls_with(label))):
        return True
    controls = _controls_in(value)
    if not controls:
        return False
    if any(control.tag == "select" for control in controls) or not shows([value]):
        return True
    if has_text(value):  # It may be a price beside a box for the quantity.
        return any(map(_is_caption, opening(value))) and not _is_chosen(controls)
    return _is_empty_box(controls[0]) or _kind(controls[0]) in (*_BUTTONS, "radio")


def _controls_with(label: Element) -> list[Element]:
    """Those in the label, and those that follow it before any text."""
    controls = _controls_in(label)
    for piece in islice(pieces_after(label), _NEAR):
        if has_text(piece) and (isinstance(piece, str) or piece.tag != "select"):
            break
        controls += [] if isinstance(piece, str) else _controls_in(piece)
    return controls


def _controls_in(element: Element) -> list[Element]:
    return list(element.iter(_CONTROLS)) if len(element) or element.tag in _CONTROLS else []


def _is_caption(element: Element) -> bool:
    """One without words only draws the box before an entry of a checklist."""
    return element.tag in _CAPTIONS and any(map(str.isalnum, short_text(element) or "long"))


def _is_empty_box(control: Element) -> bool:
    if control.tag != "input":
        return control.tag == "select" or not has_text(control)
    return _kind(control) not in (*_NO_BOXES, *_BUTTONS) and not control.get("value")


def _kind(control: Element) -> str:
    return control.get("type", "").lower()


def _is_chosen(controls: list[Element]) -> bool:
    """Whether the first choice, whose caption opens the value, is the only one."""
    return len(controls) == 1 and controls[0].get("checked") is not None
