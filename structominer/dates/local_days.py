"""Which day it is for a publisher at a moment in UTC."""

from __future__ import annotations

from datetime import date, datetime, timedelta

NEAR_MIDNIGHT = frozenset({21, 22, 23, *range(8)})
"""The hours in UTC at which many publishers have another day."""

_EUROPEAN = "de it nl pl cs sk hu sv da no nb fi ro bg el hr sl sr bs sq uk tr ca et lv lt"
_ASIAN = "ja ko zh id th vi hi bn fa ar he"
_HOURS = {
    **dict.fromkeys(_EUROPEAN.split(), range(6, 21)),
    **dict.fromkeys(_ASIAN.split(), range(6, 15)),
    **dict.fromkeys(("es", "fr", "pt"), range(8, 20)),
}
_LIKELY_HOURS = {"en_us": range(8, 24), "en_gb": range(6, 23), "en": range(8, 20)}


def days_around(moment: datetime) -> set[date]:
    """The days that it is somewhere on earth."""
    return {(moment + timedelta(hours=hours)).date() for hours in (-10, 0, 13)}


def same_day_hours(locale: str | None, trusts_english: bool) -> range:
    """The hours in UTC at which it is the same day wherever a language is published.

    Sites all over the world keep English as a default, so its hours take trust.
    """
    name = (locale or "").lower().replace("-", "_")
    likely = _LIKELY_HOURS.get(name) if trusts_english else None
    return _HOURS.get(name[:2]) or likely or range(0)
