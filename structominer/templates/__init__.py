"""Extraction by the text around a value: templates that are learned, patterns that are written."""
