"""Step 4's weights: how much each trait of a source counts against its lasting. Lower is better."""

# What names an element.
ITEMPROP = 1.0
ID = 1.6
ROLE_ATTRIBUTE = 1.8
CLASS = 2.0
MAIN_HEADING = 1.8
TELLING_TAG = 3.2
NAME_STEM = 3.0
"""What is left of `price-1234` or `Price_amount__x7Kq2` without the part that changes."""
NUMBERED_NAME = 1.0
STYLE_CLASS = 4.5
LAYOUT_ATTRIBUTE = 4.8
TAG = 5.0

# The way to it.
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
"""Whatever follows a label: the next label, on a page that leaves the value out."""
PLAIN_WORDS = 5.5
"""Text that may be a label, but may as well be another value."""
ONE_GROUP = 1.0

# Data for programs.
SCHEMA_ORG = 0.2
MINOR_ITEM = 1.2
META_TAG = 2.2
SCRIPT_JSON = 4.5
COLUMN = 0.5
PAGE_DATE = 2.0
"""The date finder outlasts any selector, but one that names the date is surer and quicker."""

# Where the value stands.
WRAPPER = 0.05
AROUND_LONE_ITEM = 1.5
"""In a list of one, what is around the item looks like an item too. This counts for each level."""
TEXT_NODE = 0.4
AROUND_LINK = 1.5
AMID_OTHER_TEXT = 2.5
HIDDEN = 1.0
SIDE_MATTER = 1.5
TEASER = 4.0
"""More than the best name can make up for: what a teaser shows is the value only by chance."""
BESIDE_A_MENTION = 2.0
BESIDE_THE_VALUE = 8.0
"""Added for side matter, if the main content has the value in a longer text, or by itself."""
ATTRIBUTE = 2.5
SIMILAR_NAME = -1.5
"""The label, class or property says what the field's own name says."""
BY_CHANCE = 3.0
"""A small number stands all over a page, so a source that is not named after it proves little."""
OTHER_WORD = 0.02
"""For each word that a similar name adds, so that `price` comes before `list-price`."""

# How it is read.
LOCALE = 0.5
HOLE = 2.0
OPEN_END = 0.7
BARE_SPACE = 3.0
SPLIT = 2.5
HEADINGS = 2.0
"""Headings are left out by their look, which is less sure than a selector that passes them."""

# What running it shows.
OTHER_VALUES = 2.2
"""It matches other values too, one of which it would give on a page that lacks the right one."""
REPEATED = 0.2
RESPACED = 0.1
FINDS_NOTHING = 3.0
FAILS = 6.0
NEVER_CHANGES = 1.0
OTHER_ROWS = 30.0
"""Times the root of the share of a list's rows that it misses or adds."""

MOST_FOR_A_PART = 6.0
"""Sources are joined only if each is this good, or any examples at all could be made to fit."""
GOOD = 5.0
"""With a candidate this good, slower searches are not begun."""
