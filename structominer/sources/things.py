"""The former name of `schema_item`, until the learner imports that."""

from structominer.sources.schema_item import SchemaItem as Thing

__all__ = ["Thing"]
