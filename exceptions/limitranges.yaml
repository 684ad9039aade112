resource: limitranges
exceptions:
  - rule: default-columns
    reason: It holds bounds for each object type and each resource, and no field sums them up.
