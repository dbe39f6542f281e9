"""The hours in UTC at which it is the same day in all the places that publish in a language."""

from __future__ import annotations

_EUROPEAN = "de it nl pl cs sk hu sv da no nb fi ro bg el hr sl sr bs sq uk tr ca et lv lt"
_ASIAN = "ja ko zh id th vi hi bn fa ar he"
_HOURS = {
    **dict.fromkeys(_EUROPEAN.split(), range(6, 21)),
    **dict.fromkeys(_ASIAN.split(), range(6, 15)),
    **dict.fromkeys(("es", "fr", "pt"), range(8, 20)),
}
_LIKELY_HOURS = {"en_us": range(8, 24), "en_gb": range(6, 23), "en": range(8, 20)}


def same_day_hours(locale: str | None, trusts_english: bool) -> range:
    """Sites all over the world keep English as a default, so its hours take trust."""
    name = (locale or "").lower().replace("-", "_")
    likely = _LIKELY_HOURS.get(name) if trusts_english else None
    return _HOURS.get(name[:2]) or likely or range(0)
