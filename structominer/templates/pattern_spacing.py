"""Lets a pattern read markup as it came: collapsing its whitespace costs more than matching."""

from __future__ import annotations

import re

from structominer.templates.markup import TAG
from structominer.templates.pattern_segments import (
    OPTIONAL_SPACE,
    SPACE,
    Layout,
    Segment,
    Token,
    regex_of,
)
from structominer.templates.pattern_syntax import Slot

_RAW_SPACES = {SPACE: r"\s++", OPTIONAL_SPACE: r"\s*+"}
_BLIND_TO_SPACE = re.compile(
    r"""(?: [\w|)?+*{},:/=%#@"'<>&;-] | \(\?[ai]*: | \((?!\?) | \\[dw.$()+?*/|-]
          | \[ (?: [0-9A-Za-z]-[0-9A-Za-z] | [\w.,:/+] | \\[dw.] )+ -? \] )*+""",
    re.VERBOSE,
)


def for_raw_markup(layout: Layout) -> Layout | None:
    """A layout that finds the same before whitespace is collapsed, if there is one."""
    if not all(_ignores_spacing(segment.tokens) for segment in layout.segments):
        return None
    rest = [(wildcard, _raw(segment)) for wildcard, segment in layout.rest]
    return layout._replace(first=_raw(layout.first), rest=rest)


def _ignores_spacing(segment: list[Token]) -> bool:
    # From each place in a long run of whitespace, a search for a space would read to its end.
    if segment[0] in (SPACE, OPTIONAL_SPACE):
        return False
    regexes = (token.regex or "" for token in segment if isinstance(token, Slot))
    return all(
        regex == TAG or (_BLIND_TO_SPACE.fullmatch(regex) and not re.match(regex, ""))
        for regex in regexes
    )


def _raw(segment: Segment) -> Segment:
    tokens = [_RAW_SPACES.get(t, t) if isinstance(t, str) else t for t in segment.tokens]
    return Segment(re.compile(regex_of(tokens)), segment.groups, tokens)
