"""The tests that describe one element in a selector: by its tag, attributes or text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lxml import etree

from structominer.learning import costs
from structominer.learning.names import is_style, name_similarity, stable_part, words_of
from structominer.values.text import Element
from structominer.xpath.syntax import quote

is_identifier = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*").fullmatch
_PLAIN_VALUE = re.compile(r"[\w #:./%-]{1,60}", re.ASCII)
_ROLE = re.compile(
    r"itemprop|property|name|data-(?:test|qa|cy|e2e|aut|auto|automation|hook)(?:-?id)?"
)
_MINOR_ROLES = ("rel", "role", "data-label", "data-th", "data-stat", "data-field", "headers")
_LAYOUT = ("width", "size", "color", "bgcolor", "colspan", "align")
_SEMANTIC_TAGS = frozenset({"title", "time", "address", "main", "article", "cite", "ins", "h2"})
_MAX_STEPS = 3

_UNIT = re.compile(r"(?:(?<=\d)|(?<=\d ))(?!(?:st|nd|rd|th|and|or|de)\b)[a-z]{2,}\b|[$€£¥%]")
_NUMBERS_AND_MARKS = re.compile(r"[\d ()+./-]{7,}", re.ASCII)
_LONGEST_VALUE = 50


class ElementTest(NamedTuple):
    """A test for one element, as XPath and, if possible, as CSS."""

    cost: float
    css: str | None
    xpath: str


def _tag_test(element: Element, is_xml: bool) -> ElementTest:
    """The element's tag, and nothing else."""
    tag = str(element.tag)
    name = etree.QName(tag).localname if tag.startswith("{") else tag
    if element.prefix or not is_identifier(name):
        written = f"{element.prefix}:{name}" if element.prefix else name
        return ElementTest(costs.CLASS, None, f"*[name()={quote(written)}]")
    if is_xml:
        return ElementTest(costs.CLASS, None, name)
    cost = costs.SEMANTIC_TAG if name in _SEMANTIC_TAGS else costs.TAG
    return ElementTest(costs.MAIN_HEADING if name == "h1" else cost, name, name)


