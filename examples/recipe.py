"""A recipe, with its ingredients in groups and its times as durations."""

from datetime import timedelta
from pathlib import Path

from structominer import (
    ChoiceField,
    Document,
    DurationField,
    IntField,
    ListField,
    MarkdownField,
    SchemaOrg,
    Sections,
    StructuredListField,
    TextField,
    computed,
)


class Recipe(Document):
    name = TextField(css="h1")
    level = ChoiceField(css=".summary b", choices=["easy", "medium", "hard"])
    serves = IntField(css=".summary", re=r"serves (\d+)")
    preparation = DurationField(SchemaOrg("Recipe", "prepTime"))
    baking = DurationField(css=".bake")

    @computed
    def total(self) -> timedelta:
        return self["preparation"] + self["baking"]

    groups = StructuredListField(
        Sections(css=".ingredients h3"),
        structure=dict(name=TextField(css="h3"), ingredients=ListField(css="li")),
    )
    method = MarkdownField(css=".method")


if __name__ == "__main__":
    page = Path(__file__).with_name("pages") / "tart.html"
    print(Recipe(page, url="https://kitchen.example/tart").to_json(indent=2))
