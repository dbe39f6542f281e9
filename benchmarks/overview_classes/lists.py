import structominer as sm


class Lists(sm.Document):
    quotes = sm.ListField(css="#comments blockquote")
