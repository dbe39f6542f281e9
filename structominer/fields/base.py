"""What every field tells the evaluator: how to read a match, and how to convert its text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from structominer.fields.definition import Definition
from structominer.page import Page
from structominer.pruning.needs import Need, Reads
from structominer.sources.base import Parent
from structominer.sources.columns import texts_of
from structominer.sources.matches import MachineText, Match, text_of
from structominer.sources.selectors import Selector
from structominer.xpath.syntax import Step

T_co = TypeVar("T_co", covariant=True)
FieldKind: TypeAlias = Literal["value", "record", "list", "dict", "computed"]


class XPathReading(NamedTuple):
    """What `Field._read` gives for an ordinary match, so that libxml2 can read many at once."""

    value: str | None = None
    """An XPath from the match, or `None` for its `text_of`."""
    condition: str = ""
    """An XPath test that an ordinary match passes. The others are left to `_read`."""


class Field(Definition, Generic[T_co]):
    """The base of all fields. To make your own, subclass it and write `convert`.

    Args:
        source: An XPath, a source object, or a list of them to try in order.
        css: Short for the source `CSS(css)`.
        optional: Give `None`, not an error, if the page has no such value.
        default: The value to give if the page has none.
        re: A regular expression whose first group, or else whole match, is the text to use.
        pre: One or more callables that get the text before conversion.
        post: One or more callables that get the value after it.
    """

    _kind: ClassVar[FieldKind] = "value"
    _reads_text = True
    """False for lists and plain records, which only hand their matches to their children."""
    _reads_remainder = False
    """Whether, on its record's own element, it leaves out what the other children read."""
    _converter = ""
    """What errors call the conversion, if it has a name of its own."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """A class that reads or converts in its own way does not inherit the column shortcuts."""
        super().__init_subclass__(**kwargs)

        def depth(name: str) -> int:
            return next(at for at, base in enumerate(cls.__mro__) if name in vars(base))

        if depth("_read") < depth("_read_column"):
            cls._read_column = Field._read_each  # type: ignore[method-assign]
        if depth("_read") < depth("_read_in_xpath"):
            cls._read_in_xpath = lambda self, step: None  # type: ignore[method-assign]
        if min(depth("convert"), depth("_convert")) < depth("_convert_column"):
            cls._convert_column = Field._convert_column  # type: ignore[method-assign]

    def convert(self, text: str) -> T_co:
        """The value that a text stands for. Raise `ValueError` if it stands for none."""
        raise NotImplementedError(f"{type(self).__name__} needs a convert(self, text) method")

    def _read(self, match: Match, page: Page) -> str:
        """The raw text of a match, which is empty if the match is blank to this field."""
        return text_of(match, page)

    def _read_column(self, matches: Sequence[Match], page: Page) -> Sequence[str]:
        """What `_read` gives for each match."""
        return texts_of(matches, page)

    def _read_each(self, matches: Sequence[Match], page: Page) -> Sequence[str]:
        read = self._read
        return [read(match, page) for match in matches]

    def _read_in_xpath(self, step: Step) -> XPathReading | None:
        """What `_read` does with the matches of a selector that ends in this step."""
        return XPathReading()

    def _capture(self, text: str) -> str:
        """The part of a raw text that `re=` keeps, which is empty if the text does not fit."""
        found = self._re.search(text) if self._re and text else None
        if found is None:
            return ""
        groups = range(1, found.re.groups + 1) or [0]
        start, end = next((found.span(n) for n in groups if found[n] is not None), (0, 0))
        part = text[start : self._end_of_capture(text, end) if start < end else end].strip()
        return MachineText(part) if isinstance(text, MachineText) else part

    def _end_of_capture(self, text: str, end: int) -> int:
        return end

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        """The value of a match. For a record, it is the scope of the children."""
        return self.convert(str(text))

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Any] | None:
        """What `_convert` gives for each, if that can be had more quickly for all at once.

        After `None` or an exception, the evaluator converts them one by one.
        """
        return None

    def _reads_attribute(self, match: Match) -> bool:
        """Whether the value comes from an attribute of the element, and not from its text."""
        return False

    def _child_named(self, name: Any, value: Any) -> Field[Any]:
        """The field of a part of the value, for field access."""
        raise TypeError(f"a {type(self).__name__} has no children; its value is in .value")

    def _need(self) -> Need:
        """What the field reads on a page, for the pruner."""
        stated = [source.needs() for source in self._sources]
        selectors = None if None in stated else tuple(e for exprs in stated for e in exprs or ())
        plain = tuple(source.expr for source in self._sources if isinstance(source, Selector))
        takes_first = self._kind in ("value", "record") and self._re is None
        return Need(
            self._name,
            selectors,
            plain if takes_first else (),
            tuple(child._need() for child in self._children.values()),
            all(isinstance(source, Selector | Parent) for source in self._sources),
            self._reads_inside(),
        )

    def _reads_inside(self) -> Reads:
        if not self._reads_text:
            return "blankness"
        kind = type(self)
        reads_text_alone = kind._read is Field._read and kind._convert is Field._convert
        return "text" if reads_text_alone else "subtree"
