"""Helpers for testing scrapers. They need no test runner."""

from structominer.testing.helpers import assert_includes, run_field

__all__ = ["assert_includes", "run_field"]
