"""The words that a string must hold if a test of it is to pass."""

from __future__ import annotations

import re
from functools import cache
from itertools import dropwhile, groupby
from typing import NamedTuple, TypeAlias

from structominer.xpath.syntax import SELF, Call, Expr, Literal, Operation, Path, walk

_ITSELF = Path((SELF,))
# Neither holds a space, or the characters that pages must write as references.
_ATTRIBUTE_WORD = re.compile(r"[!#-%(-;=?-~]+")
_TEXT_LETTERS = re.compile(r"(?:[!#-%'-;=?-~¢-¥֏؋৳฿៛₠-⃀﷼＄￠￡￥￦]|[^\W\U00010000-\U0010ffff])+")
_AS_WRITTEN = re.compile(r"[^&< ]++(?: [^&< ]++)*+")
_LONGEST_WORD = 32
_ANY_DIGIT = r"\d"
_FOLDED_TO_ASCII = {"i": "İı", "k": "\N{KELVIN SIGN}", "s": "ſ"}
_PLAIN_CLASS = re.compile(r"\[(?!\^)(?:[!-\[\]-~]|\\[!-/:-@\[\]^])+")
_ONE_GROUP = re.compile(r"(?:\^|\\b)?\((?:\?:)?(?!\?)([^()]*)\)(?:\$|\\b)?")
_PATTERN_PART = re.compile(
    r"""(?P<bar>\|)
      | (?P<atom> \\[^A-Za-z0-9] | [^\\?*+()\[\]{}] | \\[bBdDsSwW] | \[\^?+\]?+(?:\\.|[^\]\\])*+\] )
        (?: (?P<repeat>[?*+]|\{(?P<least>[0-9]{1,2})(?:,[0-9]*)?\}) [?+]? )?
      | (?P<unknown>.)""",
    re.VERBOSE | re.DOTALL,
)

Letters: TypeAlias = tuple[str, ...]
"""For each place in a text, the characters that may stand there: `""` if they are not known."""


class TextSearch(NamedTuple):
    """The string value of one of `nodes` must hold one of `texts`."""

    nodes: Expr
    texts: tuple[Letters, ...]
    keeps_case: bool = False

    def attribute_words(self) -> tuple[tuple[str, ...], bool]:
        """One word from each text, or none if a text has none; and whether all are whole words."""
        texts = ["".join(c if len(c) == 1 else "\0" for c in text) for text in self.texts]
        found = [max(_ATTRIBUTE_WORD.findall(text), key=len, default="") for text in texts]
        whole = all(f" {word} " in text for word, text in zip(found, texts, strict=True))
        return (tuple(map(str.lower, found)), whole) if all(found) else ((), False)

    def text_words(self) -> tuple[Letters, ...]:
        """One word from each text, or none if a text has none."""
        found = [_longest_word(text) for text in self.texts]
        return tuple(found) if all(found) else ()


class SufficientText(NamedTuple):
    """A piece of text that decides a test of an element's whole text, wherever in it it stands."""

    text: str
    is_other: bool
    """If set, the test is `=`, and any letter that `text` lacks makes it fail."""


def _longest_word(text: Letters) -> Letters:
    """The longest run of places that can be searched for, with the spaces inside it."""
    runs = groupby(text, lambda place: place == " " or bool(_TEXT_LETTERS.fullmatch(place)))
    words = [tuple(dropwhile(str.isspace, run)) for is_word, run in runs if is_word]
    return max(words, key=len, default=())[:_LONGEST_WORD]


def sufficient_text_for(test: Expr) -> SufficientText | None:
    match test:
        case Call("contains" as how, (subject, Literal(str(text)))) | Operation(
            "=" as how, (subject, Literal(str(text)))
        ):
            stays_as_written = text.isprintable() and _AS_WRITTEN.fullmatch(text)
            if stays_as_written and _nodes_behind(subject) == _ITSELF and _keeps_case(test):
                return SufficientText(text, how == "=")
    return None


def _keeps_case(expr: Expr) -> bool:
    calls = (part.name for part in walk(expr) if isinstance(part, Call))
    return {"translate", "re:test"}.isdisjoint(calls)


def search_in(test: Expr) -> TextSearch | None:
    """The search that must succeed if the test is true, if the test is known to imply one."""
    match test:
        case Call("contains" | "starts-with", (subject, Literal(str(text)))):
            texts: tuple[Letters, ...] = (tuple(text),)
        case Call("re:test", (subject, Literal(str(pattern)), *_)):
            texts = required_texts(pattern)
        case Operation("=", (subject, Literal(str(text))) | (Literal(str(text)), subject)):
            texts = (tuple(f" {text} "),)
        case _:
            return None
    nodes = _nodes_behind(subject)
    # A test that blank text passes is passed by no node at all, too.
    needs_text = texts and all(any(map(str.strip, text)) for text in texts)
    return TextSearch(nodes, texts, _keeps_case(test)) if nodes and needs_text else None


def _nodes_behind(string: Expr) -> Expr | None:
    """The nodes whose value the string is, but for its spaces and letter case."""
    match string:
        case Path():
            return string
        case Call("string" | "normalize-space", arguments):
            return _nodes_behind(arguments[0]) if arguments else _ITSELF
        case Call("concat", (Literal(" "), inner, Literal(" "))):
            return _nodes_behind(inner)
        case Call("translate", (inner, Literal(str(old)), Literal(str(new)))):
            if re.fullmatch(re.escape(old), new, re.IGNORECASE):
                return _nodes_behind(inner)
    return None


def required_texts(pattern: str) -> tuple[Letters, ...]:
    """What each branch of a regular expression matches, or nothing if it is too complex."""
    pattern = pattern.removeprefix("(?i)")
    if group := _ONE_GROUP.fullmatch(pattern):
        pattern = group[1]
    branches: list[list[str]] = [[]]
    for part in _PATTERN_PART.finditer(pattern):
        if part["unknown"]:
            return ()
        if part["bar"]:
            branches.append([])
            continue
        repeat = part["repeat"]
        times = int(part["least"] or 0) if repeat not in (None, "+") else 1
        places = [_matched_by(part["atom"])] * times
        is_fixed = repeat in (None, f"{{{part['least']}}}")
        branches[-1] += places if is_fixed else [*places, "", *places]
    return tuple(map(tuple, branches))


def _matched_by(atom: str) -> str:
    if _PLAIN_CLASS.fullmatch(atom):
        return "".join(re.findall(atom, "".join(map(chr, range(128)))))
    if atom == _ANY_DIGIT:
        return atom
    if atom in (".", "^", "$") or atom.startswith("["):
        return ""
    return "" if len(atom) == 2 and atom[1].isalpha() and atom[1].isascii() else atom[-1]


def spellings(place: str) -> str:
    """The characters that may stand at a place, in every case that `re.IGNORECASE` knows."""
    if place == _ANY_DIGIT:
        return _digits()
    if place.isascii():
        others = (other for letter, other in _FOLDED_TO_ASCII.items() if letter in place.lower())
        return place + place.swapcase() + "".join(others)
    if place.lower() == place.upper():
        return place
    return place + "".join(re.findall(place, _cased_letters(), re.IGNORECASE))


@cache
def _cased_letters() -> str:
    return "".join(c for c in map(chr, range(0x10000)) if c.lower() != c.upper())


@cache
def _digits() -> str:
    return "".join(filter(str.isdecimal, map(chr, range(0x20000))))
