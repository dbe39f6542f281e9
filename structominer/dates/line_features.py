"""Reads the dates on a line, with the features that the words and markup around them give."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, islice

from structominer.analysis.regions import class_words
from structominer.dates.evidence import (
    AFTER_CLAUSE,
    FOR_DATES,
    IN_BYLINE,
    IN_PARAGRAPH,
    INSIDE_SENTENCE,
    NO_PURPOSE,
    OTHER_LABEL,
    UNKNOWN_LABEL,
    UPDATE_BY_CLASS,
    WITH_TIME,
    DateCandidate,
    DateLabel,
    WrittenDate,
    candidates_for,
)
from structominer.dates.lines import LONGEST_PART, TextLine, find_year
from structominer.dates.reading import DateReader
from structominer.dates.vocabulary import SELF_REFERENCE, label_after, label_before, meaning_of_key
from structominer.values.date_mentions import Mention, normalize
from structominer.values.date_text import is_range
from structominer.values.text import Element

# The most characters that stand around the date on each kind of line.
_ALONE, _SHORT_LINE, _LONG_LINE = 12, 60, 140
_SIZES = {_ALONE: "alone on a line", _SHORT_LINE: "on a short line", _LONG_LINE: "on a long line"}
_REACH, _LABEL_REACH, _LONGEST_LABEL, _ROOM_FOR_TIME = 300, 45, 30, 30

_WEEKDAY = re.compile(r"(?:\b\w+(?:day|tag|woch)|\b[A-Z][a-z]{1,2}\.?(?=,)),? (?:den )?$")
_TIME_AFTER = re.compile(
    r"\W{0,3}(?:\w{1,4} )?\d\d?[:.]\d\d(?::\d\d)?(?: ?(?:[ap]\.?m\b\.?|[AP]M|Uhr|h\b))?"
    r"(?: [A-Z]{2,4}\b)?"
)
_TIME_BEFORE = re.compile(r"\d\d?:\d\d\D{0,16}$")
_HOUR_OF_EVENT = re.compile(
    r",? (?:(?:um )?\d\d? Uhr|(?:ab|von) \d|[\d:.]{1,5} ?(?:-|bis) ?[\d:.]+ Uhr)"
)
_END_OF_RANGE = re.compile(r"[-~]\d\d?(?![\d:.])")
_RANGE_GAP = re.compile(r" ?(?:-|~|to|bis|au|al) ?(?:\w{2,3}\.?, )?")
_BY_NAME = re.compile(r"\b(?i:by|von|par|por|door|autor|author):? [A-Z]|\b(?:schrieb|wrote) ")
_BYLINE_GOES_ON = re.compile(
    r" ?,? (?:(?:\w+ )?(?:by|von|par|por|door|under|unter|in)|schrieb|wrote) [A-Z]"
)
_WORD_BEFORE = re.compile(r"\b(?:[a-zäöü]{2,}|Am|On|Vom|Ab|Seit|Le|El|Il) $")
_WORD_AFTER = re.compile(r" ?,? [a-zäöü]|,? ?[\u3040-\u9fff]{4}")
_ENDS_DATELINE = re.compile(r" ?(?:[)\]]|[-.:/|] )")
_CLAUSE = re.compile(r"(?:\b[a-zäöü'’]+,? (?:\S+ )?){2}$")
_NUMBERS_IN_A_ROW = re.compile(r"(\d\d?)[ .|·•/]+(\d\d)[ .|·•/]+(20\d\d)")
_UP_TO_A_YEAR = re.compile(r".*\d{4}")
_PROSE = re.compile(r"^\D*? [a-zäöü]{2}|(?:[^\W\d]+\W+){3}\d{1,4}[ ,.]|\.[a-z]{3}$")
_DIGIT = re.compile(r"\d")

# These are searched for in the `class_words` of an element's tag, class and id.
_ROLES = {
    role: re.compile(pattern)
    for role, pattern in {
        FOR_DATES: r"(?<!vali)(?<!candi)(?<!up)date|datum|fecha|time\b|timestamp|\bzeit\b"
        r"|\bpublished|\bposted|\bcreated\b|\bupdated?\b|modified|lastmod",
        IN_BYLINE: r"^address\b|byline|meta|author|autor|submitted|info\b|\bdetails?\b|credit"
        r"|\bstand\b",
        "published": r"\bpublished|\bpub(?:lish(?:ing)?|lication)?(?:date|time)?\b|\bposted"
        r"|\bcreated\b",
        "updated": r"\b(?:last)?updated?\b|modif|lastmod|\bedited\b",
        "other": r"\b(?:start|end|expiry|join|due|birth|current) ?(?:date|time)\b|datepicker"
        r"|countdown|\btoday|\bclock\b|\bheute\b|shipping|delivery",
    }.items()
}
# Classes that name a post's topics, a state or an icon say nothing of its role.
_NO_ROLE = re.compile(r"(?<!\S)(?:(?:category|tag|status|has|no|fa)-|\S*icon)\S*")


class LineDates:
    """Yields each date's holder and candidates.

    The `earlier` lines, nearest first, may hold a label or the start of a date.
    """

    def __init__(self, line: TextLine, earlier: Iterator[TextLine], reader: DateReader) -> None:
        self._pieces, self._earlier, self._reader = line.pieces, earlier, reader
        texts = ["" if piece.is_stamp else normalize(piece.text) + " " for piece in line.pieces]
        self._starts = list(accumulate(map(len, texts), initial=0))
        self._is_cell = line.after.tag in ("dd", "td")
        self._text = "".join(texts).rstrip()

    def __iter__(self) -> Iterator[tuple[Element, list[DateCandidate]]]:
        for piece, start in zip(self._pieces, self._starts, strict=False):
            if (
                piece.is_stamp
                and self._is_near_an_end(start)
                and (written := self._reader.stamp(piece.text))
            ):
                yield piece.holder, self._from_stamp(piece.holder, written, start)
        text = self._text
        if not find_year(text):
            return
        dates = list(self._reader.dates_in(text))
        ends = [0, *(mention.end for mention, _ in dates)]
        starts = [*(mention.start for mention, _ in dates), len(text)]
        for (mention, written), since, until in zip(dates, ends, starts[1:], strict=False):
            if self._is_near_an_end(mention.start):
                holder = self._pieces[bisect_right(self._starts, mention.end - 1) - 1].holder
                yield holder, self._from_text(holder, written, mention, since, until)
        if not dates and len(text) < LONGEST_PART:
            yield self._pieces[-1].holder, self._from_parts()

    def _is_near_an_end(self, offset: int) -> bool:
        """A date in the middle of a long paragraph is never the page's."""
        return min(offset, len(self._text) - offset) <= _REACH

    def _from_stamp(self, holder: Element, written: WrittenDate, start: int) -> list[DateCandidate]:
        own_words = _DIGIT.split(holder.text or "", 1)[0][:_LABEL_REACH]
        before = self._words_before(start, 0)
        words = before + own_words.strip()
        label, features = _label(holder, words if start or words else self._lead, "")
        features += roles_around(holder)
        is_for_dates = label or holder.tag == "abbr" or FOR_DATES in features
        is_tooltip = holder.get("title", "").strip() == written.text
        if is_tooltip and _PROSE.search(written.text):
            features.append("among the words of a tooltip")
        else:
            features.append("stamp in an attribute")
            if not is_for_dates:
                features.append(NO_PURPOSE)
        if not label and _CLAUSE.search(before) and not _BY_NAME.search(before):
            features.append(AFTER_CLAUSE)
        return candidates_for(written, "attribute", label, holder, features)

    def _from_text(
        self, holder: Element, written: WrittenDate, mention: Mention, since: int, until: int
    ) -> list[DateCandidate]:
        """`since` and `until` are the edges of the dates before and after it, or of the line."""
        text, start, end = self._text, mention.start, mention.end
        before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        own_before, own_after = before[max(len(before) - start + since, 0) :], after[: until - end]
        label: DateLabel = None
        features = _form(before, after)
        if (
            _HOUR_OF_EVENT.match(after)
            or _END_OF_RANGE.match(after)
            or (since and _RANGE_GAP.fullmatch(own_before))
            or (until < len(text) and _RANGE_GAP.fullmatch(own_after))
            or is_range(text, mention, written.days[0], None)
        ):
            features.append(OTHER_LABEL)
        elif not since and (label := _label_in_note(before, after)):
            features = ["in a note about the page"]
        else:
            shares_holder = (since or until < len(text)) and len(self._pieces) < 3
            words = self._words_before(start, since) if start else self._lead
            label, said = _label(None if shares_holder else holder, words, own_after)
            if not (label and {INSIDE_SENTENCE, AFTER_CLAUSE}.intersection(features)):
                features += said
            if label and not start and self._is_cell:
                features.append("labelled in a table")
        if IN_PARAGRAPH not in features:
            features += roles_around(holder)
        if not mention.month_name and len(mention.readings[0].year) == 2:
            features.append("with a short year")
        clock = None if since else _TIME_BEFORE.search(before[-_ROOM_FOR_TIME:])
        with_time = (clock[0] if clock else "") + written.text + own_after[:_ROOM_FOR_TIME]
        return candidates_for(written._replace(text=with_time), "text", label, holder, features)

    def _from_parts(self) -> list[DateCandidate]:
        """A date whose day, month and year are in separate elements, as on a calendar icon."""
        holder, text = self._pieces[-1].holder, self._text
        while True:
            whole = _NUMBERS_IN_A_ROW.sub(r"\1/\2/\3", text)
            for mention, written in self._reader.dates_in(whole):
                if mention.end == len(whole):
                    features = [_SIZES[_ALONE], *roles_around(holder)]
                    return candidates_for(written, "text", None, holder, features)
            previous = next(self._earlier, None)
            if previous is None or len(part := normalize(previous.text)) >= LONGEST_PART:
                return []
            text = f"{part} {text}"

    def _words_before(self, start: int, since: int) -> str:
        """The words that may label a date. The title in a link before it does not."""
        since = max(since, start - _LABEL_REACH)
        first, last = bisect_right(self._starts, since), bisect_right(self._starts, start)
        for index in range(first, min(last, len(self._pieces))):
            previous = self._pieces[index - 1]
            if previous.holder.tag == "a" and len(previous.text.split()) > 2:
                since = self._starts[index]
        return self._text[since:start]

    @cached_property
    def _lead(self) -> str:
        """The line before, if it may be a label: it is short, and no sentence, title or date."""
        line = next(self._earlier, None)
        text = normalize(line.text) if line else ""
        if not (line and text) or text[-1] in ".!?" or find_year(text):
            return ""
        if line.after.tag in ("dt", "th", "td") and text[-1].isalpha():
            return f"{text}:"
        is_title = line.pieces[0].holder.tag in ("h1", "h2", "h3", "h4", "a")
        is_long = text.count(" ") > 1 if is_title else len(text) > _LONGEST_LABEL
        return "" if is_long and text[-1] != ":" else text


