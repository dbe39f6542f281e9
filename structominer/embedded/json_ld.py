"""The graph of a page's JSON-LD: nodes with one `@id` are merged, and references are resolved."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from structominer.embedded.items import Item, PropertyValue
from structominer.embedded.scripts import JsonBlock
from structominer.embedded.vocabulary import SCHEMA_ORG, TermContext, key_of
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.values.text import Element
from structominer.values.urls import resolve_url

# Without its semicolon, `&copy=1` is part of an address.
_ENTITY = r"&#?\w{1,32};"
_FORMATTING = r"(?i)</(?:p|div|li|[ou]l|h[1-6]|table|span|a|b|i|em|strong)>|<br ?/?>"
_REFERENCE_KEYS = frozenset({"@id", "@type", "@context", "id", "type"})
_WRAPPERS = frozenset({"@value", "@list", "@set"})
_CONTAINERS = (dict, list)
_IRI_STARTS = ("#", "_:", "/", "http://", "https://", "urn:")
_ADDRESS_KEYS = ("url", "@id", "@type", "sameas", "mainentityofpage")
_IDENTIFYING = ("name", "sku", "price")


class JsonLdItem(Item):
    """A node, with every object that describes it."""

    __slots__ = ("_graph", "_merged", "_properties", "identifier", "objects")
    syntax = "JSON-LD"

    def __init__(
        self,
        data: dict[str, Any],
        context: TermContext,
        graph: JsonLdGraph,
        script: Element,
        parent: Item | None,
        role: str,
    ) -> None:
        self.objects = [(data, context)]
        self._graph = graph
        self._properties: list[dict[str, Any]] | None = None
        if context is not SCHEMA_ORG:
            data = {context.terms.get(name, name): value for name, value in data.items()}
        written = data.get("@type") or data.get("type")
        names: tuple[str, ...] = ()
        if type(written) is str:
            names = (written,)
        elif type(written) is list:
            names = tuple([name for name in written if type(name) is str])
        if context is not SCHEMA_ORG:
            names = tuple(map(context.expand, names))
        Item.__init__(self, names, script, graph.page, parent, role)
        self.identifier = str(data["@id"] or "") if "@id" in data else ""
        # schema.org's context makes `id` an alias, but pages also use it for their own numbers.
        if "id" in data and not self.identifier and str(data["id"]).startswith(_IRI_STARTS):
            self.identifier = data["id"]

    @property
    def is_reference(self) -> bool:
        return bool(self.identifier) and self.objects[0][0].keys() <= _REFERENCE_KEYS

    def names(self) -> Iterable[str]:
        names = (name for data, _ in self.objects for name in data if not name.startswith("@"))
        return list(dict.fromkeys(names))

    def get(self, key: str) -> list[PropertyValue]:
        if self._properties is None:
            self._properties = [self._by_key(data, context) for data, context in self.objects]
            self._merged: dict[str, list[PropertyValue]] = {}
        value_of = self._graph.value_of
        if len(self._properties) == 1:
            written = self._properties[0].get(key)
            return [] if written is None else [value_of(one, key) for one in _spread(written)]
        if key in self._merged:
            return self._merged[key]
        values = self._merged[key] = []
        seen: set[object] = set()
        for properties in self._properties:  # What two objects both state counts once.
            stated = [value_of(one, key) for one in _spread([properties.get(key)])]
            values += [value for value in stated if _fingerprint(value) not in seen]
            seen.update(map(_fingerprint, stated))
        return values

    def _by_key(self, data: dict[str, Any], context: TermContext) -> dict[str, Any]:
        names: Iterable[str] = data
        # An item of another vocabulary is read by the names that it is written with.
        is_foreign = context.vocabulary and all(":" in key for key in self.types)
        if context is not SCHEMA_ORG and not is_foreign:
            names = map(context.expand, data)
        properties: dict[str, Any] = {}
        for key, value in zip(map(key_of, names), data.values(), strict=True):
            properties[key] = [properties[key], value] if key in properties else value
        properties.pop("@context", None)
        return properties

    def as_data(self) -> Any:
        (data, _), *others = self.objects
        for other, _ in others:
            data = data | {name: value for name, value in other.items() if name not in data}
        return data

    def referrers(self, key: str) -> list[Item]:
        return [*super().referrers(key), *self._graph.referrers.get((self, key), ())]

    def merge(self, other: JsonLdItem) -> bool:
        """Merge a node with the same id. Sites reuse ids, so one with another type or name is
        refused.
        """
        if self.types and other.types and not (other.is_a(*self.types) or self.is_a(*other.types)):
            return False
        pairs = zip(_identity(self), _identity(other), strict=True)
        if any(ours and theirs and ours != theirs for ours, theirs in pairs):
            return False
        self.objects += other.objects
        self.type_names = tuple(dict.fromkeys(self.type_names + other.type_names))
        self.types |= other.types
        if other.parent is None:
            self.parent, self.role = None, ""
        return True


class JsonLdGraph:
    """The nodes of some scripts, in the order written."""

    def __init__(self, page: Page, scripts: Mapping[Element, list[JsonBlock]]) -> None:
        self.page = page
        self.items: list[JsonLdItem] = []
        self.broken: list[JsonBlock] = []
        self._references: list[JsonLdItem] = []
        self._by_object: dict[int, JsonLdItem] = {}
        self._by_id: dict[str, dict[frozenset[str], JsonLdItem]] = {}
        """For each id, the first node with each set of types."""
        self._by_identity: dict[object, JsonLdItem] = {}
        for script, blocks in scripts.items():
            for block in blocks:
                if block.problem:
                    self.broken.append(block)
                else:
                    self._add_block(block.value, script)

    def value_of(self, written: Any, key: str) -> PropertyValue:
        if isinstance(written, dict):
            node = self._by_object[id(written)]
            return self._resolve(node) if node.is_reference else node
        if not isinstance(written, str):
            return written
        if self._by_id and written.startswith(_IRI_STARTS) and not key.endswith(_ADDRESS_KEYS):
            for target in self._by_id.get(self._absolute(written), {}).values():
                # A page's plain address, as in a breadcrumb, is meant as an address.
                if "#" in written or not (key == "item" or target.is_a("WebPage", "WebSite")):
                    return target
        if "&" in written and not is_markup(written):  # In markup, `&lt;` must stay text.
            import html

            return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), written)
        return written

    @cached_property
    def referrers(self) -> dict[tuple[Item, str], list[Item]]:
        """By node and key, the nodes that refer to it."""
        found: dict[tuple[Item, str], list[Item]] = {}
        for reference in self._references:
            if reference.parent is not None:
                found.setdefault((self._resolve(reference), reference.role), []).append(
                    reference.parent
                )
        return found

    def _resolve(self, node: JsonLdItem) -> JsonLdItem:
        """The node that a reference stands for. Any other stands for the one it is merged into."""
        if not node.is_reference:
            return self._by_object[id(node.objects[0][0])]
        targets = list(self._by_id.get(self._absolute(node.identifier), {}).values())
        fitting = [target for target in targets if target.types & node.types] or targets
        return min(fitting, key=lambda target: target is node.parent, default=node)

    def _absolute(self, identifier: str) -> str:
        if identifier.startswith(("https://", "http://", "_:")):
            return identifier
        try:
            return resolve_url(identifier, self.page.base_url())
        except (ConversionError, ValueError):
            return identifier

    def _add_block(self, value: Any, script: Element) -> None:
        waiting: list[tuple[Any, TermContext, Item | None, str]] = [(value, SCHEMA_ORG, None, "")]
        while waiting:
            data, context, parent, role = waiting.pop()
            if type(data) is list:
                waiting += [
                    (one, context, parent, role) for one in data[::-1] if type(one) in _CONTAINERS
                ]
            elif type(data) is not dict or id(data) in self._by_object:
                continue  # Scripts with the same text share their data.
            elif not _WRAPPERS.isdisjoint(data):
                waiting.append((_spread(data), context, parent, role))
            else:
                if "@context" in data:
                    context = context.extended(data["@context"])
                node = JsonLdItem(data, context, self, script, parent, role)
                if node.identifier:
                    node = self._add_identified(node)
                else:
                    self.items.append(node)
                self._by_object[id(data)] = node
                for name, inner in reversed(data.items()):
                    if type(inner) not in _CONTAINERS or name == "@context":
                        continue
                    if name in ("@graph", "@included"):
                        waiting.append((inner, context, parent, role))
                    else:
                        name = name if context is SCHEMA_ORG else context.expand(name)
                        waiting.append((inner, context, node, key_of(name)))

    def _add_identified(self, node: JsonLdItem) -> JsonLdItem:
        """Returns the node that this one is merged into, or else itself."""
        if node.is_reference:
            self._references.append(node)
            return node
        identifier = self._absolute(node.identifier)
        if firsts := self._by_id.setdefault(identifier, {}):
            identity = identifier, node.types, _identity(node)
            for known in (*firsts.values(), self._by_identity.setdefault(identity, node)):
                if known is not node and known.merge(node):
                    self._by_identity[identity] = known
                    self._references.append(node)
                    return known
        firsts.setdefault(node.types, node)
        self.items.append(node)
        return node


def is_markup(text: str) -> bool:
    """Shops and blogs put whole paragraphs of HTML into JSON-LD's strings."""
    return "<" in text and re.search(_FORMATTING, text) is not None


def _identity(node: JsonLdItem) -> tuple[str, ...]:
    """The name, SKU and price, which tell apart two things with one id."""
    first, latest = node.objects[0][0], node.objects[-1][0]
    return tuple(str(first.get(name) or latest.get(name) or "") for name in _IDENTIFYING)


def _fingerprint(value: PropertyValue) -> object:
    """A key that is equal for two statements of one value. People and brands go by name."""
    if not isinstance(value, JsonLdItem):
        return value
    data = value.as_data()
    if data.get("name") and (not value.types or value.is_a("Person", "Organization", "Brand")):
        return str(data["name"])
    return value if value.identifier else repr(data)


def _spread(written: Any) -> list[Any]:
    """The values of a property, out of any arrays and value objects."""
    if type(written) not in _CONTAINERS:
        return [written]
    values, waiting = [], [written]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict) and (wrapper := _WRAPPERS.intersection(value)):
            waiting.append(value[min(wrapper)])
        elif value is not None:
            values.append(value)
    return values
