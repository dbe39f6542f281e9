"""Values inside sentences: one template learned from samples, and one written out."""

from pathlib import Path

from structominer import DecimalField, Document, IntField, TemplateField


class Lot(Document):
    heading = TemplateField(
        css="h1",
        samples=["Lot 1041: Oak desk", "Lot 1187: Mirror"],
        tolerance=1,
        names=("number", "title"),
        structure={"number": IntField()},
    )
    sale = TemplateField(
        css="p",
        template="Made in {year}. Sold for {price} after {} bids.",
        structure={"year": IntField(), "price": DecimalField()},
    )


if __name__ == "__main__":
    print(Lot(Path(__file__).parent / "pages/lot.html").to_json())
