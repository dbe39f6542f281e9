"""The options that a document's `class Meta` sets."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from structominer.errors import SchemaError
from structominer.page import MAX_SIZE, Format


class Meta(NamedTuple):
    locale: str | None = None
    format: Format | None = None
    namespaces: Mapping[str, str] | None = None
    max_size: int = MAX_SIZE


def read_meta(document: type) -> Meta:
    """The options of a class: each from the nearest `Meta` among its bases that sets it."""
    options: dict[str, Any] = {}
    for base in reversed(document.__mro__):
        declared = vars(base).get("Meta")
        options |= {name: getattr(declared, name) for name in dir(declared) if name[0] != "_"}
    if unknown := options.keys() - Meta._fields:
        raise SchemaError(
            f"Meta has no option {min(unknown)!r}; it takes {', '.join(Meta._fields)}"
        )
    meta = Meta(**options)
    check_locale(meta.locale)
    if meta.format not in (None, "html", "xml"):
        raise SchemaError(f"Meta.format is 'html' or 'xml', not {meta.format!r}")
    if not (isinstance(meta.max_size, int) and meta.max_size > 0):
        raise SchemaError(f"Meta.max_size is a number of bytes, not {meta.max_size!r}")
    namespaces = meta.namespaces or {}
    if not isinstance(namespaces, Mapping) or not all(
        isinstance(text, str) and text for pair in namespaces.items() for text in pair
    ):
        raise SchemaError("Meta.namespaces maps prefixes to URIs; a default namespace needs none")
    return meta


def check_locale(locale: str | None) -> str | None:
    """The locale that a user named, if it exists."""
    from structominer.values.locales import load_locale

    if locale is not None and (not isinstance(locale, str) or load_locale(locale) is None):
        raise SchemaError(f"unknown locale {locale!r}; write it like 'de' or 'en_GB'")
    return locale
