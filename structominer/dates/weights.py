"""What each kind of evidence is worth. A candidate's weight is the sum of its reasons."""

WEIGHTS: dict[str, float] = {
    # What it is
    "standard meta tag": 9,
    "named meta tag": 6.5,
    "generic meta tag": 4.5,
    "server stamp": 3,
    "article in JSON-LD": 9,
    "page in JSON-LD": 7,
    "other item in JSON-LD": 3,
    "under another headline": -6,
    "creation, not publication": -2,
    "day in the address": 6,
    "day in the page's name": 3,
    "stamp in an attribute": 3.5,
    "in an element for dates": 3,
    "in a byline": 2.5,
    "alone on a line": 2,
    "on a short line": 1.5,
    "opens or closes a paragraph": 0.5,
    "ends a short sentence": -2,
    "inside a sentence": -2.5,
    "in a note about the page": 2.5,
    "in the title or description": 2.5,
    "published in a script": 4.5,
    "dated in a script": 2.5,
    "updated in a script": 2,
    # What it is called
    "labelled by microdata": 3,
    "labelled by class": 1,
    "labelled in words": 2.5,
    "labelled as something else": -5,
    "under an unknown label": -1.5,
    "perhaps of an event": -2,
    "of no known purpose": -2.5,
    # Where it stands
    "nearest to the headline": 1.5,
    "right below the headline": 1.5,
    "close below the headline": 1,
    "far below the headline": -0.5,
    "right above the headline": 1,
    "close above the headline": 0,
    "far above the headline": -1,
    "in the headline": 0.5,
    "in the headline's block": 1,
    "above the article": -2,
    "below the article": -1,
    "one of a list": -2.5,
    "in another item": -4,
    "in another article": -2,
    "in a link to another page": -2,
    "under a link to another page": -3,
    "in comments": -6,
    "in related content": -4,
    "in a sidebar": -4,
    "in navigation": -3,
    "in a header": -4,
    "in a footer": -1,
    "in a caption": -2,
    "in a figure or quotation": -3,
    "in a calendar or event": -2.5,
    "about a delivery": -4,
    "the page's clock": -6,
    "but next to the headline": 2,
    "in a link to this page": 1,
    "in the story": 0,
    "opens a thread": -1,
    # How it fits the rest
    "in the address's month": 1.5,
    "outside the address's month": -1.5,
    "in the order of the page's other dates": 0.5,
    "read in the other order": 0,
    "day first, like the page's language": 0.25,
    "outside the post's own byline": -6,
    "contradicted by its text": -4,
    "written plainly elsewhere": 0.5,
    "long after the day in the address": -7,
    "later than the last update": -3,
    "vague on a product's page": -3,
    "moved to the local day": 0,
}

ENOUGH = 3.0
"""The weight of a credible candidate. With no day of this score, the last resorts are tried."""

ENOUGH_AT_LAST = 2.0
"""The least score that makes a day the answer, once all of the page has been searched."""

ENOUGH_IN_FAST_MODE = 3.0

ENOUGH_FOR_UPDATE = 3.5

PLAIN_UPDATE = 5.0
"""An update of this weight beats any earlier one."""

DECISIVE = 6.5
"""A day with this score ends the search, unless it is known only in UTC or has a close rival."""

DECISIVE_IN_FAST_MODE = 5.5

STANDARD = 7.0
"""In fast mode, the header's first stamp of this weight is the answer."""

CLEAR_LEAD = 2.5

AGREEMENT = 0.4
"""The share of its weight that a candidate adds to a stronger one of another kind."""

UPDATE_AS_PUBLICATION = 0.1
"""When the publication is sought, an update is just enough, plus this share of its weight."""

DOUBTFUL_UPDATE = -2.0
"""What an update loses then if only a class calls it one: many themes call every date so."""
