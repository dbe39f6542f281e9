"""Dates written for programs. Most are ISO 8601, so the other readers load when first needed."""

from __future__ import annotations

from structominer.dates.evidence import Reading
from structominer.values.dates import read_iso
from structominer.values.locales import LocaleHint


def read_stamp(text: str, locale: LocaleHint) -> Reading | None:
    """The date in an attribute or a JSON value."""
    text = text.strip()
    if moment := read_iso(text):
        return Reading((moment.date(),), text, moment)
    if not any(map(str.isdigit, text)):
        return None
    from structominer.dates.reading import read_other_stamp

    return read_other_stamp(text, locale)