def _form(before: str, after: str) -> list[str]:
    """What kind of line a date stands on, and how the words run around it."""
    features = []
    if weekday := _WEEKDAY.search(before, max(len(before) - 20, 0)):
        before = before[: weekday.start()]
    if clock := _TIME_AFTER.match(after):
        after = after[clock.end() :]
        features.append(WITH_TIME)
    length = len(before) + len(after)
    if _ALONE < len(before) < _LONG_LINE and _opens_byline(before):
        return [*features, "on a line that opens as a byline"]
    features.append(next((_SIZES[most] for most in _SIZES if length <= most), IN_PARAGRAPH))
    if not length:
        return features

    has_author = _BY_NAME.search(before[-_SHORT_LINE:]) or _BY_NAME.search(after[:_LONGEST_LABEL])
    if has_author and length <= _LONG_LINE:
        features.append("beside an author")
    goes_on = (
        _WORD_AFTER.match(after)
        and not _BYLINE_GOES_ON.match(after)
        and not (after[0] == "," and label_before(after[:_LONGEST_LABEL]) == "updated")
    )
    if _WORD_BEFORE.search(before, max(len(before) - 20, 0)):
        is_clause = _CLAUSE.search(before[-_SHORT_LINE:]) and not has_author
        features.append(
            INSIDE_SENTENCE if goes_on else AFTER_CLAUSE if is_clause else "after a word"
        )
        if after[:1] == ".":
            features.append("ends a sentence")
    elif goes_on:
        features.append(INSIDE_SENTENCE if len(after) > _SHORT_LINE else "before a word")
    if length > _SHORT_LINE and not goes_on:
        if len(before) < _LABEL_REACH and AFTER_CLAUSE not in features:
            features.append("dateline" if _ENDS_DATELINE.match(after) else "opens a paragraph")
        elif after in ("", ")", "]", ").", " )"):
            features.append("closes a paragraph")
    return features