class ElementDescriber:
    """Lists the tests for elements, for one field. It skips names that are made from `value`."""

    def __init__(self, field_name: str, value: object, is_xml: bool) -> None:
        self.field_name = field_name
        self.is_xml = is_xml
        self._value_words = set(words_of(str(value)[:200])) - set(words_of(field_name))
        self._tags: dict[Element, ElementTest] = {}
        self._steps: dict[Element, list[ElementTest]] = {}

    def tag(self, element: Element) -> ElementTest:
        if (step := self._tags.get(element)) is None:
            step = _tag_test(element, self.is_xml)
            if step.cost != costs.TAG:
                step = step._replace(cost=step.cost + name_similarity(self.field_name, step.xpath))
            self._tags[element] = step
        return step

    def named(self, element: Element) -> list[ElementTest]:
        """The best few tests that are more specific than a common tag."""
        if element not in self._steps:
            steps = [*self._by_attributes(element), self.tag(element)]
            meaningful = [step for step in steps if step.cost < costs.TAG]
            self._steps[element] = sorted(meaningful, key=lambda step: step.cost)[:_MAX_STEPS]
        return self._steps[element]

    def _by_attributes(self, element: Element) -> Iterator[ElementTest]:
        if element.tag in ("html", "body"):
            return
        tag = _tag_test(element, self.is_xml)
        for name, text in element.items():
            if name == "class":
                yield from self._by_classes(text.split(), tag)
            elif name == "id":
                yield from self._by_name("id", text, costs.ID, tag)
            elif not _PLAIN_VALUE.fullmatch(text):
                continue
            elif name in _LAYOUT:
                yield _with_attribute(tag, costs.LAYOUT_ATTRIBUTE, name, text)
            elif (cost := self._role_cost(name, text)) and not self._is_made_from_value(text):
                yield _with_attribute(
                    tag, cost + name_similarity(self.field_name, text), name, text
                )

    def _role_cost(self, name: str, text: str) -> float | None:
        """The cost of an attribute that says what the element is for."""
        if stable_part(text) != text:
            return None
        if _ROLE.fullmatch(name):
            return costs.ITEMPROP if name == "itemprop" else costs.ROLE_ATTRIBUTE
        is_own = name.startswith("data-") and is_identifier(name) and is_identifier(text)
        is_meaningful = name in _MINOR_ROLES or (is_own and name_similarity(self.field_name, text))
        return costs.SEMANTIC_TAG if is_meaningful else None

    def _by_classes(self, names: list[str], tag: ElementTest) -> Iterator[ElementTest]:
        # The more classes an element has, the likelier each is to be a style or a state.
        cost = costs.CLASS + 0.1 * min(len(names) - 1, 10)
        if sum(map(is_style, names)) * 2 >= len(names) > 3:
            cost = costs.STYLE_CLASS
        steps = sorted(step for name in names for step in self._by_name("class", name, cost, tag))
        yield from steps
        whole = [step for step in steps if step.css and step.css.startswith(".")][:2]
        if len(whole) == 2:
            first, second = whole
            both = first.xpath + second.xpath.removeprefix(tag.xpath)
            yield ElementTest(second.cost + 0.05, f"{first.css}{second.css}", both)

    def _by_name(
        self, attribute: str, name: str, cost: float, tag: ElementTest
    ) -> Iterator[ElementTest]:
        stem = stable_part(name)
        if not is_identifier(stem) or self._is_made_from_value(stem):
            return
        gain = name_similarity(self.field_name, stem)
        if stem != name:
            sign, test = ("^=", "starts-with") if attribute == "id" else ("*=", "contains")
            css = tag.css and f'{tag.css}[{attribute}{sign}"{stem}"]'
            cost = costs.STYLE_CLASS if is_style(stem) and not gain else costs.NAME_STEM
            yield ElementTest(cost + gain, css, f'{tag.xpath}[{test}(@{attribute}, "{stem}")]')
            return
        if attribute == "class" and is_style(name) and not gain:
            cost = costs.STYLE_CLASS
        elif not gain:
            cost += costs.NUMBERED_NAME * sum(map(str.isdigit, words_of(name))) ** 2
        sign, test = ("#", f'@id="{name}"') if attribute == "id" else (".", f'has-class("{name}")')
        yield ElementTest(cost + gain, tag.css and sign + name, f"{tag.xpath}[{test}]")

    def _is_made_from_value(self, name: str) -> bool:
        """Whether the name contains the value, as `author-jane-doe` and `in-stock` do."""
        words = self._value_words
        return bool(words) and words <= set(words_of(name))


def _with_attribute(tag: ElementTest, cost: float, name: str, text: str) -> ElementTest:
    css = tag.css and f'{"" if name == "itemprop" else tag.css}[{name}="{text}"]'
    return ElementTest(cost, css, f'{tag.xpath}[@{name}="{text}"]')


def value_predicate(values: Sequence[Any]) -> str | None:
    """An XPath test for a unit that all values share (`kg`), or for their pattern of digits.

    Shared words are never used: three Hyundais in the examples say nothing about the fourth car.
    """
    if not all(
        isinstance(v, str) and len(v) <= _LONGEST_VALUE and re.search(r"\d", v) for v in values
    ):
        return None
    units = [unit for unit in _UNIT.findall(values[0]) if all(unit in value for value in values)]
    if units:
        return f"contains(., {quote(max(units, key=len))})"
    patterns = {_pattern(value) for value in values}
    if len(patterns) == 1 and all(map(_NUMBERS_AND_MARKS.fullmatch, values)):
        return f"re:test(., {quote(patterns.pop())})"
    return None


def unit_predicate(after: str) -> str | None:
    """An XPath test for the word after a number, without its plural s: `bath` in `2 baths`."""
    unit = _UNIT.match(f"0{after}", 1 + after.startswith(" "))
    return unit and f"contains(., {quote(re.sub(r'(?<=...)s$', '', unit[0]))})"


def _pattern(code: str) -> str:
    escaped = re.sub(r"[()+.]", r"\\\g<0>", code.strip())
    return re.sub(r"\d+", lambda run: rf"\d{{{len(run[0])}}}", escaped).replace(" ", r"\s*")
