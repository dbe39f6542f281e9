"""The data that pages embed for programs: JSON-LD, microdata, RDFa and JSON in scripts."""
