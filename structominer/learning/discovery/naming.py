"""Names columns and lists from what the page calls them."""

from __future__ import annotations

import keyword
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import count, islice, takewhile
from operator import itemgetter
from typing import Any

from lxml import etree

from structominer.analysis.pairs import label_of
from structominer.analysis.pairs.items import COLONS
from structominer.fields.base import Field
from structominer.fields.dates import DateField, DateTimeField
from structominer.fields.description import describe
from structominer.fields.money import MoneyField
from structominer.learning.discovery.cells import CellKind
from structominer.learning.discovery.columns import CellColumn
from structominer.learning.names import is_style, stable_part, words_of
from structominer.sources.schema_org import SchemaOrg
from structominer.values.text import Element

_NAMES_BY_TYPE: dict[type, str] = {MoneyField: "price", DateField: "date", DateTimeField: "time"}
_LONGEST_NAME = 4
_LONGEST_TEXT = 80
_COUNTED = re.compile(r"\(?[\d.,]+k? ([^\W\d]{3,}(?: [^\W\d]+)?)\)?")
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
    description duration excerpt headline location name phone price rating reviews size sku stock
    subtitle summary tags title""".split()  # noqa: SIM905
)
_QUALIFIERS = {"old", "sale", "unit", "brand", "author", "company", "user", "seller"}


def name_for(column: CellColumn) -> str | None:
    """What the page calls the column, if it calls it anything."""
    cell = column.first
    if cell.kind is not CellKind.TEXT:
        return "url" if cell.kind is CellKind.LINK else "image"
    if column.first_sample.page.is_xml:
        return _identifier(words_of(etree.QName(cell.element).localname))
    around = list(_holders(column))
    names = (_identifier(words_of(e.get("itemprop", ""))) for e in around)
    stated = next(filter(None, names), None) or _from_label(column)
    return stated or _from_unit(column) or next(filter(None, map(_from_classes, around)), None)


def final_name(column: CellColumn, name: str | None, field: Field[Any]) -> str:
    """In order of preference: the label's name, schema.org's, the type's, and the classes'."""
    if not _is_stated(name, column):
        source, by_type = describe(field).sources[0], _NAMES_BY_TYPE.get(type(field))
        if isinstance(source, SchemaOrg) and source.path:
            steps = source.path.removesuffix(".name").split(".")
            name = _identifier(words_of(steps[-1])) or name
        elif by_type and not re.search(f"{by_type}|date|published|updated", name or ""):
            name = by_type
    name = name or ("description" if column.length > _LONGEST_TEXT else "text")
    return f"old_{name}" if column.first.is_struck and not name.startswith("old") else name


def _is_stated(name: str | None, column: CellColumn) -> bool:
    """Whether the name is the page's own word for the column, and not a guess from its classes."""
    if not name:
        return False
    is_named = column.is_labelled or column.first_sample.page.is_xml
    return name == "title" or is_named or name == _from_label(column)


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
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|['’]", "", label or "").lower())
    return _identifier(words) if len(words) <= _LONGEST_NAME else None


def _from_classes(element: Element) -> str | None:
    ignored = _LAYOUT_WORDS | _RECORD_NOUNS
    has_few = len(element.get("class", "").split()) <= 2  # Many classes are mostly utilities.
    names: list[tuple[int, str | None]] = []
    for name in _own_names(element):
        words = [word for word in words_of(name) if word not in ignored and len(word) > 2]
        if words and words[-1] in _VALUE_NOUNS:
            is_qualified = (
                words[-1] in ("name", "price") and len(words) > 1 and words[-2] in _QUALIFIERS
            )
            names.append((0, _identifier(words[-1 - is_qualified :])))
        elif not _VALUE_NOUNS.isdisjoint(words) or (has_few and name.islower()):
            names.append((1, _identifier([word for word in words if word != "title"][-2:])))
    return next((name for _, name in sorted(names, key=itemgetter(0)) if name), None)


def _own_names(element: Element) -> Iterator[str]:
    """Its ids and classes, without a BEM block or modifier: `price` of `card__price--sale`."""
    names = [element.get("data-testid", ""), *element.get("class", "").split(), element.get("id")]
    for name in filter(None, map(stable_part, filter(None, names))):
        if not is_style(name) and not name.startswith("with"):
            yield name.partition("--")[0].rstrip("_").rpartition("__")[2]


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
