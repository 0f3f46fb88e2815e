# `mkdocs serve` shows the docs as a site. tools/build_site.py puts them beside the hosted page.
site_name: Kuwinda
site_description: Hunt-and-Kill mazes for print, games and research
site_dir: build/docs
use_directory_urls: false # so that any plain host will do
exclude_docs: "*.py\n__pycache__"
hooks: [tools/docs_pages.py]
watch: [README.md, CHANGELOG.md]
extra_css: [site.css]

nav:
  - Home: index.md
  - first-steps.md
  - gallery.md
  - Making mazes:
      - usage.md
      - web.md
      - looks.md
      - scenes.md
      - picture-mazes.md
      - photos.md
      - masks.md
      - textures.md
      - puzzles.md
      - logic.md
      - worksheets.md
      - activities.md
      - own.md
      - learning.md
      - combining.md
  - Using them:
      - books.md
      - formats.md
      - reading.md
      - games.md
      - datasets.md
      - models.md
  - Reference:
      - reference.md
      - grids.md
      - algorithm.md
      - performance.md
      - comparison.md
      - changelog.md
      - development.md
      - adding-a-grid.md
      - adding-a-rule.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false # the theme's fonts would come from another host
  logo: icon.png
  favicon: icon.png
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: white
      toggle: { icon: material/weather-night, name: Use dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: black
      toggle: { icon: material/weather-sunny, name: Use light colours }

markdown_extensions:
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search:
      # Split code into names too, so that a search finds `seed` in `generate(seed=7)`.
      separator: '[\s\-.,:;=()\[\]"/]+'
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/docs_reference.py]
            docstring_style: null
            filters: ["!^_"]
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_attribute_values: false
            show_bases: false
            show_if_no_docstring: true
            show_labels: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true
