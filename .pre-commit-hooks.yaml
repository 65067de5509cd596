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
