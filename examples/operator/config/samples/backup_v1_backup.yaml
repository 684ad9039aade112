apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: orders-db
spec:
  claimName: orders-data
status:
  phase: Succeeded
  files: 1284
