"""Learns a Document class from examples, and prints Document classes as Python."""

from structominer.learning.learner import learn, propose_fields
from structominer.learning.printing import field_source, to_source
from structominer.learning.trials import Candidate

__all__ = ["Candidate", "field_source", "learn", "propose_fields", "to_source"]
