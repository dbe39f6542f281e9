"""The one evaluator. It reads a field for many scopes at once; a single value is a column of one.

- `matching` chooses each scope's match.
- `column` says how a column comes about. `values`, `containers` and `computed` are its kinds.
- `run` holds the state of one extraction, and what it tells a trace.
- `places` leads back from a value to its match.
"""

from structominer.engine.containers import evaluate, evaluate_column
from structominer.engine.matching import finds, first_match, item_matches, read_text
from structominer.engine.run import Run

__all__ = [
    "Run",
    "evaluate",
    "evaluate_column",
    "finds",
    "first_match",
    "item_matches",
    "read_text",
]
