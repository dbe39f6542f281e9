"""Runs the real fields again, on the full page, and records what they do.

Extraction has no hooks for this. Copies of the definitions get recording wrappers instead.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from structominer.errors import ExtractionError, PageError, SchemaError
from structominer.fields.base import Field
from structominer.fields.bound import BoundField, path_of
from structominer.fields.definition import MISSING
from structominer.fields.processors import Processor
from structominer.fields.run import Place, Run
from structominer.monitoring.explain.model import Explanation, Step
from structominer.monitoring.explain.wording import shown
from structominer.page import Page
from structominer.plain import plain
from structominer.sources.matches import Match

_MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")

Address: TypeAlias = tuple[Hashable, ...]
"""A place by names and positions alone, which hold while items are filtered or given keys."""


def explain_document(document: Any) -> Explanation:
    """The explanation of every field of a Document."""
    page = _full(document._page)
    fields = [explain_field(document(name)) for name in document]
    return Explanation(page, page.root, value=document, children=fields)


def explain_field(bound: BoundField[Any]) -> Explanation:
    """The explanation of one value, at any depth."""
    page = _full(bound._page)
    top = bound._place
    while top[0] is not None:
        top = top[0]
    if top[2] not in list(bound.document) or isinstance(bound._entries, _RecordedEntries):
        raise SchemaError(f"{top[2]} is still being read; explain it once the document is made")
    traces = page.shared(_traces)
    if top not in traces:
        traces[top] = _Recorder(page, bound.document).record(top)
    address = _address(bound._place)
    if address in traces[top]:
        return _compared(traces[top][address], bound.value)
    while address not in traces[top]:
        address = address[:-1]
    holder = traces[top][address]
    return replace(holder, note=f"no match stands behind {bound.path}; it is part of this value")


def _full(page: Page | None) -> Page:
    if page is None:
        raise PageError("a document that was pickled has its values, but no page to explain them")
    return page.full


def _traces(page: Page) -> dict[Place, dict[Address, Explanation]]:
    return {}


def _compared(explanation: Explanation, value: Any) -> Explanation:
    """The explanation, with a note if the document holds another value than it arrives at."""
    # Not `==`: a processor's own objects need not be equal to those of its second run.
    if _MEMORY_ADDRESS.sub("", repr(value)) == _MEMORY_ADDRESS.sub("", repr(explanation.value)):
        return explanation
    note = f"the document holds {shown(value)}: it was changed later, or a processor keeps state"
    return replace(explanation, note=note)


def _address(place: Place | None) -> Address:
    if place is None:
        return ()
    parent, definition, key, position = place
    return (*_address(parent), key if position is None else (definition._name, position))


class _RecordedEntries(dict[Place, list[tuple[Place, Any]]]):
    """Marks the bound fields that processors get during a recording."""


class _Recorder(Run):
    def __init__(self, page: Page, document: Mapping[str, Any]) -> None:
        super().__init__(page, document)
        self.entries = _RecordedEntries()
        self.nodes: dict[Address, Explanation] = {}
        self.places: dict[Explanation, Place] = {}
        self.open: list[Explanation] = []

    def record(self, top: Place) -> dict[Address, Explanation]:
        _, definition, name, _ = top
        traced = self._traced(definition)
        traced._value(self.page.root, self, (None, traced, name, None))
        self._settle(self.nodes[(name,)], str(name))
        return self.nodes

    def _traced(self, definition: Field[Any]) -> Field[Any]:
        twin = definition._thawed()
        twin._parts = {name: self._traced(part) for name, part in definition._parts.items()}
        real_extract, real_stand_in, real_convert = twin._extract, twin._stand_in, twin._convert

        def extract(scope: Match, run: Run, place: Place) -> Any:
            node = self._begin(definition, scope, place)
            value = real_extract(scope, run, place)
            self.open.pop()
            if value is MISSING:
                node.status = "dropped" if node.steps else "missing"
                node.value = MISSING
            else:
                node.value = value
            return value

        def stand_in(scope: Match, run: Run, place: Place) -> Any:
            node = self.nodes[_address(place)]
            node.status = "missing"
            node.value = real_stand_in(scope, run, place)
            return node.value

        def convert(text: str, match: Match, page: Page) -> Any:
            name = type(definition).__name__
            return _step(self.open[-1], "conversion", name, lambda: real_convert(text, match, page))

        vars(twin).update(_extract=extract, _stand_in=stand_in, _convert=convert)
        vars(twin)["_settle"] = partial(Field._settle, twin)  # Each item is to run in full.
        return twin

    def _begin(self, definition: Field[Any], scope: Match, place: Place) -> Explanation:
        node = self.nodes[_address(place)] = Explanation(self.page, scope, definition)
        self.places[node] = place
        if self.open:
            self.open[-1].children.append(node)
        self.open.append(node)
        return node

    def _node_at(self, place: Place) -> Explanation:
        return self.nodes.get(_address(place)) or self.open[-1]

    def process(self, processor: Processor, value: Any, place: Place, **context: Any) -> Any:
        node, call = self._node_at(place), super().process
        result = _step(
            node, processor.kind, processor.name, lambda: call(processor, value, place, **context)
        )
        if processor.kind == "filter" and not result:
            node.status = "dropped"
        if processor.kind == "error_handler" or node.status == "dropped":
            _forgive(node, processor)
        return result

    def fail(self, place: Place, raw: str | None, error: Exception, during: str = "") -> None:
        super().fail(place, raw, error, during)
        node = self._node_at(place)
        if _address(place) in self.nodes:
            self.places[node] = place  # By now a record in a dict has its key.
        # A handler that passes on its children's failures adds none of its own.
        if not (node.children and isinstance(error, ExtractionError)):
            node.status, node.error = "failed", self.errors[-1]

    def _settle(self, node: Explanation, path: str) -> None:
        """Give each value its final path, and leave out the blank matches that a list skipped."""
        node.path = path
        if node.error is not None:
            node.error = node.error.moved(path)
        node.children = [c for c in node.children if c.value is not MISSING or c.steps]
        keys = {place[3]: place[2] for place, _ in self.entries.get(self.places[node], ())}
        for child in node.children:
            _, definition, key, position = self.places[child]
            if child.value is MISSING:
                child.value = None
            if child.status == "dropped" and position is not None:
                suffix = f"[match {position + 1}]"
            else:
                holder = (None, definition, "", None)
                suffix = path_of((holder, definition, keys.get(position, key), position))
            is_key = position is not None and definition._name == "key"
            self._settle(child, path + suffix + (" key" if is_key else ""))


def _forgive(node: Explanation, processor: Processor) -> None:
    """Failures inside a value that is dropped, or that a handler replaces, are not errors."""
    for part in node.walk():
        if part.error is not None:
            part.note = f"{part.error.reason}, but {processor.name} set that aside"
            part.status, part.error = "dropped", None


def _step(node: Explanation, kind: str, name: str, call: Callable[[], Any]) -> Any:
    try:
        value = call()
    except Exception as error:
        node.steps.append(Step(kind, name, error=error))
        raise
    node.steps.append(Step(kind, name, plain(value)))  # A copy: later steps may change it in place.
    return value
