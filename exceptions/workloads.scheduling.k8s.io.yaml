resource: workloads.scheduling.k8s.io
exceptions:
  - rule: default-columns
    kubernetes: ">=1.35"
    reason: It is a list of pod group templates with no status; the state shows on its PodGroups.
