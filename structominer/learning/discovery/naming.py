"""Names columns and lists from what the page calls them."""

from __future__ import annotations

import enum
import keyword
import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import count, islice, takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from lxml import etree

from structominer.analysis.pairs import label_of
from structominer.analysis.pairs.items import COLONS
from structominer.fields.base import Field
from structominer.fields.dates import DateField, DateTimeField
from structominer.fields.description import describe
from structominer.fields.money import MoneyField
from structominer.learning.discovery.cells import CellKind
from structominer.learning.discovery.columns import CellColumn
from structominer.learning.discovery.fields import likely_types
from structominer.learning.names import is_style, stable_part, words_of
from structominer.learning.text_map import TextMap
from structominer.page import Page
from structominer.sources.label import Label
from structominer.sources.matches import element_of
from structominer.sources.schema_org import SchemaOrg
from structominer.values.text import Element

_NAMES_BY_TYPE: dict[type, str] = {MoneyField: "price", DateField: "date", DateTimeField: "time"}
_LONGEST_NAME = 6
_LONGEST_TEXT = 80
_COUNTED = re.compile(r"\(?[\d.,]+k? ([^\W\d]{3,}(?: [^\W\d]+)?)\)?")
_PRICE = re.compile(r"\w{0,4} ?[$£€¥₹] ?\d[\d.,]*\+?|\d[\d., ]*[$£€¥₹]")
_HOOK = re.compile(r"data-(?:test|qa|cy|hook|aut).*")
_NAMESPACE = re.compile(r"^[a-z]{1,2}-(?=.+-)")
# What class names say of layout, and not of content.
_LAYOUT_WORDS = frozenset(
    """a area b base block body bottom box btn button card cell col column component container
    content css data default desktop details div element elementor entry field full grid group
    holder info inner is item items js label layout left line link list listing main md meta mobile
    module only outer primary regular right root row secondary section sm small span sr style styled
    styles text tile top type typography ui value view views visually widget wp wrap
    wrapper""".split()  # noqa: SIM905
)
_RECORD_NOUNS = frozenset(
    """article book comment course event forum job offer post product quote recipe result review
    story thread topic""".split()  # noqa: SIM905
)
_VALUE_NOUNS = frozenset(
    """address author availability badge brand byline category color comments company date
    description duration excerpt headline location name phone price published rating reviews size
    sku stock subtitle summary tag tags title username""".split()  # noqa: SIM905
)
_QUALIFIERS = {"old", "sale", "unit", "brand", "author", "company", "user", "seller"}


class Evidence(enum.IntEnum):
    NONE = enum.auto()
    ANY_CLASS = enum.auto()
    TYPE = enum.auto()
    KNOWN_WORD = enum.auto()
    STATED = enum.auto()
    """A label, a property or a tag."""


class Name(NamedTuple):
    """A column's name, and how it was found."""

    text: str
    evidence: Evidence


def name_for(column: CellColumn) -> Name:
    """What the page calls the column."""
    cell = column.first
    if cell.kind is not CellKind.TEXT:
        return Name("url" if cell.kind is CellKind.LINK else "image", Evidence.KNOWN_WORD)
    around = list(_holders(column))
    if column.first_sample.page.is_xml:
        stated = _identifier(words_of(etree.QName(cell.element).localname))
    else:
        # An `itemprop` on a scope, such as `offers`, names a group of values.
        props = (e.get("itemprop", "") for e in around if "itemscope" not in e.attrib)
        stated = next(filter(None, map(_identifier, map(words_of, props))), None)
    if stated := stated or _from_label(column):
        return Name(stated, Evidence.STATED)
    names = [name for element in around for name in _from_classes(element, column)]
    if by_type := _from_type(column):
        fitting = (n for n in names if re.search(f"{by_type}|date|published|updated", n.text))
        best = next(fitting, None)
        return Name(best.text, Evidence.KNOWN_WORD) if best else Name(by_type, Evidence.TYPE)
    if unit := _from_unit(column):
        return Name(unit, Evidence.KNOWN_WORD)
    fallback = Name("description" if column.length > _LONGEST_TEXT else "text", Evidence.NONE)
    return max(names, key=attrgetter("evidence"), default=fallback)


def final_name(column: CellColumn, name: Name, field: Field[Any]) -> Name:
    """The name, unless it was a guess and the field's source gives a better one."""
    if name.evidence < Evidence.STATED:
        source = describe(field).sources[0]
        stated = _label_name(source.label) if isinstance(source, Label) else None
        if isinstance(source, SchemaOrg) and source.path:
            stated = _identifier(words_of(source.path.removesuffix(".name").split(".")[-1]))
        if stated:
            name = Name(stated, Evidence.STATED)
    is_old = column.first.is_struck and not name.text.startswith("old")
    return name._replace(text=f"old_{name.text}") if is_old else name


def _holders(column: CellColumn) -> Iterator[Element]:
    """The value's element, and its nearest ancestors that contain little other text."""
    element, sample = column.first.element, column.first_sample
    size = sample.text_map.length(sample.text_map.within(element))
    yield element
    for holder in takewhile(lambda e: e is not sample.scope, islice(element.iterancestors(), 3)):
        if (
            column.is_list
            or sample.text_map.length(sample.text_map.within(holder)) <= 2 * size + 12
        ):
            yield holder


