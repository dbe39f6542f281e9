"""Finds the bylines on a page: marked elements, links to profiles, and what follows "By"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from structominer.analysis.headings import letters
from structominer.analysis.visibility import is_rendered
from structominer.sources.ranked.base import has_tag
from structominer.sources.ranked.names import CREDIT, EDGE, shown_names
from structominer.values.text import Element, collapse

CREDITED = "after a credit"
CREDITED_OTHERWISE = "credited for something else"
_MARKED, _REL = "marked as an author", "a link with rel=author"
_AUTHOR_PAGE = "a link to an author's page"
AUTHOR_MARKS = frozenset({_MARKED, _REL, _AUTHOR_PAGE})

_TAGS = "a address aside b cite dd div dt em h2 h3 h4 h5 h6 i li p section small span strong td ul"
_MARKS = "author|byline|autor|auteur|writer|contributor|attribution"
_AUTHOR_PAGES = "author|/autor|/auteur|/contributor"
_PROFILES = "/profil|/people/|/person/|/staff/|/team/|/user/"
_CREDITS = "by|author|autor|auteur|von|автор"
_CAPITAL_CREDITS = ("Par ", "Por ", "Door ")
"""In lower case these are in too many paragraphs."""
_ANY_TAG = has_tag(_TAGS)
_HAS_CREDIT = " or ".join(
    [f"re:test(., '{_CREDITS}', 'i')", *(f"contains(., '{w}')" for w in _CAPITAL_CREDITS)]
)
_WITH_CREDIT = f"//*[{_ANY_TAG}][text()[{_HAS_CREDIT}]]"

BYLINE_NEEDS = (
    f"//*[{_ANY_TAG}][re:test(@class, '{_MARKS}', 'i')]",
    f"//a[re:test(@href, '{_AUTHOR_PAGES}|{_PROFILES}', 'i') or contains(@rel, 'author')]",
    _WITH_CREDIT,
    f"{_WITH_CREDIT}/following-sibling::*[1]",
    f"{_WITH_CREDIT}/../text()",
)

_find_mark = re.compile(f"(?:{_MARKS})(?!i[sz]|it|e[pv]|ot)").search
_find_link = re.compile(f"(?P<author>{_AUTHOR_PAGES})(?!i[sz]|it)|{_PROFILES}").search
_find_credit = re.compile(_CREDITS).search
_CLAUSE = re.compile(r",? (?!on |in )[a-z]+ \w+ [a-z]")
_HOST = re.compile(r"(?:https?:)?//(?:www\.)?([^/]+)")
_SURNAME = re.compile("(?:family|last|sur)[-_]?name", re.IGNORECASE)
_SAME_NAME = "\ud800"  # No parsed text holds a lone surrogate.
_BEFORE_SURNAME = re.compile(f"(?<![ {EDGE}])[ {EDGE}]*+{_SAME_NAME} ?")
_CLASS_FEATURES = {
    "marked as a byline": re.compile("byline|meta"),
    "marked as a name": re.compile(r"name|\bfn\b"),
    "marked as a biography": re.compile("bio|box|about|card"),
    "marked as something else": re.compile(
        "date|time|role|job|title|position|desc|social|label|photo|credit|caption"
    ),
    "marked as a reader's": re.compile("quote|testimonial|review|comment|rating"),
}
_LONGEST_LEAD = 70
"""How far into a text a credit may stand."""
_LONGEST_PIECE = 1000
_MAX_PIECES = 120
_DEEPEST = 8
"""Names stand at the start of a byline, so only that much of one is read."""

Piece: TypeAlias = "tuple[Element, str]"
"""An element and a text of it, which opens with `EDGE` unless it runs on from the one before."""


class ShownNames(NamedTuple):
    holder: Element
    names: tuple[str, ...]


def find_bylines(root: Element, sites: set[str]) -> dict[ShownNames, list[str]]:
    """Each place that shows names, with the signs that they are the authors'."""
    found: dict[ShownNames, list[str]] = {}

    def read(pieces: Iterator[Piece], features: Iterable[str]) -> None:
        start = list(islice(pieces, _MAX_PIECES))
        if names := shown_names(_joined(start)):
            first_word = names[0].partition(" ")[0]
            holder, text = next((p for p in start if first_word in p[1]), start[0])
            rest = collapse(text).partition(names[-1])[2]
            if " " not in names[0] and _CLAUSE.match(rest):
                return  # As in "By Monday the lake had frozen".
            own = ["a sentence runs on"] if rest[1:2].islower() else []
            known = found.setdefault(ShownNames(holder, names), own)
            known += [name for name in features if name not in known]

    for element in root.iter(*_TAGS.split()):
        features = _class_features(element.get("class"))
        if element.tag == "a":
            features += _link_features(element, sites)
        if features:
            read(_pieces(element), features)
        for child in (None, *element) if len(element) else (None,):
            text = element.text if child is None else child.tail
            if text and not text.isspace() and (credit := _credit_in(text[:_LONGEST_PIECE])):
                features = _credit_features(element, child, credit)
                read(_after_credit(element, child, credit), features)
    return found


