"""Names columns and lists from what the page calls them."""

from __future__ import annotations

import enum
import keyword
import re
import unicodedata
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice, pairwise, takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from lxml import etree

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.pairs import label_of
from structominer.analysis.pairs.items import COLONS
from structominer.fields.base import Field
from structominer.fields.dates import DateField, DateTimeField
from structominer.fields.description import describe
from structominer.fields.money import MoneyField
from structominer.learning.discovery.cells import CellKind, is_price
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
_NAMES_BY_FORM = {
    "year": re.compile(r"(?:19|20)\d\d"),
    "count": re.compile(r"\([\d.,]+ ?[kKM]?\)"),
    "discount": re.compile(r"\W*(?:[-–−]|save )\d+ ?%\W*|\W*\d+ ?% (?:off|savings?)\W*", re.I),
}
_CLASSES_OF_A_NAMESPACE = 6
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
    description duration excerpt headline ingredient ingredients location name phone price published
    rating reviews size sku stock subtitle summary tag tags title username""".split()  # noqa: SIM905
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
    spare: str | None = None
    """The name to use if another column has this one."""


def name_for(column: CellColumn) -> Name:
    """What the page calls the column."""
    cell = column.first
    if cell.kind is not CellKind.TEXT:
        return Name("url" if cell.kind is CellKind.LINK else "image", Evidence.KNOWN_WORD)
    if column.is_list and _is_breadcrumb(cell.element):
        return Name("breadcrumbs", Evidence.STATED)
    around = list(_holders(column))
    if column.first_sample.page.is_xml:
        stated = _identifier(words_of(etree.QName(cell.element).localname))
    else:
        stated = _from_itemprop(around)
    if stated := stated or _from_label(column):
        return Name(stated, Evidence.STATED)
    names = [name for element in around for name in _from_classes(element, column)]
    if by_type := _from_type(column):
        return _typed_name(by_type, names)
    if unit := _from_unit(column):
        return Name(unit, Evidence.KNOWN_WORD)
    return max(names, key=attrgetter("evidence"), default=Name(_by_role(column), Evidence.NONE))


def _from_itemprop(around: Sequence[Element]) -> str | None:
    """The nearest property. On a scope it names a group, such as `offers`, or whose name it is."""
    named = (e for e in around if e.get("itemprop", "").strip() and "itemscope" not in e.attrib)
    holder = next(named, None)
    if holder is None:
        return None
    words = words_of(holder.get("itemprop", "").split()[-1])
    scope = next((e for e in holder.iterancestors() if "itemscope" in e.attrib), None)
    if words == ("name",) and scope is not None and scope.get("itemprop") in ("author", "brand"):
        return scope.get("itemprop")
    return _identifier(words)


def _typed_name(by_type: str, by_class: Sequence[Name]) -> Name:
    """The type's name, unless a class tells which it is, as `sale_price` and `updated` do."""
    for name in by_class:
        last = name.text.rpartition("_")[2]
        if by_type == "count" and last in ("rating", "reviews"):
            return Name(f"{last.removesuffix('s')}_count", Evidence.KNOWN_WORD)
        is_dated = by_type in ("date", "time") and last in ("published", "updated")
        if is_dated or (last == by_type and name.evidence is Evidence.KNOWN_WORD):
            return Name(name.text, Evidence.KNOWN_WORD)
    spare = next((name.text for name in by_class if by_type in name.text), None)
    return Name(by_type, Evidence.TYPE, spare)


def _is_breadcrumb(element: Element) -> bool:
    around = islice(element.iterancestors(), 5)
    return any("crumb" in " ".join(holder.values()).lower() for holder in around)


def _by_role(column: CellColumn) -> str:
    """What to call a column that the page has no word for."""
    if column.is_list:
        return "paragraphs" if column.first.element.tag == "p" else "items"
    if not column.variety and not column.first_sample.is_whole_page:
        return "badge"
    return "description" if column.length > _LONGEST_TEXT else "text"


def final_name(column: CellColumn, name: Name, field: Field[Any]) -> Name:
    """The name, unless it was a guess and the field's source gives a better one."""
    if name.evidence < Evidence.STATED:
        source = describe(field).sources[0]
        stated = _label_name(source.label) if isinstance(source, Label) else None
        if isinstance(source, SchemaOrg) and source.path:
            stated = _identifier(
                words_of(re.sub(r"\.(?:name|text)$", "", source.path).split(".")[-1])
            )
        if stated:
            name = Name(stated, Evidence.STATED)
    is_plural = name.text.endswith("s") or name.text == _label_name(column.label or "")
    is_noun = name.evidence >= Evidence.KNOWN_WORD
    if column.is_list and is_noun and not is_plural and column.length <= _LONGEST_TEXT:
        name = name._replace(text=_plural(name.text))
    is_old = column.first.is_struck and not name.text.startswith("old")
    return name._replace(text=f"old_{name.text}") if is_old else name


