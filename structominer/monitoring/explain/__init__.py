"""Why a field gave its value. Nothing here is loaded, or recorded, until `explain()` is called."""

from structominer.monitoring.explain.diagnosis import Diagnosis, SimilarElement
from structominer.monitoring.explain.model import Explanation, ProcessingStep, SourceAttempt
from structominer.monitoring.explain.tracing import explain_document, explain_value

__all__ = [
    "Diagnosis",
    "Explanation",
    "ProcessingStep",
    "SimilarElement",
    "SourceAttempt",
    "explain_document",
    "explain_value",
]
