import structominer as sm


class Fields(sm.Document):
    name = sm.TextField(css="h1")
    seller = sm.TextField(css="aside .seller")
    image = sm.TextField(css="figure img::attr(src)")
    rating = sm.TextField(css=".rating", optional=True)
