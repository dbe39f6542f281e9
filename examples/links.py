"""A link aggregator's front page, where each story takes two table rows."""

from pathlib import Path

from structominer import DateTimeField, Document, IntField, StructuredListField, TextField, URLField

DETAILS = "following-sibling::tr[1]"


class Story(Document):
    rank = IntField(css=".rank")
    title = TextField(css=".title a")
    link = URLField(css=".title a")
    posted = DateTimeField(f"{DETAILS}//time")
    points = IntField(f"{DETAILS}//*[has-class('score')]", optional=True)
    comments = IntField(f"{DETAILS}//a[has-class('comments')]", default=0)

    @comments.preprocessor
    def _no_comments_yet(value):
        return "0" if value == "discuss" else value


class FrontPage(Document):
    stories = StructuredListField(css="tr.story", structure=Story, min_items=1)
    next_page = URLField(css="a[rel=next]", optional=True)

    @stories.filter
    def _is_no_advertisement(story):
        return story["points"] is not None


if __name__ == "__main__":
    page = Path(__file__).parent / "pages/links.html"
    print(FrontPage(page, url="https://links.example/").to_json(indent=2))
