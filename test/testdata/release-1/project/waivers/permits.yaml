resource: permits.cases.example.com
exceptions:
  - {rule: future-date, reason: Meant., kubernetes: ">=1.30", issue: "https://example.com/tracker", expires: 2999-06-30}
