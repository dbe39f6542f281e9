"""Many pages through one Document class, in order and in bounded memory."""

from structominer.batch.finding import find_pages
from structominer.batch.results import Batch, Result

__all__ = ["Batch", "Result", "find_pages"]
