"""Finds when a page was published or updated."""

from structominer.dates.api import explain_date, find_date
from structominer.dates.evidence import Candidate, Finding

__all__ = ["Candidate", "Finding", "explain_date", "find_date"]
