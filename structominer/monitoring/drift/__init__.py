"""Notices that a site has changed, from how a class's fields behave over many pages."""

from structominer.monitoring.drift.comparison import Movement, compare, undecided
from structominer.monitoring.drift.profile import Profile

__all__ = ["Movement", "Profile", "compare", "undecided"]
