"""Reading pieces of HTML that were cut from a page as text."""

import re
from html import unescape

from structominer.page.decoding import encode_text
from structominer.page.html import parse_html
from structominer.values.text import Element

# No part runs past a "<", so text that only looks like a tag is given up quickly.
TAG = r"""<[A-Za-z/!?](?:[^<>"']++|"[^<"]*+"|'[^<']*+'|["'])*+>"""

_ENTITY = re.compile(r"&#?\w++;")
_OPEN_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*+=\s*+(?:"[^"<>]*+|'[^'<>]*+)\Z""")
_ATTRIBUTE_REACH = 300


def parse_fragment(markup: str) -> Element:
    """The one element that the markup consists of, or else an element around it."""
    (body,) = parse_html(b"<body>" + encode_text(markup)).iterchildren("body")
    if len(body) != 1 or (body.text or "").strip() or (body[0].tail or "").strip():
        return body
    return body[0] if isinstance(body[0].tag, str) else body


def decode_attribute(value: str) -> str:
    """An attribute's value. An entity needs its semicolon, or `?a=1&copy=2` would hold a ©."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), value)


def open_attribute(markup: str, at: int) -> str | None:
    """The name of the attribute whose quoted value goes on at `at`, if there is one."""
    start = max(0, at - _ATTRIBUTE_REACH)
    found = _OPEN_ATTRIBUTE.search(markup, max(start, markup.rfind(">", start, at)), at)
    return found and found[1].lower()


def element_ends(markup: str, name: str) -> dict[int, int]:
    """Where each element of that name ends, by where it starts. Unclosed ones are left out."""
    ends, starts = {}, []
    for tag in re.finditer(rf"(?i)<(/?){re.escape(name)}(?![^\s/>])\s*+>?", markup):
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            ends[starts.pop()] = tag.end()
    return ends
