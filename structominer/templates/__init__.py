"""Extraction by the text around a value: templates that are learned, patterns that are written."""

from structominer.errors import NoMatch
from structominer.templates.pattern import Pattern
from structominer.templates.template import HTMLTemplate, Template
from structominer.templates.word_template import Hole, WordTemplate

__all__ = ["HTMLTemplate", "Hole", "NoMatch", "Pattern", "Template", "WordTemplate"]
