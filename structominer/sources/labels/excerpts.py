"""A value that is only a part of an element's content, as an element of its own."""

from __future__ import annotations

import copy

from structominer.page.body import join_text
from structominer.sources.labels.pieces import Piece
from structominer.sources.origins import Origins
from structominer.values.text import Element


def excerpt(pieces: list[Piece], parent: Element, origins: Origins) -> Element:
    """A copy of some of the parent's pieces. It is in no tree, but `/html` still finds the page."""
    holder = parent.makeelement("span")
    origins[holder] = parent
    for piece in pieces:
        if not isinstance(piece, str):
            holder.append(copy.copy(piece))
            holder[-1].tail = None
            origins.update(zip(holder[-1].iter(), piece.iter(), strict=True))
        elif len(holder):
            holder[-1].tail = join_text(holder[-1].tail, piece)
        else:
            holder.text = join_text(holder.text, piece)
    return holder
