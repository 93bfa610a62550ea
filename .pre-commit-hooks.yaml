- id: korrektur
  name: korrektur
  description: Check grammar and spelling in documents
  entry: korrektur check --force-exclude
  language: python
  types: [text]
  files: '(?i)\.(md|markdown|mdx|qmd|rmd|rst|tex|rnw|snw|typ|html?|txt|adoc|asciidoc|org|ipynb)$|(^|/)README$'
  require_serial: true # each process would load the models

- id: korrektur-comments
  name: korrektur (comments)
  description: Check grammar and spelling in the comments and docstrings of source code
  entry: korrektur check --force-exclude
  language: python
  types: [text]
  types_or: [python, pyi, javascript, jsx, ts, tsx, rust, go, c, c++, java, lua, shell]
  require_serial: true

- id: korrektur-commit-msg
  name: korrektur (commit message)
  description: Check grammar and spelling in the commit message
  entry: korrektur check --read-as commit
  language: python
  stages: [commit-msg]
