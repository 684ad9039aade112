resource: cronjobs.batch
exceptions:
  - rule: empty-column
    column: Selector
    reason: The server refuses a selector in a job template, so no CronJob can fill it.
