import structominer as sm


class Embedded(sm.Document):
    price = sm.TextField(sm.SchemaOrg("Product", "offers.price"))
