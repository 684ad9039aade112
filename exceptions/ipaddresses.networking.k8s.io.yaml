resource: ipaddresses.networking.k8s.io
exceptions:
  - rule: broken-table
    reason: Kubernetes' printer adds an age cell but defines no Age column, so kubectl drops it. The two columns that print are right. The fix belongs upstream.
