"""Proposes new sources for the fields that a redesign broke. It changes no class and no file."""

from structominer.learning.repair.repairer import Change, Repair, SavedPage, propose_repairs

__all__ = ["Change", "Repair", "SavedPage", "propose_repairs"]
