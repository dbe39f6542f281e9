"""The groups of tags in the HTML standard's parsing rules, as the scanner's `api.h` names them."""

_HEADINGS = "h1 h2 h3 h4 h5 h6"
_HEAD = "base basefont bgsound link meta noframes noscript script style template title"
_TABLE_PARTS = "caption col colgroup tbody td tfoot th thead tr"
_SECTIONS = """address article aside blockquote center details dialog dir div dl fieldset figcaption
    figure footer header hgroup listing main menu nav ol pre search section summary ul"""
_BLOCKS = f"{_SECTIONS} {_HEADINGS} dd dt form hr li p"
_VOID = """area base basefont bgsound br col embed frame hr img input isindex keygen link meta param
    source track wbr"""
_RAW_TEXT = "iframe noembed noframes script style textarea title xmp"
_MARKERS = "applet caption marquee noscript object td template th"
_SPECIAL = frozenset(
    f"""{_BLOCKS} {_VOID} {_RAW_TEXT} {_MARKERS} {_TABLE_PARTS} body button frameset head html
    select table""".split()
) - {"dialog"}

FLAGS = {
    flag: tuple(tags.split())
    for flag, tags in {
        "VOID": _VOID,
        "RAW_TEXT": _RAW_TEXT,
        "SCRIPT": "script",
        "FITS_HEAD": _HEAD,
        "FITS_TABLE": "body head html script style template",
        "SPECIAL": " ".join(_SPECIAL),
        "SCOPE": f"{_MARKERS} html select table",
        "MARKER": _MARKERS,
        "FORMATTING": "a b big code em font i nobr s small strike strong tt u",
        "CLOSES_P": f"{_BLOCKS} xmp",
        "ENDS_IN_SCOPE": f"{_SECTIONS} applet button dd dt form li marquee object select",
        "IMPLIED_END": "dd dt li optgroup option p rb rp rt rtc",
        "REOPENS_NOTHING": f"""{_BLOCKS} {_HEAD} {_TABLE_PARTS} iframe noembed param rb rp rt rtc
            source table textarea track""",
        "ENCLOSES_ITEMS": " ".join(_SPECIAL - {"address", "div", "p"}),
        "DROPS_NEWLINE": "listing pre textarea",
        "LEAVES_FOREIGN": f"""{_HEADINGS} b big blockquote body br center code dd div dl dt em embed
            head hr i img li listing menu meta nobr ol p pre ruby s small span strike strong sub sup
            table tt u ul var""",
        "SVG_INTEGRATION": "desc foreignobject title",
        "MATH_INTEGRATION": "mi mn mo ms mtext",
        "RARE": "annotation-xml image malignmark mglyph plaintext selectedcontent",
    }.items()
}

KINDS = {
    tag: kind
    for kind, tags in {
        **{
            tag.upper(): tag
            for tag in """a body br button caption col colgroup font form frame frameset head hr
            html input li math nobr noscript optgroup option p ruby select svg table
            template""".split()  # noqa: SIM905
        },
        "HEADING": _HEADINGS,
        "LIST": "ol ul",
        "DEFINITION": "dd dt",
        "RUBY_BASE": "rb rtc",
        "RUBY_TEXT": "rp rt",
        "ROW_GROUP": "tbody tfoot thead",
        "ROW": "tr",
        "CELL": "td th",
    }.items()
    for tag in tags.split()
}
