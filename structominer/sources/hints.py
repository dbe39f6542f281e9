"""Wording for hints that name what a page does have."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

_NAMES_SHOWN = 12
_NAMES_COMPARED = 500
_LONGEST_NAME = 60


def quoted_names(names: Iterable[str], wanted: str = "") -> str:
    """The first few names, quoted and joined by commas, with those most like `wanted` first."""
    from difflib import get_close_matches

    distinct = dict.fromkeys(name[:_LONGEST_NAME] for name in names)
    compared = list(islice(distinct, _NAMES_COMPARED))
    ordered = dict.fromkeys([*get_close_matches(wanted, compared), *compared])
    more = f" and {len(distinct) - _NAMES_SHOWN} more" if len(distinct) > _NAMES_SHOWN else ""
    return ", ".join(map(repr, islice(ordered, _NAMES_SHOWN))) + more
