resource: exporters.cases.example.com
exceptions:
  - rule: dead-path
    column: Port
    versions: [v1]
    reason: Known when colvet was adopted.
