- id: docpair-check
  name: docpair check
  description: Report faults in PaddlePaddle's documentation.
  entry: docpair check
  language: python
  files: (^|/)docs/.*\.(rst|md)$
  # One run indexes the tree once, and uses every core itself.
  require_serial: true

- id: docpair-fix
  name: docpair check --fix
  description: Apply the safe fixes to PaddlePaddle's documentation, and report what is left.
  entry: docpair check --fix
  language: python
  files: (^|/)docs/.*\.(rst|md)$
  require_serial: true

- id: docpair-docstrings
  name: docpair check (docstrings)
  description: Report faults in the docstrings of PaddlePaddle's public APIs.
  entry: docpair check --public
  language: python
  files: (^|/)python/paddle/.*\.py$
  require_serial: true

- id: docpair-docstrings-fix
  name: docpair check --fix (docstrings)
  description: Apply the safe fixes to the docstrings of PaddlePaddle's public APIs, and report what is left.
  entry: docpair check --public --fix
  language: python
  files: (^|/)python/paddle/.*\.py$
  require_serial: true
