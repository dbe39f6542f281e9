"""The corpora: real pages with public labels, which are not part of the project."""

import gzip
import json
import os
from pathlib import Path

CORPUS = Path(os.environ.get("STRUCTOMINER_CORPUS", Path(__file__).parents[2] / "shared/corpus"))


def load_corpus(name):
    """The labels of one corpus, each with its bytes under `page`."""
    folder = CORPUS / name
    if not folder.is_dir():
        raise SystemExit(f"no corpus at {folder}: set STRUCTOMINER_CORPUS")
    with (folder / "labels.jsonl").open(encoding="utf-8") as lines:
        labels = [json.loads(line) for line in lines]
    return [{**row, "page": gzip.decompress((folder / row["file"]).read_bytes())} for row in labels]
