"""Rewrites HTML that nests deeper than libxml2 will build, so that nothing is lost."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from lxml import etree

from structominer.pruning.dialect import (
    CLOSED_BY,
    INNER_LEVELS,
    OUTER_LEVELS,
    RAW_TEXT,
    SPARE_LEVELS,
    TEXT_WITH_REFERENCES,
)
from structominer.values.tags import BLOCK_TAGS

_RAW_TEXT = frozenset(RAW_TEXT).difference(TEXT_WITH_REFERENCES)
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", '"': "&quot;", "\r": "&#13;"})


def flatten(markup: bytes) -> bytes:
    """The same markup, with the middle of each overlong chain of ancestors made into siblings.

    The outermost and the innermost levels keep their shape, so paths from the root still work,
    and so does every small structure, however deep it stood.
    """
    target: Any = _Flattener()
    parser: Any = etree.HTMLParser(encoding="utf-8", huge_tree=True, target=target)
    flat: bytes = etree.fromstring(markup, parser)
    return flat


def _can_anchor(tag: str, depth: int) -> bool:
    """If it can be helped, the anchor is no element that its new children would close."""
    return depth >= OUTER_LEVELS + (SPARE_LEVELS if tag in CLOSED_BY else 0)


class _OpenElement:
    __slots__ = ("first_tall_child", "height", "is_anchored", "piece", "tag")

    def __init__(self, tag: str, piece: int, is_anchored: bool) -> None:
        self.tag = tag
        self.is_anchored = is_anchored
        """Whether it is inside the element that takes in what is moved up."""
        self.piece = piece
        self.height = 0
        self.first_tall_child: int | None = None


class _Flattener:
    """A parser target, which has no depth limit."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.open = [_OpenElement("", 0, False)]
        self.content_end = 0

    def add_content(self, piece: str) -> None:
        self.pieces.append(piece)
        self.content_end = len(self.pieces)

    def start(self, tag: str, attrib: Mapping[str, str]) -> None:
        attributes = "".join(f' {k}="{v.translate(_ESCAPES)}"' for k, v in attrib.items())
        parent = self.open[-1]
        is_anchored = parent.is_anchored or _can_anchor(parent.tag, len(self.open) - 1)
        self.open.append(_OpenElement(tag, len(self.pieces), is_anchored))
        self.add_content(f"<{tag}{attributes}>")

    def data(self, data: str) -> None:
        self.add_content(data if self.open[-1].tag in _RAW_TEXT else data.translate(_ESCAPES))

    def comment(self, text: str) -> None:
        self.add_content(f"<!--{text}-->")

    def end(self, tag: str) -> None:
        element = self.open.pop()
        end_tag = f"</{tag}>"
        cut = element.first_tall_child
        if element.piece == len(self.pieces) - 1:
            self.pieces[-1] = self.pieces[-1][:-1] + "/>"
        elif cut is not None and element.is_anchored:
            self.pieces[cut] = end_tag + self.pieces[cut]
            self.pieces.append(" " if tag in BLOCK_TAGS else "")
        else:
            self.pieces.append(end_tag)
        parent = self.open[-1]
        parent.height = max(parent.height, element.height + 1)
        if element.height >= INNER_LEVELS and parent.first_tall_child is None:
            parent.first_tall_child = element.piece

    def close(self) -> bytes:
        # The page may end inside raw text, which would take end tags for more of itself.
        return "".join(self.pieces[: self.content_end]).encode()
