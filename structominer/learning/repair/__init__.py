"""Proposes new sources for the fields that a redesign broke. It changes no class and no file.

Start with `repairer`. It repairs a field `by_similarity` to its old matches (`counterparts`, with
`locations`, `similarity` and `list_items`), or else `by_value`. `sources` has the learner write the
new source, and `scopes` runs it.
"""

from structominer.learning.repair.repairer import Change, Repair, SavedPage, propose_repairs

__all__ = ["Change", "Repair", "SavedPage", "propose_repairs"]
