resource: serviceaccounts
exceptions:
  - rule: default-columns
    kubernetes: ">=1.35"
    reason: Its one column counted token Secrets, which are no longer made automatically, and was removed. No other field sums it up.
