"""Reading pieces of HTML that were cut from a page as text."""

import re
import sys
from bisect import bisect_right
from functools import lru_cache
from html import unescape

from structominer.analysis.visibility import is_rendered
from structominer.page.decoding import encode_text
from structominer.page.html import parse_html
from structominer.values.text import Element

# No part runs past a "<", so text that only looks like a tag is given up quickly.
TAG = r"""<[A-Za-z/!?](?:[^<>"']++|"[^<"]*+"|'[^<']*+'|["'])*+>"""
IN_SCRIPT = "<script>"

_SCRIPT = re.compile(r"<(?i:script(?=[\s>])[^<>]*+>((?:[^<]++|<(?!/script))*+))")
_ENTITY = re.compile(r"&#?\w++;")
_OPEN_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*+=\s*+("[^"<>]*+|'[^'<>]*+)\Z""")
_ATTRIBUTE_REACH = 300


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
    """Tells what a place in some markup is part of, which decides how text from there is read."""

    def __init__(self, markup: str, is_script: bool = False) -> None:
        self._markup = markup
        found = (script.span(1) for script in _SCRIPT.finditer(markup))
        self.scripts = [(0, len(markup))] if is_script else list(found)
        self._script_edges = [edge for start, end in self.scripts for edge in (start, end + 1)]

    def at(self, index: int) -> str | None:
        """`IN_SCRIPT`, the name and opening quote of the attribute that is there, or `None`."""
        if bisect_right(self._script_edges, index) % 2:
            return IN_SCRIPT
        start = max(0, index - _ATTRIBUTE_REACH)
        start = max(start, self._markup.rfind(">", start, index))
        found = _OPEN_ATTRIBUTE.search(self._markup, start, index)
        return found and found[1].lower() + found[2][0]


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
