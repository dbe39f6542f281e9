"""The sources for values that come from outside the page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from structominer.errors import ConversionError, SchemaError
from structominer.page import Page
from structominer.plain import jsonable
from structominer.sources.base import Source
from structominer.sources.hints import quoted_names
from structominer.sources.matches import Data, MachineText, Match
from structominer.xpath.syntax import Expr


class Context(Source):
    """A value that the document was given as `context={name: value}`, such as a listing's row.

    A string is read as if it stood on the page. Any other value is read from its JSON form.
    """

    reads_page = False

    def __init__(self, name: str) -> None:
        if not isinstance(name, str):
            raise SchemaError(f"Context takes the name of a value, not {name!r}")
        self.name = name

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        value = page.context.get(self.name)
        return () if value is None else (_as_match(value),)

    def needs(self) -> Sequence[Expr]:
        return ()

    def hint(self, scope: Match, page: Page) -> str | None:
        if self.name in page.context:
            return f"the context's {self.name!r} is empty; if it may be, pass optional=True"
        has = f"it has {quoted_names(map(str, page.context), self.name)}" if page.context else None
        return f"the context has no {self.name!r}; {has or f'pass context={{{self.name!r}: ...}}'}"

    def __repr__(self) -> str:
        return f"Context({self.name!r})"


class _Given(Data):
    """A value other than text. A `Money` is one value, with its currency."""

    __slots__ = ()

    @property
    def currency(self) -> str | None:
        return self.value.get("currency") if self._is_money() else None

    @property
    def text(self) -> str:
        return MachineText(self.value["amount"]) if self._is_money() else super().text

    def _is_money(self) -> bool:
        return isinstance(self.value, Mapping) and self.value.keys() == {"amount", "currency"}


def _as_match(value: Any) -> Match:
    try:
        return value if type(value) is str else _Given(jsonable(value))
    except TypeError as error:
        raise ConversionError(f"the context's value cannot be read: {error}") from None


class PageURL(Source):
    """The page's address."""

    reads_page = False

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        return () if page.url is None else (MachineText(page.url),)

    def needs(self) -> Sequence[Expr]:
        return ()

    def hint(self, scope: Match, page: Page) -> str | None:
        return None if page.url else "the page's address is not known; pass url= (--url)"

    def __repr__(self) -> str:
        return "PageURL()"
