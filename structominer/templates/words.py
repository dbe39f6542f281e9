"""Where a text can be cut without leaving part of a word or number."""

import re
import unicodedata

_NUMBER = re.compile(
    r"""(?: (?<![\w%)\]-]) [-−–] [$¢-¥₠-₿]? )?         # a sign, unlike the hyphen in 3-1
        (?: (?<![\w.]) \. )?
        \d (?: [\d¼-¾⅐-⅞]
             | [.,'’٫٬] (?=\d)
             | (?<!\d{4}) [ \xa0\u2009\u202f] (?=\d{3}(?!\d))  # 1 299
           )*""",
    re.VERBOSE,
)
_DATE_OR_TIME = re.compile(r"(?<!\d)(?:\d{1,4}([-/])\d\d?\1\d{1,4}|\d\d?(?::\d\d){1,2})(?!\d)")
# The context that those two regexes need on each side of a position.
_WINDOW = 10
_JOINED_WORD = re.compile(
    r"(?<=[^\W\d])[-‐‑'’][^\W\d]|(?<=[^\W\d][-‐‑'’])[^\W\d]|(?<=\w)_|(?<=_)\w"
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\U00020000-\U0003ffff]"
)
# Most cuts are beside a sign of markup, a space or punctuation, and need no closer look.
OBVIOUS_EDGE = re.compile(
    r"""(?<=[<>"=;()\n]). | [<>"=;()\n%] | [,.:](?![^ ])
      | (?<!\d)[ ] | [ ](?!\d) | (?<=[ ])\D | (?<=\D[ ]) | (?<![-−–].)(?<=[$£€])\d""",
    re.DOTALL | re.VERBOSE,
)
DIGIT, LETTER, UNSPACED_LETTER = "0", "a", "字"


def character_class(character: str) -> str:
    """`DIGIT`, `LETTER` or `UNSPACED_LETTER` for what words are made of, else the character."""
    if character.isdecimal():
        return DIGIT
    if character.isalnum() or _is_mark(character):
        return UNSPACED_LETTER if _UNSPACED.match(character) else LETTER
    return character


def is_spaced_word_character(character: str) -> bool:
    return character_class(character) in (DIGIT, LETTER)


def is_token_edge(text: str, index: int) -> bool:
    """Whether a cut before `index` leaves numbers and runs of letters whole, as in `12|kg`."""
    if not 0 < index < len(text) or OBVIOUS_EDGE.match(text, index):
        return True
    before, after = text[index - 1], text[index]
    if _is_mark(after) or character_class(before) == character_class(after) == LETTER:
        return False
    return not _is_inside(_NUMBER, text, index)


def is_word_edge(text: str, index: int) -> bool:
    """Whether a cut before `index` leaves every word whole, even `B52`, `O'Neil` and `12:30`."""
    if not 0 < index < len(text) or OBVIOUS_EDGE.match(text, index):
        return True
    classes = {character_class(text[index - 1]), character_class(text[index])}
    if classes <= {DIGIT, LETTER} or classes == {UNSPACED_LETTER}:
        return False
    if _JOINED_WORD.match(text, index) or _is_inside(_DATE_OR_TIME, text, index):
        return False
    return is_token_edge(text, index)


def _is_inside(shape: re.Pattern[str], text: str, index: int) -> bool:
    for found in shape.finditer(text, max(0, index - _WINDOW), index + _WINDOW):
        if found.end() > index:
            return found.start() < index
    return False


def _is_mark(character: str) -> bool:
    """Whether the character belongs to the one before it: an accent, a vowel sign or a joiner."""
    return not character.isascii() and (
        unicodedata.category(character)[0] == "M" or character in "\u200c\u200d"
    )
