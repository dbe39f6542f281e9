import structominer as sm


class Lakes(sm.Document):
    lakes = sm.StructuredListField(
        sm.JSON("lakes"), structure=dict(Lake=sm.TextField(), Hectares=sm.IntField())
    )
