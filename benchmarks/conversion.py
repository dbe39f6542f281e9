"""Text to numbers and dates, beside the parsers that people use for them.

Each kind has 2,000 generated texts, which differ in their values as a column's do.
"""

import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from harness import print_table, race

from structominer.values.dates import parse_date, parse_datetime
from structominer.values.numbers import parse_decimal

COUNT = 2000
SLOW_SAMPLE = 50
NOW = datetime(2026, 3, 5, 12, tzinfo=UTC)
GERMAN = str.maketrans(",.", ".,")
MONATE = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"


def amounts(write, places=2):
    numbers = random.Random(0)
    values = (Decimal(numbers.randrange(100, 999_999)).scaleb(-places) for _ in range(COUNT))
    return {write(value): value for value in values}


def moments(write, keep=lambda moment: moment):
    minutes = random.Random(0)
    start = datetime(2015, 1, 1)
    values = (start + timedelta(minutes=minutes.randrange(5_000_000)) for _ in range(COUNT))
    return {write(value): keep(value) for value in values}


def number_kinds():
    return {
        "`$12.99`": amounts(lambda n: f"${n}"),
        "`1.299,50 €`": amounts(lambda n: f"{n:,} €".translate(GERMAN)),
        "`1,204 points`": amounts(lambda n: f"{n:,} points", places=0),
        "`3 sizes from $27.90`": amounts(lambda n: f"3 sizes from ${n}"),
    }


def date_kinds():
    def german(moment):
        return f"{moment.day}. {MONATE.split()[moment.month - 1]} {moment.year}"

    def in_utc(moment):
        return moment.replace(tzinfo=UTC)

    return {
        "`2020-06-03T16:20:00Z`": (parse_datetime, moments(lambda m: f"{m:%FT%T}Z", in_utc)),
        "`June 3, 2020`": (parse_date, moments(lambda m: f"{m:%B %d, %Y}", datetime.date)),
        "`3. Juni 2020`": (parse_date, moments(german, datetime.date)),
        "`June 3, 2020 4:20 PM`": (parse_datetime, moments(lambda m: f"{m:%B %d, %Y %I:%M %p}")),
        "`Wed, 03 Jun 2020 16:20:00 GMT`": (
            parse_datetime,
            moments(lambda m: f"{m:%a, %d %b %Y %T} GMT", in_utc),
        ),
        "`Posted on June 3, 2020 at 4:20 pm by Ann`": (
            parse_datetime,
            moments(lambda m: f"Posted on {m:%B %d, %Y at %I:%M %p} by Ann"),
        ),
    }


def compare(kind, expected, ours, peer_name, peer, sample=COUNT):
    assert {text: ours(text) for text in expected} == expected, kind
    texts = list(expected)
    mine = race({"ours": ours}, texts)["ours"] * 1000
    theirs = race({"peer": peer}, texts[:sample], rounds=3)["peer"] * 1000
    return kind, mine, peer_name, theirs, theirs / mine


def main():
    import dateparser
    from dateutil import parser
    from price_parser import Price

    rows = [
        compare(kind, expected, lambda t: parse_decimal(t, "en"), "price-parser", Price.fromstring)
        for kind, expected in number_kinds().items()
    ]
    for kind, (ours, expected) in date_kinds().items():
        if "Juni" in kind:
            peer = "dateparser", lambda t: dateparser.parse(t, languages=["de"]), SLOW_SAMPLE
        elif "T16" in kind:
            peer = "dateutil", parser.isoparse
        else:
            peer = "dateutil", lambda t, fuzzy="Ann" in kind: parser.parse(t, fuzzy=fuzzy)
        rows.append(compare(kind, expected, ours, *peer))
    ago = {f"{n} minutes ago": NOW - timedelta(minutes=n) for n in range(2, 60)}
    peer = "dateparser", lambda t: dateparser.parse(t, languages=["en"])
    rows.append(compare("`5 minutes ago`", ago, lambda t: parse_datetime(t, fetched=NOW), *peer))
    print_table(["text", "structominer, µs", "peer", "peer, µs", "ratio"], rows)


if __name__ == "__main__":
    main()
