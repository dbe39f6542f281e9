"""The names of schema.org's types and properties, and which types are subtypes of which."""

from __future__ import annotations

import pkgutil
import re
from functools import cache, lru_cache

ANY_TYPE = "thing"

_ANY_PREFIX = re.compile(r".*[/#:]", re.DOTALL)
# data-vocabulary.org is the forerunner of schema.org, with the same names.
_SCHEMA_ORG = re.compile(
    r"(?i)\s*(?:schema:|[a-z:/]*?(?:\w+\.)?(?:schema\.(?:org|googleapis)|data-vocabulary\.org)\b)"
)


def short_name(name: str) -> str:
    """`Product` for `https://schema.org/Product` or `schema:Product`."""
    name = name.strip().rstrip("/")
    prefix = _ANY_PREFIX.match(name)
    return name[prefix.end() :] if prefix else name


@lru_cache(maxsize=256)
def is_schema_org(iri: str) -> bool:
    """Whether the address is that of the vocabulary, or of a term in it."""
    return _SCHEMA_ORG.match(iri) is not None


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The form in which names are compared. Those of other vocabularies keep their prefix."""
    return (short_name(name) if is_schema_org(name) else name.strip()).lower()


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
    text = (pkgutil.get_data(__package__, "schema_org_types.txt") or b"").decode().lower()
    entries = (entry.split() for entry in re.split(r"\n(?=\S)", text) if not entry.startswith("#"))
    return {parent.rstrip(":"): subtypes for parent, *subtypes in entries}
