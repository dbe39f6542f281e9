import json
from pathlib import Path

import pytest
from corpora import load_corpus
from helpers import document

from structominer import Label, ListField, StructuredField, TextField, parse

LABELS = json.loads(Path(__file__).with_name("site_labels.json").read_text())
ITEM = dict(name=TextField(optional=True), bold=ListField(css="b"))
DOCUMENTS = [
    *(document(value=ListField(Label(text))) for text in ("Price", "Prep time", "Date", "Autor")),
    document(brand=StructuredField(Label("Brand"), structure=ITEM)),
]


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


@pytest.mark.parametrize("name", ["books", "dates", "news", "products", "recipes", "swde"])
def test_a_page_reads_as_its_full_tree(name):
    for row in load_corpus(name)[:: 10 if name == "books" else 1]:
        tree = parse(row["page"])
        for Page in DOCUMENTS:
            pruned, whole = Page(row["page"], strict=False), Page(tree, strict=False)
            assert (dict(pruned), pruned.errors) == (dict(whole), whole.errors), row["file"]
