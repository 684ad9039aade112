inputs:
  - config/crd/bases
fixtures:
  - config/samples
snapshots: .colvet/snapshots
houseStyle:
  - group: backup.example.com
    required: [Age]
    order: [Ready, Age]
