resource: pools.cases.example.com
exceptions:
  - rule: invalid-path
    column: Platform
    versions: [v1]
    reason: Known when colvet was adopted.
