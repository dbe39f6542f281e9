import structominer as sm


class Templated(sm.Document):
    reviews = sm.ListField(css="div.meta", item=sm.TemplateField(template="{by} gave {stars}"))
