"""A statistics table with a title row, spanning headers and a team that spans rows."""

from structominer import Column, Document, FloatField, IntField, TableField, TextField, URLField


class League(Document):
    players = TableField(
        css="#players",
        structure={
            "team": TextField(),
            "player": TextField(),
            "profile": URLField(Column("Player")),
            "points": IntField(),
            "offensive": IntField(Column("Rebounds Off")),
            "defensive": IntField(Column("Rebounds Def")),
            "accuracy": FloatField(Column("FG%"), optional=True),
        },
    )
