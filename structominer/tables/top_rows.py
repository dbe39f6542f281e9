"""The first rows of a table, and the evidence that each gives about where the header is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from structominer.tables.grid import Row

YEAR = re.compile(r"(?:19|20)\d\d")

_ROWS_COMPARED = 5
_FIGURE = re.compile(
    r"[-−+(]?[$€£¥]? ?[.,]?\d[-\d.,:/' T]*(?:[%€)]|[eE][-+]?\d+)?|[^\s@]++@\w\S*|https?://\S+"
)
_NO_VALUE = re.compile(r"[^\w#%$€£]+|n\W?a\W?|nan|null|none|tbd|unknown", re.IGNORECASE)
_COLUMN_WORDS = frozenset(
    """address age amount author brand category city code comment company count country customer
    date day description domain e-mail email id item key keyword label link month name note number
    phone price product qty quantity region score sku status street tag text time title total town
    type url user username value word year""".split()  # noqa: SIM905
)
# `Order date` names a column, but `Cape Town` and `Labor Day` do not.
_BEFORE_LAST_WORD = r"(?s)\A.*[\s_](?!(?:city|day|street|town)$)"
_TITLE_ENDING = (
    rf"(?i)(?:\breport|\s(?:list|export|summary|overview|{YEAR.pattern}))[\W\d]{{0,20}}$"
)


class TopRow:
    """A row that is not blank, with its `texts` and the `widths` of its spans by column."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.texts = {at: text for at, one in enumerate(row.values) if (text := str(one).strip())}
        self.widths = {at: span.columns for at, span in row.spans.items()} if row.spans else {}
        self.first = next(iter(self.texts), 0)
        self.last = next(reversed(self.texts), 0)

    @cached_property
    def figures(self) -> set[int]:
        """The columns that hold a number, a date, an email address or a URL."""
        return {column for column, text in self.texts.items() if _FIGURE.fullmatch(text)}

    @property
    def placeholders(self) -> set[int]:
        """The columns that say `n/a` or the like."""
        return {column for column, text in self.texts.items() if _NO_VALUE.fullmatch(text)}

    @property
    def groups(self) -> list[int]:
        """The columns where a text starts that spans several."""
        return [
            column for column, width in self.widths.items() if width > 1 and column in self.texts
        ]

    @property
    def has_only_years(self) -> bool:
        """Whether its figures, if any, could be the names of columns."""
        return all(YEAR.fullmatch(self.texts[column]) for column in self.figures)

    @property
    def is_property(self) -> bool:
        """Whether it is a label and its value: a `th` and a `td`, or a text with a colon."""
        tags = [cell.tag for cell in self.row.elements or () if cell is not None]
        return tags == ["th", "td"] or (len(self.texts) == 2 and self.texts[self.first][-1] == ":")

    @property
    def markup(self) -> list[tuple[object, ...]]:
        """How each filled cell is styled: its class, and the tags of it and its content."""
        cells = (cell for at, cell in enumerate(self.row.elements or ()) if at in self.texts)
        return [
            (cell.get("class"), *(one.tag for one in cell.iter("*")))
            for cell in cells
            if cell is not None
        ]

    @property
    def has_row_header(self) -> bool:
        """Whether a `th` starts it and a `td` ends it."""
        tags = [cell.tag for cell in self.row.elements or () if cell is not None]
        return tags[:1] == ["th"] and tags[-1] == "td"

    @property
    def has_empty_data_cell(self) -> bool:
        """Whether an empty `td` follows its texts, outside a `thead`."""
        row = self.row
        after = (row.elements or [])[self.last + 1 :]
        if row.element is None or not any(cell is not None and cell.tag == "td" for cell in after):
            return False
        return next(row.element.iterancestors("thead", "table")).tag != "thead"

    @property
    def is_prose(self) -> bool:
        """Whether a space follows a delimiter, as it does a sentence's comma."""
        return any(str(self.row.values[column])[0] == " " for column in self.texts)

    @property
    def is_phrase(self) -> bool:
        return any(" " in text for text in self.texts.values())

    @property
    def has_column_words(self) -> bool:
        """Whether most of its texts are what columns are commonly called."""
        texts = self.texts.values()
        words = [re.sub(_BEFORE_LAST_WORD, "", text.lower()) for text in texts]
        known = sum(not _COLUMN_WORDS.isdisjoint((word, word.removesuffix("s"))) for word in words)
        return 2 * known > len(words) and all(text.count(" ") < 2 for text in texts)

    @property
    def is_worded_as_title(self) -> bool:
        """Whether it reads as a title: `Sales report`, `Sales 2024` or `Sales,by town`."""
        first, *rest = self.texts.values()
        if rest and rest[0].startswith(("by ", "per ", "as of ")):
            return True
        if rest and (" " not in first or re.search(_TITLE_ENDING, rest[0])):
            return False  # As in `Winner 2023,Winner 2024`.
        return re.search(_TITLE_ENDING, first) is not None


