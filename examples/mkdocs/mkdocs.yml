# To see this site, after ./build.sh:
#   cp -r dist examples/mkdocs/docs/foldlab
#   mkdocs serve --config-file examples/mkdocs/mkdocs.yml
site_name: Notes on model checking

theme:
  name: mkdocs
  # The theme would fetch its highlighter from a CDN.
  highlightjs: false

extra_javascript:
  - path: foldlab/foldlab.js
    type: module

extra_css:
  - lab.css

# A copy of the site may hold Markdown of its own, which is no page of this one.
exclude_docs: |
  /foldlab/**/*.md

nav:
  - Cross-validation: index.md
  - Sorted rows: sorted.md
