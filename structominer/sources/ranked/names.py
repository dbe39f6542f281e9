"""Reads the names in a byline, such as "By Ann Lee, PhD and Bo Chen | 3 May"."""

from __future__ import annotations

import re
from functools import lru_cache

EDGE = "|"
"""Stands for the edge of an element in a byline's text."""

_CREDITS = {
    "writer": r"(?:(?:written|authored|posted|published|updated|reported|story|text|words|article"
    r"|post|recipe|analysis|opinion) )?by"
    r"|authors?|(?:geschrieben |verfasst )?von|autor(?:in|en|a|es)?|auteure?s?|(?:écrit )?par"
    r"|(?:escrito )?por|(?:scritto da|autore)|(?:geschreven )?door|автор",
    "other": r"(?:\w+ ){0,2}(?:reviewed|edited|checked|approved|verified|tested|translated"
    r"|photos?|photograph[sy]?|images?|illustrations?|illustrated|powered|designed|design|theme"
    r"|sponsored|presented|developed|maintained|built|hosted|sold|website) by",
}
CREDIT = re.compile(
    rf"(?<![\w-])(?:(?P<other>{_CREDITS['other']})|{_CREDITS['writer']})(?:\s*:|(?![\w'’-]))",
    re.IGNORECASE,
)
"""The words before a name. The group `other` is set if they credit something other than writing."""

_LEAD = re.compile(rf"[\s|:·•—–-]*+(?:(?:about |meet )?(?:the )?{CREDIT.pattern}[\s|:]*+)?", re.I)
_DATE_FIRST = re.compile(r"[\s|]*+[\d./ -]{0,6}(?:[^\W\d]+\.? [\d, ]{0,4})?20\d\d\s*[·•|]")
_JOINER = re.compile(
    r"\.?[\s|]*+(?:(?:,[\s|]*+)?(?:and|und|et|y|&)(?=[\s|])|[,;、])[\s|]*+", re.IGNORECASE
)
_NEXT_AUTHOR = re.compile(",.|;")
_WORD = r"[^\W\d_][\w'’.\u0300-\u036f\u0900-\u0dff-]*+"
_WORDS = re.compile(rf"{_WORD}(?: {_WORD}){{0,7}}+")
_PARTICLES = frozenset(
    "al bin da das de del della den der di do dos du el la le of ten ter the van von zu".split()  # noqa: SIM905
)
_DEGREE = re.compile(r"(?:[A-Z][a-z]?\.?){0,4}[A-Z]\.?(?:-\w+)?|MSc|BSc|Esq\.?")
_SUFFIX = re.compile(r"[JS]r\.?|I{2,3}")
_ROLE = re.compile(
    r"\b(?:editor|writer|reporter|correspondent|contributor|columnist|director|manager|founder"
    r"|ceo|cto|president|head|lead|chief|senior|expert|specialist|analyst|engineer|officer|coach"
    r"|professor|university|institute|college|news|press|times|today|inc|llc|ltd)s?\b",
    re.IGNORECASE,
)
_ENDS_A_NAME = re.compile(
    r"(?:and|on|in|at|am|for|from|updated|published|posted|last|date|share|follow|read|view|see"
    r"|more|about|all|posts?|articles|comments?|bio|profile|written|reviewed|edited|by|authors?|email"
    r"|twitter|facebook|linkedin|instagram|website|contact|subscribe|home|unknown|null|none|is)\.?",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"https?:|www\.|[@/{}<>=]|^\W*\d*\W*$|^\w+\.\w+\.\w+\.")
_DATE_AHEAD = re.compile(r" \d")
_MONTH = re.compile(r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?")
_MAX_WORDS = 5
_LONGEST_STATED = 80


@lru_cache(maxsize=1024)
def shown_names(text: str) -> tuple[str, ...]:
    """The names that a byline opens with, after any words such as "Written by"."""
    date = _DATE_FIRST.match(text)
    lead = _LEAD.match(text, date.end() if date else 0)
    position = lead.end() if lead else 0
    names: list[str] = []
    joiner, is_after_role = "", False
    while words := _WORDS.match(text, position):
        name = _name_in(words[0].split(), bool(_DATE_AHEAD.match(text, words.end())), not names)
        if not name:
            break
        if not names:
            names.append(name)
        elif _SUFFIX.fullmatch(name):
            names[-1] += f", {name}"
        elif is_role(name):
            is_after_role = True
        elif not _is_degree(name, names[0]):
            # After a comma may come a job, a place or an employer as well as another author.
            is_word = " " not in name and " " in names[0]
            if (is_word and joiner == ",") or (is_after_role and not _NEXT_AUTHOR.match(joiner)):
                break
            names.append(name)
            is_after_role = False
        if not (joined := _JOINER.match(text, position + len(name))):
            break
        position, joiner = joined.end(), joined[0].strip(". |")
    return tuple(dict.fromkeys(names))


def is_role(name: str) -> bool:
    """Whether the words name a job or an institution."""
    return bool(_ROLE.search(name))


def _is_degree(text: str, first_name: str) -> bool:
    """Whether the text is such as "PhD", and not a name in a byline that is all in capitals."""
    if " " in text and first_name.isupper():
        return False
    return all(map(_DEGREE.fullmatch, text.split()))


def _name_in(words: list[str], is_number_next: bool, is_first: bool) -> str:
    """The name that a run of words opens with, or nothing."""
    if is_number_next and _MONTH.fullmatch(words[-1]):
        words = words[:-1]
    if is_first and len(words) == 1 and not _ENDS_A_NAME.fullmatch(words[0]):
        is_initials = len(words[0]) <= 2 and words[0].isascii() and words[0].isupper()
        return "" if is_initials else words[0].rstrip(".")  # A user name may be in lower case.
    name: list[str] = []
    for word in words:
        if _ENDS_A_NAME.fullmatch(word) or (word.islower() and word not in _PARTICLES):
            break
        if word.endswith(".") and len(word) > 4 and word.count(".") == 1 and word != "Prof.":
            name.append(word[:-1])
            break
        name.append(word)
    while name and name[-1] in _PARTICLES:
        name.pop()
    return " ".join(name) if len(name) <= _MAX_WORDS else ""


@lru_cache(maxsize=1024)
def stated_names(text: str) -> tuple[str, ...]:
    """The names in a value that markup gives as an author. It is one name unless it lists some."""
    lead = _LEAD.match(text)
    text = text[lead.end() if lead else 0 :].strip(" ,")
    names = shown_names(text)
    is_split = len(names) > 1 or (names and text[len(names[0]) :].startswith((",", " |", " - ")))
    if is_split and all(" " in name for name in names):
        return names
    is_name = len(text) <= _LONGEST_STATED and not _NOT_A_NAME.search(text)
    return (text,) if is_name and not _ENDS_A_NAME.fullmatch(text) else ()
