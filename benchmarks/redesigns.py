"""Redesigns for saved pages. Each changes all of a site's pages alike, and keeps their text."""

import zlib
from collections.abc import Callable

from lxml import etree

from structominer import parse
from structominer.values.tags import BLOCK_TAGS

Element = etree._Element

_WRAPPABLE = {"div", "td", "li", "dd", "section", "article", "p", "span", "h1", "h2", "h3"}
_MOVABLE = {"div", "p", "table", "tr", "ul", "li", "section", "article", "aside", "form", "h1"}


def _digest(*parts: object) -> int:
    return zlib.crc32(repr(parts).encode())


def _lot(element: Element, salt: str) -> int:
    """A number that the same element of the site's template has on every page."""
    return _digest(salt, element.tag, element.get("class"), element.getparent().tag)


def rename_classes(body: Element) -> None:
    """Every class and id becomes a hash, as after a move to generated CSS."""
    for element in body.iter("*"):
        for name in {"class", "id"} & set(element.keys()):
            words = element.get(name).split()
            element.set(name, " ".join(f"x{_digest(word):x}" for word in words))


def add_wrappers(body: Element) -> None:
    """The content of one kind of element in three goes inside a new one."""
    for element in [e for e in body.iter(*_WRAPPABLE) if _lot(e, "wrap") % 3 == 0]:
        is_block = element.tag in BLOCK_TAGS and element.tag[0] not in "ph"
        wrapper = element.makeelement("div" if is_block else "span", {"class": "inner"})
        wrapper.extend(list(element))
        wrapper.text, element.text = element.text, None
        element.append(wrapper)


def reorder_blocks(body: Element) -> None:
    """In one kind of element in two, the last block comes first, unless it follows its label."""
    for element in [e for e in body.iter("*") if _lot(e, "move") % 2 == 0]:
        blocks = [child for child in element if child.tag in _MOVABLE]
        if len(blocks) < 2 or (blocks[-1].tail or "").strip():
            continue
        previous = next(blocks[-1].itersiblings("*", preceding=True))
        if not (previous.xpath("string()") + (previous.tail or "")).rstrip().endswith(":"):
            blocks[0].addprevious(blocks[-1])


REDESIGNS: dict[str, list[Callable[[Element], None]]] = {
    "renamed classes": [rename_classes],
    "new wrappers": [add_wrappers],
    "reordered blocks": [reorder_blocks],
    "all three": [reorder_blocks, add_wrappers, rename_classes],
}


def redesigned(page: str, name: str) -> str:
    root = parse(page)
    for change in REDESIGNS[name]:
        change(root.find("body"))
    return etree.tostring(root, method="html", encoding="unicode")
