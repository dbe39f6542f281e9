"""Compiles a pattern into segments: one regex for each stretch between two wildcards.

No regex holds a wildcard, so wildcards cannot backtrack. The regexes match text whose whitespace
is collapsed. Collapsing costs more than matching, so most patterns also get a form for raw markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from structominer.templates.markup import TAG, element_ends
from structominer.templates.pattern_syntax import Slot, pattern_error

Token = str | Slot
"""A hole, a space, a bracket of a tag, or the text between those."""

_TOKEN = re.compile(r"\s+|<|/?>|(?:[^\s<>/]|/(?!>))+")
_OPENING_TAG = re.compile(r"<([A-Za-z][\w:-]*+)")
_END_OF_NAME = r"(?![\w:-])"
"""Keeps `<p{{re.ignore}}>...</p>` from starting at a `<path>`."""
SPACE, OPTIONAL_SPACE = " ", " ?"


class Segment(NamedTuple):
    regex: re.Pattern[str]
    groups: list[str]
    """The names of the groups that capture."""
    tokens: list[Token]
    """Its holes, and the regexes of its spaces and literals."""


class EnclosingElement(NamedTuple):
    """The element whose start and end tags begin and end a pattern."""

    name: str
    end_tag: re.Pattern[str]
    end_tags: int
    """How many the pattern has. A match with no more than that is inside its element."""


class CompiledPattern(NamedTuple):
    """Segments with a wildcard between each two, and perhaps one before and one after them all."""

    leading: Slot | None
    first: Segment
    rest: list[tuple[Slot, Segment]]
    trailing: Slot | None
    element: EnclosingElement | None

    @property
    def segments(self) -> list[Segment]:
        return [self.first, *(segment for _, segment in self.rest)]


def compile_pattern(text: str, parts: Sequence[Token]) -> CompiledPattern:
    tokens = _trimmed(_tokens(text, parts))
    wildcards: list[Slot] = []
    stretches: list[list[Token]] = [[]]
    for token in _spaced(tokens):
        if isinstance(token, Slot) and token.regex is None:
            wildcards.append(token)
            stretches.append([])
        else:
            stretches[-1].append(token)
    if not any(stretches):
        raise pattern_error(text, 0, "there is nothing to look for; add the text around the holes")
    for wildcard, stretch in zip(wildcards[1:], stretches[1:], strict=False):
        if not stretch:
            problem = "two wildcards stand side by side; put text between, or give one a /regex/"
            raise pattern_error(text, wildcard.position, problem)
    leading = None if stretches[0] else wildcards.pop(0)
    trailing = None if stretches[-1] else wildcards.pop()
    element = _enclosing_element("".join(t if isinstance(t, str) else "{}" for t in tokens))
    if element and stretches[0][-1] == re.escape(element.name) and len(stretches[0]) <= 3:
        stretches[0].append(_END_OF_NAME)
    first, *rest = (_segment(text, stretch) for stretch in stretches if stretch)
    return CompiledPattern(
        leading, first, list(zip(wildcards, rest, strict=True)), trailing, element
    )


def _tokens(text: str, parts: Sequence[Token]) -> list[Token]:
    tokens: list[Token] = []
    names = set()
    for part in parts:
        if isinstance(part, str):
            tokens += (token.strip() or SPACE for token in _TOKEN.findall(part))
            continue
        if part.name is not None and part.name in names:
            raise pattern_error(text, part.position, f"a second hole is named {part.name!r}")
        names.add(part.name)
        if _skips(part) and tokens[-1:] == [SPACE] and len(tokens) > 1 and _skips(tokens[-2]):
            tokens.pop()
        if not (_skips(part) and tokens and _skips(tokens[-1])):
            tokens.append(part)
    return tokens


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without spaces and `re.ignore` at either end."""
    significant = [i for i, token in enumerate(tokens) if token != SPACE and not _skips(token)]
    return tokens[significant[0] : significant[-1] + 1] if significant else []


def _spaced(tokens: list[Token]) -> list[Token]:
    """The tokens with literals as regexes, and with a space wherever one may or must stand."""
    spaced: list[Token] = []
    before, has_space = None, False
    for token in tokens:
        if token == SPACE:
            has_space = True
            continue
        if before is not None and (space := _space_between(before, token, has_space)):
            spaced.append(space)
        spaced.append(re.escape(token) if isinstance(token, str) else token)
        before, has_space = token, False
    return spaced


