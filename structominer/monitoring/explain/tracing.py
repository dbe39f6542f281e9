"""Runs a field again, on the full page, and turns the evaluator's trace into explanations."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from structominer.engine import Run, evaluate
from structominer.engine.places import position_at
from structominer.engine.run import NO_PAGE, Place, path_of
from structominer.errors import ExtractionError, FieldError, PageError, SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import MISSING
from structominer.fields.description import describe
from structominer.monitoring.explain.formatting import shown
from structominer.monitoring.explain.model import Explanation, ProcessingStep
from structominer.page import Page
from structominer.plain import plain
from structominer.sources.matches import Match

_MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")

TraceKey: TypeAlias = tuple[Hashable, ...]
"""A place as field names and match positions, which filters and dict keys do not change."""


def explain_document(run: Run, fields: Mapping[str, Field[Any]]) -> Explanation:
    """The explanation of every field of a finished run."""
    page, document = _full_page(run), run.document
    places = ((None, fields[name], name, None) for name in document)
    children = [explain_value(run, place, document[place[2]]) for place in places]
    return Explanation(page, page.root, value=document, children=children)


def explain_value(run: Run, place: Place, value: Any) -> Explanation:
    """The explanation of one value, at any depth."""
    page, top = _full_page(run), place
    while top[0] is not None:
        top = top[0]
    if top[2] not in list(run.document) or run.trace is not None:
        raise SchemaError(f"{top[2]} is still being read; explain it once the document is made")
    traces: dict[Place, dict[TraceKey, Explanation]] = page.cache("traces")
    if top not in traces:
        traces[top] = _Recorder(page, run).record(top[1])
    address = _address(place, run)
    if address in traces[top]:
        return _compared(traces[top][address], value)
    while address not in traces[top]:
        address = address[:-1]
    note = f"{path_of(place)} has no match of its own; it is part of this value"
    return replace(traces[top][address], note=note)


def _full_page(run: Run) -> Page:
    if run.page is NO_PAGE:
        raise PageError("a document that was pickled has its values, but no page to explain them")
    return run.page.full


def _compared(explanation: Explanation, value: Any) -> Explanation:
    """The explanation, with a note if the document holds another value than it arrives at."""
    # Not `==`: a processor's own objects need not be equal to those of its second run.
    if _MEMORY_ADDRESS.sub("", repr(value)) == _MEMORY_ADDRESS.sub("", repr(explanation.value)):
        return explanation
    note = f"the document holds {shown(value)}: it was changed later, or a processor keeps state"
    return replace(explanation, note=note)


def _address(place: Place | None, run: Run) -> TraceKey:
    if place is None:
        return ()
    parent, field, key, position = place
    step = key if position is None else (describe(field).name, position_at(place, run))
    return (*_address(parent, run), step)


class _Recorder:
    """The trace of one top-level field."""

    def __init__(self, page: Page, earlier: Run) -> None:
        self.run = Run(page, earlier.document, earlier.bind, self)
        self.earlier_errors = earlier.errors
        self.nodes: dict[TraceKey, Explanation] = {}
        self.places: dict[Explanation, Place] = {}
        self.open: list[Explanation] = []

    def record(self, field: Field[Any]) -> dict[TraceKey, Explanation]:
        self.run.errors += self.earlier_errors  # A computed field fails with those it reads.
        evaluate(field, self.run.page.root, self.run)
        name = describe(field).name
        self._name_parts(self.nodes[(name,)], name)
        return self.nodes

    def enter(self, field: Field[Any], scope: Match, place: Place) -> None:
        node = self.nodes[_address(place, self.run)] = Explanation(self.run.page, scope, field)
        self.places[node] = place
        if self.open:
            self.open[-1].children.append(node)
        self.open.append(node)

    def leave(self, value: Any) -> None:
        node = self.open.pop()
        node.value = value
        if value is MISSING:
            node.status = "dropped" if node.steps else "missing"

    def used_default(self, place: Place, value: Any) -> None:
        node = self._node_at(place)
        node.status, node.value = "missing", value

    def step(self, kind: str, name: str, place: Place, call: Callable[[], Any]) -> Any:
        node = self._node_at(place)
        try:
            value = call()
        except Exception as error:
            node.steps.append(ProcessingStep(kind, name, error=error))
            raise
        copy = plain(value)  # Later steps may change the value in place.
        node.steps.append(ProcessingStep(kind, name, copy))
        if kind == "filter" and not value:
            node.status = "dropped"
        if kind == "error_handler" or node.status == "dropped":
            _clear_errors(node, name)
        return value

    def failed(self, place: Place, failure: FieldError, error: Exception) -> None:
        node = self._node_at(place)
        if _address(place, self.run) in self.nodes:
            self.places[node] = place  # By now a record in a dict has its key.
        # A handler that passes on its children's failures adds none of its own.
        if not (node.children and isinstance(error, ExtractionError)):
            node.status, node.error = "failed", failure

    def _node_at(self, place: Place) -> Explanation:
        return self.nodes.get(_address(place, self.run)) or self.open[-1]

    def _name_parts(self, node: Explanation, path: str) -> None:
        """Give each value its final path, and leave out the blank matches that a list skipped."""
        node.path = path
        if node.error is not None:
            node.error = node.error.moved(path)
        node.children = [c for c in node.children if c.value is not MISSING or c.steps]
        items = self.run.items.get(self.places[node])
        keys = dict(zip(items.positions or (), items.keys, strict=False)) if items else {}
        for child in node.children:
            _, definition, key, position = self.places[child]
            if child.value is MISSING:
                child.value = None
            if child.status == "dropped" and position is not None:
                suffix = f"[match {position + 1}]"
            else:
                final_key = key if position is None else keys.get(position, key)
                suffix = path_of(((None, definition, "", None), definition, final_key, position))
            is_key = position is not None and describe(definition).name == "key"
            self._name_parts(child, path + suffix + (" key" if is_key else ""))


def _clear_errors(node: Explanation, processor: str) -> None:
    """Failures inside a value that is dropped, or that a handler replaces, are not errors."""
    for part in node.walk():
        if part.error is not None:
            part.note = f"{part.error.reason}, but {processor} set that aside"
            part.status, part.error = "dropped", None
