resource: backups.cases.example.com
exceptions:
  - rule: default-columns
    versions: [v1]
    reason: Known when colvet was adopted.
    expires: 2099-01-01
