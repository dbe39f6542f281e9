"""Reading pieces of HTML that were cut from a page as text."""

import re
import sys
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from html import unescape
from operator import itemgetter

from structominer.analysis.visibility import is_rendered
from structominer.page.decoding import encode_text
from structominer.page.parsing import parse_html
from structominer.values.text import Element

# No part runs past a "<", so text that only looks like a tag is given up quickly.
TAG = r"""<[A-Za-z/!?](?:[^<>"']++|"[^<"]*+"|'[^<']*+'|["'])*+>"""
IN_SCRIPT = "<script>"

_SCRIPT = re.compile(r"<(?i:script(?=[\s>])[^<>]*+>((?:[^<]++|<(?!/script))*+))")
_ENTITY = re.compile(r"&#?\w++;")
# A value whose closing quote is missing ends at the next bracket.
_QUOTED_VALUE = re.compile(r"""=\s*+(?:("[^"<]*+)"|('[^'<]*+)'|("[^"<>]*+|'[^'<>]*+))""")
_REVERSED_NAME = re.compile(r"\s*+([\w:-]++)")
_NEIGHBOURS = re.compile(r"(?:\s++|\S){0,20}")
_SPACES = re.compile(r"\s+")


def parse_fragment(markup: str) -> Element:
    """The one element that the markup consists of, or else an element around it."""
    (body,) = parse_html(b"<body>" + encode_text(markup)).iterchildren("body")
    if len(body) != 1 or (body.text or "").strip() or (body[0].tail or "").strip():
        return body
    return body[0] if is_rendered(body[0]) else body


def decode_attribute(value: str) -> str:
    """An attribute's value. An entity needs its semicolon, or `?a=1&copy=2` would hold a ©."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), value)


class MarkupIndex:
    """Tells whether a position in some markup is in a script, in an attribute or in text."""

    def __init__(self, markup: str, is_script: bool = False) -> None:
        self._markup = markup
        self.scripts = (
            [(0, len(markup))] if is_script else [s.span(1) for s in _SCRIPT.finditer(markup)]
        )

    def at(self, index: int) -> str | None:
        """`IN_SCRIPT`, the name and opening quote of the attribute that is there, or `None`."""
        script = bisect_right(self.scripts, index, key=itemgetter(0))
        if script and index <= self.scripts[script - 1][1]:
            return IN_SCRIPT
        before = bisect_left(self._quoted_values, index, key=lambda one: _value_span(one)[0])
        if not before or index > _value_span(value := self._quoted_values[before - 1])[1]:
            return None
        name = _REVERSED_NAME.match(self._reversed, len(self._markup) - value.start())
        return name and name[1][::-1].lower() + self._markup[_value_span(value)[0]]

    def around(self, index: int) -> tuple[str, str]:
        """Twenty characters before and after a position. A run of whitespace counts as one."""
        before = _neighbours(self._reversed, len(self._markup) - index)[::-1]
        after = _neighbours(self._markup, index)
        return before, after.lstrip() if before.endswith(" ") else after

    @cached_property
    def _quoted_values(self) -> list[re.Match[str]]:
        return list(_QUOTED_VALUE.finditer(self._markup))

    @cached_property
    def _reversed(self) -> str:
        """Regexes only read forwards, so what precedes a position is matched in this copy."""
        return self._markup[::-1]


def _value_span(value: re.Match[str]) -> tuple[int, int]:
    """From the opening quote to the end of the value."""
    return value.span(value.lastindex or 0)


def _neighbours(text: str, index: int) -> str:
    found = _NEIGHBOURS.match(text, index)
    return _SPACES.sub(" ", found[0]) if found else ""


@lru_cache(maxsize=256)
def _tags_named(name: str) -> re.Pattern[str]:
    return re.compile(rf"<(/?)(?i:{re.escape(name)})(?![^\s/>])\s*+>?")


def element_ends(markup: str, name: str, start: int = 0, end: int = sys.maxsize) -> dict[int, int]:
    """Where each element of that name ends, by where it starts. Unclosed ones are left out."""
    ends, starts = {}, []
    for tag in _tags_named(name).finditer(markup, start, end):
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            ends[starts.pop()] = tag.end()
    return ends
