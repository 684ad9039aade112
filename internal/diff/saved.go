package diff

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// readBase returns nil unless the base is a report.
func readBase(name string) (*model.Report, error) {
	if !repo.Exists(name) && filepath.Ext(name) == ".json" {
		return nil, model.Inputf("--base %s: no such report; %s", name, saveAReport)
	}
	saved, err := readReport(name)
	switch {
	case errors.Is(err, errNewerFormat):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("%w; %s", err, saveAReport)
	case saved != nil && len(saved.Resources) == 0:
		return nil, model.Inputf("%s has no tables to compare with; %s", name, saveAReport)
	}
	return saved, nil
}

var errNewerFormat = errors.New("this report has a newer format; use a newer colvet")

// readReport returns nil unless the name is a file that holds JSON with a schemaVersion.
func readReport(name string) (*model.Report, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		return nil, nil //nolint:nilerr // it may be a git ref
	}
	file, err := yamlfile.Read(name)
	if err != nil {
		return nil, err
	}
	if !looksLikeReport(file.Text) {
		return nil, nil
	}
	var saved model.Report
	err = json.Unmarshal(file.Text, &saved)
	switch {
	// A newer format may well fail to decode, so this comes before the error.
	case saved.SchemaVersion > model.SchemaVersion:
		return nil, model.Inputf("%s: %w", name, errNewerFormat)
	case err != nil:
		return nil, model.Inputf("%s: the report cannot be read: %w", name, err)
	case saved.Plane == "" || saved.Resources == nil:
		return nil, model.Inputf("%s has no tables, so it is not a report of colvet check", name)
	}
	for i, f := range saved.Findings {
		// A report of check has no days, and is as old as its file.
		saved.Findings[i].FirstSeen = cmp.Or(f.FirstSeen, info.ModTime().UTC().Format(time.DateOnly))
	}
	return migrated(saved), nil
}

func looksLikeReport(text []byte) bool {
	isJSON := bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
	// A CRD in JSON may have a field named schemaVersion.
	isCRD := bytes.Contains(text, []byte(`"openAPIV3Schema"`))
	return isJSON && !isCRD && bytes.Contains(text, []byte(`"schemaVersion"`))
}

// isFirstNight holds where the base is the file to save in, and there is no report in it yet.
func isFirstNight(base, save string) bool {
	if save == "" || repo.Absolute(base) != repo.Absolute(save) {
		return false
	}
	info, err := os.Stat(base)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return info.Size() == 0
}

// firstNight gives the verdict of a check, as a diff: the base has the same tables, and no finding.
func firstNight(ctx context.Context, req *pipeline.Request) (*comparison, error) {
	head, err := pipeline.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	c := &comparison{
		name: "the first night", result: head, base: sideOfReport(head.Report), head: sideAsReport(head),
		notes:     []string{"there is no saved report yet, so every finding is new; keep the file for the next run"},
		ranInBase: func(string) bool { return true }, isOutsideHead: func(string, string) bool { return false },
		isUnreadInBase: func(string) bool { return false },
	}
	c.base.loose = nil
	for _, t := range c.base.tables {
		t.findings = nil
	}
	c.pairTables()
	return c, nil
}

func withReport(ctx context.Context, req *pipeline.Request, name string, saved *model.Report) (*comparison, error) {
	sinceSaved := *req
	for _, t := range saved.Resources {
		sinceSaved.Earlier = append(sinceSaved.Earlier, model.Resource{GroupResource: schema.ParseGroupResource(t.Resource)})
	}
	head, err := pipeline.Run(ctx, &sinceSaved)
	if err != nil {
		return nil, err
	}
	c := againstReport(head, saved)
	if !c.scope.sharesGroup() {
		return nil, model.Inputf("%s has no API group in common with this run, so there is nothing to compare; "+
			"save it with the same inputs and flags", name)
	}
	c.name = fmt.Sprintf("%s (%s, Kubernetes %s)", name, saved.Plane, saved.Kubernetes)
	return c, nil
}

func againstReport(head *pipeline.Result, saved *model.Report) *comparison {
	scope := newScope(head, saved)
	c := &comparison{
		result: head, saved: saved, base: sideOfReport(saved), head: sideAsReport(head), tidy: func(text string) string { return text },
		ranInHead:      func(rule string) bool { return slices.Contains(head.Report.Rules, rule) },
		ranInBase:      func(rule string) bool { return slices.Contains(saved.Rules, rule) },
		isUnreadInBase: scope.wasSkipped, scope: scope, verboseNotes: slices.Clone(saved.Notes),
	}
	c.isOutsideHead = func(resource, file string) bool {
		isDeselected := !c.head.resources[resource] && !scope.wouldHave(resource)
		return head.MayBeUnread(resource, file) || isDeselected
	}
	for _, t := range c.base.tables {
		if t.Outdated || readsController(saved) != readsController(head.Report) {
			t.forgetFillers()
		}
	}
	for _, skip := range saved.Skipped {
		c.noteSkipOfBase(skip)
	}
	c.pairTables()
	c.exceptions = c.newlyUsedExceptions()
	return c
}

// newlyUsedExceptions returns the entries that except something which the saved report does not have as excepted.
func (c *comparison) newlyUsedExceptions() []*exception.Entry {
	type fault struct{ rule, subject, column string }
	excepted := map[fault]bool{}
	for _, f := range c.saved.Findings {
		excepted[fault{f.Rule, f.Subject(), f.Column}] = f.Excepted
	}
	fresh := slices.DeleteFunc(c.head.findings(), func(f model.Finding) bool {
		wasExcepted, wasFound := excepted[fault{f.Rule, f.Subject(), f.Column}]
		// An entry for what objects show can lie unused for months.
		mayHaveLainUnused := !wasFound && c.comesAndGoes(f.Rule)
		isNewlyExcepted := f.Excepted && !wasExcepted
		return !isNewlyExcepted || mayHaveLainUnused || !c.ranInBase(f.Rule)
	})
	return slices.DeleteFunc(slices.Clone(c.result.Expected.Exceptions), func(e *exception.Entry) bool {
		return !slices.ContainsFunc(fresh, e.Excepts)
	})
}
