"""Reads yes and no."""

from __future__ import annotations

from collections.abc import Collection

from structominer.errors import ConversionError

TRUE_WORDS = frozenset(
    {"true", "yes", "y", "on", "1", "ja", "oui", "sí", "sim", "да", "✓", "✔", "✅"}
)
FALSE_WORDS = frozenset(
    {"false", "no", "n", "off", "0", "nein", "non", "não", "нет", "✗", "✘", "❌"}
)


def parse_bool(
    text: str, true: Collection[str] = TRUE_WORDS, false: Collection[str] = FALSE_WORDS
) -> bool:
    """Whether the text is one of the `true` words. Both collections are case-folded already."""
    word = text.strip().casefold().removesuffix("\ufe0f")
    if word not in true and word not in false:
        raise ConversionError("neither yes nor no", "name the page's words with true= and false=")
    return word in true
