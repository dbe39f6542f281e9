"""The words that a string must hold if a test of it is to pass. Letter case never counts."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from structominer.xpath.syntax import SELF, Call, Expr, Literal, Operation, Path

_ITSELF = Path((SELF,))
_ATTRIBUTE_WORD = re.compile(r"[!#-%(-;=?-~]+")  # ASCII, without what pages write as a reference.
_TEXT_WORD = re.compile(r"[^\W_\U00010000-\U0010ffff]{1,60}")
_ONE_GROUP = re.compile(r"(?:\^|\\b)?\((?:\?:)?(?!\?)([^()]*)\)(?:\$|\\b)?")
_PATTERN_PART = re.compile(
    r"""(?P<bar>\|)
      | (?: \\(?P<escaped>[^A-Za-z0-9]) | (?P<plain>[^\\^$.?*+()\[\]{}])
          | \\[bBdDsSwW] | [.^$] | \[\^?+\]?+(?:\\.|[^\]\\])*+\] )
        (?P<repeat>(?:[?*+]|\{\d+,?\d*\})[?+]?)?
      | (?P<unknown>.)""",
    re.VERBOSE | re.DOTALL,
)


class Search(NamedTuple):
    """The string value of one of `nodes` must hold one of `texts`."""

    nodes: Expr
    texts: tuple[str, ...]

    def attribute_words(self) -> tuple[tuple[str, ...], bool]:
        """One word from each text, or none at all; and whether each stands between spaces."""
        found = [max(_ATTRIBUTE_WORD.findall(text), key=len, default="") for text in self.texts]
        whole = all(f" {word} " in text for word, text in zip(found, self.texts, strict=True))
        return (tuple(map(str.lower, found)), whole) if all(found) else ((), False)

    def text_words(self) -> tuple[str, ...]:
        """One word from each text, or none at all."""
        found = [max(_TEXT_WORD.findall(text), key=len, default="") for text in self.texts]
        return tuple(found) if all(found) else ()


def search_in(test: Expr) -> Search | None:
    """The search that must succeed if the test is true, if the test is known to imply one."""
    match test:
        case Call("contains" | "starts-with", (subject, Literal(str(text)))):
            texts: tuple[str, ...] = (text,)
        case Call("re:test", (subject, Literal(str(pattern)), *_)):
            texts = required_texts(pattern)
        case Operation("=", (subject, Literal(str(text))) | (Literal(str(text)), subject)):
            texts = (f" {text} ",)
        case _:
            return None
    nodes = _nodes_behind(subject)
    # A test that blank text passes is passed by no node at all, too.
    return Search(nodes, texts) if nodes and texts and all(map(str.strip, texts)) else None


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


def required_texts(pattern: str) -> tuple[str, ...]:
    """For each branch of a simple regular expression, the longest text in all of its matches."""
    pattern = pattern.removeprefix("(?i)")
    if group := _ONE_GROUP.fullmatch(pattern):
        pattern = group[1]
    branches = [[""]]
    for part in _PATTERN_PART.finditer(pattern):
        letter = part["escaped"] or part["plain"]
        if part["unknown"]:
            return ()
        if part["bar"]:
            branches.append([""])
        elif letter and not part["repeat"]:
            branches[-1][-1] += letter
        else:
            branches[-1].append("")
    return tuple(max(texts, key=len) for texts in branches)


def spellings(letter: str) -> str:
    """The letter in every case that `re.IGNORECASE` knows."""
    if letter.isascii():
        return letter + letter.swapcase() + {"i": "İı", "k": "K", "s": "ſ"}.get(letter.lower(), "")
    return letter + "".join(re.findall(letter, _cased_letters(), re.IGNORECASE))


@cache
def _cased_letters() -> str:
    return "".join(c for c in map(chr, range(0x10000)) if c.lower() != c.upper())
