"""How a page's values become the rows of a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from structominer.errors import FieldError, SchemaError, StructominerError
from structominer.fields.definition import unknown_name
from structominer.fields.description import Declared, describe

# Shapes are imported where they are used, so that plain JSON output starts sooner.
if TYPE_CHECKING:
    from structominer.export.shapes import Shape

SOURCE, ERRORS = "_source", "_errors"
Row = dict[str, Any]
_INDEX = re.compile(r"""\[(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\]]*+)\]""")


class RowLayout:
    """One row for each page, or for each item of one list with the page's other fields repeated.

    Args:
        rows: The name of that list. Its records' children take its place among the columns.
        with_source: Put the page's path or URL in a first column.
        keep_offsets: In Arrow and Parquet, write times as text, each with its own offset.
        with_errors: Put the messages of a page's failed fields in a last column.
    """

    def __init__(
        self,
        document: type[Declared],
        rows: str | None = None,
        with_source: bool = False,
        keep_offsets: bool = False,
        with_errors: bool = False,
    ) -> None:
        self.keeps_offsets = keep_offsets
        self._document = document
        self._list = rows
        self._with_source = with_source
        self._with_errors = with_errors
        if with_errors and ERRORS in describe(document).fields:
            raise SchemaError(f"rename the field {ERRORS!r}: that column is for the page's errors")
        if with_source and SOURCE in describe(document).fields:
            raise SchemaError(f"rename the field {SOURCE!r}: that column is for the page's source")
        if rows is not None:
            if rows not in describe(document).fields:
                problem = unknown_name(rows, describe(document).fields, document.__name__)
                raise SchemaError(f"rows come from a top-level list, and {problem}")
            self._item = self._item_shape(rows)
            self._taken = {SOURCE, ERRORS, *describe(document).fields} - {rows}

    def _item_shape(self, name: str) -> Shape:
        from structominer.export.shapes import UNKNOWN

        shape = self._fields.parts[name]
        if shape.kind is not list and not shape.is_guess:
            raise SchemaError(f"rows come from a list, and the field {name!r} is not one")
        item = shape.parts["item"] if shape.kind is list else UNKNOWN
        return item._replace(is_guess=item.is_guess or shape.is_guess)

    @cached_property
    def _fields(self) -> Shape:
        from structominer.export.shapes import shape_of_document

        return shape_of_document(self._document)

    def shape(self, samples: list[Mapping[str, Any]]) -> Shape:
        """The record that each row is. Sample values decide types that fields do not state."""
        from structominer.export.shapes import Record, Shape, infer_shape

        columns = {SOURCE: Shape(str)} if self._with_source else {}
        for name, part in self._fields.parts.items():
            values = [sample[name] for sample in samples]
            if name != self._list:
                columns[name] = infer_shape(part, values)
                continue
            items = [item for one in values if isinstance(one, list | tuple) for item in one]
            item = infer_shape(self._item, items)
            if item.kind is Record and self._spreads:
                columns |= {self._column(key): child for key, child in item.parts.items()}
            else:
                columns[name] = item
        if self._with_errors:
            columns[ERRORS] = Shape(str)
        return Shape(Record, columns)

    @property
    def needs_samples(self) -> bool:
        """Whether values can change the columns' types."""
        return self._fields.has_guess

    @cached_property
    def _spreads(self) -> bool:
        """Whether the items' keys are known well enough to be columns."""
        from structominer.export.shapes import Record

        return self._item.kind is Record

    def rows(self, values: Row, source: str, errors: str | None = None) -> list[Row]:
        """The rows of one page. They have `_errors` only if there are any."""
        row = {SOURCE: source, **values} if self._with_source else values
        if errors:
            row = {**row, ERRORS: errors}
        if self._list is None:
            return [row]
        items = row[self._list]
        if not isinstance(items, list | tuple | None):
            reason = f"rows come from a list, and this is a {type(items).__name__}"
            raise FieldError(self._list, "its postprocessor", None, reason)
        names = list(row)
        at = names.index(self._list)
        before, after = ({name: row[name] for name in one} for one in (names[:at], names[at + 1 :]))
        return [{**before, **cells, **after} for cells in self._cells(items or ())]

    def _cells(self, items: Sequence[Any]) -> Iterator[Mapping[str, Any]]:
        from structominer.export.shapes import basic

        for item in items:
            record = item if self._spreads else None
            if self._spreads and type(item) is not dict:
                record = dict.fromkeys(self._item.parts) if item is None else basic(item)
            if type(record) is dict and record.keys() <= self._own_columns:
                yield record
            elif isinstance(record, Mapping):
                yield {self._column(str(key)): value for key, value in record.items()}
            else:
                yield {self._list or "": item}

    @cached_property
    def _own_columns(self) -> set[str]:
        """The children whose columns bear their names."""
        return self._item.parts.keys() - self._taken

    def _column(self, child: str) -> str:
        return f"{self._list}.{child}" if child in self._taken else child


def error_text(errors: list[StructominerError]) -> str | None:
    """The content of `_errors`."""
    return utf8("\n".join(map(str, errors))).decode() if errors else None


def without_indexes(path: str) -> str:
    """An error's path as one name for all rows: `reviews[].stars` for `reviews[3].stars`."""
    return _INDEX.sub("[]", path)


def utf8(text: str) -> bytes:
    """The text's bytes. A lone surrogate, as in an undecodable file name, is spelt as in JSON."""
    return text.encode("utf-8", "backslashreplace")
