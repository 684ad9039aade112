resource: racks.example.com
exceptions:
  - rule: default-columns
    reason: A rack has only a name.