def _opens_byline(words: str) -> bool:
    """Whether a line starts as "Posted by Ann on" or "By Ann Lee," do."""
    is_labelled = label_before(words[:_ALONE]) in ("published", "updated")
    return ". " not in words and (is_labelled or bool(_BY_NAME.match(words)))


def _label_in_note(before: str, after: str) -> DateLabel:
    """The label in a sentence such as "This entry was posted on ...", whose verb may come last."""
    if not SELF_REFERENCE.search(before):
        return None
    said = label_before(before[-_LONG_LINE:]) or label_before(after[:_LABEL_REACH])
    return None if said == "other" else said


def _label(holder: Element | None, before: str, after: str) -> tuple[DateLabel, list[str]]:
    """The label, and the features that go with it. Words overrule markup."""
    before = _UP_TO_A_YEAR.sub("", before[-_LABEL_REACH:], 1).strip()
    said = label_before(before) or label_after(after)
    marked, features = (None, []) if holder is None else _label_in_markup(holder)
    if said and said != "other" and OTHER_LABEL not in features:
        return said, ["labelled in words", *(features if marked == said == "published" else [])]
    if features:
        return marked, features
    if said:
        return None, [OTHER_LABEL]
    return None, [UNKNOWN_LABEL] if before.endswith(":") else []


