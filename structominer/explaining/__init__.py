"""Why a field gave its value. Nothing here is loaded, or recorded, until `explain()` is called."""

from structominer.explaining.diagnosis import Candidate, Diagnosis
from structominer.explaining.model import Attempt, Explanation, Step
from structominer.explaining.tracing import explain_document, explain_field

__all__ = [
    "Attempt",
    "Candidate",
    "Diagnosis",
    "Explanation",
    "Step",
    "explain_document",
    "explain_field",
]