def _holders(column: CellColumn) -> Iterator[Element]:
    """The value's element, and its nearest ancestors that contain little other text."""
    element, sample = column.first.element, column.first_sample
    text_map, cells = sample.text_map, next(iter(column.cells.values()))
    size = sum(text_map.length(text_map.within(cell.element)) for cell in cells)
    yield element
    for holder in takewhile(lambda e: e is not sample.scope, islice(element.iterancestors(), 3)):
        if text_map.length(text_map.within(holder)) <= 2 * size + 12:
            yield holder


def _from_label(column: CellColumn) -> str | None:
    label = column.label if column.label and column.label.endswith(COLONS) else None
    if label is None and not column.first.is_part:
        pair = label_of(column.first.element, column.first_sample.page)
        is_fixed = pair and (pair.label == column.label or pair.element.tag == "th")
        label = pair.label if pair and is_fixed and (pair.is_sure or column.is_list) else None
    return _label_name(label or _heading_above(column) or "")


def _heading_above(column: CellColumn) -> str | None:
    """The heading that every page has just before its list."""
    text_map = column.first_sample.text_map
    before = text_map.within(column.first.element).start - 1
    if not (column.is_list and column.label) or before < 0:
        return None
    holder = text_map.text_nodes[before].parent
    is_heading = any(e.tag in HEADING_TAGS for e in (holder, *holder.iterancestors()))
    return column.label if is_heading else None


def _label_name(label: str) -> str | None:
    words = re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|['’]|\.(?=\w\b)", "", label).lower())
    return _identifier(words) if len(words) <= _LONGEST_NAME else None


def _from_classes(element: Element, column: CellColumn) -> Iterator[Name]:
    ignored, page = _LAYOUT_WORDS | _RECORD_NOUNS, column.first_sample.page
    has_few = len(element.get("class", "").split()) <= 2  # Many classes are mostly utilities.
    for written, name in _own_names(element):
        words = [word for word in words_of(name) if word not in ignored and len(word) > 2]
        if words and written.lower().startswith(words[0]) and _is_namespaced(written, page):
            del words[0]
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


def _is_namespaced(name: str, page: Page) -> bool:
    """Whether its first word begins many of the page's classes, as a theme's or plug-in's does."""
    first = words_of(name)[0]
    is_common = page.shared(_first_words)[first] >= _CLASSES_OF_A_NAMESPACE
    return is_common and first != name and first not in _VALUE_NOUNS


def _first_words(page: Page) -> Counter[str]:
    return Counter(word for name in page.shared(_spans_by_class) for word in words_of(name)[:1])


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
    """A name such as `price`, `date` or `rank`, if all the values are one."""
    if column.is_list:
        return None
    texts = {texts[0] for texts in column.texts.values()}
    if all(map(is_price, texts)):
        return "price"
    if _is_rank(column):
        return "rank"
    for name, form in _NAMES_BY_FORM.items():
        if all(map(form.fullmatch, texts)):
            return name
    for field_type in likely_types(column.first, "", texts):
        with suppress(ValueError):
            for text in [stamp] if (stamp := column.first.element.get("datetime")) else texts:
                field_type().convert(text)
            return _NAMES_BY_TYPE.get(field_type)
    return None


def _is_rank(column: CellColumn) -> bool:
    """Whether the rows count up from 1."""
    texts = [text.strip("#.") for (text,) in column.texts.values()]
    if (
        column.first_sample.is_whole_page
        or texts[:1] != ["1"]
        or not all(map(str.isdecimal, texts))
    ):
        return False
    return column.fill == 1 and all((len(a), a) < (len(b), b) for a, b in pairwise(texts))


def _from_unit(column: CellColumn) -> str | None:
    """`reviews` for `12 reviews`."""
    units = {_COUNTED.fullmatch(texts[0].lower()) for texts in column.texts.values()}
    words = {unit[1] if unit else "" for unit in units}
    is_one = len({word.removesuffix("s") for word in words}) == 1
    return _identifier(max(words).split()) if is_one else None


def list_name(row: Element, field_names: Container[str] = ()) -> str:
    """`products` for a list of `li.product`, or of records with a price and a picture."""
    kind = row.get("itemtype", "").rpartition("/")[2]
    elements = (row, *islice(row.iterdescendants("*"), 3), *islice(row.iterancestors(), 2))
    classes = (element.get("class", "").split() for element in elements)
    by_fields = "product" if "price" in field_names and "image" in field_names else ""
    names = [kind, *(name for some in classes for name in some[:2]), by_fields, str(row.tag)]
    words = (re.sub("ies$", "y", word).removesuffix("s") for n in names for word in words_of(n))
    return _plural(next((word for word in words if word in _RECORD_NOUNS), "record"))


def _plural(noun: str) -> str:
    return re.sub("(?<![aeou])y$", "ie", noun) + "s"


def _identifier(words: Iterable[str]) -> str | None:
    name = unicodedata.normalize("NFKC", "_".join(words))
    if not name.isidentifier() or len(name) < 2:
        return None
    return f"{name}_" if keyword.iskeyword(name) else name


def unused(name: str, taken: Container[str]) -> str:
    numbered = (f"{name}_{number}" for number in count(2))
    return name if name not in taken else next(one for one in numbered if one not in taken)
