"""The example that Struct-o-Miner introduced itself with."""

from pathlib import Path
from pprint import pprint

from structominer import DateField, Document, IntField, StructuredListField, TextField, URLField


class Stuff(Document):
    foo = TextField('//div/span[@class="foo"]')
    bar_name = TextField("//div/a")
    bar_url = URLField("//div/a")  # The same XPath, but a URLField reads the href.
    things = StructuredListField(
        "//div/ul/li", structure=dict(date=DateField("./span"), number=IntField("."))
    )

    @bar_name.postprocessor
    def _extract_the_bar_name(value, **kwargs):
        return value.split(" ")[-1]

    @bar_name.postprocessor
    def _uppercase_the_bar_name(value, **kwargs):
        return value.upper()

    @things.number.preprocessor
    def _clean_numbers(value, **kwargs):
        return value.strip(": ").split(" ")[0]


if __name__ == "__main__":
    pprint(dict(Stuff(Path(__file__).parent / "pages/stuff.html")))
