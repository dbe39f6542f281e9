import structominer as sm


class Labelled(sm.Document):
    weight = sm.TextField(sm.Label("Weight"))
