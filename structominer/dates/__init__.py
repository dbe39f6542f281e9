"""Finds when a page was published or updated.

`stages` runs the collectors: `metadata`, `address`, `body` and `scripts`. `body` finds dates with
`lines`, and gets their features from `line_features` and `layout`. `agreement` compares the
candidates, and `search` ranks them by `weights.json`, which `scripts/fit_weights.py dates` writes.
"""

from structominer.dates.api import explain_date, find_date
from structominer.dates.evidence import DateCandidate, Finding

__all__ = ["DateCandidate", "Finding", "explain_date", "find_date"]
