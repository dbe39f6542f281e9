"""How one value flows: source, preprocessors, conversion, postprocessors."""

from __future__ import annotations

import copy
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from structominer.errors import ConversionError
from structominer.fields.definition import MISSING, Definition
from structominer.fields.run import Place, Run
from structominer.page import Page
from structominer.pruning.needs import Need
from structominer.sources.base import Parent
from structominer.sources.matches import MachineText, Match, element_of, is_visible, text_of
from structominer.sources.selectors import Selector
from structominer.values.text import Element

T_co = TypeVar("T_co", covariant=True)

Settled: TypeAlias = tuple[list[Any], Collection[int]]
"""A value for each item, and the positions of those that are still open."""

PENDING = object()
_NOTHING = (None, "")


class Field(Definition, Generic[T_co]):
    """The base of all fields. To make your own, subclass it and write `convert`.

    Args:
        source: An XPath, a source object, or a list of them to try in order.
        css: Short for the source `CSS(css)`.
        optional: Give `None`, not an error, if the page has no such value.
        default: The value to give if the page has none.
        pre: One or more callables that get the text before conversion.
        post: One or more callables that get the value after it.
    """

    _takes_first_match = True
    _only_hands_down = False
    """Whether only the children read a match, but for `is_blank`. Subclasses do not inherit it."""

    def convert(self, text: str) -> T_co:
        """The value that a text stands for. Raise `ValueError` if it stands for none."""
        raise NotImplementedError(f"{type(self).__name__} needs a convert(self, text) method")

    def _read(self, match: Match, page: Page) -> str:
        """The raw text of a match, which is empty if the match is blank to this field."""
        return text_of(match, page)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        return self.convert(str(text))

    def _pick(self, scope: Match, page: Page) -> tuple[Match | None, str]:
        """The first visible match that is not blank, or else the first hidden one, and its text."""
        hidden: tuple[Match | None, str] = _NOTHING
        for source in self._sources:
            matches = source.find(scope, page)
            if len(matches) == 1 and len(self._sources) == 1:
                raw = self._read(matches[0], page)
                return (matches[0], raw) if raw else _NOTHING
            for match in matches:
                visible = is_visible(match, page)
                if (visible or hidden is _NOTHING) and (raw := self._read(match, page)):
                    if visible:
                        return match, raw
                    hidden = match, raw
        return hidden

    def _value(self, scope: Match, run: Run, place: Place) -> Any:
        """The value or its default. A failure is noted in `run` and gives `None`."""
        value = self._extract(scope, run, place)
        return self._stand_in(scope, run, place) if value is MISSING else value

    def _extract(self, scope: Match, run: Run, place: Place) -> Any:
        """As `_value`, but a missing value gives `MISSING`."""
        try:
            match, raw = self._pick(scope, run.page)
        except ConversionError as error:
            return self._recover(error, None, None, run, place)
        return MISSING if match is None else self._from_text(raw, match, run, place)

    def _from_text(self, raw: str, match: Match, run: Run, place: Place) -> Any:
        """As `_extract`, for a match whose text has been read."""
        text = raw
        try:
            for processor in self._preprocessors:
                during = processor
                result = run.process(processor, str(text), place)
                if result is None:
                    return MISSING
                text = _as_text(result, raw)
        except Exception as error:
            return self._recover(error, str(text), raw, run, place, during.name)
        return self._build(text, raw, match, run, place)

    def _settle(self, scopes: Sequence[Match], page: Page) -> Settled:
        """For many items at once, the values that raise no error and run none of the user's code.

        The others are left open, to be read in their turn.
        """
        return [PENDING] * len(scopes), range(len(scopes))

    def _resume(self, settled: Any, scope: Match, run: Run, place: Place) -> Any:
        """What `_extract` gives, for a value that `_settle` left open."""
        return self._extract(scope, run, place) if settled is PENDING else settled

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        """The value of a match whose text has been preprocessed."""
        try:
            value = self._convert(text, match, run.page)
        except Exception as error:
            return self._recover(error, str(text), raw, run, place)
        return self._postprocess(value, raw, run, place) if self._postprocessors else value

    def _postprocess(self, value: Any, raw: str | None, run: Run, place: Place) -> Any:
        for processor in self._postprocessors:
            if value is None:
                break
            try:
                value = run.process(processor, value, place)
            except Exception as error:
                return self._recover(error, value, raw, run, place, processor.name)
        return value

    def _recover(
        self,
        error: Exception,
        value: Any,
        raw: str | None,
        run: Run,
        place: Place,
        during: str = "",
    ) -> Any:
        """What the first error handler that does not raise returns. Otherwise the value fails."""
        for handler in self._error_handlers:
            try:
                return run.process(handler, value, place, exception=error)
            except Exception as next_error:
                during = during if next_error is error else handler.name
                error = next_error
        run.fail(place, raw, error, during)
        return None

    def _stand_in(self, scope: Match, run: Run, place: Place) -> Any:
        """What takes the place of a missing value: the default, or else an error."""
        if self._default is None:
            return None
        if self._default is not MISSING:
            return copy.deepcopy(self._default)
        run.fail(place, None, self._why_missing(scope, run.page))
        return None

    def _why_missing(self, scope: Match, page: Page) -> ConversionError:
        if self._locate(scope, page) is not None:
            reason = "missing: a preprocessor returned None"
        elif any(source.find(scope, page) for source in self._sources):
            reason = "missing: every match is blank"
        else:
            reason = "missing: nothing matched"
        hint = self._hint(scope, page)
        return ConversionError(reason, hint or "correct the source, or pass optional=True")

    def _hint(self, scope: Match, page: Page) -> str | None:
        hints = (source.hint(scope, page) for source in self._sources)
        return page.hint() or next(filter(None, hints), None)

    def _matches(self, scope: Match, page: Page) -> Sequence[Match]:
        """The matches that the items of a list or dict are made from."""
        return ()

    def _locate(self, scope: Match, page: Page) -> Match | None:
        """The match that the value comes from."""
        try:
            return self._pick(scope, page)[0]
        except ConversionError:
            return None

    def _finds(self, scope: Match, page: Page) -> bool:
        """Whether the field is not missing: it has something to convert, or to fail on."""
        try:
            return self._pick(scope, page)[0] is not None
        except ConversionError:
            return True

    def _elements_read(self, scope: Match, page: Page) -> Iterable[Element]:
        """The elements whose text the value is made of."""
        match = self._locate(scope, page)
        if isinstance(match, str) and element_of(match) is None:
            nodes = (node for source in self._sources for node in source.nodes_behind(scope, page))
            match = next(nodes, None)
        if match is None or getattr(match, "is_attribute", False):
            return ()
        element = element_of(match)
        return () if element is None else (element,)

    def _child(
        self, place: Place, value: Any, key: Any, entries: list[tuple[Place, Any]] | None
    ) -> tuple[Place, Any]:
        """The place and value of a child, for field access."""
        raise TypeError(f"a {type(self).__name__} has no children; its value is in .value")

    def _need(self) -> Need:
        """What the field reads on a page, for the pruner."""
        stated = [source.needs() for source in self._sources]
        selectors = None if None in stated else tuple(e for exprs in stated for e in exprs or ())
        children = tuple(part._need() for part in self._parts.values())
        plain = tuple(source.expr for source in self._sources if isinstance(source, Selector))
        first_match = plain if self._takes_first_match else ()
        bare = all(isinstance(source, Selector | Parent) for source in self._sources)
        hands_down = vars(type(self)).get("_only_hands_down", False)
        kind = type(self)
        reads_text_alone = kind._read is Field._read and kind._convert is Field._convert
        return Need(
            self._name, selectors, first_match, children, bare, hands_down, reads_text_alone
        )


def settle(field: Field[Any], scopes: Sequence[Match], page: Page) -> Settled:
    """What the field settles, which is nothing if one of the scopes cannot be searched."""
    try:
        return field._settle(scopes, page)
    except ConversionError:
        return Field._settle(field, scopes, page)


def _as_text(result: object, raw: str) -> str:
    """What a preprocessor returned, as text. No locale applies to a number that Python spells."""
    if isinstance(result, str):
        return MachineText(result) if isinstance(raw, MachineText) else str(result)
    if isinstance(result, bytes | list | tuple | set | dict | re.Match):
        raise ConversionError(
            f"a preprocessor returned {type(result).__name__}, not text",
            "return a string, or use a postprocessor",
        )
    return MachineText(result)
