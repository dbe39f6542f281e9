"""Conversion of text, numbers, dates and URLs, as plain functions."""

NARROW_HINT = "select a smaller element, or cut the text with re= or pre="
