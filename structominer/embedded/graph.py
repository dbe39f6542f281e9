"""The items of a page's JSON-LD, with `@id` links resolved."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from structominer.embedded.items import Item, Value
from structominer.embedded.json_ld import json_ld_scripts
from structominer.embedded.types import key_of
from structominer.page import Page
from structominer.values.text import Element

# Without its semicolon, `&copy=1` is part of an address.
_ENTITY = r"&#?\w{1,32};"
_FORMATTING = r"(?i)</(?:p|div|li|[ou]l|h[1-6]|table|span|a|b|i|em|strong)>|<br ?/?>"
_LINK_KEYS = frozenset({"@id", "@type", "@context"})
_WRAPPERS = frozenset({"@value", "@list", "@set"})
_CONTAINERS = (dict, list)
_MOST_NAMESAKES = 20


class Node(Item):
    """A JSON-LD object."""

    __slots__ = ("_graph", "_properties", "data")

    def __init__(
        self, data: dict[str, Any], graph: Graph, script: Element, parent: Item | None, role: str
    ) -> None:
        written = data.get("@type") or data.get("type")
        if isinstance(written, list):
            names = tuple(name for name in written if isinstance(name, str))
        else:
            names = (written,) if isinstance(written, str) else ()
        super().__init__(names, script, parent, role)
        self.data = data
        self._graph = graph
        self._properties: dict[str, Any] | None = None

    @property
    def is_link(self) -> bool:
        return "@id" in self.data and self.data.keys() <= _LINK_KEYS

    def names(self) -> Iterable[str]:
        return [name for name in self.data if not name.startswith("@")]

    def get(self, key: str) -> list[Value]:
        if self._properties is None:
            self._properties = dict(zip(map(key_of, self.data), self.data.values(), strict=True))
            self._properties.pop("@context", None)
        written = self._properties.get(key)
        if written is None:
            return []
        if type(written) is str or (type(written) is dict and _WRAPPERS.isdisjoint(written)):
            return [self._graph.value_of(written, key)]
        return [self._graph.value_of(one, key) for one in _spread(written)]

    def text(self, key: str) -> str:
        values = self.get(key)
        return "" if not values or isinstance(values[0], Item) else str(values[0]).strip()

    def has_content(self, value: Value) -> bool:
        return not isinstance(value, str) or bool(value.strip())

    def as_data(self) -> Any:
        return self.data

    def absorb(self, other: Node) -> bool:
        """Take in another description under the same `@id`, unless it is of something else."""
        if self.types and other.types and not (other.is_a(*self.types) or self.is_a(*other.types)):
            return False
        names = self.data.get("name"), other.data.get("name")
        if all(names) and names[0] != names[1]:
            return False
        self.data = self.data | {k: v for k, v in other.data.items() if k not in self.data}
        self.type_names = tuple(dict.fromkeys(self.type_names + other.type_names))
        self.types |= other.types
        if other.parent is None:
            self.parent, self.role = None, ""
        return True


class Graph:
    """Every node of a page, in the order written. Build it with `page.shared(Graph)`."""

    def __init__(self, page: Page) -> None:
        self._url = page.url
        self.nodes: list[Node] = []
        self.links: list[Node] = []
        self._by_data: dict[int, Node] = {}
        self._by_id: dict[str, list[Node]] = {}
        for script, blocks in page.shared(json_ld_scripts).items():
            for block in blocks:
                self._add_block(block.value, script)

    def value_of(self, written: Any, key: str) -> Value:
        if isinstance(written, dict):
            return self.resolve(self._by_data[id(written)])
        if not isinstance(written, str):
            return written
        if written.startswith(("#", "_:")) and written in self._by_id and key not in ("@id", "url"):
            return self._by_id[written][0]
        if "&" in written and not is_markup(written):  # In markup, `&lt;` must stay text.
            import html

            return re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), written)
        return written

    def resolve(self, node: Node) -> Node:
        """The node that a link stands for. Any other stands for itself."""
        if not node.is_link:
            return node
        targets = self._by_id.get(self._id_of(node), [])[:_MOST_NAMESAKES]
        fitting = [target for target in targets if target.types & node.types] or targets
        return next((target for target in fitting if target is not node.parent), None) or next(
            iter(fitting), node
        )

    def _id_of(self, node: Node) -> str:
        """One spelling for `#brand` with and without the page's address before it."""
        identifier = str(node.data["@id"])
        address, mark, fragment = identifier.partition("#")
        return mark + fragment if mark and address == self._url else identifier

    def _add_block(self, value: Any, script: Element) -> None:
        waiting: list[tuple[Any, Node | None, str]] = [(value, None, "")]
        while waiting:
            data, parent, role = waiting.pop()
            if type(data) is list:
                waiting += [(one, parent, role) for one in data[::-1] if type(one) in _CONTAINERS]
            elif type(data) is dict and not _WRAPPERS.isdisjoint(data):
                waiting.append((_spread(data), parent, role))
            elif type(data) is dict:
                node = self._by_data[id(data)] = self._add(Node(data, self, script, parent, role))
                for name, inner in reversed(data.items()):
                    if type(inner) not in _CONTAINERS or name == "@context":
                        continue
                    is_graph = name == "@graph"
                    waiting.append(
                        (inner, parent, role) if is_graph else (inner, node, key_of(name))
                    )

    def _add(self, node: Node) -> Node:
        if node.is_link:
            self.links.append(node)
            return node
        if node.data.get("@id"):
            namesakes = self._by_id.setdefault(self._id_of(node), [])
            for namesake in namesakes[:_MOST_NAMESAKES]:
                if namesake.absorb(node):
                    return namesake
            namesakes.append(node)
        self.nodes.append(node)
        return node


def is_markup(text: str) -> bool:
    """Shops and blogs put whole paragraphs of HTML into JSON-LD's strings."""
    return "<" in text and re.search(_FORMATTING, text) is not None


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
