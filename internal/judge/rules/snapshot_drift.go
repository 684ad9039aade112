package rules

import "github.com/colvet/colvet/internal/model"

// SnapshotDriftID is the rule that finds a table that differs from its snapshot.
const SnapshotDriftID = "snapshot-drift"

var snapshotDrift = &Rule{
	ID:      SnapshotDriftID,
	Level:   model.Error,
	Summary: "A table differs from its snapshot, has none, or is gone.",
	Why: "People and scripts rely on a table's columns. With snapshots in the repository, " +
		"a change to them is deliberate and shows in review.",
	Bad:   withAge(phaseColumn, golden("NAME     AGE\nsample   <age>\n")...),
	Good:  withAge(phaseColumn, golden("NAME     PHASE     AGE\nsample   Running   <age>\n")...),
	needs: goldenTables,
	checkRun: func(p *pass) {
		for _, drift := range p.Drifts {
			p.report(diagnostic{
				at:      location{resource: drift.Resource, version: drift.Version, column: drift.Column, pos: drift.Pos},
				message: drift.Message,
				effect:  "a table that nobody has reviewed",
				advice:  "if the change is intended, run colvet snapshot and commit the result",
				data:    model.FindingData{GoldenMissing: drift.IsMissing},
			})
		}
	},
}

func golden(table string) []File {
	return []File{
		{".colvet.yaml", "snapshots: golden\n"},
		{"golden/widgets.example.com.txt", "# colvet snapshot, format 1\n\n## v1\n" + table + "\n## v1 -o wide\n" + table},
	}
}
