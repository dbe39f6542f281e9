"""What a date is called, by the words around it or by its markup."""

from __future__ import annotations

import re

from structominer.dates.evidence import Label
from structominer.dates.keys import meaning_of_key
from structominer.dates.roles import own_roles, roles_around
from structominer.dates.vocabulary import label_after, label_before
from structominer.values.text import Element

_LABEL_REACH = 45
# "Ruling of", "Sitzung am" and "Source: Courier,", but not "von Ann am".
_OF_SOMETHING = re.compile(r"(?!.*\b(?i:von|by) [A-Z]).*[a-zß] (?:am|vom|of)|(?:Quelle|Source):.*")
_UP_TO_A_DATE = re.compile(r".*\d{4}")


def label_of(
    element: Element, before: str, after: str = "", use_markup: bool = True
) -> tuple[Label, list[str]]:
    """The label, and the reasons that it gives. Words overrule markup."""
    before = _UP_TO_A_DATE.sub("", before[-_LABEL_REACH:], 1).strip()
    said = label_before(before) or label_after(after)
    marked, reasons = _label_in_markup(element) if use_markup else (None, [])
    if said in ("published", "updated") and "labelled as something else" not in reasons:
        label: Label = "updated" if said == "updated" else "published"
        return label, ["labelled in words", *(reasons if marked == label else [])]
    if reasons:
        return marked, reasons
    if said:
        return None, ["labelled as something else"]
    is_in_cell = element.tag in ("td", "dd") and before[-1:].isalpha()
    is_in_cell = is_in_cell and before[-3:] not in (element.text or "")
    if is_in_cell or before.endswith(":"):
        return None, ["under an unknown label"]
    return None, ["perhaps of an event"] if _OF_SOMETHING.fullmatch(before) else []


def _label_in_markup(element: Element) -> tuple[Label, list[str]]:
    parent = element.getparent()
    nodes = (element,) if parent is None else (element, parent)
    for node in nodes:
        key = (node.get("itemprop") or node.get("property") or "").lower()
        if "datepublished" in key or node.get("pubdate") is not None:
            return "published", ["labelled by microdata"]
        if key:
            is_date, label = meaning_of_key(key)
            if label:
                return label, ["labelled by microdata"]
            if not is_date and key.endswith(("date", "time")):
                return None, ["labelled as something else"]
    for node in nodes:
        roles = own_roles(node)
        if "other date" in roles:
            return None, ["labelled as something else"]
        if "published" in roles and "date" in roles_around(element):
            return "published", ["labelled by class"]
        if "updated" in roles:
            return "updated", ["labelled by class"]
    return None, []
