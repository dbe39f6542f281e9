"""Tells a colon inside a value from the next label, where no markup does."""

from __future__ import annotations

import re
from collections.abc import Callable

from structominer.errors import ConversionError
from structominer.sources.labels.pieces import Piece

_WORD_AND_COLON = re.compile(r"(?<![^\W\d_])([^\W\d_]++)(?::(?:\s|\Z)|：)")
_PROSE = 50
"""A colon this far into a text belongs to a sentence."""
_PROPERTIES = frozenset(
    """author availability brand category color colour condition ean email fit format isbn language
    manufacturer material model mpn pages phone price publisher quantity size sku stock style type
    upc weight year couleur farbe gewicht größe marca marke marque peso poids precio preis prix
    prezzo taglia taille talla""".split()  # noqa: SIM905
)
_FREE_TEXTS = frozenset(
    """album book caption description details episode film headline movie name note notes series
    subject subtitle summary title titel titre título titolo topic""".split()  # noqa: SIM905
)


def up_to_next_label(
    value: list[Piece], label: str, others_are_marked: Callable[[], bool]
) -> list[Piece]:
    """The value, less what a further label begins. Raises `ConversionError` if that is in doubt.

    `others_are_marked` says that markup sets off the labels here, so that plain text is seldom one.
    """
    for at, piece in enumerate(value):
        for found in _WORD_AND_COLON.finditer(piece if isinstance(piece, str) else ""):
            own = label.casefold().split()
            word, start = found[1].casefold(), found.start()
            before = found.string[max(start - _PROSE, 0) : start].rstrip()
            is_property = word in _PROPERTIES and word not in own
            if before.rfind("(") > before.rfind(")"):
                continue
            if is_property and (not before or before[-1] in ",;|/"):
                return [*value[:at], found.string[:start].rstrip("/ ")]
            is_prose = own[-1] in _FREE_TEXTS or start > _PROSE
            if not is_prose and (is_property or not others_are_marked()):
                raise ConversionError(
                    f"cannot tell whether {found[0].strip()!r} is in the value or the next label",
                    "select the line with css= or an XPath, and cut it in a preprocessor",
                )
    return value
