package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
)

// judge runs the rules over the readings and completes the report.
func (r *run) judge(readings []*reading) (*Result, error) {
	o := &rules.Observation{
		Settings: r.Settings, Now: r.now,
		HasFixtures: len(r.Fixtures) > 0, HasSnapshots: r.golden != nil, HasAllCopies: r.full(),
	}
	for _, rd := range readings {
		o.Subjects, o.Rejected = append(o.Subjects, rd.subjects...), append(o.Rejected, rd.rejected...)
		r.report.Skipped = append(r.report.Skipped, rd.skips...)
	}
	if len(o.Subjects) == 0 && !r.Lenient {
		return nil, r.nothingRead(readings)
	}
	goTypes := r.goTypeFolders()
	if err := r.attachGoTypes(goTypes, o.Subjects); err != nil {
		return nil, err
	}
	r.noteLimits(readings)
	result := &Result{Report: r.report, Subjects: o.Subjects, Exceptions: r.entries, GoTypes: goTypes}
	coverage := r.coverage(o.Subjects)
	if r.golden != nil {
		tables, isGone := r.snapshotScope(o.Subjects)
		o.Drifts = r.golden.Compare(tables, isGone)
		result.UpdateSnapshots = func() ([]string, []string, error) { return r.golden.Update(tables, isGone) }
	}
	bundled, err := bundledExceptions()
	if err != nil {
		return nil, err
	}
	findings, review := rules.Judge(o, slices.Concat(r.entries, bundled), coverage)
	r.report.Findings, result.Stale = findings, review.Stale
	for i, f := range findings {
		findings[i].Failing = !f.Excepted && f.Severity.Reaches(r.FailOn)
	}
	for i := range r.report.Skipped {
		r.report.Skipped[i].Failing = r.FailOnSkip
	}
	for _, s := range o.Subjects {
		t := s.Table
		if r.Plane == model.PlaneCluster && !r.ShowValues {
			t.Rows, t.Withheld = nil, len(t.Rows)
		}
		r.report.Resources = append(r.report.Resources, t)
	}
	r.report.Normalize()
	return result, nil
}

// nothingRead keeps a run that saw no table from passing.
func (r *run) nothingRead(readings []*reading) error {
	r.report.Normalize()
	var causes []string
	down := slices.ContainsFunc(readings, func(rd *reading) bool { return rd.down })
	for _, skip := range r.report.Skipped[:min(len(r.report.Skipped), 10)] {
		causes = append(causes, "\n  "+skip.Subject()+": "+skip.Reason)
		down = down || strings.HasPrefix(skip.Reason, groupDown)
	}
	if down {
		return model.NoVerdictf("no table could be read:%s", strings.Join(causes, ""))
	}
	return model.Inputf("nothing to check: %s", cmp.Or(strings.Join(causes, ""), "no resource is selected"))
}

// full reports whether the run has every CRD of the project.
func (r *run) full() bool { return r.Implicit && !r.narrowed && !r.found.Partial }

func (r *run) wasSkipped(resource string) bool {
	return slices.ContainsFunc(r.report.Skipped, func(s model.Skip) bool {
		return s.Resource == resource || s.Resource == schema.ParseGroupResource(resource).Group
	})
}

// inScope reports whether the run was asked for resources of this sort at all.
func (r *run) inScope(resource string) bool {
	if isBuiltIn(resource) {
		return r.Builtins
	}
	return len(r.Inputs) > 0
}

func (r *run) coverage(subjects []*rules.Subject) exception.Coverage {
	c := exception.Coverage{
		Kubernetes: r.report.Kubernetes, Versions: map[string][]string{},
		Gone: func(resource string) bool { return r.full() && r.inScope(resource) && !r.wasSkipped(resource) },
	}
	for _, s := range subjects {
		if !r.wasSkipped(s.Table.Resource) {
			c.Versions[s.Table.Resource] = append(c.Versions[s.Table.Resource], s.Table.Version)
		}
	}
	return c
}

// snapshotScope returns the tables that have golden copies, in a fixed order, and the test for an orphan.
func (r *run) snapshotScope(subjects []*rules.Subject) ([]model.Table, func(string) bool) {
	broken := map[string]bool{}
	for _, s := range subjects {
		broken[s.Table.Resource] = broken[s.Table.Resource] || s.Failure != "" || r.wasSkipped(s.Table.Resource)
	}
	var sorted model.Report
	for _, s := range subjects {
		if !broken[s.Table.Resource] {
			sorted.Resources = append(sorted.Resources, s.Table)
		}
	}
	sorted.Normalize()
	whole := (r.Implicit || r.ownSnapshots) && !r.narrowed && !r.found.Partial && r.owned()
	return sorted.Resources, func(resource string) bool {
		return whole && !broken[resource] && r.inScope(resource) && !r.wasSkipped(resource)
	}
}

// noteLimits says what the run could not exercise.
func (r *run) noteLimits(readings []*reading) {
	for _, limit := range []struct {
		applies func(*reading) bool
		note    string
	}{
		{
			func(rd *reading) bool { return r.owned() && rd.crd != nil && (rd.crd.Webhook || len(rd.Versions) > 1) },
			"conversion was not exercised; each version was seeded and judged on its own",
		},
		{
			func(rd *reading) bool { return rd.crd != nil && rd.crd.Legacy },
			"current servers refuse apiextensions.k8s.io/v1beta1; converted to v1, with a missing or non-structural schema taken as an open object",
		},
		{
			func(rd *reading) bool { return rd.Virtual() && len(rd.subjects) > 0 },
			"virtual and never stored, so not seeded; etcd-0 was read by name, since a list makes the server probe local ports",
		},
		{
			func(rd *reading) bool { return rd.schemaHidden && len(rd.subjects) > 0 },
			"judged on headers alone, since CustomResourceDefinitions could not be read",
		},
	} {
		var names []string
		for _, rd := range readings {
			if limit.applies(rd) {
				names = append(names, rd.String())
			}
		}
		if len(names) > 0 {
			r.note(fmt.Sprintf("%s: %s", model.Some(slices.Compact(slices.Sorted(slices.Values(names))), 3), limit.note))
		}
	}
	if r.Etcd != "" {
		r.note("the server was handed over, not started; what was seeded into it has been removed")
	}
}
