"""Learns a Document class from examples, and prints Document classes as Python.

Start with `learner`, which takes each field through these steps:

1. Find where the value is on the page: `places`, with `text_map` and `spellings`.
2. Propose sources for each place. `proposals` gathers them from embedded data (`embedded_data`),
   nearby labels (`labels`) and the markup (`routes`, with `element_tests`). `field_options`
   proposes how to turn the text into the value.
3. Check them by running real fields on every example: `trials`.
4. Rank those that pass: `trials.rank`, with the weights in `costs` and the tests in `names`.
5. Make the class (`classes`) and print it (`printing`), or say why there is none (`failures`).

`singles`, `lists` and `records` each take one shape of value through steps 2 and 3. If no source
fits as it is, `narrowing` adds tests to one and `joining` combines several. `similar_rows` finds
the rest of a list that ends in `...`. `examples` reads what `learn` is given, and `notation` what
the command is given.

`discovery` and `repair` find values by themselves, and have the learner write the sources.
"""

from structominer.learning.discovery import discover
from structominer.learning.learner import learn, propose_fields
from structominer.learning.printing import field_source, to_source
from structominer.learning.trials import Candidate

__all__ = ["Candidate", "discover", "field_source", "learn", "propose_fields", "to_source"]
