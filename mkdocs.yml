site_name: structominer
site_description: Declarative scraping for Python
theme: readthedocs

nav:
  - index.md
  - jobs.md
  - tutorial.md
  - Extracting:
      - documents.md
      - fields.md
      - numbers.md
      - times.md
      - sources.md
      - embedded.md
      - labels.md
      - processors.md
      - tables.md
      - templates.md
      - patterns.md
  - Without selectors:
      - learning.md
      - ready.md
      - dates.md
  - Upkeep:
      - testing.md
      - fixtures.md
      - explaining.md
      - drift.md
  - Many pages:
      - batches.md
      - outputs.md
      - integrations.md
  - Reference:
      - switching.md
      - pruning.md
      - benchmarks.md
      - limits.md
      - api.md
      - architecture.md
      - credits.md

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - tables

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            docstring_options: { warn_missing_types: false, warn_unknown_params: false }
            heading_level: 3
            merge_init_into_class: true
            show_bases: false
            show_root_heading: true
            show_root_full_path: false
            show_source: false
