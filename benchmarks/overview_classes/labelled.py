import structominer as sm


class Labelled(sm.Document):
    volume = sm.TextField(sm.Label("Volume"))
