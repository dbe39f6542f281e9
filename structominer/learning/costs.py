"""The learner's weights. A source's cost estimates how likely it is to break: lower is better."""

# How an element is identified.
ITEMPROP = 1.0
ID = 1.6
ROLE_ATTRIBUTE = 1.8
CLASS = 2.0
MAIN_HEADING = 1.8
SEMANTIC_TAG = 3.2
NAME_STEM = 3.0
"""What is left of `price-1234` or `Price_amount__x7Kq2` without the part that changes."""
NUMBERED_NAME = 1.0
STYLE_CLASS = 4.5
LAYOUT_ATTRIBUTE = 4.8
TAG = 5.0

# The path to the element.
STEP = 0.3
ANCHOR = 0.6
POSITION = 2.0
PREDICATE = 1.2
SIBLING = 4.5
FROM_ROOT = 6.0

# Labels.
LABEL = 1.5
HEADING = 3.0
KEY_OF_PAIR = 3.5
NEXT_TEXT = 5.0
"""The first text after a label. On a page that lacks the value, that is the next label."""
PLAIN_WORDS = 5.5
"""Text with no colon or markup, which may be another value and not a label."""
ONE_GROUP = 1.0
"""A label that may head only one group of a list's items."""

# Embedded data.
SCHEMA_ORG = 0.2
MINOR_ITEM = 1.2
META_TAG = 2.2
SCRIPT_JSON = 4.5
COLUMN = 0.5
PAGE_DATE = 2.0
"""The date finder survives redesigns, but a selector that names the date is surer and faster."""

# Where the value stands.
AROUND_LONE_ITEM = 1.5
"""For each level above the item in a list of one, where every ancestor looks like the item."""
TEXT_NODE = 0.4
AROUND_LINK = 1.5
AMID_OTHER_TEXT = 2.5
HIDDEN = 1.0
PERIPHERAL_REGION = 1.5
TEASER = 4.0
"""Related items or struck-out text. It outweighs the best name, as the value is there by chance."""
MENTIONED_IN_MAIN = 2.0
"""Added outside the main content, if the main content has the value inside a longer text."""
ALONE_IN_MAIN = 8.0
"""Added outside the main content, if the main content has the value by itself."""
ATTRIBUTE = 2.5
SIMILAR_NAME = -1.5
"""The label, class or property shares words with the field's name."""
BY_CHANCE = 3.0
"""A small number occurs all over a page, so a source that is not named like the field proves
little.
"""
EXTRA_WORD = 0.02
"""For each extra word in a similar name, so that `price` comes before `list-price`."""

# How it is read.
LOCALE = 0.5
HOLE = 2.0
OPEN_END = 0.7
BARE_SPACE = 3.0
SPLIT = 2.5
HEADINGS = 2.0
"""`WithoutHeadings` goes by appearance, which is less sure than a selector that skips headings."""

# What running it shows.
OTHER_VALUES = 2.2
"""The source matches other values too, and would give one on a page that lacks the right one."""
RESPACED = 0.1
FINDS_NOTHING = 3.0
FAILS = 6.0
NEVER_CHANGES = 1.0
OTHER_ROWS = 30.0
"""Multiplied by the square root of the share of a list's rows that a source misses or adds."""

MAX_FOR_A_PART = 6.0
"""The highest cost of a source that may be joined with others. Otherwise any examples would fit."""
GOOD = 5.0
"""A candidate at this cost or lower ends the search before the slower strategies."""
