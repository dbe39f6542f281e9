"""Tells the item that a page is about from those that it only mentions."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from structominer.analysis.visibility import visible_text
from structominer.embedded.graph import Graph
from structominer.embedded.items import Item
from structominer.page import Page

SUBJECT_NEEDS = (
    "/descendant::title",
    "/descendant::h1",
    "/descendant::meta[re:test(@property, 'og:title|og:url')]/@content",
    "/descendant::link[contains(@rel, 'canonical')]/@href",
)

RELATED_ROLES = frozenset(
    {"isrelatedto", "issimilarto", "isaccessoryorsparepartfor", "isconsumablefor", "addon"}
)
_RELATED_BOX = re.compile(
    r"(?<![a-z])(?:related|similar|up-?sell|cross-?sell|recommend|recently|also-)", re.IGNORECASE
)
_LIST_ENTRIES = ("ListItem", "Review", "Comment", "SiteNavigationElement")
_SUBJECTS = ("Product", "CreativeWork", "Event", "JobPosting", "Place", "Service")
_PARTS = ("Review", "Comment", "ImageObject", "HowToStep", "HowToSection", "WebPageElement")
_TITLE_PARTS = re.compile(r"\s[-–—·•»:]\s|\|")
_NOT_A_WORD = re.compile(r"\W+")
_ORIGIN = re.compile(r"(?:https?:)?//[^/?#]*")
_FARTHEST_PARENT = 20
_LONGEST_CAPTIONS = 5000


class Standing(NamedTuple):
    """How likely an item is to be the page's subject. Greater is likelier."""

    is_eligible: bool
    """Whether it is more than a related item or one entry of a list."""
    is_unlisted: bool
    evidence: int
    """In how many ways the page names it, or the item that it belongs to."""
    is_central: bool
    """Whether it is neither in a box of related items nor linked to as one."""
    height: int
    """Zero at the top level, and one less for each item that it is nested in."""
    mention: int
    """The length of its name, if that is a part of the page's heading or title."""


class Subject:
    """What a page says it is about."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._evidence: dict[Item, int] = {}

    def standing(self, item: Item) -> Standing:
        is_listed = _is_related(item)
        # An offer or a rating is the page's if what it belongs to is.
        owner = next(filter(can_be_subject, lineage(item)), item)
        evidence = self._own_evidence(owner)
        is_boxed = _in_related_box(item)
        is_linked = not RELATED_ROLES.isdisjoint(self._linked_roles(owner))
        name = _words(name_of(owner))
        return Standing(
            is_eligible=evidence > 0 or not (is_listed or (is_boxed and can_be_subject(owner))),
            is_unlisted=not is_listed,
            evidence=evidence,
            is_central=not (is_boxed or is_linked),
            height=0 if item.role == "mainentity" else 1 - len(lineage(item)),
            mention=len(name) if name in self._captions else 0,
        )

    def _own_evidence(self, item: Item) -> int:
        if item not in self._evidence:
            headings, titles, addresses = self._names
            name = _words(name_of(item))
            self._evidence[item] = (
                (name in headings)
                + (name in titles)
                + (_address(item.text("url")) in addresses)
                + ("mainentity" in {item.role, *self._linked_roles(item)})
            )
        return self._evidence[item]

    def _linked_roles(self, item: Item) -> set[str]:
        return self._links.get(item, set())

    @cached_property
    def _links(self) -> dict[Item, set[str]]:
        graph = self._page.shared(Graph)
        roles: dict[Item, set[str]] = {}
        for link in graph.links:
            roles.setdefault(graph.resolve(link), set()).add(link.role)
        return roles

    @cached_property
    def _captions(self) -> str:
        headings, titles, _ = self._names
        return " ".join(sorted(headings | titles))[:_LONGEST_CAPTIONS]

    @cached_property
    def _names(self) -> tuple[set[str], set[str], set[str]]:
        """The page's headings, its titles and their parts, and its addresses."""
        headings, titles, addresses = [], [], [self._page.url or ""]
        for element in self._page.root.iter("h1", "title", "meta", "link"):
            if element.tag == "h1":
                headings.append(visible_text(element))
            elif element.tag == "title" or element.get("property") == "og:title":
                title = element.text or element.get("content", "")
                titles += [title, *_TITLE_PARTS.split(title)]
            elif element.get("property") == "og:url":
                addresses.append(element.get("content", ""))
            elif element.tag == "link" and element.get("rel") == "canonical":
                addresses.append(element.get("href", ""))
        return (
            set(map(_words, headings)) - {""},
            set(map(_words, titles)) - {""},
            set(map(_address, addresses)) - {""},
        )


def lineage(item: Item) -> list[Item]:
    """The item and those that it is nested in."""
    items = [item]
    while (parent := items[-1].parent) is not None and len(items) < _FARTHEST_PARENT:
        items.append(parent)
    return items


def can_be_subject(item: Item) -> bool:
    return item.is_a(*_SUBJECTS) and not item.is_a(*_PARTS)


def is_accessory(item: Item) -> bool:
    """Whether the item is written as one that only accompanies the page's subject."""
    return _is_related(item) or _in_related_box(item)


def _is_related(item: Item) -> bool:
    """Whether the item is written as a related one, or as one of a list."""
    roles = {owner.role for owner in lineage(item)}
    is_listed = "itemlistelement" in roles and not item.is_a(*_LIST_ENTRIES)
    return is_listed or not roles.isdisjoint(RELATED_ROLES)


def name_of(item: Item) -> str:
    return item.text("name") or item.text("headline")


def agree(first: Item, second: Item) -> bool | None:
    """Whether two items describe one thing, or `None` if they state nothing to compare."""
    pairs = zip(_identity(first), _identity(second), strict=True)
    matches = [one == other for one, other in pairs if one and other]
    if not matches:
        return None
    # Variants and the dates of a tour share a name, but two formats may spell one code two ways.
    return all(matches) if is_microdata(first) == is_microdata(second) else any(matches)


def is_microdata(item: Item) -> bool:
    return item.element is not None


def _identity(item: Item) -> tuple[str, ...]:
    words = map(_words, (item.text("sku"), name_of(item), item.text("startdate")))
    return *words, _address(item.text("url"))


def _in_related_box(item: Item) -> bool:
    if item.element is None:
        return False
    return any(
        box.tag == "aside" or _RELATED_BOX.search(f"{box.get('class')} {box.get('id')}")
        for box in (item.element, *item.element.iterancestors())
        if box.tag not in ("html", "body")
    )


def _words(text: str) -> str:
    return _NOT_A_WORD.sub("", text).casefold()


def _address(url: str) -> str:
    """The path and query, which stay the same however a page writes its own address."""
    return _ORIGIN.sub("", url.partition("#")[0], count=1).strip("/")
