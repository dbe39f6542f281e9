"""What an element is, by its tag, its names and its heading."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice

from structominer.values.text import Element

# What the words in a class or id say of an element, by the reason that they give.
ROLES = {
    "date": r"(?<!vali)(?<!candi)(?<!up)date|datum|fecha|time$|timestamp|^zeit$"
    r"|^published|^posted|^created$|^updated?$|modified|lastmod",
    "byline": r"byline|meta|author|autor|submitted|info$|^details?$|credit|^stand$",
    "published": r"^published|^pub(?:lish(?:ing)?|lication)?(?:date|time)?$|^posted|^created$",
    "updated": r"^(?:last)?updated?$|modif|lastmod|^edited$",
    "in comments": r"comment(?!ary)|^reviews?$|^responses$|bewertung|kommentar|comentari"
    r"|^repl(?:y|ies)$|disqus|pingback|trackback",
    "in related content": r"related|recommend|teaser|popular|trending|similar|recent|latest|^more$"
    r"|promo|carousel|slider|ticker|^prev(?:ious)?$|^next$|suggest|ranking|^most"
    r"|verwandt|weitere|relacionad",
    "in a sidebar": r"sidebar|^aside$|^side$|^rail$|seitenleiste",
    "in navigation": r"^nav(?:i|bar|igation)?$|menu",
    "in a header": r"^header$|masthead|topbar|^top$|^kopf$|cabecera|entete|testata",
    "in a footer": r"footer|^colophon$|copyright",
    "in a caption": r"caption",
    "in a figure or quotation": r"^tweet$|^citation$|^footnotes?$",
    "in a calendar or event": r"calendar|kalender|^events?$|^termine?$|veranstaltung|^archives$",
    "about a delivery": r"shipping|delivery|^delay$|versand|^liefer",
    "the page's clock": r"^today|^clock$|currentdate|currenttime|^heute$|weather|cookie|consent",
    "other date": r"^(?:start|end|expiry|join|due|birth)(?:date|time)$|datepicker|countdown",
}
TAG_ROLES = {
    "time": "date",
    "address": "byline",
    "aside": "in a sidebar",
    "nav": "in navigation",
    "footer": "in a footer",
    "figcaption": "in a figure or quotation",
    "code": "in a figure or quotation",
    "blockquote": "in a figure or quotation",
    "header": "in a header",
    "article": "in another article",
}
_ITEM_ROLES = {
    item: frozenset({role})
    for role, items in {
        "in comments": ("Comment", "UserComments", "Answer"),
        "in another item": ("Review", "VideoObject", "ImageObject", "Event", "Book", "Movie"),
    }.items()
    for item in items
}
_NO_ROLES: frozenset[str] = frozenset()
_ROLES_OF_TAG = {tag: frozenset({role}) for tag, role in TAG_ROLES.items()}
_LANDMARKS = {"complementary": "aside", "navigation": "nav", "contentinfo": "footer"}
SECTION_HEADINGS = ("h2", "h3", "h4")
_SECTION_TITLES = re.compile(
    r"(?:\d+ |all |customer |reader |user |latest |recent |top )?"
    r"(?:(?P<comments>comments?|responses?|replies|reviews|kommentare?|antworten|commentaires?"
    r"|coment[aá]rios?|commenti|reacties|(?:kunden)?(?:bewertungen|rezensionen))(?:$| \(| to | zu )"
    r"|(?P<related>related|recommended|you (?:may|might)|more (?:from|on|stories|news|articles)"
    r"|read (?:more|next|also)|keep reading|see also|most (?:read|popular)|popular"
    r"|(?:latest|recent|other) (?:news|posts|articles|stories)|(?:ähnliche|verwandte|neueste) "
    r"|(?:aktuelles|neuigkeiten|downloads|quellen|sources|references|literatur)$"
    r"|weitere (?:artikel|beiträge|meldungen|nachrichten)|mehr zum|das könnte|auch interessant"
    r"|(?:à|a) lire aussi|lire aussi|sur le même|te puede|leia também|leggi anche)"
    r"|(?P<events>(?:upcoming )?events$|termine$|veranstaltungen$))"
)
_SECTIONS = {
    "comments": "in comments",
    "related": "in related content",
    "events": "in a calendar or event",
}
_LONGEST_NAME = 20
"""A short heading that links somewhere is an author or a category."""
_WHOLES = frozenset({"html", "body", "article", "main"})
REGIONS = frozenset(
    {"in another item", "in the story", *ROLES, *TAG_ROLES.values()}
    - {"date", "byline", "published", "updated", "other date"}
)
_ROLE_PATTERNS = [(role, re.compile(pattern)) for role, pattern in ROLES.items()]
_PART_OF_POST = re.compile(r"date-header|(?:post|entry|article|story)[-_A-Z]")
_BYLINE_OF_POST = re.compile(r"(?:post|entry|article|story|news)[-_]*(?:meta|info|byline)\w*")
_COLUMN = re.compile(r"(?:col[-_]?)?(?:left|right|links|rechts)[-_]?(?:col(?:umn)?|bar)?", re.I)
_SECOND_COLUMN = re.compile(
    r"(?:(?:col|content|l)\w*[-_]+)?secondary(?:[-_]*(?:col|content)\w*)?", re.I
)
_STORY = re.compile(r"(?:entry|post|article|story)[-_]*(?:content|body|text)", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_COMPOUND = re.compile(r"\b(current|top|start|end|expiry|join|due|birth) (?=date|time|bar)")
# Classes that describe a post's topics or state, and utility classes, say nothing of its role.
_SAYS_NO_ROLE = re.compile(
    r"(?:category|tag|status|has|no|with|is|text|bg|fa|icon|pointer)-|comments?-(?:open|closed)"
    r"|.*(?:color|icon|font|\[)",
    re.IGNORECASE,
)


def own_roles(element: Element) -> frozenset[str]:
    """What an element's tag, class and id say that it is."""
    get = element.get
    tag = _LANDMARKS.get(get("role", "")) or str(element.tag)
    roles = _roles(tag, get("class", "")[:500], get("id", "")[:100])
    item = get("itemtype") or get("itemprop", "").title()
    return roles | _ITEM_ROLES.get(item.rpartition("/")[2], _NO_ROLES) if item else roles


