import structominer as sm


class Records(sm.Document):
    reviews = sm.StructuredListField(
        css="div.comment",
        structure=dict(by=sm.TextField(css=".who"), stars=sm.IntField(css=".score")),
    )