def _joined(pieces: Iterable[Piece]) -> str:
    text = collapse("".join([text for _, text in pieces]))
    return _BEFORE_SURNAME.sub(" ", text) if _SAME_NAME in text else text


@lru_cache(maxsize=4096)
def _class_features(classes: str | None) -> tuple[str, ...]:
    if not classes or not _find_mark(classes := classes.lower()):
        return ()
    kinds = [feature for feature, mark in _CLASS_FEATURES.items() if mark.search(classes)]
    return (_MARKED, *kinds)


def _link_features(link: Element, sites: set[str]) -> tuple[str, ...]:
    features = (_REL,) if "author" in link.get("rel", "") else ()
    address = link.get("href", "").lower()
    if not (found := _find_link(address)):
        return features
    host = _HOST.match(address)
    if host and sites.isdisjoint(map(letters, host[1].split("."))):
        return (*features, "a link to a profile on another site")
    return (*features, _AUTHOR_PAGE if found["author"] else "a link to a profile")


def _credit_in(text: str) -> re.Match[str] | None:
    """The words such as "Written by" near the start of a text."""
    start = text.lstrip()[:_LONGEST_LEAD]
    if not (_find_credit(start.lower()) or start.startswith(_CAPITAL_CREDITS)):
        return None
    credit = CREDIT.search(collapse(text), 0, _LONGEST_LEAD + 20)
    return None if credit is None or _is_in_sentence(credit) else credit


def _is_in_sentence(credit: re.Match[str]) -> bool:
    """Whether a plain "by" follows a word, as in "sorted by" or "Shop By", not a date or a mark."""
    lead = credit.string[: credit.start()].rstrip()
    is_plain = " " not in credit[0] and (credit[0].islower() or credit[0].isalpha())
    return is_plain and lead[-1:].isalpha() and not re.search(r"\d", lead[-12:])


def _credit_features(
    element: Element, child: Element | None, credit: re.Match[str]
) -> tuple[str, ...]:
    if credit["other"]:
        return (CREDITED_OTHERWISE,)
    lead = (element.text or "") if child is not None else credit.string[: credit.start()]
    if "©" in lead or len(lead.split()) > 6:
        return ("after a credit in running text",)
    return (CREDITED, "the credit is capitalized") if credit[0][0].isupper() else (CREDITED,)


def _after_credit(
    element: Element, child: Element | None, credit: re.Match[str]
) -> Iterator[Piece]:
    yield element, credit.string[credit.end() :] + " "
    yield from _child_pieces(element, element if child is None else child.itersiblings())
    parent = element.getparent()
    if parent is not None:
        yield parent, EDGE + (element.tail or "")[:_LONGEST_PIECE]
        following = next(element.itersiblings("*"), None)
        if following is not None and is_rendered(following):
            yield from _pieces(following)


def _pieces(element: Element, depth: int = 0) -> Iterator[Piece]:
    edge = _SAME_NAME if _SURNAME.search(element.get("class", "")) else EDGE
    yield element, edge + (element.text or "")[:_LONGEST_PIECE]
    if depth < _DEEPEST:
        yield from _child_pieces(element, element, depth)


def _child_pieces(parent: Element, children: Iterable[Element], depth: int = 0) -> Iterator[Piece]:
    for child in children:
        edge = ""
        if is_rendered(child):
            yield from _pieces(child, depth + 1)
            edge = EDGE
        yield parent, edge + (child.tail or "")[:_LONGEST_PIECE]
