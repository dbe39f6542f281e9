"""Why a field gave its value. Nothing here is loaded, or recorded, until `explain()` is called."""

from structominer.monitoring.explain.diagnosis import Candidate, Diagnosis
from structominer.monitoring.explain.model import Attempt, Explanation, Step
from structominer.monitoring.explain.tracing import explain_document, explain_value

__all__ = [
    "Attempt",
    "Candidate",
    "Diagnosis",
    "Explanation",
    "Step",
    "explain_document",
    "explain_value",
]
