"""Finds the values of pages that nobody has labelled. The learner writes the sources for them.

- `record_lists` finds a page's lists of records, and ranks them.
- `cells` splits a record or a page into values, and `columns` lines those up across records.
- `selection` picks the columns to keep, and `naming` names them.
- `fields` has the learner write each column's field, and types it.
- `page_kind` tells listings from detail pages, and `discoverer` makes the class.
"""

from structominer.learning.discovery.discoverer import discover
from structominer.learning.discovery.record_lists import RecordList, find_lists

__all__ = ["RecordList", "discover", "find_lists"]
