"""Rewrites an irregular page as the serialization of the tree that a browser shows for it."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache

import turbohtml
from turbohtml import Comment, Element, Namespace, Node

from structominer.pruning import html_tags, libxml2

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

_BUILT_IN_HOSTS = frozenset(
    """article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section
    span""".split()  # noqa: SIM905
)


def reparse(markup: bytes, outer_tags: bytes, is_xhtml: bool) -> bytes:
    """The page in UTF-8, with every element's tags written out and nested.

    `outer_tags` are the html and body start tags that the scanner went by.
    """
    text = markup.decode("utf-8", "replace")
    document = _parse(_TAG_OR_TEXT_WITH_TAGS.sub(_with_end_tag, text) if is_xhtml else text)
    _drop_merged_attributes(document, _parse(outer_tags.decode("utf-8", "replace")))
    _flatten_shadow_roots(document.select("template"))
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


def _flatten_shadow_roots(templates: list[Element]) -> None:
    """Replaces each host's first shadow root template. They are given in document order."""
    by_host = {one.parent: one for one in reversed(templates) if _is_shadow_root(one)}
    # A slot among a host's own children belongs to the shadow root around the host, so all are
    # found before any is moved.
    roots = [(one, _slots(one)) for one in templates if by_host.get(one.parent) == one]
    for template, slots in reversed(roots):
        host = template.parent
        assert isinstance(host, Element)
        # A later template takes no children, which a scan that stops early may have read by then.
        if not any(isinstance(node, Element) for node in template.previous_siblings):
            _fill_slots(host, template, slots)
        template.replace_with(*template.children[0].children)


def _is_shadow_root(template: Element) -> bool:
    host = template.parent
    return (
        (template.attr("shadowrootmode") or "").lower() in ("open", "closed")
        and template.namespace is Namespace.HTML
        and isinstance(host, Element)
        and ("-" in host.tag or host.tag in _BUILT_IN_HOSTS)
    )


def _slots(template: Element) -> dict[str, Element]:
    own = [slot for slot in template.select("slot") if slot.closest("template") == template]
    return {slot.attr("name") or "": slot for slot in reversed(own)}


def _fill_slots(host: Element, template: Element, slots: dict[str, Element]) -> None:
    """Children that no slot takes are not rendered. They stay, hidden, for selectors to reach."""
    children: defaultdict[str, list[Node]] = defaultdict(list)
    for child in list(host.children):
        if child != template and not isinstance(child, Comment):
            name = child.attr("slot") if isinstance(child, Element) else None
            children[name or ""].append(child)
    for name, nodes in children.items():
        if name in slots:
            slots[name].clear()
            slots[name].extend(nodes)
            continue
        for node in nodes:
            if isinstance(node, Element):
                node.attrs["hidden"] = ""
            else:
                node.extract()
