"""The documents of `overview.py`, in a module that the command can load."""

import structominer as sm


class Fields(sm.Document):
    name = sm.TextField(css="h1")
    seller = sm.TextField(css="aside .seller")
    image = sm.TextField(css="figure img::attr(src)")
    rating = sm.TextField(css=".rating", optional=True)


class Records(sm.Document):
    reviews = sm.StructuredListField(
        css=".review",
        structure=dict(by=sm.TextField(css=".by"), stars=sm.IntField(css=".stars")),
    )


class Labelled(sm.Document):
    weight = sm.TextField(sm.Label("Weight"))


class Embedded(sm.Document):
    price = sm.TextField(sm.SchemaOrg("Product", "offers.price"))
