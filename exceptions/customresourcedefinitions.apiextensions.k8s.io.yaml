resource: customresourcedefinitions.apiextensions.k8s.io
exceptions:
  - rule: default-columns
    kubernetes: "<1.37"
    reason: These releases print only Name and Created At; 1.37 also prints Scope and Versions.
  - rule: empty-column
    column: Versions
    kubernetes: ">=1.37"
    reason: It lists served versions, and a fixture with one would add a resource to the run.
