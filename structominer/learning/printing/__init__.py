"""Prints Document classes and fields as Python that behaves the same."""

from structominer.learning.printing.documents import field_source, to_source

__all__ = ["field_source", "to_source"]
