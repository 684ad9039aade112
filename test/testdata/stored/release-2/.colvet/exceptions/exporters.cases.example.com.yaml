resource: exporters.cases.example.com
exceptions:
  - rule: dead-path
    column: Port
    versions: [v1]
    reason: Known when colvet was adopted.
    expires: 2099-01-01
