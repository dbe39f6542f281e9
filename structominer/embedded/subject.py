"""Distinguishes the item that a page is about from those that it only mentions."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from structominer.analysis.headings import letters, main_or_first_heading
from structominer.analysis.regions import Region, regions_of
from structominer.analysis.visibility import visible_text
from structominer.embedded.items import Item
from structominer.page import Page
from structominer.pruning import Plan
from structominer.values.text import Element

SUBJECT_NEEDS = (
    "/descendant::title",
    "/descendant::h1",
    "/descendant::meta[re:test(@property, 'og:title|og:url|og:site_name')]/@content",
    "/descendant::link[contains(@rel, 'canonical')]/@href",
)

RELATED_ROLES = frozenset(
    {"isrelatedto", "issimilarto", "isaccessoryorsparepartfor", "isconsumablefor", "addon"}
)
_BESIDE_THE_SUBJECT = frozenset({Region.RELATED, Region.SIDEBAR})
_LIST_ENTRIES = ("ListItem", "Review", "Comment", "SiteNavigationElement")
_SUBJECTS = ("Product", "CreativeWork", "Event", "JobPosting", "Place", "Service")
_PARTS = ("Review", "Comment", "ImageObject", "HowToStep", "HowToSection", "WebPageElement")
_TITLE_PARTS = re.compile(r"\s[-–—·•»:]\s|\|")
_ORIGIN = re.compile(r"(?:https?:)?//[^/?#]*")
_BOX_LEVELS = 3
_HEADING_BOXES = Plan.for_xpaths(*("//h1" + "/.." * n for n in range(_BOX_LEVELS + 1)))


class SubjectRank(NamedTuple):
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


class PageSubject:
    """What a page says it is about. Build it with `page.shared(PageSubject)`."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._evidence: dict[Item, int] = {}
        self._names: dict[Item, str] = {}

    def rank(self, item: Item) -> SubjectRank:
        parents = _with_parents(item)
        is_listed = _is_related(item, parents)
        # An offer or a rating is ranked by the item that it belongs to.
        owner = next(filter(can_be_subject, parents), item)
        evidence = self._own_evidence(owner)
        is_boxed = _in_related_box(item)
        is_linked = any(map(owner.referrers, RELATED_ROLES))
        name = self._name(owner)
        return SubjectRank(
            is_eligible=evidence > 0 or not (is_listed or (is_boxed and can_be_subject(owner))),
            is_unlisted=not is_listed,
            evidence=evidence,
            is_central=not (is_boxed or is_linked),
            height=0 if item.role == "mainentity" else 1 - len(parents),
            mention=len(name) if name in self._captions else 0,
        )

    def _name(self, item: Item) -> str:
        if item not in self._names:
            self._names[item] = letters(name_of(item))
        return self._names[item]

    def _own_evidence(self, item: Item) -> int:
        if item not in self._evidence:
            headings, titles = self._headings_and_titles
            name = self._name(item)
            self._evidence[item] = (
                (name in headings)
                + (name in titles)
                + (_address(item.text("url")) in self._addresses)
                + bool(item.referrers("mainentity"))
            )
        return self._evidence[item]

    def is_named_in(self, text: str) -> bool:
        """Whether a text holds one of the page's main headings."""
        words = letters(text)
        return any(heading in words for heading in self._headings_and_titles[0])

    @cached_property
    def urls(self) -> list[str]:
        """The page's own address, then those that it declares."""
        links = (link for link in self._page.root.iter("link") if link.get("rel") == "canonical")
        urls = (self._page.url, *(link.get("href") for link in links), *self._meta("og:url"))
        return [url for url in urls if url]

    @cached_property
    def text_after_heading(self) -> str:
        """What follows the main heading in the box around it, where a shop shows the price."""
        heading = self._heading_in(self._page.pruned(_HEADING_BOXES).root)
        if heading is None:
            return ""
        box = [heading, *islice(heading.iterancestors(), _BOX_LEVELS)][-1]
        return visible_text(box).partition(visible_text(heading))[2]

    @cached_property
    def heading(self) -> Element | None:
        """The page's main `h1`."""
        return self._heading_in(self._page.root)

    def _heading_in(self, root: Element) -> Element | None:
        return main_or_first_heading(root, self._titles, self._meta("og:site_name"), ("h1",))

    @cached_property
    def _titles(self) -> list[str]:
        """The first title of each kind."""
        return [self._page.root.findtext(".//title") or "", *self._meta("og:title")[:1]]

    def _meta(self, name: str) -> list[str]:
        tags = self._page.root.iter("meta")
        return [tag.get("content", "") for tag in tags if tag.get("property") == name]

    @cached_property
    def _addresses(self) -> set[str]:
        return set(map(_address, self.urls)) - {""}

    @cached_property
    def _captions(self) -> str:
        """The main heading and the titles."""
        heading = "" if self.heading is None else visible_text(self.heading)
        return " ".join(map(letters, (heading, *self._titles)))

    @cached_property
    def _headings_and_titles(self) -> tuple[set[str], set[str]]:
        """Titles come whole, and split at their separators."""
        root = self._page.root
        titles = [*(title.text or "" for title in root.iter("title")), *self._meta("og:title")]
        titles += [part for title in titles for part in _TITLE_PARTS.split(title)]
        headings = map(visible_text, root.iter("h1"))
        return set(map(letters, headings)) - {""}, set(map(letters, titles)) - {""}


