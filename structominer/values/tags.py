"""HTML tags, by how a browser shows them."""

BLOCK_TAGS = frozenset(
    """address article aside blockquote body br button caption center dd details dialog dir div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend
    li main menu nav ol optgroup option p pre search section select summary table tbody td textarea
    tfoot th thead title tr ul""".split()  # noqa: SIM905
)
UNRENDERED_TAGS = frozenset(
    """script style template noscript iframe noembed noframes audio video datalist
    rp rt canvas""".split()  # noqa: SIM905
)
FOREIGN_TAGS = ("svg", "math")
NOTE_TAGS = frozenset({"desc", "metadata", "annotation", "annotation-xml"})
"""Unrendered inside SVG and MathML. Anywhere else they are unknown tags, which show their text."""
STRUCK_TAGS = frozenset({"del", "s", "strike"})