def _from_label(column: CellColumn) -> str | None:
    label = column.label if column.label and column.label.endswith(COLONS) else None
    if label is None and not column.first.is_part:
        pair = label_of(column.first.element, column.first_sample.page)
        is_fixed = pair and (pair.label == column.label or pair.element.tag == "th")
        label = pair.label if pair and is_fixed and (pair.is_sure or column.is_list) else None
    return _label_name(label or "")


def _label_name(label: str) -> str | None:
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|['’]|\.(?=\w\b)", "", label).lower())
    return _identifier(words) if len(words) <= _LONGEST_NAME else None


def _from_classes(element: Element, column: CellColumn) -> Iterator[Name]:
    ignored = _LAYOUT_WORDS | _RECORD_NOUNS
    has_few = len(element.get("class", "").split()) <= 2  # Many classes are mostly utilities.
    for written, name in _own_names(element):
        words = [word for word in words_of(name) if word not in ignored and len(word) > 2]
        if words and words[-1] in _VALUE_NOUNS:
            is_qualified = (
                words[-1] in ("name", "price") and len(words) > 1 and words[-2] in _QUALIFIERS
            )
            yield Name("_".join(words[-1 - is_qualified :]), Evidence.KNOWN_WORD)
        elif not _VALUE_NOUNS.isdisjoint(words) or (has_few and name.islower()):
            text = _identifier([word for word in words if word != "title"][-2:])
            is_word = any(len(word) > 3 for word in words[-2:])
            if text and is_word and not _is_shared(written, column):
                yield Name(text, Evidence.ANY_CLASS)


def _own_names(element: Element) -> Iterator[tuple[str, str]]:
    """Its classes, ids and test hooks, whole and without a BEM block or modifier."""
    hooks = [value for key, value in element.items() if _HOOK.fullmatch(str(key))]
    hooks += ["author"] * (element.get("rel") == "author")
    for written in (*hooks, *element.get("class", "").split(), element.get("id", "")):
        name = stable_part(written)
        if name and not name.startswith("with"):
            name = name.partition("--")[0].rstrip("_").rpartition("__")[2]
            if not is_style(written) and not is_style(_NAMESPACE.sub("", name)):
                yield written, name


def _is_shared(name: str, column: CellColumn) -> bool:
    """Whether other texts have the class too. Then it says how they look, not what they are."""
    sample = column.first_sample
    scope = sample.text_map.within(element_of(sample.scope))
    spans = sample.page.shared(_spans_by_class).get(name, [])
    starts = bisect_left(spans, (scope.start,)), bisect_left(spans, (scope.stop,))
    return len({text for _, text in spans[slice(*starts)]}) > len(next(iter(column.cells.values())))


def _spans_by_class(page: Page) -> dict[str, list[tuple[int, str]]]:
    """For each class, the first text of each element that has it, with that text's index."""
    text_map, found = page.shared(TextMap), defaultdict(list)
    for element, span in text_map.spans.items():
        for name in element.get("class", "").split() if span else ():
            found[name].append((span.start, text_map.text_nodes[span.start].text.strip()))
    return {name: sorted(texts) for name, texts in found.items()}


def _from_type(column: CellColumn) -> str | None:
    """`price`, `date` or `time`, if all the values are one."""
    texts = {texts[0] for texts in column.texts.values()}
    if all(map(_PRICE.fullmatch, texts)):
        return "price"
    for field_type in likely_types(column.first, "", texts):
        with suppress(ValueError):
            for text in [stamp] if (stamp := column.first.element.get("datetime")) else texts:
                field_type().convert(text)
            return _NAMES_BY_TYPE.get(field_type)
    return None


def _from_unit(column: CellColumn) -> str | None:
    """`reviews` for `12 reviews`."""
    units = {_COUNTED.fullmatch(texts[0].lower()) for texts in column.texts.values()}
    words = {unit[1] if unit else "" for unit in units}
    is_one = len({word.removesuffix("s") for word in words}) == 1
    return _identifier(max(words).split()) if is_one else None


def list_name(row: Element) -> str:
    """`products` for a list of `li.product`."""
    kind = row.get("itemtype", "").rpartition("/")[2]
    elements = (row, *islice(row.iterdescendants("*"), 3), *islice(row.iterancestors(), 2))
    classes = (element.get("class", "").split() for element in elements)
    names = [kind, *(name for some in classes for name in some[:2]), str(row.tag)]
    words = (re.sub("ies$", "y", word).removesuffix("s") for n in names for word in words_of(n))
    noun = next((word for word in words if word in _RECORD_NOUNS), "record")
    return re.sub("y$", "ie", noun) + "s"


def _identifier(words: Iterable[str]) -> str | None:
    name = unicodedata.normalize("NFKC", "_".join(words))
    if not name.isidentifier() or len(name) < 2:
        return None
    return f"{name}_" if keyword.iskeyword(name) else name


def unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name}_{number}" for number in count(2))
    return name if name not in taken else next(one for one in numbered if one not in taken)
