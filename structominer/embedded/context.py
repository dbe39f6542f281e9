"""Decides which vocabulary a name belongs to, by a JSON-LD `@context` or RDFa's attributes."""

from __future__ import annotations

from typing import Any, NamedTuple

from structominer.embedded.types import is_schema_org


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
        for part in parts:
            for term, meaning in part.items() if isinstance(part, dict) else ():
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
