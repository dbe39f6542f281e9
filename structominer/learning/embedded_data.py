"""Proposes sources for a value in schema.org items and in the JSON of scripts."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from structominer.embedded.catalog import Catalog
from structominer.embedded.items import Item
from structominer.embedded.scripts import blocks_in, is_json_ld, page_as_json
from structominer.embedded.vocabulary import key_of, short_name, with_subtypes
from structominer.errors import ConversionError, LearningError
from structominer.learning import costs
from structominer.learning.element_tests import is_identifier
from structominer.learning.examples import Sample
from structominer.learning.names import name_similarity, stable_part
from structominer.learning.spellings import converts, may_hold, spans_of
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.json import JSON
from structominer.sources.matches import Data, text_of
from structominer.sources.schema_item import SchemaItem
from structominer.sources.schema_org import SchemaOrg
from structominer.values.text import Element

Keys = tuple[str | int, ...]

_DEEPEST_ITEM = 3
_DEEPEST_JSON = 14
_LONGEST_SURROUNDINGS = 80
_AROUND_THE_SUBJECT = ("WebPage", "WebSite", "BreadcrumbList", "MediaObject", "WebPageElement")
_FAMILIES = ("Article", "Product", "Event", "LocalBusiness")
_PLAIN_KEY = re.compile(r"[A-Za-z_]\w*", re.ASCII)


class DataText(NamedTuple):
    """A text in embedded data, with the keys that lead to it."""

    cost: float
    holder: tuple[str, str | None]
    """What the path starts from: `("type", "Recipe")`, or an option of `JSON` and its value."""
    keys: Keys
    text: str


class DataPath(NamedTuple):
    cost: float
    make: Callable[..., Source]
    arguments: tuple[Any, ...]
    needs_hole: bool


def value_paths(sample: Sample, name: str, value: Any, kind: type, *, many: bool) -> list[DataPath]:
    """The sources for a value or, with `many`, for a list that it is an item of."""
    return [
        path
        for entry, needs_hole in _entries_of(sample, value, kind)
        for path in _paths(entry, entry.keys, name, many, needs_hole)
    ]


def holder_paths(sample: Sample, name: str, value: Any, kind: type, many: bool) -> list[DataPath]:
    """The sources for the objects that hold a value."""
    return [
        path
        for entry, _ in _entries_of(sample, value, kind)
        for length in range(len(entry.keys))
        if length or entry.holder[1]
        for path in _paths(entry, entry.keys[:length], name, many, needs_hole=False)
    ]


def _paths(
    entry: DataText, keys: Keys, name: str, many: bool, needs_hole: bool
) -> Iterator[DataPath]:
    names = [key for key in keys if isinstance(key, str)]
    cost = entry.cost + costs.STEP * len(names[1:])
    # `author.name` fits a field called `author`, not one called `name` or `title`.
    meaningful = names[:-1] if names[1:] and names[-1] == "name" else names
    cost += name_similarity(name, " ".join(meaningful[-2:]))
    option, argument = entry.holder
    if option == "type":
        # An Article's `name` is the page's title, which often includes the site's name.
        cost += costs.STEP * 2 * ((argument, names) == ("Article", ["name"]))
        yield DataPath(cost, SchemaOrg, (argument, ".".join(names)), needs_hole)
        return
    indexes = [at for at, key in enumerate(keys) if isinstance(key, int)]
    choices = dict.fromkeys([tuple(indexes[-1:]), tuple(indexes)]) if many else [()]
    for wildcards in choices:
        positions = costs.POSITION * (len(indexes) - len(wildcards))
        yield DataPath(
            cost + positions, _json, (_jmespath(keys, wildcards), *entry.holder), needs_hole
        )


def _json(path: str, option: str, argument: str | None) -> Source:
    return JSON(path, **{option: argument})


def _jmespath(keys: Keys, wildcards: Sequence[int]) -> str:
    steps = []
    for at, key in enumerate(keys):
        if isinstance(key, str):
            steps.append("." + (key if _PLAIN_KEY.fullmatch(key) else json.dumps(key)))
        else:
            steps.append(f"[{key}]" if at not in wildcards else "[]" if wildcards[1:] else "[*]")
    return "".join(steps).removeprefix(".") or "@"


def _entries_of(sample: Sample, value: Any, kind: type) -> Iterator[tuple[DataText, bool]]:
    """The entries that are the value or hold it, and whether it is only part of each."""
    longest = len(str(value)) + _LONGEST_SURROUNDINGS
    for entry in _entries(sample, value):
        if len(entry.text) <= longest and may_hold(entry.text, value):
            if converts(entry.text, value, kind):
                yield entry, False
            elif spans_of(entry.text, value, kind):
                yield entry, True


def _entries(sample: Sample, value: Any) -> Iterator[DataText]:
    scope, page = sample.scope, sample.page
    if isinstance(scope, SchemaItem):
        yield from _in_item(scope, page, partial(DataText, costs.SCHEMA_ORG, ("type", None)))
    elif isinstance(scope, Data):
        yield from _in_json(scope.value, partial(DataText, costs.SCHEMA_ORG, ("css", None)))
    elif sample.is_whole_page and page.shared(page_as_json):
        yield from page.shared(_in_json_page)
    elif sample.is_whole_page:
        yield from page.shared(_in_items)
        yield from _in_scripts(page, value)


def json_texts(sample: Sample) -> list[str]:
    """The values of a sample that is JSON, and so has no text in a tree."""
    is_json = isinstance(sample.scope, Data) or sample.page.shared(page_as_json)
    return [entry.text for entry in _entries(sample, None)] if is_json else []


def _in_json_page(page: Page) -> list[DataText]:
    try:
        matches = JSON().find(page.root, page)
    except ConversionError as error:
        raise LearningError(f"a page cannot be read: {error.reason}") from None
    entry = partial(DataText, costs.SCHEMA_ORG, ("css", None))
    return [text for m in matches if isinstance(m, Data) for text in _in_json(m.value, entry)]


def _in_items(page: Page) -> list[DataText]:
    items = [i for i in page.shared(Catalog).items if i.parent is None or i.role == "mainentity"]
    firsts = {_stable_type(i): i for i in reversed(items) if i.type_names}
    subject = max(firsts.values(), key=_prominence, default=None)
    entries: list[DataText] = []
    for type_name, item in reversed(firsts.items()):
        if _PLAIN_KEY.fullmatch(type_name):
            is_about_site = item.is_a(*_AROUND_THE_SUBJECT, "Organization", "Person")
            cost = costs.SCHEMA_ORG + costs.MINOR_ITEM * (item is not subject) * (1 + is_about_site)
            try:
                schema_item = SchemaItem(page.shared(Catalog).main(type_name) or [item])
            except ConversionError:
                continue  # The main item of this type may be in a broken block.
            entries += _in_item(schema_item, page, partial(DataText, cost, ("type", type_name)))
    return entries


def _stable_type(item: Item) -> str:
    """The narrowest type, or its family: a site may mix `BlogPosting` with `NewsArticle`."""
    narrowest = min(map(short_name, item.type_names), key=lambda name: len(with_subtypes(name)))
    return next((name for name in _FAMILIES if key_of(narrowest) in with_subtypes(name)), narrowest)


def _prominence(item: Item) -> tuple[bool, int]:
    """The item with the most properties is taken for the page's subject."""
    return not item.is_a(*_AROUND_THE_SUBJECT), len(list(item.names()))


