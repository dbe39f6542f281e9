"""The times of real recipes."""

import re
from datetime import timedelta

from corpora import load_corpus
from helpers import document

from structominer import DurationField, SchemaOrg, TextField

TOTAL_TIME = SchemaOrg("Recipe", "totalTime")
Recipe = document(text=TextField(TOTAL_TIME, optional=True), total=DurationField(TOTAL_TIME))
VALID = re.compile(r"P(?=.*\d)(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?)?")


def test_every_valid_total_time_is_read():
    checked = 0
    for row in load_corpus("recipes"):
        recipe = Recipe(row["page"], strict=False)
        if valid := VALID.fullmatch(recipe["text"] or ""):
            days, hours, minutes, seconds = map(int, valid.groups("0"))
            assert recipe["total"] == timedelta(days, seconds, minutes=minutes, hours=hours)
            checked += 1
    assert checked > 80
