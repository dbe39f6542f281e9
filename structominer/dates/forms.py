"""The kind of line that a date stands on, by the words before and after it."""

from __future__ import annotations

import re

from structominer.dates.evidence import Label
from structominer.dates.vocabulary import SELF_REFERENCE, label_before

# The most characters that stand around a date, on each kind of line.
_ALONE, _DATELINE, _SHORT_LINE, BYLINE = 12, 40, 70, 140
_WORD_BEFORE = re.compile(
    r"\b(?:[a-zäöü]{2,}|Am|On|Vom|Ab|Seit|Le|El|Il) (?:\w+(?:tag|day|woch),? )?$"
)
_WORDS_AFTER = re.compile(r",? [a-zäöü]{3,},? \w")
_ENDS_SENTENCE = re.compile(r",? [a-zäöü].*[.!?]$")
_CLAUSE = re.compile(r"(?!(?:Ein Beitrag v|V)on |By |Par |Por |Di |Door )(?:[\w'’]+,? ){3,}$")
_MAIN_CLAUSE = re.compile(r",? (?:the|this|it|an?|he|she|they|and) ")
_BY_NAME = re.compile(r"(?i:by|von|par|por|di|door) [A-Z]\w+ [A-Z]")
_BYLINE_GOES_ON = re.compile(r",? (?:(?:\w+ )?(?:by|von|par|por|door|under|unter)|schrieb|wrote) ")
# "Berlin (dpa), ": no preposition opens it, and no words run on in it.
_PLACES = re.compile(
    r"(?!(?:Am|Ab|Bis|Vom|Seit|Zum|On|From|Since|Until|Le|El|Il) "
    r"|.*\b(?!vor |an |in )[a-zäöü]+ [a-zäöü]+ )"
    r"(?:|.*(?:[,.:(\[)|/-] ?|, (?:\w+ )?(?:den|am|le|il|a) )|[A-ZÄÖÜ]\w+ )"
)
_SENTENCE_GOES_ON = re.compile(r",? [a-zäöü]|,?[\u3040-\u9fff]")
_SIGNATURE = re.compile(r" (?:(?:by|von|in) [A-Z]|[a-z]{2,4}\. |(?:um|at) \d\d?:\d\d)")
_CLOSES = re.compile(r"[)\]]\.?|")
_LAST_PHRASE = re.compile(r"(?:^|[.(|] ?)([^\W\d]+(?: [^\W\d]+){0,2}):? $")


def form_of(roles: frozenset[str], before: str, after: str) -> str:
    """The reason that a date's line gives."""
    length = len(before) + len(after)
    if length < BYLINE and "date" in roles:
        return "in an element for dates"
    if length < BYLINE and "byline" in roles:
        return "in a byline"
    if length < _SHORT_LINE and not _runs_through(before, after):
        return "on a short line" if length > _ALONE else "alone on a line"
    if _opens_with_label(before) and not _MAIN_CLAUSE.match(after):
        return "on a short line"
    is_at_edge = is_dateline(before, after) or _closes(before, after)
    return "opens or closes a paragraph" if is_at_edge else "inside a sentence"


def is_dateline(before: str, after: str) -> bool:
    """Whether a date opens a text, alone or after a place: "Berlin, 3 March 2020 - The ..."."""
    if not before and _SIGNATURE.match(after):
        return True
    if len(before) >= _SHORT_LINE or _SENTENCE_GOES_ON.match(after):
        return False
    return bool(_PLACES.fullmatch(before))


def is_inside_sentence(before: str, after: str) -> bool:
    """Whether a sentence goes on around a date that is in bold, say, or in a link."""
    return _runs_through(before, after) and label_before(before) not in ("published", "updated")


def is_clause(words: str) -> bool:
    """Whether the words before a date are a sentence's, and no byline's."""
    return bool(_CLAUSE.match(words)) and not label_before(words[:_ALONE])


def label_in_note(before: str, after: str) -> Label:
    """The label in a sentence such as "This entry was posted on ...", whose verb may come last."""
    note = SELF_REFERENCE.search(before)
    if note and len(before) - note.start() < 2 * BYLINE and ". " not in before[note.end() : -20]:
        said = label_before(before) or label_before(after[:_DATELINE])
        if said in ("published", "updated"):
            return "updated" if said == "updated" else "published"
    return None


def ends_of(text: str) -> str:
    """A text without its middle, if it is long. A date there is not the page's."""
    if len(text) > 2 * BYLINE:
        text = " ".join(text.split())
    if len(text) <= 2 * BYLINE:
        return text
    start = text[: _SHORT_LINE + _DATELINE].rpartition(" ")[0]
    end = text[-_SHORT_LINE:].partition(" ")[2]
    return f"{start} {'…' * BYLINE} {end}"


def _runs_through(before: str, after: str) -> bool:
    """Whether a sentence goes on around the date."""
    if not _WORD_BEFORE.search(before) or _BYLINE_GOES_ON.match(after):
        return False
    if after.startswith(",") and label_before(after[:_DATELINE]) == "updated":
        return False
    return bool(_WORDS_AFTER.match(after) or (_ENDS_SENTENCE.match(after) and is_clause(before)))


def _closes(before: str, after: str) -> bool:
    if _CLOSES.fullmatch(after):
        return True
    is_last_of_line = len(after) < _ALONE and not after.endswith(".") and len(before) < BYLINE
    return is_last_of_line or (after == "." and _is_label(before[-_DATELINE:]))


def _opens_with_label(before: str) -> bool:
    """Whether a long text starts as a byline does: "Posted by Ann on ..."."""
    if len(before) >= BYLINE or ". " in before[_DATELINE:]:
        return False
    is_labelled = label_before(before[:_ALONE]) in ("published", "updated")
    return is_labelled or bool(_BY_NAME.match(before)) or _is_label(before)


def _is_label(before: str) -> bool:
    """Whether the last sentence so far is only a label, such as "First published on"."""
    phrase = _LAST_PHRASE.search(before)
    first_words = " ".join(phrase[1].split()[:2]) if phrase else ""
    return label_before(first_words) in ("published", "updated")
