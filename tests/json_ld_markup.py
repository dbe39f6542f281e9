"""Shorthand for pages with JSON-LD."""

import json


def script(*blocks):
    texts = (block if isinstance(block, str) else json.dumps(block) for block in blocks)
    return "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)


def item(type_name, **properties):
    return {"@type": type_name, **{k.replace("at_", "@"): v for k, v in properties.items()}}


def product(name="Kettle", price=5, **properties):
    offers = {} if price is None else {"offers": item("Offer", price=price)}
    return item("Product", name=name, **(offers | properties))
