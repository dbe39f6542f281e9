"""Conversion of text, numbers, dates and URLs, as plain functions."""
