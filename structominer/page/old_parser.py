"""Rewrites HTML for libxml2 before 2.14, which reads tags, comments and references as HTML 4."""

from __future__ import annotations

import re
from html import escape, unescape
from html.entities import html5
from zlib import crc32

from structominer.pruning.libxml2 import RAW_TEXT, TEXT_WITH_REFERENCES

_UNREADABLE = "\N{REPLACEMENT CHARACTER}"
_CONTROLS = bytes([*range(9), 11, *range(14, 32)])  # Dropped, they would join their neighbours.
_SPACES = bytes.maketrans(b"\r\f" + _CONTROLS, b"\n " + bytes(len(_CONTROLS)))
_RAW = "|".join(RAW_TEXT)
_ENDS = r"(?=[\t\n />])"
_VALUE = r"""(?:"([^"]*+)"?|'([^']*+)'?|([^\t\n >]*+))"""
_ATTRIBUTE = re.compile(rf"([^\t\n />][^\t\n />=]*+)(?:[\t\n ]*+=[\t\n ]*+{_VALUE})?")
_PLAIN_NAME = re.compile(r"[a-z_:][\w:.-]{0,90}+", re.ASCII | re.IGNORECASE)
_KNOWN_REFERENCE = "&(?:amp|lt|gt|quot|nbsp);"
_REFERENCE = re.compile(r"&(?:\#[0-9]++|\#[xX][0-9a-fA-F]++|[a-zA-Z0-9]++)?+[;=]?")
_PLAIN_ATTRIBUTE = rf'[\t\n ]++{_PLAIN_NAME.pattern}(?:="(?:[^"&]++|(?-i:{_KNOWN_REFERENCE}))*+")?+'
_LONG_BLANK = r"[\t\n ]{900}"  # A little more counts as text, which ends the head.
_NEXT_DIFFERENCE = re.compile(
    rf"""(?: (?!{_LONG_BLANK})[^<&]++ | (?-i:{_KNOWN_REFERENCE}) | </[a-z][a-z0-9-]{{0,90}}+>
           | <(?!(?:{_RAW}){_ENDS})[a-z][a-z0-9-]{{0,90}}+(?:{_PLAIN_ATTRIBUTE})*+[ ]?/?> )*+
         (?P<difference>
             (?P<opening></?)(?P<name>[a-z][^\t\n />]*+)
                 (?P<attributes>(?:[\t\n ]|/(?!>)|[^\t\n />][^\t\n />=]*+
                     (?:[\t\n ]*+=[\t\n ]*+(?:"[^"]*+"?|'[^']*+'?|[^\t\n >]*+))?+)*+)
                 (?P<ending>/?>)?
           | <!--(?:-?>|(?P<comment>.*?)(?:--!?>|\Z))
           | (?P<doctype><!doctype[^>]*+>?)
           | (?P<nothing></>)
           | <(?:!|(?=\?)|/(?!\Z))(?P<bogus>[^>]*+)>?
           | (?P<blank>{_LONG_BLANK}) | < | {_REFERENCE.pattern} | \Z)""",
    re.ASCII | re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_PROLOGUE = re.compile(r"\s{0,1000}+")
_SCRIPT = rf"""(?: [^<]++
    | <!(?=--) (?: (?!-->|</?script{_ENDS}).
                 | <script(?:(?!-->|</script{_ENDS}).)*+(?:</script)? )*+
    | <(?!/script{_ENDS}) )*+"""
_RAW_TEXTS = {
    tag: re.compile(pattern, re.ASCII | re.DOTALL | re.IGNORECASE | re.VERBOSE)
    for tag, pattern in {
        **{tag: rf"(?:[^<]++|<(?!/{tag}{_ENDS}))*+" for tag in RAW_TEXT},
        "script": _SCRIPT,
        "plaintext": ".*",
    }.items()
}


def rewrite(markup: bytes) -> bytes:
    """Markup in UTF-8 that such a parser reads as later ones read the original.

    Attributes with names that it cannot read, such as `@click`, are left out.
    """
    spaced = markup.replace(b"\r\n", b"\n").translate(_SPACES)
    text = spaced.replace(b"\0", _UNREADABLE.encode()).decode()
    text = text.replace("\ufffe", _UNREADABLE).replace("\uffff", _UNREADABLE)
    pieces: list[str] = []
    at = 0
    while at < len(text) and (found := _NEXT_DIFFERENCE.match(text, at)):
        pieces += text[at : found.start("difference")], _spelling(found)
        at, name = found.end(), (found["name"] or "").lower()
        starts_raw_text = name in _RAW_TEXTS and (found["opening"], found["ending"]) == ("<", ">")
        if starts_raw_text and (raw := _RAW_TEXTS[name].match(text, at)):
            pieces.append(_raw_text(name, raw[0]))
            at = raw.end()
    return "".join(pieces).encode()


def _spelling(found: re.Match[str]) -> str:
    if found["name"]:
        return _tag(found) if found["ending"] else ""
    difference = found["difference"]
    if found["doctype"]:
        return difference if _PROLOGUE.fullmatch(found.string, 0, found.start("difference")) else ""
    if found["blank"]:
        return difference + "</x..>"
    if found["nothing"]:
        return ""
    if difference.startswith("<") and len(difference) > 1:
        return f"<!--{found['comment'] or found['bogus'] or ''}-->"
    return difference and escape(_unescape(difference))


def _tag(found: re.Match[str]) -> str:
    name = found["name"]
    if not _PLAIN_NAME.fullmatch(name):
        name = f"x..{crc32(name.encode().lower())}"
    if found["opening"] == "</":
        return f"</{name}>"
    attributes = (
        f' {one[1]}="{_value("".join(one.groups("")[1:]))}"' if "=" in one[0] else f" {one[1]}"
        for one in _ATTRIBUTE.finditer(found["attributes"])
        if _PLAIN_NAME.fullmatch(one[1])
    )
    return f"<{name}{''.join(attributes)}{found['ending']}"


def _value(text: str) -> str:
    """An attribute's value, escaped. `&copy` is no reference in `?a=1&copy=2`."""

    def read(reference: re.Match[str]) -> str:
        is_whole = reference[0].startswith("&#") or reference[0][1:] in html5
        return _unescape(reference[0]) if is_whole else reference[0]

    return escape(_REFERENCE.sub(read, text))


def _unescape(reference: str) -> str:
    try:
        return unescape(reference).replace("\f", " ") or _UNREADABLE
    except ValueError:  # It has thousands of digits.
        return _UNREADABLE


def _raw_text(name: str, text: str) -> str:
    if name in TEXT_WITH_REFERENCES:
        return escape(_REFERENCE.sub(lambda reference: _unescape(reference[0]), text))
    if name not in ("script", "style"):
        return escape(text)
    # No reference is read in these two. A tag that would close them counts at their start.
    text = re.sub(rf"(?i)</(?={name})", r"<\\/", text)
    return " " + text if re.match("(?i)<(?:/|noscript|body|frameset)", text) else text
