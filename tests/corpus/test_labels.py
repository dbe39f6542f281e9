import json
from pathlib import Path

import pytest
from corpora import load_corpus
from helpers import document

from structominer import Label, TextField

LABELS = json.loads(Path(__file__).with_name("site_labels.json").read_text())


@pytest.mark.parametrize(("name", "least"), [("swde", 188), ("books", 1200)])
def test_labelled_attributes(name, least):
    right = 0
    for row in load_corpus(name):
        labels = LABELS.get(row["site"], {})
        fields = {key: TextField(Label(label), default="") for key, label in labels.items()}
        for key, value in dict(document(**fields)(row["page"])).items():
            wanted = ["".join(text.split()) for text in row["values"].get(key, ())]
            right += "".join(value.split()) in wanted
    assert right >= least
