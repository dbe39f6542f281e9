"""A page of meetings: one to a line, under a heading for each year."""

from pathlib import Path

from structominer import (
    BoolField,
    DateField,
    Document,
    IntField,
    Lines,
    Sections,
    StructuredListField,
    URLField,
)


class Meeting(Document):
    day = DateField(".")
    canceled = BoolField("contains(., 'canceled')")
    agenda = URLField(".//a[. = 'Agenda']", optional=True)
    minutes = URLField(".//a[. = 'Minutes']", optional=True)


class Meetings(Document):
    years = StructuredListField(
        Sections(css="main h2"),
        structure=dict(
            year=IntField(css="h2"),
            meetings=StructuredListField(Lines(css="p"), structure=Meeting),
        ),
    )


if __name__ == "__main__":
    page = Path(__file__).with_name("pages") / "meetings.html"
    print(Meetings(page, url="https://harbor.example/").to_json(indent=2))
