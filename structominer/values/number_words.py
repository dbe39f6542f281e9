"""Words that join or change numbers, for the readers of numbers, times and durations.

CLDR has none of them. Each constant is a regular expression with no group of its own.
"""

UNTIL = r"(?i:to|until|till?|through|thru|bis|à|às|a|a las|alle|tot|do|до|至|到)"
"""Stands between the ends of a range."""

OR = r"(?i:or|oder|ou|o|или)"

LIMIT = (
    r"(?i:\b(?:(?:less|more) than|over|under|or (?:less|more)|up to|at (?:least|most)|über|unter"
    r"|bis zu|höchstens|mindestens|(?:mehr|weniger) als|(?:meer|minder) dan|över|yli|ponad|powyżej"
    r"|poniżej|(?:moins|más|menos|mais) de|au moins|al menos|hasta|até|(?:più|meno) di|oltre|almeno"
    r"|fino a|более|менее|больше|меньше)\b|[<>≤≥]|以[上下内內]|未満|超[过過]|이[상하내]|미만)"
)
"""Makes a number the least or the most that something can be."""

FRACTION = (
    r"(?i:\b(?:half|halbe?n?|halv|demie?s?|medi[ao]|mei[ao]|mezz[ao]|pół|půl|пол\w*ин\w+|rưỡi|buçuk"
    r"|jumătate|μισή|setengah|ו?חצי|و?نصف|thirds?"
    r"|quarters?|(?:drei)?viertel|kwart(?:ier)?|quarts?|cuartos?|quart[io]|четверт\w+)\b|[半반]|ครึ่ง)"
)
"""A half, a third or a quarter."""

AND_FRACTION = (
    rf"(?i:\b(?:and a|und eine?n?|en een|och en|og en|et|y|e|i|с) {FRACTION}|a půl|rưỡi|buçuk)"
)
"""Adds to the number before it, as `and a half` does."""

TENS = (
    r"(?i:\b(?:five|ten|fifteen|twenty|thirty|forty|fifty|quinze|vingt|trente|quarante|cinquante"
    r"|quince|veinte|treinta|cuarenta|vinte|trinta|venti|trenta|zwanzig|dreißig|vierzig)\b)"
)
"""The counts of minutes that are most often spelled out."""
