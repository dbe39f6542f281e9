"""The names of schema.org's types and properties, their subtypes, and how prefixes expand."""

from __future__ import annotations

import pkgutil
import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

ANY_TYPE = "thing"

_ANY_PREFIX = re.compile(r".*[/#:]", re.DOTALL)
# data-vocabulary.org is the forerunner of schema.org, with the same names.
_SCHEMA_ORG_IRI = re.compile(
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
    return _SCHEMA_ORG_IRI.match(iri) is not None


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


class TermContext(NamedTuple):
    """The definitions in force. Remote contexts are never fetched."""

    vocabulary: str
    """What a plain name belongs to. Empty for schema.org, which is also the default."""
    terms: dict[str, str]
    """Prefixes and aliases, with what they stand for."""

    def extended(self, written: Any) -> TermContext:
        """This context with the value of a `@context` applied."""
        if type(written) is str and self is SCHEMA_ORG and is_schema_org(written):
            return self
        parts = written if isinstance(written, list) else [written]
        vocabulary, terms = self.vocabulary, dict(self.terms)
        if remote := [part for part in parts if isinstance(part, str) and part.strip()]:
            vocabulary = "" if any(map(is_schema_org, remote)) else remote[-1].rstrip("/#") + "#"
        for definitions in (part for part in parts if isinstance(part, dict)):
            for term, meaning in definitions.items():
                iri = meaning.get("@id") if isinstance(meaning, dict) else meaning
                if isinstance(iri, str) and term == "@vocab":
                    vocabulary = "" if is_schema_org(iri) else iri
                elif isinstance(iri, str) and not term.startswith("@"):
                    terms[term] = iri
        return TermContext(vocabulary, terms) if vocabulary or terms else SCHEMA_ORG

    def expand(self, name: str) -> str:
        """A name in a form that needs no context: `foaf:name`, an address or a schema.org term."""
        name = self.terms.get(name, name)
        prefix, colon, rest = name.partition(":")
        if colon:
            return rest if is_schema_org(self.terms.get(prefix, "")) else name
        return name if name.startswith("@") else self.vocabulary + name


SCHEMA_ORG = TermContext("", {})
