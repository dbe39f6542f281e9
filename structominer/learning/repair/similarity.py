"""Scores how well a location on the new page corresponds to one on an old page.

A redesign changes some of a value's names, tags and neighbours, but seldom all. So each trait adds
a weight, and none decides alone.
"""

from __future__ import annotations

from collections.abc import Set

from structominer.learning.repair.locations import Location

_BEFORE = (3.0, 0.6, 0.3)
_AFTER = (1.5, 0.5, 0.3)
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
_OTHER_SCALE = -2.0
_IN_TITLE = 2.0
_NEAR_ON_PAGE = 1.0
_HIDDEN = -4.0
_STRUCK = -12.0
"""A struck-out old price has the place, names and often the text of the price. This outweighs them.
"""


def similarity(old: Location, new: Location, field_names: Set[str]) -> float:
    """The sum of the weights. It does not include whether the two texts are equal."""
    if bool(old.text) != bool(new.text):
        return 0
    return _by_neighbours(old, new) + _by_markup(old, new, field_names) + _by_text(old, new)


def _by_neighbours(old: Location, new: Location) -> float:
    counts = new.index.word_counts
    weight = 0.0
    for weights, ours, theirs in (_BEFORE, old.before, new.before), (_AFTER, old.after, new.after):
        for gain, one, other in zip(weights, ours, theirs, strict=False):
            # A neighbour from the old page's title counts only if the new title has it too.
            if one == other and (one in new.index.title or one not in old.index.title):
                weight += gain * max(counts[one] ** -0.5, 0.5)
    if old.label and new.before[:1] == [old.label]:
        weight += _SAME_LABEL
    elif new.label or (old.label and counts[old.label]):
        # A label that both pages have belongs to some other value. A new one may be a rewording.
        is_taken = bool(old.index.word_counts[new.label or ""] and new.label)
        weight += _OTHER_LABEL * (is_taken or bool(old.label and counts[old.label]))
    apart = abs(_depth_in_page(old) - _depth_in_page(new))
    return weight + _NEAR_ON_PAGE * max(1 - 4 * apart, 0)


def _depth_in_page(location: Location) -> float:
    return location.span.start / (len(location.index.words) + 1)


def _by_markup(old: Location, new: Location, field_names: Set[str]) -> float:
    tag = new.element.tag
    is_same_tag = old.element.tag == tag and old.is_text_node == new.is_text_node
    rarity = 1 / max(old.index.tag_counts[tag], new.index.tag_counts[tag])
    return (
        is_same_tag * (_SAME_TAG + _ONLY_SUCH_TAG * rarity)
        + _NAMES * _shared(old.names, new.names, if_none=0.2)
        + _NAMED_LIKE_FIELD * bool(field_names & new.names)
        + _OUTER_NAMES * _shared(old.outer_names, new.outer_names, if_none=0.2)
        + _OUTER_TAGS * _shared(old.outer_tags, new.outer_tags, if_none=1)
        + _INNER_TAGS * _shared(old.inner_tags, new.inner_tags, if_none=1)
        + _HIDDEN * (old.is_hidden != new.is_hidden)
        + _STRUCK * (old.is_struck != new.is_struck)
    )


def _by_text(old: Location, new: Location) -> float:
    shorter, longer = sorted((len(old.text) + 1, len(new.text) + 1))
    return (
        _SAME_KIND * (old.kind == new.kind)
        + _TOKENS * _shared(old.tokens, new.tokens, if_none=0)
        + _LENGTH * shorter / longer
        + _OTHER_SCALE * (longer > 6 * shorter + 20)
        + _IN_TITLE * (old.is_in_title and new.is_in_title)
    )


def _shared(one: Set[object], other: Set[object], if_none: float) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else if_none
