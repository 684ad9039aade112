package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
)

var missingFixture = &Rule{
	ID:      "missing-fixture",
	Level:   model.Error,
	Summary: "A built-in or aggregated resource has no fixture, so its table has no row.",
	Why: "With no row, only the headers are checked. CRDs always get a generated object, and a live cluster needs no fixture. " +
		"Objects that the server made itself do not count, since they would hide a fixture that was stored under the wrong key.",
	Bad:   served(),
	Good:  served(row("blue", "Running", "5d")),
	needs: aSeededTable,
	checkTable: func(p *pass, s *Subject) {
		const effect = "the cells of this table were never seen"
		rejected := slices.ContainsFunc(p.Rejected, func(r tables.Rejected) bool { return r.Resource == s.Table.Resource })
		switch {
		case len(s.Lost) > 0:
			p.report(diagnostic{
				at:      s.atTable(),
				message: "the object stored at " + model.Some(s.Lost, 3) + " did not come back as a row",
				effect:  effect,
				advice:  "the server keeps this resource under another key; check --etcd-prefix",
			})
		case !rejected && !slices.ContainsFunc(s.Table.Rows, func(r model.Row) bool { return r.Origin != model.OriginServer }):
			p.report(diagnostic{
				at:      s.atTable(),
				message: "no fixture gives this resource a row",
				effect:  effect,
				advice: fmt.Sprintf(
					"add %s.yaml under --fixtures, with a realistic object and its status:\napiVersion: %s\nkind: %s\nmetadata:\n  name: example",
					s.Table.Resource, s.Resource.WithVersion(s.Table.Version).GroupVersion(), s.Resource.Kind),
			})
		}
	},
}