def _space_between(before: Token, after: Token, has_space: bool) -> str:
    at_tag = _is_tag(before, (">", "/>")) or _is_tag(after, ("<", ">", "/>"))
    if has_space and not (
        at_tag or _is_delimiter(before, -1, after) or _is_delimiter(after, 0, before)
    ):
        return SPACE
    # Captures are trimmed, and a regex that starts with a literal is found far more quickly.
    return OPTIONAL_SPACE if (has_space or at_tag) and not _is_wildcard(before) else ""


def _is_delimiter(token: Token, facing: int, neighbour: Token) -> bool:
    """Whether the token has punctuation on its neighbour's side, so that no space is needed.

    A lone sign beside a wildcard needs one: `{{a}} - {{b}}` must not split `Jean-Luc`.
    """
    if not isinstance(token, str) or token[facing].isalnum():
        return False
    return len(token) > 1 or token in "\"'" or not _is_wildcard(neighbour)


def _is_tag(token: Token, brackets: tuple[str, ...]) -> bool:
    return token.regex == TAG if isinstance(token, Slot) else token in brackets


def _is_wildcard(token: Token) -> bool:
    return isinstance(token, Slot) and token.regex is None


def _skips(token: Token) -> bool:
    return isinstance(token, Slot) and token.regex is None and not token.captures


def group_name(slot: Slot) -> str:
    return f"_at{slot.position}"


def regex_of(tokens: Iterable[Token]) -> str:
    return "".join(t if isinstance(t, str) else f"(?P<{group_name(t)}>{t.regex})" for t in tokens)


def _segment(text: str, stretch: list[Token]) -> Segment:
    slots = [token for token in stretch if isinstance(token, Slot)]
    try:
        regex = re.compile(regex_of(stretch))
    except re.error as error:
        problem = f"bad regular expression: {error.msg}"
        raise pattern_error(text, slots[-1].position, problem) from None
    return Segment(regex, [group_name(slot) for slot in slots if slot.captures], stretch)


def _enclosing_element(outline: str) -> EnclosingElement | None:
    opening = _OPENING_TAG.match(outline)
    if not opening:
        return None
    outline = f"{opening[0]} {outline[opening.end() :]}"  # A hole may touch the name.
    if element_ends(outline, opening[1]).get(0) != len(outline):
        return None
    end_tag = re.compile(f"</(?i:{re.escape(opening[1])})")
    return EnclosingElement(opening[1], end_tag, len(end_tag.findall(outline)))


_RAW_SPACES = {SPACE: r"\s++", OPTIONAL_SPACE: r"\s*+"}
_CANNOT_MATCH_SPACE = re.compile(
    r"""(?: [\w|)?+*{},:/=%#@"'<>&;-] | \(\?[ai]*: | \((?!\?) | \\[dw.$()+?*/|-]
          | \[ (?: [0-9A-Za-z]-[0-9A-Za-z] | [\w.,:/+] | \\[dw.] )+ -? \] )*+""",
    re.VERBOSE,
)


def for_raw_markup(compiled: CompiledPattern) -> CompiledPattern | None:
    """An equivalent pattern for markup whose whitespace is not collapsed, if there is one."""
    if not all(_ignores_spacing(segment.tokens) for segment in compiled.segments):
        return None
    rest = [(wildcard, _raw(segment)) for wildcard, segment in compiled.rest]
    return compiled._replace(first=_raw(compiled.first), rest=rest)


def _ignores_spacing(segment: list[Token]) -> bool:
    # From each place in a long run of whitespace, a search for a space would read to its end.
    if segment[0] in (SPACE, OPTIONAL_SPACE):
        return False
    regexes = (token.regex or "" for token in segment if isinstance(token, Slot))
    return all(
        regex == TAG or (_CANNOT_MATCH_SPACE.fullmatch(regex) and not re.match(regex, ""))
        for regex in regexes
    )


def _raw(segment: Segment) -> Segment:
    tokens = [_RAW_SPACES.get(t, t) if isinstance(t, str) else t for t in segment.tokens]
    return Segment(re.compile(regex_of(tokens)), segment.groups, tokens)
