"""Collects dates from where they are seldom found: scripts and the page's title."""

from __future__ import annotations

import re
from collections.abc import Iterator

from structominer.dates.evidence import Candidate, Reading, candidates_for
from structominer.dates.reading import read_line, read_stamp
from structominer.dates.vocabulary import meaning_of_key
from structominer.values.date_mentions import normalize
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

_STAMP = re.compile(r"""(20\d\d-\d\d-\d\d[^"'\\]{0,25})["'\\]""")
_KEY_BEFORE = re.compile(r"""\b(\w{4,40})\\?["']? ?[:=] ?\\?["']$""")
_TITLE_PARTS = re.compile(r" [-|:·•] |[()]")


def from_scripts(root: Element, locale: LocaleHint) -> Iterator[Candidate]:
    """Stamps with keys such as `publishedAt`, if they all agree: several days are a list."""
    stamps: dict[str, tuple[str, Reading]] = {}
    for script in root.iter("script"):
        text = script.text or ""
        if "ld+json" in script.get("type", "").lower():
            continue
        for stamp in _STAMP.finditer(text):
            key = _KEY_BEFORE.search(text, max(stamp.start() - 46, 0), stamp.start())
            is_publication = key and meaning_of_key(key[1].lower().removesuffix("at") + "date")[1]
            if key and is_publication == "published" and (reading := read_stamp(stamp[1], locale)):
                stamps.setdefault(stamp[1][:10], (key[1], reading))
                if len(stamps) > 1:
                    return
    for name, reading in stamps.values():
        yield from candidates_for(
            reading, "script", "published", f"script key {name!r}", "named in a script"
        )


def from_title(title: str, locale: LocaleHint) -> Iterator[Candidate]:
    """A date that stands apart in a title, as in "Bridge reopens | 3 March 2020"."""
    for part in _TITLE_PARTS.split(normalize(title[:500])):
        for mention, days in read_line(part, locale):
            if not mention.start and len(part) - mention.end < 12:
                yield from candidates_for(
                    Reading(days, part), "text", None, "the title", "in the title"
                )
