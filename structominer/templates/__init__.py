"""Extraction by the text around a value: templates that are learned, patterns that are written.

`template` learns with `align` and extracts with `matching`. `word_template` is the kind that fields
use. `pattern` is parsed by `pattern_syntax`, compiled by `pattern_compiler` and run by
`pattern_search`.
"""
