"""The source for JSON in scripts and attributes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from lxml import etree

from structominer.embedded.next_js import FLIGHT_VARIABLE, flight_blocks, is_flight_script
from structominer.embedded.queries import JsonQuery
from structominer.embedded.scripts import JsonBlock, blocks_in, page_as_json
from structominer.embedded.vocabulary import key_of
from structominer.errors import ConversionError, SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.hints import quoted_names
from structominer.sources.matches import Data, Found, Match, element_of
from structominer.sources.schema_item import PlainValue, SchemaItem
from structominer.sources.selectors import CSS, Selector, XPath, searchable
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

_SCRIPTS_OR_RECORD = (parse_xpath("//script"), parse_xpath("self::*[not(self::html)]"))


class JSON(Source):
    """A JMESPath in the JSON that a page embeds or is, or in the JSON of a record.

    Args:
        path: The JMESPath.
        css: Selects the scripts, other elements or attributes that hold the JSON.
        xpath: The same, as an XPath. With neither, every script is searched.
        variable: Reads only what a script assigns to this name, such as `window.__STATE__`.
    """

    def __init__(
        self,
        path: str = "@",
        css: str | None = None,
        *,
        xpath: str | None = None,
        variable: str | None = None,
    ) -> None:
        if not isinstance(path, str) or not isinstance(variable, str | None):
            raise SchemaError("JSON takes its path, and variable=, as strings")
        if css is not None and xpath is not None:
            raise SchemaError("give JSON css= or xpath=, not both")
        self.path = path
        self.css = css
        self.xpath = xpath
        self.variable = variable
        self._query = JsonQuery(path)
        self._keys = self._query.names and tuple(map(key_of, self._query.names))
        self._selector: Selector | None = (
            CSS(css) if css is not None else XPath(xpath) if xpath is not None else None
        )

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        return self._find(scope, page, every=False)

    def find_all(self, scope: Match, page: Page) -> Sequence[Match]:
        return self._find(scope, page, every=True)

    def _find(self, scope: Match, page: Page, *, every: bool) -> Sequence[Match]:
        if self._selector is None and isinstance(scope, Data | SchemaItem):
            if self._keys and isinstance(scope, SchemaItem | PlainValue):
                return scope.at(self._keys, every=every)
            results = [self._query.search(_value_of(scope))]
        else:
            results = self._search(scope, page)
        spreads = every or self._query.is_projection
        return [
            Data(value)
            for result in results
            if result is not None
            for value in (result if spreads and isinstance(result, list) else (result,))
        ]

    def _search(self, scope: Match, page: Page) -> list[Any]:
        """The result in each place that holds JSON."""
        places = list(self._places(scope, page))
        blocks = [block for place in places for block in place]
        is_chosen = self._selector is not None or self.variable is not None
        is_chosen = is_chosen or _page_as_json(scope, page) is not None
        if is_chosen and blocks and all(block.problem for block in blocks):
            raise ConversionError(blocks[0].problem, "read the value from another source")
        return [self._only_result(place) for place in places]

    def _only_result(self, blocks: list[JsonBlock]) -> Any:
        """What the path gives in some blocks, which must not contradict each other."""
        found = None
        for block in blocks:
            try:
                result = None if block.problem else self._query.search(block.value)
            except ConversionError:
                if len(blocks) == 1:
                    raise
                continue  # A function fails on the blocks that were not meant.
            if found in (None, [], {}):
                found = found if result is None else result
            elif result not in (None, [], {}, found):
                raise ConversionError(
                    "the path has different values in several pieces of JSON",
                    f"choose one with css=, xpath= or variable={_variables(blocks)}",
                )
        return found

    def _places(self, scope: Match, page: Page) -> Iterator[list[JsonBlock]]:
        """The blocks of each selected node or, with no selector, those of the whole scope."""
        if self._selector is not None:
            holders = self._selector.find(scope, page)
            chunks = {n for n, holder in enumerate(holders) if is_flight_script(_text_in(holder))}
            if chunks:  # Together they are one stream.
                yield self._blocks([holders[min(chunks)]], page)
            yield from (self._blocks([h], page) for n, h in enumerate(holders) if n not in chunks)
        elif isinstance(scope, str):
            yield self._blocks([scope], page)
        elif text := _page_as_json(scope, page):
            yield self._blocks([text], page)
        else:
            scripts: list[Match] = list(searchable(scope).iter("script"))
            yield self._blocks(scripts or ([] if scope is page.root else [scope]), page)

    def _blocks(self, holders: list[Match], page: Page) -> list[JsonBlock]:
        # Only a script that spells the variable's name can assign to it.
        name = (self.variable or "").rpartition(".")[2]
        blocks: list[JsonBlock] = []
        has_flight = False
        for holder in holders:
            text = _text_in(holder)
            if is_flight_script(text):
                has_flight = True
            elif name in text or name == "__NUXT__":
                blocks += blocks_in(text, page, element_of(holder))
        if has_flight and name in FLIGHT_VARIABLE:
            blocks += page.shared(flight_blocks)
        return [b for b in blocks if self.variable is None or b.is_named(self.variable)]

    def needs(self) -> Sequence[Expr]:
        return _SCRIPTS_OR_RECORD if self._selector is None else self._selector.needs()

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        clone = type(self)(self.path, self.css, xpath=self.xpath, variable=self.variable)
        clone._selector = self._selector and self._selector.with_namespaces(namespaces)
        return clone

    def hint(self, scope: Match, page: Page) -> str | None:
        if self._selector is None and isinstance(scope, Data | SchemaItem):
            return self._about_path([_value_of(scope)])
        if self._selector is not None and not self._selector.find(scope, page):
            return f"{self._selector!r} matches nothing"
        blocks = [block for place in self._places(scope, page) for block in place]
        if blocks:
            problem = next((f"; in one piece, {b.problem}" for b in blocks if b.problem), "")
            return self._about_path([block.value for block in blocks]) + problem
        if self.variable is None:
            return "no JSON is there"
        anywhere = JSON(self.path, self.css, xpath=self.xpath)._places(scope, page)
        others = _variables([block for place in anywhere for block in place])
        return f"no data is assigned to {self.variable!r}{others}"

    def _about_path(self, values: list[Any]) -> str:
        """Where the path stops, and what stands there."""
        taken, wanted = [], ""
        for wanted in self._query.leading_names:
            onward = [v[wanted] for v in values if isinstance(v, dict) and wanted in v]
            if not onward:
                break
            values = onward
            taken.append(wanted)
        where = repr(".".join(taken)) if taken else "the JSON"
        if keys := quoted_names((key for v in values if isinstance(v, dict) for key in v), wanted):
            return f"{where} has {keys}"
        entries = [entry for v in values if isinstance(v, list) for entry in v]
        if keys := quoted_names(
            key for entry in entries if isinstance(entry, dict) for key in entry
        ):
            return f"{where} is a list, read with [0] or [*], whose entries have {keys}"
        if all(value in (None, "") for value in values):
            return f"{where} is null or empty"
        return f"{where} has no keys"

    def __repr__(self) -> str:
        options = {"css": self.css, "xpath": self.xpath, "variable": self.variable}
        given = (f"{name}={value!r}" for name, value in options.items() if value is not None)
        return f"JSON({', '.join([repr(self.path), *given])})"


def _page_as_json(scope: Match, page: Page) -> str | None:
    """The page's text, if the scope is the page and that is JSON rather than markup."""
    return page.shared(page_as_json) if scope is page.root else None


def _value_of(scope: Data | SchemaItem) -> Any:
    return scope.value if isinstance(scope, Data) else scope.descriptions[0].as_data()


def _text_in(holder: Match) -> str:
    if isinstance(holder, etree._Element):
        return "".join(holder.itertext()) if len(holder) else holder.text or ""
    return holder.text if isinstance(holder, Found) else str(holder)


def _variables(blocks: list[JsonBlock]) -> str:
    names = quoted_names(block.variable for block in blocks if block.variable)
    return f" (the variables here are {names})" if names else ""
