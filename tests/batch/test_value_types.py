"""Money, durations and Enum members in every output."""

import csv
import json
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path

import jsonschema
import pandas as pd
import polars
import pyarrow.parquet as pq
import pydantic
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from typed_shop import AS_JSON, PAGE, Offer, Stock

from structominer import Money
from structominer.cli import main
from structominer.export.packing import pack, unpack
from structominer.integrations.dask import extract

PRICE, TIME = {"amount": Decimal("44.50"), "currency": "EUR"}, timedelta(minutes=90)
AS_ARROW = AS_JSON | {"price": PRICE, "prices": [PRICE], "time": TIME, "times": [TIME]}


@pytest.fixture
def write(tmp_path, monkeypatch):
    def write(name, jobs="1"):
        arguments = ["extract", "typed_shop:Offer", "a.html", "-o", name, "-j", jobs]
        result = CliRunner().invoke(main, arguments)
        assert result.exit_code == 0, result.output
        return Path(name)

    monkeypatch.chdir(tmp_path)
    Path("a.html").write_text(PAGE)
    return write


def test_json_lines_and_csv(write):
    assert json.loads(write("out.jsonl").read_bytes()) == AS_JSON
    (row,) = csv.DictReader(write("out.csv").read_text().splitlines())
    assert (json.loads(row["price"]), row["time"]) == (AS_JSON["price"], "PT1H30M")
    assert (row["stock"], row["old_price"]) == ("in", "")


def test_arrow_parquet_and_dask(write):
    extract(Offer, "a.html").to_parquet("dask", write_index=False)
    tables = [Offer.extract_many([PAGE]).to_arrow(), pq.read_table("dask")]
    for table in [*tables, pq.read_table(write("out.parquet", jobs="2"))]:
        assert table.select(list(AS_ARROW)).to_pylist() == [AS_ARROW]
    for frame in (pd.read_parquet("out.parquet"), polars.read_parquet("out.parquet")):
        assert (frame["price"][0], frame["time"][0], frame["stock"][0]) == (PRICE, TIME, "in")


def test_column_types_need_no_values():
    assert Offer.extract_many([]).to_arrow().schema == Offer.extract_many([PAGE]).to_arrow().schema


def test_json_schema():
    validator = jsonschema.Draft202012Validator(Offer.json_schema())
    validator.validate(json.loads(Offer(PAGE).to_json()))
    for wrong in ({"stock": "gone"}, {"stock": None}, {"time": "90"}, {"price": "44.50"}):
        assert not validator.is_valid(AS_JSON | wrong)


@dataclass
class Amount:
    amount: Decimal
    currency: str


@pytest.mark.parametrize("decorate", [dataclass, pydantic.dataclasses.dataclass])
def test_models(decorate):
    @decorate
    class Model:
        price: Money
        time: timedelta
        stock: Stock
        old_price: Money | None

    expected = Model(Money(**PRICE), TIME, Stock.IN, None)
    assert Offer(PAGE).to_model(Model) == expected


def test_money_fills_a_class_of_the_users():
    @dataclass
    class Model:
        prices: list[Amount]

    assert Offer(PAGE).to_model(Model) == Model([Amount(**PRICE)])


ZONES = st.sampled_from([None, timezone(timedelta(hours=-5, seconds=3))])
SCALARS = st.one_of(
    st.none(),
    st.integers(),
    st.text(),
    st.decimals(allow_nan=False),
    st.dates(),
    st.timedeltas(),
    st.datetimes(datetime(1, 1, 3), datetime(9999, 1, 1), timezones=ZONES),
)


@given(
    st.recursive(SCALARS, lambda one: st.lists(one) | st.dictionaries(SCALARS, one), max_leaves=8)
)
def test_saved_rows_come_back_unchanged(value):
    assert unpack(pack(value)) == value