def _label_in_markup(holder: Element) -> tuple[DateLabel, list[str]]:
    """The label that the holder or its parent gives, and the features that go with it."""
    nodes = [holder, *islice(holder.iterancestors(), 1)]
    for node in nodes:
        key = (node.get("itemprop") or node.get("property") or "").lower()
        if "datepublished" in key or node.get("pubdate") is not None:
            return "published", ["labelled by microdata"]
        is_date, label = meaning_of_key(key)
        if label:
            return label, ["labelled by microdata"]
        if not is_date and key.endswith(("date", "time")):
            return None, [OTHER_LABEL]
    for roles in map(_own_roles, nodes):
        if "other" in roles:
            return None, [OTHER_LABEL]
        if "published" in roles:
            return "published", ["labelled by class"]
        if "updated" in roles:
            return "updated", [UPDATE_BY_CLASS]  # Many themes put this class on every date.
    return None, []


def roles_around(holder: Element) -> list[str]:
    """Whether the holder, its parent or its grandparent is marked up as a date or a byline."""
    roles: frozenset[str] = frozenset()
    for node in (holder, *islice(holder.iterancestors(), 2)):
        if node.tag in ("body", "article", "main"):
            break
        roles |= _own_roles(node)
    return [role for role in (FOR_DATES, IN_BYLINE) if role in roles]


def _own_roles(element: Element) -> frozenset[str]:
    return _roles(str(element.tag), element.get("class", ""), element.get("id", ""))


@lru_cache(maxsize=8192)
def _roles(tag: str, classes: str, name: str) -> frozenset[str]:
    words = class_words(_NO_ROLE.sub("", f"{tag} {classes} {name}"))
    return frozenset([role for role, pattern in _ROLES.items() if pattern.search(words)])
