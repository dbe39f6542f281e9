"""Sets of a page's elements, described before there is a page. The scanner fills them in."""

from __future__ import annotations

from typing import NamedTuple, NewType

from structominer.pruning.text_search import Letters, SufficientText

ElementSet = NewType("ElementSet", int)
"""The index of the operation that makes the set."""

EMPTY, DOCUMENT, ELEMENTS, EVERYTHING, ROOT = map(ElementSet, range(5))

TEXT_KINDS = ("TEXT", "OWN_TEXT", "HOLDS", "HOLDS_OTHER")

_LONGEST_NAME = 90  # The parser cuts names that are a little longer.
_MAX_OPERATIONS = 5000
_MAX_MOVES = 50_000  # Some selectors branch at every step, and yet make no new operations.
_LETTERS_A_PASS = 64


class WholePageNeeded(Exception):
    """Raised, with the reason, for a selector that cannot be planned."""


class SetOperation(NamedTuple):
    """See `struct operation` in the scanner's `api.h`. `kind` is its name there, without `OP_`."""

    kind: str
    source: ElementSet = EMPTY
    among: ElementSet = EMPTY
    limit: int = 0
    name: str = ""
    words: tuple[str, ...] = ()
    whole_words: bool = False
    text_words: tuple[Letters, ...] = ()
    keeps_case: bool = False


class Sets:
    """Builds the operations, each once. A set may hold more than was asked for, never less."""

    def __init__(self) -> None:
        self.operations: list[SetOperation] = []
        self._moves = 0
        self._known: dict[SetOperation, ElementSet] = {}
        self._add(SetOperation("UNION"))
        self._add(SetOperation("DOCUMENT"))
        self._add(SetOperation("ELEMENTS"))
        self._add(SetOperation("UNION", DOCUMENT, ELEMENTS))
        self._add(SetOperation("CHILD", DOCUMENT, ELEMENTS))

    def _add(self, operation: SetOperation) -> ElementSet:
        if operation not in self._known:
            if len(self.operations) == _MAX_OPERATIONS:
                raise WholePageNeeded("there are too many selectors to plan")
            self._known[operation] = ElementSet(len(self.operations))
            self.operations.append(operation)
        return self._known[operation]

    def union(self, *sets: ElementSet) -> ElementSet:
        result = EMPTY
        for other in sorted(set(sets)):
            result = other if result == EMPTY else self._add(SetOperation("UNION", result, other))
        return result

    def intersection(self, first: ElementSet, second: ElementSet) -> ElementSet:
        if self._is_within(first, second):
            return first
        if self._is_within(second, first):
            return second
        return self._add(SetOperation("INTERSECTION", min(first, second), max(first, second)))

    def difference(self, source: ElementSet, exact: ElementSet) -> ElementSet:
        return source if exact == EMPTY else self._add(SetOperation("DIFFERENCE", source, exact))

    def _is_within(self, inner: ElementSet, outer: ElementSet) -> bool:
        operation = self.operations[inner]
        return (
            inner in (EMPTY, outer)
            or outer == EVERYTHING
            or (operation.kind == "NAMED" and outer == ELEMENTS)
            or (operation.kind == "ATTRIBUTE" and self._is_within(operation.source, outer))
        )

    def named(self, name: str) -> ElementSet:
        return self._add(SetOperation("NAMED", name=name)) if is_plain_name(name) else ELEMENTS

    def with_attribute(
        self, source: ElementSet, name: str, words: tuple[str, ...] = (), whole_words: bool = False
    ) -> ElementSet:
        """The elements with the attribute. If there are words, its value must hold one."""
        if source == EMPTY or not is_plain_name(name):
            return source
        earlier = self.operations[source]
        if (earlier.kind, earlier.name, earlier.words) == ("ATTRIBUTE", name, ()):
            source = earlier.source
        return self._add(SetOperation("ATTRIBUTE", source, EMPTY, 0, name, words, whole_words))

    def with_text(
        self, source: ElementSet, words: tuple[Letters, ...], *, own: bool, keeps_case: bool = False
    ) -> ElementSet:
        """The elements in whose own text a word ends: those of the source, or also below it."""
        if source == EMPTY:
            return EMPTY
        passes: list[tuple[Letters, ...]] = [()]
        for word in words:
            if sum(map(len, passes[-1])) + len(word) > _LETTERS_A_PASS:
                passes.append(())
            passes[-1] += (word,)
        kind = "OWN_TEXT" if own else "TEXT"
        searches = (SetOperation(kind, source, text_words=p, keeps_case=keeps_case) for p in passes)
        return self.union(*map(self._add, searches))

    def with_sufficient_text(self, source: ElementSet, sufficient: SufficientText) -> ElementSet:
        """For each of the source that has one, an element inside whose own text is sufficient."""
        kind = "HOLDS_OTHER" if sufficient.is_other else "HOLDS"
        return source and self._add(SetOperation(kind, source, name=sufficient.text))

    def along(
        self, axis: str, source: ElementSet, among: ElementSet = EVERYTHING, limit: int = 0
    ) -> ElementSet:
        """The elements of `among` on an axis, or only the `limit` nearest to each of the source."""
        self._moves += 1
        if self._moves > _MAX_MOVES:
            raise WholePageNeeded("the selectors are too long to plan")
        if EMPTY in (source, among):
            return EMPTY
        if axis == "self":
            return self.intersection(source, among)
        if axis == "anywhere" or (axis.startswith("descendant") and DOCUMENT <= source <= ROOT):
            return among
        if axis.endswith("-or-self"):
            others = self.along(axis.removesuffix("-or-self"), source, among)
            return self.union(self.intersection(source, among), others)
        return self._add(SetOperation(axis.upper().replace("-", "_"), source, among, limit))


def is_plain_name(name: str) -> bool:
    """Whether the scanner finds the name by its bytes, in any encoding."""
    is_escaped = name.startswith("x..")  # By `page.old_parser`.
    is_name = not name.endswith(("*", ")")) and not is_escaped
    return is_name and name.isascii() and len(name) <= _LONGEST_NAME
