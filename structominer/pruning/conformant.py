"""Rewrites an irregular page as the serialization of the tree that a browser shows for it."""

from __future__ import annotations

import re
from functools import cache

import turbohtml

from structominer.pruning import html_tags, libxml2
from structominer.pruning.shadow_roots import flatten_shadow_roots

_ATTRIBUTES = r"""(?:[^>=/]++|/(?!>)|=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))*+"""
_TAG_OR_TEXT_WITH_TAGS = re.compile(
    rf"""<!--(?:-?>|.*?(?:--!?>|\Z))
       | <(?P<raw>{"|".join(html_tags.FLAGS["RAW_TEXT"])})(?=[\s/>]){_ATTRIBUTES}>
             .*?(?:</(?P=raw)[\s/>]|\Z)
       | <(?P<name>[a-z][^\s/>]*+){_ATTRIBUTES}(?P<slash>/>)?""",
    re.ASCII | re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_IGNORES_SLASH = frozenset({*html_tags.FLAGS["VOID"], "html", "head", "body"})
_EMPTY_BOOLEAN = re.compile(
    '=""(?:' + "|".join(f'(?<= ({name})="")' for name in libxml2.BOOLEAN_ATTRIBUTES) + ")"
)


def reparse(markup: bytes, outer_tags: bytes, is_xhtml: bool) -> bytes:
    """The page in UTF-8, with every element's tags written out and nested.

    `outer_tags` are the html and body start tags that the scanner went by.
    """
    text = markup.decode("utf-8", "replace")
    document = _parse(_TAG_OR_TEXT_WITH_TAGS.sub(_with_end_tag, text) if is_xhtml else text)
    _drop_merged_attributes(document, _parse(outer_tags.decode("utf-8", "replace")))
    flatten_shadow_roots(document.select("template"))
    for element in document.select("tbody, colgroup, plaintext"):
        if element.tag == "plaintext":
            element.tag = "pre"  # No end tag could close it.
        elif element.source_line is None:
            element.unwrap()  # It is implied, and the scanner implies none.
    return _with_bare_booleans(document.serialize(), text).encode()


def _parse(text: str) -> turbohtml.Document:
    return turbohtml.parse(text, scripting=True, allow_declarative_shadow_roots=False)


def _with_end_tag(token: re.Match[str]) -> str:
    if token["slash"] and token["name"].lower() not in _IGNORES_SLASH:
        return f"{token[0][:-2]} ></{token['name']}>"
    return token[0]


def _drop_merged_attributes(document: turbohtml.Document, first_tags: turbohtml.Document) -> None:
    """A second html or body tag adds nothing, since a scan that stops early never sees it."""
    for name in ("html", "body"):
        element, first = document.select_one(name), first_tags.select_one(name)
        if element is not None and first is not None:
            for attribute in set(element.attrs) - set(first.attrs):
                del element.attrs[attribute]


def _with_bare_booleans(serialized: str, source: str) -> str:
    """Undoes `checked=""` for `checked`, to which libxml2 gives its name as its value."""

    @cache
    def value_of(name: str) -> str:
        return '=""' if f'{name}=""' in source else ""

    return _EMPTY_BOOLEAN.sub(lambda found: value_of(found[found.lastindex or 0]), serialized)
