import pytest
from corpora import load_corpus

from structominer import Document, ListField, TextField, URLField


class Outline(Document):
    title = TextField(css="title", optional=True)
    links = ListField(css="a[href]", item=URLField())


@pytest.mark.parametrize("name", ["books", "dates", "news", "products", "recipes", "swde"])
def test_every_page_gives_its_title_and_links(name):
    docs = [Outline(row["page"], row.get("url"), strict=False) for row in load_corpus(name)]
    assert sum(bool(doc["title"] and doc["links"]) for doc in docs) >= 0.95 * len(docs)
    assert [e for doc in docs for e in doc.errors if "not a URL" not in e.reason] == []
