apiVersion: backup.example.com/v1
kind: Schedule
metadata:
  name: nightly
spec:
  cron: 0 3 * * *
  template:
    claimName: orders-data
    mode: Incremental
