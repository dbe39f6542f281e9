"""The part of a page that an element is in: main content, navigation, a sidebar and so on.

`own_regions` reads an element's tag, `class`, `id`, `role`, `itemtype` and `itemprop`.
`regions_of` reads those of its ancestors too. A pruned tree that keeps them gives the same answers
as the whole one.
"""

from __future__ import annotations

import enum
import re
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from structominer.analysis.ancestors import inherited
from structominer.analysis.visibility import visible_text
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.page import Page


class Region(enum.StrEnum):
    MAIN = "main content"
    NAVIGATION = "navigation"
    SIDEBAR = "sidebar"
    HEADER = "header"
    FOOTER = "footer"
    COMMENTS = "comments"
    """Comments, reviews and replies."""
    RELATED = "related items"
    """Teasers for other pages: related, recommended, popular or recent ones."""


Regions: TypeAlias = frozenset[Region]

SECTION_HEADINGS = ("h2", "h3", "h4")
PERIPHERAL: Regions = frozenset(Region) - {Region.MAIN, Region.HEADER}
"""Where a page's own facts are not expected. A header is left out, since it may hold the title."""

_NONE: Regions = frozenset()
_LAYOUT: Regions = frozenset({Region.NAVIGATION, Region.SIDEBAR, Region.HEADER, Region.FOOTER})
_EDGES: Regions = frozenset({Region.HEADER, Region.FOOTER})
_BY_TAG = {
    "main": Region.MAIN,
    "nav": Region.NAVIGATION,
    "aside": Region.SIDEBAR,
    "header": Region.HEADER,
    "footer": Region.FOOTER,
}
_BY_ROLE = {
    "main": Region.MAIN,
    "navigation": Region.NAVIGATION,
    "menu": Region.NAVIGATION,
    "menubar": Region.NAVIGATION,
    "complementary": Region.SIDEBAR,
    "banner": Region.HEADER,
    "contentinfo": Region.FOOTER,
}
_BY_SCHEMA_TERM = {
    "articlebody": Region.MAIN,
    "maincontentofpage": Region.MAIN,
    "sitenavigationelement": Region.NAVIGATION,
    "breadcrumblist": Region.NAVIGATION,
    "wpsidebar": Region.SIDEBAR,
    "wpheader": Region.HEADER,
    "wpfooter": Region.FOOTER,
    "comment": Region.COMMENTS,
    "usercomments": Region.COMMENTS,
    "answer": Region.COMMENTS,
    "isrelatedto": Region.RELATED,
    "issimilarto": Region.RELATED,
}
# These are searched for in the `class_words` of one class or id.
_BY_NAME = {
    Region.MAIN: r"^(?:entry|post|article|story) ?(?:content|body|text)$|^main ?content$",
    Region.NAVIGATION: r"\bnav(?:i|bar|igation)?\b|menu\b|crumb",
    Region.SIDEBAR: r"side ?bar|\b(?:aside|rail)\b|^side\b|seitenleiste"
    r"|^(?:(?:col|content|l)\w* )?secondary(?: (?:col|content)\w*)?$",
    Region.HEADER: r"^(?:(?:site|page|main|global|top) ?)?header\b|masthead|\btop ?bar\b"
    r"|^(?:kopf|cabecera|entete|testata)\b",
    Region.FOOTER: r"footer|\bcolophon\b|copyright",
    Region.COMMENTS: r"comment(?!ary)|\b(?:reviews|responses|repl(?:y|ies))\b|^review$|disqus"
    r"|pingback|trackback|bewertung|kommentar|comentari",
    Region.RELATED: r"related|recommend|similar|\b(?:up|cross) ?sell|\balso\b|popular|trending"
    r"|\b(?:recent|latest|suggest)|\bmost ?(?:read|viewed)|verwandt|weitere|relacionad"
    r"|\b(?:prev|previous|next) (?:post|article|story)",
}
_NAME_PATTERNS = [(region, re.compile(pattern)) for region, pattern in _BY_NAME.items()]
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# As in "category-reviews", "has-sidebar", "comments-open" and "text-secondary".
_TOPIC_STATE_OR_STYLE = re.compile(
    r"^(?:category|tag|status|is|text|bg|fa|template) |\b(?:has|no|with|without|and|for)\b"
    r"|\b(?:open|closed|enabled|disabled)$|color|icon|font|layout|content sidebar wrap"
)
_PART_OF_CONTENT = re.compile(r"(?:post|entry|article|story|product|card|modal)\b")
_BY_HEADING = re.compile(
    r"(?:\d+ |all |customer |reader |user |latest |recent |top )?"
    r"(?:(?P<COMMENTS>comments?|responses?|replies|reviews|kommentare?|antworten|commentaires?"
    r"|coment[aá]rios?|commenti|reacties|(?:kunden)?(?:bewertungen|rezensionen))(?:$| \(| to | zu )"
    r"|(?P<RELATED>related|recommended|similar|you (?:may|might)|customers (?:also|who)"
    r"|more (?:from|on|stories|news|articles)|read (?:more|next|also)|keep reading|see also"
    r"|most (?:read|popular)|popular|recently viewed"
    r"|(?:latest|recent|other) (?:news|posts|articles|stories)|(?:ähnliche|verwandte|neueste) "
    r"|weitere (?:artikel|beiträge|meldungen|nachrichten)|mehr zum|das könnte|auch interessant"
    r"|(?:à|a) lire aussi|lire aussi|sur le même|te puede|leia também|leggi anche))"
)