def role_by_heading(element: Element) -> str | None:
    """What a section is, if its first heading says so: "3 comments", "You may also like"."""
    heading = next(element.iterchildren(*SECTION_HEADINGS), None)
    if heading is None:
        return None
    words = " ".join("".join(islice(heading.itertext(), 8)).lower().split())
    found = _SECTION_TITLES.match(words)
    if found and found.lastgroup:
        # A heading that follows paragraphs names only the end of a text.
        opens = next(element.iterchildren("p", *SECTION_HEADINGS)) is heading
        return _SECTIONS[found.lastgroup] if opens else None
    is_name = words.count(" ") < 2 and len(words) <= _LONGEST_NAME
    link = None if is_name else next(heading.iterchildren("a"), None)
    is_teaser = link is not None and not link.get("href", "#").startswith("#")
    return "under a link to another page" if is_teaser else None


def roles_around(element: Element) -> frozenset[str]:
    """The roles of an element, its parent and its grandparent, short of the whole article."""
    roles: frozenset[str] = frozenset()
    node: Element | None = element
    for _ in range(3):
        if node is None or node.tag in _WHOLES:
            break
        roles |= own_roles(node)
        node = node.getparent()
    return roles


@lru_cache(maxsize=8192)
def _roles(tag: str, classes: str, name: str) -> frozenset[str]:
    roles = _ROLES_OF_TAG.get(tag, _NO_ROLES)
    if _COLUMN.fullmatch(name):
        roles |= {"in a sidebar"}
    names = [*classes.split(), name]
    for found in filter(None, map(_roles_of_name, names)):
        roles |= found
    if "byline" in roles and any(map(_BYLINE_OF_POST.fullmatch, names)):
        return roles - {"in a sidebar", "in comments", "in navigation", "in a footer"}
    return roles


@lru_cache(maxsize=16384)
def _roles_of_name(name: str) -> frozenset[str]:
    if _STORY.fullmatch(name):
        return frozenset({"in the story"})
    if _SECOND_COLUMN.fullmatch(name):
        return frozenset({"in a sidebar"})
    roles = _NO_ROLES
    words = _COMPOUND.sub(r"\1", " ".join(_WORD.findall(name)).lower()).split()
    for found in filter(None, map(_roles_of_word, words)):
        roles |= found
    if not roles or _SAYS_NO_ROLE.match(name):
        return _NO_ROLES
    return roles - {"in a header", "in a footer"} if _PART_OF_POST.match(name) else roles


@lru_cache(maxsize=16384)
def _roles_of_word(word: str) -> frozenset[str]:
    return frozenset([role for role, pattern in _ROLE_PATTERNS if pattern.search(word)])
