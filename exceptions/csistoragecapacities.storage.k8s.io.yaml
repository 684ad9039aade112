resource: csistoragecapacities.storage.k8s.io
exceptions:
  - rule: default-columns
    reason: Kubernetes defines columns for it (storage class and capacity), but its storage is wired to the default table convertor, so they never print. The fix belongs upstream.
