- id: colvet
  name: colvet
  description: Check what kubectl get prints for the project's CRDs and markers.
  entry: colvet check
  language: golang
  # A changed fixture or exception needs the whole run, so no file names are passed.
  pass_filenames: false
  files: \.(ya?ml|json|go|txt)$
