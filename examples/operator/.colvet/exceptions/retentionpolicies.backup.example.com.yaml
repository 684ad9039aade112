resource: retentionpolicies.backup.example.com
exceptions:
  - rule: default-columns
    reason: A policy is a list of rules with no status, and no rule stands for the others.
