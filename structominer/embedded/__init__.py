"""The data that pages embed for programs: JSON-LD, microdata, RDFa and JSON in scripts.

`scripts` finds the JSON, with `literals`, `nuxt` and `next_js`, and `queries` searches it.
`json_ld` and `microdata` make `items`. `catalog` chooses among those, with `subject`, and `paths`
reads their properties, with `offers`.
"""