class TopRows:
    """The first rows of a table, none of them blank. Methods take a position among them."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.lines = [TopRow(row) for row in rows]
        self.is_html = rows[0].elements is not None
        self.most_texts = max(len(line.texts) for line in self.lines)
        self.width = max(line.last for line in self.lines) + 1
        self.left_edge = min(line.first for line in self.lines)
        # Where every cell is a `th`, the tag does not mark the header.
        self._is_marked = not all(row.is_heading for row in rows)

    def is_heading(self, at: int) -> bool:
        """Whether the markup makes a row a heading. `<th>Jan<td></td>` is data with no value."""
        if not (self._is_marked and at < len(self.lines) and self.lines[at].row.is_heading):
            return False
        line = self.lines[at]
        if not line.has_empty_data_cell:
            return True
        return len(line.texts) > 1 and not any(
            above.row.is_heading and above.last > line.last for above in self.lines[:at]
        )

    def has_gap_below(self, at: int) -> bool:
        return self.lines[at + 1].row.index - self.lines[at].row.index > 1

    def is_set_apart(self, at: int) -> bool:
        """Whether a blank row follows it, in a table that is not double-spaced."""
        later = range(at + 1, len(self.lines) - 1 if self.most_texts == 1 else at + 2)
        return self.has_gap_below(at) and not any(map(self.has_gap_below, later))

    def next_wider(self, at: int) -> int | None:
        size, later = len(self.lines[at].texts), range(at + 1, len(self.lines))
        return next((other for other in later if len(self.lines[other].texts) > size), None)

    def below(self, at: int) -> list[TopRow]:
        """The rows that one is compared with: as many as it takes to see a few full ones."""
        full = 0
        for end in range(at + 1, len(self.lines)):
            full += len(self.lines[end].texts) == self.most_texts
            if full == _ROWS_COMPARED:
                return self.lines[at + 1 : end + 1]
        return self.lines[at + 1 :]

    def figures_below(self, at: int) -> set[int]:
        return {column for line in self.below(at) for column in line.figures}

    def recurs(self, at: int) -> bool:
        """Whether one of its texts stands again in the same column, other than in a repeat."""
        texts = self.lines[at].texts
        others = (line.texts for line in self.below(at))
        return any(
            not texts.items().isdisjoint(other.items()) and (other != texts or len(texts) == 1)
            for other in others
        )

    def could_be_header(self, at: int) -> bool:
        """Whether it holds nothing but names, and has a row below it."""
        if at + 1 >= len(self.lines):
            return False
        line = self.lines[at]
        repeats = any(line.texts == other.texts for other in self.below(at))
        return not (line.figures or line.placeholders or repeats or self.recurs(at))

    def heads_figures(self, at: int) -> bool:
        rows = (line for line in self.below(at) if line.figures or not line.placeholders)
        figures = next((line.figures for line in rows), set[int]())
        return bool(figures) and figures <= self.lines[at].texts.keys()

    def is_above_column_words(self, at: int) -> bool:
        """Whether the next row, and no other, has the words that columns are commonly called."""
        line = self.lines[at]
        if line.last - line.first >= len(line.texts) or line.has_column_words:
            return False  # With gaps, it names groups of columns.
        data = (text.lower() for row in self.below(at + 1) for text in row.texts.values())
        return self.lines[at + 1].has_column_words and _COLUMN_WORDS.isdisjoint(data)

    def stands_out(self, at: int, *, by_case: bool) -> bool:
        """Whether each of its texts is of another kind than all those below it."""

        def kind(text: str) -> tuple[bool, ...]:
            has_digit = any(map(str.isdigit, text))
            return by_case and text[0].islower(), has_digit, "@" in text, "://" in text

        data = self.below(at)
        return len(data) > 1 and all(
            kind(text) not in {kind(line.texts.get(column, text)) for line in data}
            for column, text in self.lines[at].texts.items()
        )

    def looks_like_header(self, at: int) -> bool:
        """Whether there is evidence, other than its position, that a row is the header."""
        if self.is_heading(at):
            return True
        line = self.lines[at]
        if not line.has_only_years or line.placeholders or at + 1 == len(self.lines):
            return False
        return (
            line.has_column_words
            or not self.figures_below(at).isdisjoint(line.texts)
            or self.stands_out(at, by_case=True)
        )
