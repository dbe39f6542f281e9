"""The cases in which libxml2 builds another tree than the tags describe. The scanner avoids them.

The tests derive these tables from the installed parser.
"""

from __future__ import annotations

from lxml import etree

_VERSION = etree.LIBXML_VERSION
PARSER_IS_TESTED = _VERSION == (2, 11, 9) or (2, 14, 4) <= _VERSION < (2, 16)
PARSER_IS_OLD = _VERSION < (2, 14)
"""Whether it reads tags, comments and references as HTML 4."""

SHIELD = "structominer-shield"
"""An element put around one that would close its parent. It is removed after parsing."""

PARSER_DEPTH = 2048
# A deeper page is flattened between these levels. Even with a shield on each, they fit.
OUTER_LEVELS = 512
INNER_LEVELS = 500


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


VOID = _names("area base basefont br col frame hr img input isindex link meta param")
RAW_TEXT = _names("iframe noembed noframes plaintext script style textarea title xmp")
TEXT_WITH_REFERENCES = _names("textarea title")
BOOLEAN_ATTRIBUTES = _names(
    """checked compact declare defer disabled ismap multiple nohref noresize noshade nowrap readonly
    selected"""
)
"""Written without a value, these get their name for one."""

CLOSED_BY = {
    open_tag: _names(start_tags)
    for open_tags, start_tags in {
        "a": "a fieldset table td th",
        "address": "dd dl dt form li ul",
        "b i": "center p td th",
        "big s small strike tt": "p",
        "caption": "col colgroup tbody tfoot thead tr",
        "colgroup": "colgroup tbody tfoot thead tr",
        "dd": "dt",
        "dir menu": "dd dl dt form ul",
        "dl": "form li",
        "dt": "dd dl",
        "font": "center td th",
        "form ol": "form",
        "h1 h2 h3 h4 h5 h6": "fieldset form li p table",
        "head": """a abbr acronym address b bdo big blockquote body br center cite code dd dfn dir
            div dl dt em fieldset font form frameset h1 h2 h3 h4 h5 h6 hr i iframe img kbd li
            listing map menu ol p pre q s samp small span strike strong sub sup table tt u ul var
            xmp""",
        "legend": "fieldset",
        "li": "li",
        "listing pre": "dd dl dt fieldset form li table ul",
        "option": "optgroup option",
        "p": """address blockquote body caption center col colgroup dd dir div dl dt fieldset form
            frameset h1 h2 h3 h4 h5 h6 head hr li listing menu ol p pre table tbody td tfoot th
            title tr ul xmp""",
        "span": "td th",
        "tbody thead": "tbody tfoot",
        "td th": "tbody td tfoot th tr",
        "tfoot": "tbody",
        "tr": "tbody tfoot tr",
        "u": "p td th",
        "ul": "address form menu pre",
    }.items()
    for open_tag in open_tags.split()
}
"""The start tags that close an element, if it is the innermost one open."""
