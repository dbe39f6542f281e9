from datetime import UTC, datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from structominer import (
    DateTimeField,
    DictField,
    Document,
    ListField,
    StructuredField,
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
        ([AWARE] * 300 + [NAIVE], pa.string(), [AWARE] * 300 + [NAIVE]),
    ],
    ids=["offsets", "missing", "late clock time", "late mix"],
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
def test_offsets_are_kept_on_request(save, run):
    save([AWARE])
    assert run(keep_offsets=True)["at"].to_pylist() == [AWARE]


@pytest.mark.parametrize("run", [by_batch, by_command, by_dask])
def test_a_mixed_column_is_named(save, run, caplog):
    save([AWARE, NAIVE])
    run(keep_offsets=False)
    assert caplog.text.count("'first.at' is ISO text") == 1 and "fixed" not in caplog.text


def test_pandas_reads_timestamps(save):
    save([AWARE])
    by_command(keep_offsets=False)
    assert pd.read_parquet("out.parquet")["at"].dt.hour.tolist() == [23]
