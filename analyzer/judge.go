package analyzer

import (
	"context"
	"time"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/release"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/fix"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/listing"
)

// verdict is what there is to say of one package.
type verdict struct {
	findings []model.Finding
	refused  []refusal
}

// refusal is a kind that cannot be checked, since a server would not take its CRD.
type refusal struct {
	at  model.Position
	err error
}

// judgePackage makes each table in memory, as a server would.
func judgePackage(ctx context.Context, dir string) (verdict, error) {
	var result verdict
	c, entries, err := readProject(dir)
	if err != nil {
		return result, err
	}
	tree := gotypes.ScanPackage(ctx, dir)
	excludes := c.Patterns()
	var wanted []gotypes.Wanted
	for _, kind := range tree.KindsUnder([]string{dir}) {
		// A package with no kubebuilder marker may be an aggregated API's, or a copy for a client.
		isMeant := kind.Package.Dir == dir && kind.Package.Mentions("+kubebuilder:")
		if isMeant && listing.ExcludedBy(excludes, c.Dir(), kind.Pos.File, false) == nil {
			wanted = append(wanted, kind.Wanted())
		}
	}
	evidence := &rules.Evidence{Settings: c.Settings, Now: time.Now()}
	evidence.Width = c.WidthOrDefault()
	for _, t := range tree.Load(wanted, []string{dir}).All() {
		d, err := gotypes.Definition([]*gotypes.Type{t}, nil)
		if err != nil {
			result.refused = append(result.refused, refusal{at: t.Pos, err: err})
			continue
		}
		for _, v := range d.Versions {
			reading := tables.Make(v, nil, generate.Stored(v, nil, nil, evidence.Now))
			evidence.Subjects = append(evidence.Subjects, &rules.Subject{Reading: reading, Go: t, Marked: true})
		}
	}
	findings, _ := evidence.Check(evidence.Subjects)
	exceptions := exception.NewMatcher(entries, release.Linked)
	exceptions.Mark(findings)
	whyNotEditable := func(string) string { return "" }
	result.findings = fix.NewPlanner(evidence, exceptions, whyNotEditable).Describe(ctx, findings)
	return result, nil
}

// readProject returns the config and the exceptions that colvet check would take in the folder.
func readProject(dir string) (*config.Config, []*exception.Entry, error) {
	path, err := config.Find(dir)
	if err != nil {
		return nil, nil, err
	}
	c, err := config.Load(path, rules.IDs())
	if err != nil {
		return nil, nil, err
	}
	entries, err := exception.Load(c.ExceptionPaths(c.Root(dir)), rules.Exceptable())
	return c, entries, err
}
