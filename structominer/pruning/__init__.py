"""Drops from a page, before it is parsed, what no field can reach."""

from structominer.pruning.plan import Plan, Report

__all__ = ["Plan", "Report"]
