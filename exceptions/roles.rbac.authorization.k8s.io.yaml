resource: roles.rbac.authorization.k8s.io
exceptions:
  - rule: default-columns
    reason: A role is a list of rules, and no field sums that up.
