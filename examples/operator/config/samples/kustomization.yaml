resources:
- backup_v1_backup.yaml
- backup_v1_schedule.yaml
