"""Scores how well a location on the new page corresponds to one on an old page.

A redesign changes some of a value's names, tags and neighbours, but seldom all. So each trait adds
a weight, and none decides alone.
"""

from __future__ import annotations

from collections.abc import Set
from math import inf

from structominer.learning.names import name_similarity
from structominer.learning.repair.locations import Location

_BEFORE = 3.0
_AFTER = 1.5
_SAME_LABEL = 1.5
_OTHER_LABEL = -2.5
_SAME_TAG = 0.8
_ONLY_SUCH_TAG = 1.7
_NAMES = 2.5
_NAMED_LIKE_FIELD = 0.7
_OUTER_NAMES = 1.5
_OUTER_TAGS = 1.2
_INNER_TAGS = 0.6
_SAME_KIND = 1.0
_TOKENS = 2.0
_LENGTH = 0.8
_IN_TITLE = 2.0
_NEAR_ON_PAGE = 1.0


def similarity(old: Location, new: Location, field_name: str = "") -> float:
    """The sum of the weights. It does not include whether the two texts are equal."""
    # A struck-out old price has the place, names and often the text of the price.
    if old.is_struck != new.is_struck:
        return -inf
    if bool(old.text) != bool(new.text) or old.is_hidden != new.is_hidden:
        return 0
    return _by_neighbours(old, new) + _by_markup(old, new, field_name) + _by_text(old, new)


def _by_neighbours(old: Location, new: Location) -> float:
    counts = new.index.word_counts
    weight = 0.0
    for gain, one, other in (_BEFORE, old.before, new.before), (_AFTER, old.after, new.after):
        # A neighbour from the old page's title counts only if the new title has it too.
        if one and one == other and (one in new.index.title or one not in old.index.title):
            weight += gain * max(counts[one] ** -0.5, 0.5)
    if old.label and new.before == old.label:
        weight += _SAME_LABEL
    # A label that both pages have belongs to some other value. A new one may be a rewording.
    elif new.label in old.index.word_counts or old.label in counts:
        weight += _OTHER_LABEL
    apart = abs(_depth_in_page(old) - _depth_in_page(new))
    return weight + _NEAR_ON_PAGE * max(1 - 4 * apart, 0)


def _depth_in_page(location: Location) -> float:
    return location.span.start / (len(location.index.words) + 1)


def _by_markup(old: Location, new: Location, field_name: str) -> float:
    tag = new.element.tag
    is_same_tag = old.element.tag == tag and old.is_text_node == new.is_text_node
    rarity = 1 / max(old.index.tag_counts[tag], new.index.tag_counts[tag])
    return (
        is_same_tag * (_SAME_TAG + _ONLY_SUCH_TAG * rarity)
        + _NAMES * _shared(old.names, new.names, if_none=0.2)
        + _NAMED_LIKE_FIELD * any(name_similarity(field_name, name) for name in new.names)
        + _OUTER_NAMES * _shared(old.outer_names, new.outer_names, if_none=0.2)
        + _OUTER_TAGS * _shared(old.outer_tags, new.outer_tags, if_none=1)
        + _INNER_TAGS * _shared(old.inner_tags, new.inner_tags, if_none=1)
    )


def _by_text(old: Location, new: Location) -> float:
    shorter, longer = sorted((len(old.text) + 1, len(new.text) + 1))
    return (
        _SAME_KIND * (old.kind == new.kind)
        + _TOKENS * _shared(old.tokens, new.tokens, if_none=0)
        + _LENGTH * shorter / longer
        + _IN_TITLE * (old.is_in_title and new.is_in_title)
    )


def _shared(one: Set[object], other: Set[object], if_none: float) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else if_none
