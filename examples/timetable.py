"""Records from careless markup, found with a pattern."""

from pathlib import Path

from structominer import DecimalField, Document, PatternField, URLField

ROW = """
<tr class={{/odd|even/}}>
  <td>{{re.tag}}<a href="{{link}}">{{island}}</a></font>
  <td>{{days|split_by(",")}}
  # Some rows have a badge before the fare.
  <td>{{re.ignore}}<b>{{fare}}</b>
</tr>
"""


class Timetable(Document):
    ferries = PatternField(pattern=ROW, structure={"link": URLField(), "fare": DecimalField()})


if __name__ == "__main__":
    page = Path(__file__).parent / "pages/timetable.html"
    print(Timetable(page, url="https://example.org/").to_json())
