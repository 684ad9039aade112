resource: resourceclaimtemplates.resource.k8s.io
exceptions:
  - rule: default-columns
    kubernetes: ">=1.31"
    reason: It wraps a list of device requests and has no state, so no field sums it up.