def _in_item(
    schema_item: SchemaItem, page: Page, entry: Callable[[Keys, str], DataText], keys: Keys = ()
) -> Iterator[DataText]:
    names = dict.fromkeys(name for item in schema_item.descriptions for name in item.names())
    for name in filter(_PLAIN_KEY.fullmatch, names):
        for match in schema_item.at((key_of(name),), every=True):
            if not isinstance(match, SchemaItem):
                yield entry((*keys, name), text_of(match, page))
            elif len(keys) < _DEEPEST_ITEM - 1:
                yield from _in_item(match, page, entry, (*keys, name))


def _in_scripts(page: Page, value: Any) -> Iterator[DataText]:
    # Search for ASCII letters and digits only, since a script may escape the rest.
    word = max(re.findall("[A-Za-z0-9]+", value), key=len, default="") if type(value) is str else ""
    known: dict[Element, list[DataText]] = page.cache("script texts")
    for script, text in page.shared(_scripts):
        if word in text:
            if script not in known:
                known[script] = list(_in_script(script, text, page))
            yield from (entry for entry in known[script] if word in entry.text)


def _scripts(page: Page) -> list[tuple[Element, str]]:
    return [(s, s.text or "") for s in page.root.iter("script") if not is_json_ld(s)]


def _in_script(script: Element, text: str, page: Page) -> Iterator[DataText]:
    identifier = script.get("id", "")
    for block in blocks_in(text, page, script):
        if block.variable and stable_part(block.variable) == block.variable:
            holder = "variable", block.variable
        elif is_identifier(identifier) and stable_part(identifier) == identifier:
            holder = "css", f"#{identifier}"
        elif script.get("type") == "application/json":
            holder = "css", 'script[type="application/json"]'
        else:
            continue
        yield from _in_json(block.value, partial(DataText, costs.SCRIPT_JSON, holder))


def _in_json(
    data: Any, entry: Callable[[Keys, str], DataText], keys: Keys = ()
) -> Iterator[DataText]:
    if not isinstance(data, dict | list):
        yield entry(keys, Data(data).text)
    elif len(keys) < _DEEPEST_JSON:
        for key, child in data.items() if isinstance(data, dict) else enumerate(data):
            if not (isinstance(key, str) and re.search(r"\d{3}", key)):
                yield from _in_json(child, entry, (*keys, key))
