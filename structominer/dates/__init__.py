"""Finds when a page was published or updated.

`stages` runs the collectors, `metadata`, `body` and `scripts`. `agreement` compares their
candidates, and `search` ranks them by `weights.json`, which `scripts/fit_weights.py dates` writes.
"""

from structominer.dates.api import explain_date, find_date
from structominer.dates.evidence import DateCandidate, Finding

__all__ = ["DateCandidate", "Finding", "explain_date", "find_date"]
