"""The text of an element for a number field, keeping what the markup says about its digits."""

from __future__ import annotations

from collections.abc import Container

from structominer.values.text import Element, visible_text


def number_text(element: Element, leave_out: Container[Element] = ()) -> str:
    return visible_text(element)
