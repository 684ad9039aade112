// Package diff tells what a change does to the tables. A request and a base go into Run. The changes come out, with the
// findings sorted into new, older and fixed, and the report to save if one is asked for.
package diff

import (
	"cmp"
	"context"
	"slices"

	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/pipeline"
)

// Run checks the request's inputs and compares them with the base: a git ref, a folder, or a saved report.
// If the base hides whether a failing finding is new, it returns the diff and an input error.
// save is the file that the caller will keep this side in, or "".
func Run(ctx context.Context, req *pipeline.Request, base, save string, forbidExceptions bool) (*diffs.Diff, error) {
	// One limit covers git and both runs.
	ctx, cancel := req.WithTimeout(ctx)
	defer cancel()
	replaced, err := readReplaced(save)
	if err != nil {
		return nil, err
	}
	c, err := compareWith(ctx, req, base, save)
	if err := cmp.Or(model.Interrupted(ctx), err); err != nil {
		return nil, err
	}
	d := c.diff(forbidExceptions)
	if save != "" {
		d.ToSave = toSave(c.result, joined(c.saved, replaced))
	}
	if req.StartsServer() {
		d.Findings = withFixes(ctx, c.result, d.Findings)
	}
	if len(c.hidden) > 0 {
		d.Failed = true
		return d, model.Inputf("the base could not be read where it may define %s, so colvet cannot tell whether the findings there are new; "+
			"fix them or add exceptions, or name a base that can be read", model.Some(slices.Compact(c.hidden), 3))
	}
	return d, nil
}

// withFixes offers none for a column that lost its write, where the only one would be to delete the column.
func withFixes(ctx context.Context, head *pipeline.Result, findings []model.Finding) []model.Finding {
	described := head.Fixes.Describe(ctx, findings)
	for i, f := range findings {
		if f.Data.WentBlank {
			described[i] = f
		}
	}
	return described
}

const saveAReport = "save a report of the other side with colvet check -o json=FILE, and give --base FILE"

func withFiles(ctx context.Context, req *pipeline.Request, name string) (*comparison, error) {
	if !req.StartsServer() {
		return nil, model.Inputf("--base %s is no saved report, and only that can be compared with a server of yours; %s", name, saveAReport)
	}
	origin, err := findBase(ctx, req, name)
	if err != nil {
		return nil, err
	}
	defer origin.close()
	head, err := pipeline.Observe(ctx, req)
	if err != nil {
		return nil, err
	}
	if req.Builtins && !head.HasCRDs() {
		return nil, model.Inputf("built-in resources come from the server, so --base %s would compare it with itself; "+
			"to compare two releases, %s", name, saveAReport)
	}
	baseReq, err := origin.request(ctx, req, head.Project)
	if err != nil {
		return nil, err
	}
	before, err := pipeline.RunLeniently(ctx, baseReq)
	if err != nil {
		return nil, err
	}
	if origin.isFile && !slices.ContainsFunc(before.Project.Entries, func(e source.Entry) bool { return e.Resource != "" }) {
		return nil, model.Inputf("--base %s holds neither a CRD nor a report; %s", name, saveAReport)
	}
	after, err := head.Judge(ctx, before)
	if err != nil {
		return nil, err
	}
	c := origin.comparison(ctx, before, after)
	// This reads the base's files, which are gone after the return.
	c.pairTables()
	return c, nil
}

func compareWith(ctx context.Context, req *pipeline.Request, base, save string) (*comparison, error) {
	if isFirstNight(base, save) {
		return firstNight(ctx, req)
	}
	saved, err := readBase(base)
	if err != nil {
		return nil, err
	}
	if saved != nil {
		return withReport(ctx, req, base, saved)
	}
	return withFiles(ctx, req, base)
}
