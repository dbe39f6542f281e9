import dataclasses
import json
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from pathlib import Path

import pytest
from helpers import document
from hypothesis import given
from hypothesis import strategies as st

from structominer import (
    Context,
    DecimalField,
    IntField,
    ListField,
    Money,
    StructuredField,
    TextField,
)
from structominer.storage import Opaque, StorageError, as_stored
from structominer.testing.differences import differences
from structominer.testing.fixtures import Fixture
from structominer.testing.snapshots import Snapshot

STORED = Path(__file__).parent / "stored/snapshot-1.json"
INDIA = timezone(timedelta(hours=5, minutes=30))

offsets = st.integers(-720, 720).map(lambda minutes: timezone(timedelta(minutes=minutes)))
keys = st.text(max_size=4) | st.sampled_from(["$date", "$dict"]) | st.integers() | st.dates()
values = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.decimals()
    | st.timedeltas()
    | st.builds(Money, st.decimals(allow_nan=False), st.sampled_from(["EUR", None]))
    | keys
    | st.sampled_from(['{\n  "a": 1\n  }', "\ud800", "\u2028"])
    | st.datetimes(timezones=st.none() | offsets).map(lambda value: value.replace(fold=0)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


@given(value=values)
def test_values_come_back_the_same_and_so_do_the_bytes(tmp_path_factory, value):
    path = tmp_path_factory.getbasetemp() / "round-trip.json"
    Snapshot(values={"value": value}).save(path)
    written, loaded = path.read_bytes(), Snapshot.load(path)
    assert repr(loaded.values["value"]) == repr(value)
    loaded.save(path)
    assert path.read_bytes() == written


def test_a_snapshot_of_version_1_opens():
    assert Snapshot.load(STORED) == Snapshot(
        "https://shop.example/p/1",
        "windows-1252",
        {
            "name": "Café",
            "price": Decimal("44.50"),
            "seen": datetime(2026, 3, 5, 9, 30, tzinfo=INDIA),
            "opens": time(9),
            "limit": float("inf"),
            "reviews": [{"stars": 5, "day": date(2026, 3, 5), "text": None}],
            "by_year": {2025: True},
            "size": Opaque("Size", {"width": 2}),
        },
    )


def test_a_duration_in_a_snapshot_of_version_1_still_matches(tmp_path):
    stay = dataclasses.make_dataclass("Stay", ["length"])
    values = {
        "wait": {"$object": ["timedelta", "-1 day, 1:30:00.250000"]},
        "stay": {"$object": ["Stay", {"length": "2 days, 0:00:00"}]},
    }
    content = {"format": "structominer-snapshot", "version": 1, "values": values}
    (tmp_path / "a.json").write_text(json.dumps(content))
    assert Snapshot.load(tmp_path / "a.json").values == {
        "wait": as_stored(timedelta(days=-1, hours=1.5, seconds=0.25)),
        "stay": as_stored(stay(timedelta(days=2))),
    }


def test_a_snapshot_keeps_the_time_of_download_and_the_context(tmp_path):
    context = {"name": "Mug", "price": Money(Decimal("1.299"), "KWD"), "since": date(2026, 1, 1)}
    snapshot = Snapshot(fetched=datetime(2026, 3, 5, 9, 30, tzinfo=INDIA), context=context)
    snapshot.save(tmp_path / "a.json")
    assert Snapshot.load(tmp_path / "a.json") == snapshot


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_snapshot_saved_by_an_editor_opens(tmp_path, encoding):
    text = STORED.read_text(encoding="utf-8").replace("\n", "\r\n")
    (tmp_path / "a.json").write_bytes(text.encode(encoding))
    assert Snapshot.load(tmp_path / "a.json") == Snapshot.load(STORED)


@pytest.mark.parametrize(
    ("old", "new"), [("44.50", "much"), ("$decimal", "$money"), ('"windows-1252"', "5")]
)
def test_a_damaged_snapshot_names_its_file(tmp_path, old, new):
    (tmp_path / "a.json").write_bytes(STORED.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(StorageError, match=r"a\.json"):
        Snapshot.load(tmp_path / "a.json")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (1, True),
        (1, 1.0),
        (Decimal("2.5"), "2.5"),
        (Decimal("2.5"), 2.5),
        (date(2026, 1, 1), "2026-01-01"),
        (datetime(2026, 1, 1, 5, 30, tzinfo=INDIA), datetime.fromisoformat("2026-01-01T00:00Z")),
        ({1: "a"}, {"1": "a"}),
        ({"a": None}, {}),
        ([], None),
    ],
)
def test_a_change_of_type_or_offset_is_a_difference(one, other):
    assert list(differences(as_stored(one), as_stored(other)))


def test_objects_of_the_users_own_are_compared_by_their_content():
    size = dataclasses.make_dataclass("Size", ["width"])
    assert as_stored(size(2)) == as_stored(size(2)) != as_stored(size(3))
    with pytest.raises(TypeError, match="no JSON form"):
        as_stored(object())


def test_objects_in_the_context_give_the_same_values_after_a_save(tmp_path):
    Weight = Enum("Weight", {"LIGHT": "1.250"})
    Size = dataclasses.make_dataclass("Size", ["width"])
    cls = document(
        weight=DecimalField(Context("weight")),
        size=StructuredField(Context("size"), structure={"width": IntField()}),
        tags=ListField(Context("tags"), item=TextField()),
    )
    context = {"weight": Weight.LIGHT, "size": Size(2), "tags": [Weight.LIGHT]}
    page = tmp_path / "page.html"
    page.write_text("<html lang=de><p>Tee")
    Snapshot(context=context).save(tmp_path / "page.json")
    Fixture(cls, page).record(["weight"])
    expected = {"weight": Decimal("1.250"), "size": {"width": 2}, "tags": ["1.250"]}
    assert Fixture(cls, page).document == cls(page, context=context) == expected
