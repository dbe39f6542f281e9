"""The names of schema.org types, and which are subtypes of which."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from structominer.embedded.hierarchy import SUBTYPES

ANY_TYPE = "thing"

_PREFIX = re.compile(r".*[/#:]", re.DOTALL)


def short_name(name: str) -> str:
    """`Product` for `https://schema.org/Product` or `schema:Product`."""
    name = name.strip().rstrip("/")
    prefix = _PREFIX.match(name)
    return name[prefix.end() :] if prefix else name


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The form in which the names of types and properties are compared."""
    return short_name(name).lower()


@lru_cache(maxsize=4096)
def keys_of(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(key_of, names))


@cache
def with_subtypes(*names: str) -> frozenset[str]:
    """The keys of the types, and of all that descend from them."""
    found = list(keys_of(names))
    for key in found:
        found += _direct_subtypes().get(key, ())
    return frozenset(found)


@cache
def _direct_subtypes() -> dict[str, list[str]]:
    entries = SUBTYPES.lower().replace("\n  ", " ").strip().splitlines()
    return {parent.rstrip(":"): subtypes for parent, *subtypes in map(str.split, entries)}
