resource: exporters.cases.example.com
exceptions: [{rule: dead-path, reason: Known.}]
