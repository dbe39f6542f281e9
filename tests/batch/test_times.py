from datetime import UTC, datetime, timedelta, timezone

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from structominer import (
    DateTimeField,
    DictField,
    Document,
    IntField,
    ListField,
    StructuredField,
    StructuredListField,
    TextField,
    find_pages,
)
from structominer.cli import main
from structominer.integrations.dask import extract

AWARE, NAIVE = "2024-03-05T01:30:00+02:00", "2024-03-05T01:30:00"
INSTANT, CLOCK = datetime(2024, 3, 4, 23, 30, tzinfo=UTC), datetime(2024, 3, 5, 1, 30)
IN_UTC = pa.timestamp("us", "UTC")


class News(Document):
    at = DateTimeField(css="time", optional=True)
    edits = ListField(css="time", item=DateTimeField())
    first = StructuredField(css="time", structure=dict(at=DateTimeField(".")), optional=True)
    named = DictField(css="time", key=TextField("."), item=DateTimeField("."))
    fixed = DateTimeField(css="b")


def by_batch(keep_offsets):
    return News.extract_many(find_pages("pages")).to_arrow(keep_offsets=keep_offsets)


def by_command(keep_offsets):
    arguments = ["extract", f"{__file__}:News", "pages", "-o", "out.parquet"]
    done = CliRunner().invoke(main, arguments + ["--keep-offsets"] * keep_offsets)
    assert done.exit_code == 0, done.output
    return pq.read_table("out.parquet")


def by_dask(keep_offsets):
    extract(News, "pages", keep_offsets=keep_offsets, files_per_partition=200).to_parquet("out")
    return pq.read_table("out")


@pytest.fixture
def save(tmp_path, monkeypatch):
    def save(times):
        for number, time in enumerate(times):
            markup = f"<b>{AWARE}</b>" + (f"<time>{time}</time>" if time else "")
            (tmp_path / f"pages/{number:03}.html").write_text(markup)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "pages").mkdir()
    return save


@pytest.mark.parametrize("run", [by_batch, by_command, by_dask])
@pytest.mark.parametrize(
    ("times", "column_type", "values"),
    [
        ([AWARE, None], IN_UTC, [INSTANT, None]),
        ([None], IN_UTC, [None]),
        ([None] * 300 + [NAIVE], pa.timestamp("us"), [None] * 300 + [CLOCK]),
    ],
    ids=["offsets", "missing", "late clock time"],
)
def test_a_column_has_the_type_that_holds_all_its_times(save, run, times, column_type, values):
    save(times)
    table = run(keep_offsets=False)
    assert (table["at"].type, table["fixed"].type) == (column_type, IN_UTC)
    assert table["at"].to_pylist() == values
    assert table["edits"].to_pylist() == [[value] if value else [] for value in values]
    assert table["first"].to_pylist() == [value and {"at": value} for value in values]
    assert [[at for _, at in row] for row in table["named"].to_pylist()] == table[
        "edits"
    ].to_pylist()


@pytest.mark.parametrize("run", [by_batch, by_command, by_dask])
@pytest.mark.parametrize("before", [1, 300])
def test_both_kinds_give_clock_times_with_the_known_instants_beside_them(save, run, before):
    save([AWARE] * before + [NAIVE, None])
    table = run(keep_offsets=False)
    assert (table["at"].type, table["at_utc"].type) == (pa.timestamp("us"), IN_UTC)
    assert "fixed_utc" not in table.column_names
    names = ["at", "at_utc", "edits", "edits_utc", "first", "named_utc"]
    assert [list(row.values()) for row in table.select(names).to_pylist()[-3:]] == [
        [CLOCK, INSTANT, [CLOCK], [INSTANT], {"at": CLOCK, "at_utc": INSTANT}, [(AWARE, INSTANT)]],
        [CLOCK, None, [CLOCK], [None], {"at": CLOCK, "at_utc": None}, [(NAIVE, None)]],
        [None, None, [], [], None, []],
    ]


def test_instants_replace_no_field_and_keys_stay_apart():
    class Log(Document):
        at = DateTimeField(css="time")
        at_utc = TextField(css="time")
        by_time = DictField(css="time", key=DateTimeField("."), item=TextField("."))

    page = f"<time>{AWARE}</time><time>{NAIVE}</time>"
    row = Log.extract_many([page, f"<time>{NAIVE}</time>"]).to_arrow().to_pylist()[0]
    assert (row["at"], row["at_utc"], row["at_utc_"]) == (CLOCK, AWARE, INSTANT)
    assert row["by_time"] == [(AWARE, AWARE), (NAIVE, NAIVE)]


def test_an_offset_may_have_seconds():
    zone = timezone(timedelta(minutes=53, seconds=28))

    def in_old_berlin(value) -> datetime:
        return value.replace(tzinfo=zone)

    cls = type("Old", (Document,), {"at": DateTimeField(css="b", post=in_old_berlin)})
    table = cls.extract_many([f"<b>{NAIVE}</b>"]).to_arrow()
    assert table["at"].to_pylist() == [CLOCK.replace(tzinfo=zone)]


@pytest.mark.parametrize("run", [by_batch, by_command, by_dask])
def test_offsets_are_kept_on_request(save, run):
    save([AWARE])
    assert run(keep_offsets=True)["at"].to_pylist() == [AWARE]


@pytest.mark.parametrize("run", [by_batch, by_command, by_dask])
def test_a_mixed_column_is_named(save, run, caplog):
    save([AWARE, NAIVE])
    run(keep_offsets=False)
    assert caplog.text.count("only some times in 'first.at'") == 1 and "fixed" not in caplog.text


class Counted(Document):
    count = IntField(css="time", optional=True)


def test_pandas_keeps_every_digit_of_integers_beside_nulls(save):
    save([str(2**53 + 1), None])
    CliRunner().invoke(main, ["extract", f"{__file__}:Counted", "pages", "-o", "out.parquet"])
    table = Counted.extract_many(find_pages("pages")).to_arrow()
    for frame in (pd.read_parquet("out.parquet"), table.to_pandas()):
        assert frame["count"].tolist() == [2**53 + 1, pd.NA]


class Listed(Document):
    rows = StructuredListField(css="time", structure=dict(id=IntField("@id", optional=True)))
    ids = ListField(css="i", item=IntField())


@pytest.mark.parametrize(("number", "kind"), [(2**53 + 1, pa.decimal128(19, 0)), (7, pa.int64())])
def test_pandas_keeps_every_digit_of_nested_integers(save, number, kind):
    save([f"<time id={number}>a</time><i>{number}</i>"])
    CliRunner().invoke(main, ["extract", f"{__file__}:Listed", "pages", "-o", "out.parquet"])
    table = Listed.extract_many(find_pages("pages")).to_arrow()
    assert table["rows"].type.value_type["id"].type == kind
    assert table["ids"].type.value_type == pa.int64()
    for frame in (pd.read_parquet("out.parquet"), table.to_pandas()):
        assert [row["id"] for row in frame["rows"][0]] == [None, number]
        assert frame["ids"][0].tolist() == [number]


def test_pandas_reads_timestamps(save):
    save([AWARE])
    by_command(keep_offsets=False)
    assert pd.read_parquet("out.parquet")["at"].dt.hour.tolist() == [23]
