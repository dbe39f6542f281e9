"""The source for the value beside a label."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from structominer.analysis.visibility import is_struck
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.hints import listing
from structominer.sources.labels.marks import REACH, Mark, OutOfView, marks_of, texts_in
from structominer.sources.labels.neighbours import Reading, read_mark
from structominer.sources.labels.pieces import OPENS_WITH_LABEL, is_label_with_colon, short_text
from structominer.sources.labels.wording import Wording
from structominer.sources.matches import Match, is_visible
from structominer.sources.origins import origins_of
from structominer.sources.selectors import searchable
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr, quote

_IN_PROSE = "[not(parent::script or parent::style or parent::title or parent::option)]"
_UP_WITHIN_BODY = "/parent::*[not(self::body or self::html)]"
_WHOLE_RECORD = "self::*[not(self::html)]"


class Label(Source):
    """The value beside or below a label. Letter case, spacing and a final colon do not count."""

    def __init__(self, label: str) -> None:
        self.label = label
        self._wording = Wording(label)

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        readings = self._readings(scope, page)
        return [reading.values[0] for reading in readings if reading.values] or _sure(readings)

    def find_all(self, scope: Match, page: Page) -> Sequence[Match]:
        return _sure(self._readings(scope, page))

    def _readings(self, scope: Match, page: Page) -> list[Reading]:
        element, known = searchable(scope), page.shared(_known_readings)
        if (readings := known.get((self, element))) is None:
            try:
                readings = self._surest(element, page)
            except OutOfView:
                readings = self._surest(page.full.root, page.full)
            known[self, element] = readings
        return readings

    def _surest(self, scope: Element, page: Page) -> list[Reading]:
        """The values at each place that looks most like a label. An empty one counts too."""
        marks = marks_of(self._wording, scope, page)
        read = [(mark, reading) for mark in marks if (reading := read_mark(mark))]
        if len(read) > 1:
            ranks = [(is_visible(m.parent, page), not _is_struck(m), r.strength) for m, r in read]
            best = max(ranks)
            read = [one for one, rank in zip(read, ranks, strict=True) if rank == best]
        for _, reading in read:
            for value in reading.values:
                if value.getparent() is None:
                    _inherit(value, page)
        return [reading for _, reading in read]

    def needs(self) -> Sequence[Expr]:
        word = quote(self._wording.word_pattern)
        text = f"//text()[re:test(., {word}, 'i')]{_IN_PROSE}"
        near = [f"{text}/..{_UP_WITHIN_BODY * levels}" for levels in range(REACH)]
        tables = [f"{element}/self::*[self::td or self::th]/ancestor::table[1]" for element in near]
        return tuple(map(parse_xpath, (*near, *tables, _WHOLE_RECORD)))

    def hint(self, scope: Match, page: Page) -> str | None:
        if self._readings(scope, page):
            return "the label is there, with no value that surely belongs to it"
        labels = listing(
            labels_in(page.full.root if scope is page.root else searchable(scope)), self.label
        )
        return f"the labels here are {labels}" if labels else "no label is here"

    def __repr__(self) -> str:
        return f"Label({self.label!r})"


def _known_readings(page: Page) -> dict[tuple[Label, Element], list[Reading]]:
    """Kept so that a value which is a copy stays the same element each time it is asked for."""
    return {}


def _sure(readings: list[Reading]) -> list[Element]:
    """All the values, unless one is in doubt."""
    for reading in readings:
        if reading.doubt:
            raise reading.doubt
    return [value for reading in readings for value in reading.values]


def _is_struck(mark: Mark) -> bool:
    holder = mark.around.holder
    return any(map(is_struck, (holder, *holder.iterancestors())))


def _inherit(copy: Element, page: Page) -> None:
    """Give a value that was copied out of the tree what its ancestors said of it."""
    origin = page.shared(origins_of)[copy]
    if (language := page.language(origin)) and language.isprintable():
        copy.set("lang", language)
    if not is_visible(origin, page):
        copy.set("hidden", "")


def labels_in(scope: Element) -> Iterator[str]:
    """The texts that look like labels."""
    for text, node, is_tail in texts_in(scope):
        if not is_tail and not isinstance(node.tag, str):
            continue
        is_inner = not is_tail and node is not scope
        if is_inner and (node.tag in ("th", "dt", "label") or is_label_with_colon(node)):
            label = short_text(node)
        else:
            opening = OPENS_WITH_LABEL.match(text)
            label = opening and short_text(opening[0])
        if label := (label or "").rstrip(":： "):
            yield label
