import structominer as sm


class Records(sm.Document):
    reviews = sm.StructuredListField(
        css=".review",
        structure=dict(by=sm.TextField(css=".by"), stars=sm.IntField(css=".stars")),
    )
