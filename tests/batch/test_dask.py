import gzip
import os

import dask.dataframe as dd
import fsspec
import pandas as pd
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster
from fsspec.implementations.memory import MemoryFileSystem
from shop import Product, page, responses, save_archive, save_pages

from structominer import DateTimeField, Document, IntField, TextField, find_pages
from structominer.integrations.dask import extract


@pytest.fixture
def crawl(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = save_pages(tmp_path / "crawl", 30)
    (folder / "00007.html").write_text("<h1>No price</h1>")
    (folder / "00008.html.gz").write_bytes(gzip.compress(page(8).encode())[:-9])
    (folder / "notes.txt").write_text("Saved in March")
    save_archive(folder / "00010.warc.gz", responses(range(20)))
    save_archive(folder / "cut.warc", [*responses([1]), responses([2])[0][:-30]])
    return "crawl"


def test_a_cluster_that_loses_a_worker_writes_the_rows_of_a_local_run(crawl, tmp_path):
    mark, here = tmp_path / "killed", os.getpid()

    def kill_a_worker_once(value) -> str:
        if value == "Café 25" and os.getpid() != here and not mark.exists():
            mark.touch()
            os._exit(1)
        return value

    class Page(Document):
        name = TextField(css="h1", post=kill_a_worker_once)
        price, link, reviews = Product.price, Product.link, Product.reviews
        seen = DateTimeField(css="time", optional=True)
        halves = IntField(css="h1", post=lambda number: number / 2, optional=True)

    options = {"host": "127.0.0.1", "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster):
        extract(Page, crawl, files_per_partition=4).to_parquet(tmp_path / "out", write_index=False)
    assert mark.exists()
    parts = sorted((tmp_path / "out").iterdir(), key=lambda path: int(path.name.split(".")[1]))
    written = pq.read_table(parts, partitioning=None)
    local = Page.extract_many(find_pages(crawl)).to_arrow()
    assert (written.schema, written.to_pylist()) == (local.schema, local.to_pylist())
    assert len(local) == 53 and local["_errors"].null_count == 50


def test_pandas_and_dask_read_back_a_filtered_frame(crawl, tmp_path):
    frame = extract(Product, f"{crawl}/*.html", files_per_partition=20)
    frame[frame["_errors"].isna()].to_parquet(tmp_path / "out", write_index=False)
    assert pd.read_parquet(tmp_path / "out")["reviews"][1][0] == {"name": "Reader 0", "stars": 3}
    assert dd.read_parquet(tmp_path / "out")["name"].count().compute() == 29


def test_another_file_system():
    memory = fsspec.filesystem("memory")
    memory.pipe("/bucket/a.html.gz", gzip.compress(page(2).encode()))
    memory.pipe("/bucket/b.warc", b"".join(responses([1])))
    frame = extract(Product, "memory://bucket/", rows="reviews").compute(scheduler="sync")
    assert frame["stars"].tolist() == [3, 4, 3]
    assert frame["_source"].tolist()[1:] == [
        "memory:///bucket/a.html.gz",
        "https://shop.example/1/",
    ]


def test_a_failure_that_may_pass_is_left_to_dask(monkeypatch):
    def fail(*arguments, **options):
        raise ConnectionResetError

    fsspec.filesystem("memory").pipe("/flaky/a.html", page(1).encode())
    monkeypatch.setattr(MemoryFileSystem, "_open", fail)
    with pytest.raises(ConnectionResetError):
        extract(Product, "memory://flaky/a.html").compute(scheduler="sync")


def test_a_location_without_pages_is_refused(crawl):
    with pytest.raises(FileNotFoundError, match=r"\*.xml"):
        extract(Product, [crawl, "crawl/*.xml"])
