"""Shorthand for tests of one field."""

import pytest

from structominer import Document, ExtractionError


def document(meta=None, **fields):
    if meta:
        fields["Meta"] = type("Meta", (), meta)
    return type("Page", (Document,), fields)


def read(field, page, **options):
    return document(value=field)(page, **options)["value"]


def failure(field, page, **options):
    """The one error that the field gives."""
    with pytest.raises(ExtractionError) as caught:
        read(field, page, **options)
    (error,) = caught.value.errors
    return error
