"""What the tags, classes and microdata around a date say that it is."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice

from structominer.dates.evidence import DateLabel
from structominer.dates.features import FOR_DATES, IN_BYLINE, OTHER_LABEL, UPDATE_BY_CLASS
from structominer.dates.vocabulary import meaning_of_key
from structominer.values.text import Element

# These are searched for in the words of an element's tag, class and id: "postDate" is "post date".
_ROLES = {
    role: re.compile(pattern)
    for role, pattern in {
        FOR_DATES: r"(?<!vali)(?<!candi)(?<!up)date|datum|fecha|time\b|timestamp|\bzeit\b"
        r"|\bpublished|\bposted|\bcreated\b|\bupdated?\b|modified|lastmod",
        IN_BYLINE: r"^address\b|byline|meta|author|autor|submitted|info\b|\bdetails?\b|credit"
        r"|\bstand\b",
        "published": r"\bpublished|\bpub(?:lish(?:ing)?|lication)?(?:date|time)?\b|\bposted"
        r"|\bcreated\b",
        "updated": r"\b(?:last)?updated?\b|modif|lastmod|\bedited\b",
        "other": r"\b(?:start|end|expiry|join|due|birth|current) ?(?:date|time)\b|datepicker"
        r"|countdown|\btoday|\bclock\b|\bheute\b|shipping|delivery",
    }.items()
}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Classes that name a post's topics, a state or an icon say nothing of its role.
_NO_ROLE = re.compile(r"(?<!\S)(?:(?:category|tag|status|has|no|fa)-|\S*icon)\S*")


def label_in_markup(holder: Element) -> tuple[DateLabel, list[str]]:
    """The label that the holder or its parent gives, and the features that go with it."""
    nodes = [holder, *islice(holder.iterancestors(), 1)]
    for node in nodes:
        key = (node.get("itemprop") or node.get("property") or "").lower()
        if "datepublished" in key or node.get("pubdate") is not None:
            return "published", ["labelled by microdata"]
        is_date, label = meaning_of_key(key)
        if label:
            return label, ["labelled by microdata"]
        if not is_date and key.endswith(("date", "time")):
            return None, [OTHER_LABEL]
    for roles in map(_own_roles, nodes):
        if "other" in roles:
            return None, [OTHER_LABEL]
        if "published" in roles:
            return "published", ["labelled by class"]
        if "updated" in roles:
            return "updated", [UPDATE_BY_CLASS]  # Many themes call every date so.
    return None, []


def roles_around(holder: Element) -> list[str]:
    """Whether the holder, its parent or its grandparent is marked up as a date or a byline."""
    roles: frozenset[str] = frozenset()
    for node in (holder, *islice(holder.iterancestors(), 2)):
        if node.tag in ("body", "article", "main"):
            break
        roles |= _own_roles(node)
    return [role for role in (FOR_DATES, IN_BYLINE) if role in roles]


def _own_roles(element: Element) -> frozenset[str]:
    return _roles(str(element.tag), element.get("class", ""), element.get("id", ""))


@lru_cache(maxsize=8192)
def _roles(tag: str, classes: str, name: str) -> frozenset[str]:
    words = " ".join(_WORD.findall(_NO_ROLE.sub("", f"{tag} {classes} {name}"))).lower()
    return frozenset([role for role, pattern in _ROLES.items() if pattern.search(words)])
