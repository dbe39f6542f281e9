"""Drops from a page, before it is parsed, what no field can reach.

Each field states its `needs`. `compiler` and `planner` turn those into operations on `sets` of
elements, and `program` hands them to the C scanner through `native`. The result is a `view`:
shorter markup, on which the same selectors give the same results.
"""

from structominer.pruning.plan import Plan, Report

__all__ = ["Plan", "Report"]
