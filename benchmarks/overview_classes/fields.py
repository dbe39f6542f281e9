import structominer as sm


class Fields(sm.Document):
    name = sm.TextField(css="h1")
    seller = sm.TextField(css="footer .shop")
    image = sm.TextField(css=".gallery > img::attr(src)")
    rating = sm.TextField(css=".rating", optional=True)
