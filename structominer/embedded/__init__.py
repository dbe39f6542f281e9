"""The data that pages embed for programs: JSON-LD, microdata and JSON in scripts."""