def regions_of(element: Element, page: Page) -> Regions:
    """The regions that an element is in. Each ancestor is read once for the whole page.

    Regions nest: comments in `<main>` are in both. The set is empty where the markup says nothing.
    """
    return inherited(element, page.cache("regions"), _NONE, _nested)


def is_peripheral(element: Element, page: Page) -> bool:
    """Whether the element is in navigation, a sidebar, a footer, comments or related items."""
    return not PERIPHERAL.isdisjoint(regions_of(element, page))


def own_regions(element: Element) -> Regions:
    """The regions that the element's own tag and attributes name."""
    get = element.get
    term = get("itemtype") or get("itemprop")
    return _declared(str(element.tag), get("class"), get("id"), get("role"), term)


def region_by_heading(element: Element) -> Region | None:
    """The region that a section's heading names, as "3 comments" or "You may also like" does.

    It reads the first child that is a `p` or one of `SECTION_HEADINGS`, and that heading's text.
    """
    first = next(element.iterchildren("p", *SECTION_HEADINGS), None)
    if first is None or first.tag == "p":
        return None
    found = _BY_HEADING.match(visible_text(first).lower())
    return Region[found.lastgroup] if found and found.lastgroup else None


def class_words(name: str) -> str:
    """`related posts` for a class or id such as `relatedPosts` or `related-posts`."""
    return " ".join(_WORD.findall(name)).lower()


def _nested(outer: Regions, element: Element) -> Regions:
    if not (inner := own_regions(element)):
        return outer
    if Region.MAIN in inner:
        # What wraps the main content is no sidebar, even if its class is "sidebar-right".
        return (inner | outer) - _LAYOUT
    if Region.MAIN in outer:
        # A header or footer in the main content belongs to that content, not to the page.
        return outer | (inner - _EDGES)
    return inner | outer


@lru_cache(maxsize=8192)
def _declared(
    tag: str, classes: str | None, id_: str | None, role: str | None, term: str | None
) -> Regions:
    if tag in ("html", "body"):
        return _NONE  # Their classes describe the whole page.
    landmark = _BY_ROLE.get((role or "").lower()) or _BY_TAG.get(tag)
    if landmark is Region.MAIN:
        return frozenset({landmark})
    item = _BY_SCHEMA_TERM.get((term or "").rpartition("/")[2].lower())
    named = map(_named, f"{classes or ''} {id_ or ''}".split())
    regions = frozenset(filter(None, (landmark, item))).union(*named)
    # On an article, a class such as "right-rail" describes the layout around it.
    return regions - _LAYOUT if tag == "article" and not landmark else regions


@lru_cache(maxsize=16384)
def _named(name: str) -> Regions:
    words = class_words(name)
    regions = frozenset([region for region, pattern in _NAME_PATTERNS if pattern.search(words)])
    if not regions or "[" in name or _TOPIC_STATE_OR_STYLE.search(words):
        return _NONE
    return regions - _EDGES if _PART_OF_CONTENT.match(words) else regions
