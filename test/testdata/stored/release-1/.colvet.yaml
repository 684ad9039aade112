# What colvet checks. Paths start from this folder.
inputs:
  - crds
fixtures:
  - config/samples
exceptions:
  - .colvet/exceptions
