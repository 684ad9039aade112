resource: clusterroles.rbac.authorization.k8s.io
exceptions:
  - rule: default-columns
    reason: A cluster role is a list of rules, and no field sums that up.