def _with_parents(item: Item) -> list[Item]:
    """The item and those that it is nested in."""
    items = {item: None}
    while item.parent is not None and item.parent not in items:  # References may form a cycle.
        item = item.parent
        items[item] = None
    return list(items)


def can_be_subject(item: Item) -> bool:
    return item.is_a(*_SUBJECTS) and not item.is_a(*_PARTS)


def is_accessory(item: Item) -> bool:
    """Whether the item is written as one that only accompanies the page's subject."""
    return _is_related(item, _with_parents(item)) or _in_related_box(item)


def _is_related(item: Item, parents: list[Item]) -> bool:
    """Whether the item is written as a related one, or as one of a list."""
    roles = {owner.role for owner in parents}
    is_listed = "itemlistelement" in roles and not item.is_a(*_LIST_ENTRIES)
    return is_listed or not roles.isdisjoint(RELATED_ROLES)


def name_of(item: Item) -> str:
    return item.text("name") or item.text("headline")


def agreement(first: Item, others: list[Item]) -> dict[Item, bool | None]:
    """Whether each item describes the same thing as the first: `None` if nothing compares."""
    stated = [(read, value) for read in _IDENTIFIERS if (value := read(first))]

    def agrees(other: Item) -> bool | None:
        # Variants and the dates of a tour share a name, so within one syntax a difference decides.
        # Two syntaxes may spell one code two ways, so between them a match does.
        decisive = first.syntax != other.syntax
        verdict = None
        for read, value in stated:
            if (theirs := read(other)) and (verdict := theirs == value) == decisive:
                break
        return verdict

    return {other: agrees(other) for other in others}


_IDENTIFIERS: tuple[Callable[[Item], str], ...] = (
    lambda item: letters(name_of(item)),
    lambda item: letters(item.text("sku")),
    lambda item: letters(item.text("startdate")),
    lambda item: _address(item.text("url")),
)


def _in_related_box(item: Item) -> bool:
    if item.element is None:
        return False
    regions = regions_of(item.element, item.page) & _BESIDE_THE_SUBJECT
    # A wrapper of the whole content may be named for the sidebar that it also holds.
    heading = item.page.shared(PageSubject).heading if regions else None
    return bool(regions if heading is None else regions - regions_of(heading, item.page))


def _address(url: str) -> str:
    """The URL's path and query, which are the same in its absolute and relative forms."""
    return _ORIGIN.sub("", url.partition("#")[0], count=1).strip("/")
