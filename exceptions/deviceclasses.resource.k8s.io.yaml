resource: deviceclasses.resource.k8s.io
exceptions:
  - rule: default-columns
    kubernetes: ">=1.31"
    reason: It holds CEL selectors and opaque driver configuration, and neither fits in a cell.
