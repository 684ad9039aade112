package diff

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// readReport returns nil unless the name is a file that holds JSON with a schemaVersion.
func readReport(name string) (*model.Report, error) {
	info, err := os.Stat(name)
	if err != nil && filepath.Ext(name) == ".json" {
		return nil, model.Inputf("--base %s: no such report; %s", name, saveAReport)
	} else if err != nil || info.IsDir() {
		return nil, nil //nolint:nilerr // it may be a git ref
	}
	file, err := yamlfile.Read(name)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(file.Text), []byte("{")) || !bytes.Contains(file.Text, []byte(`"schemaVersion"`)) ||
		bytes.Contains(file.Text, []byte(`"openAPIV3Schema"`)) {
		return nil, nil
	}
	var saved model.Report
	switch err := json.Unmarshal(file.Text, &saved); {
	case saved.SchemaVersion > model.SchemaVersion:
		return nil, model.Inputf("%s: this report has a newer format; use a newer colvet", name)
	case err != nil:
		return nil, model.Inputf("%s: the report cannot be read: %w; %s", name, err, saveAReport)
	case len(saved.Resources) == 0:
		return nil, model.Inputf("%s has no tables, so it is not a report of colvet check; %s", name, saveAReport)
	}
	for i, f := range saved.Findings {
		// A report of check has no days, and is as old as its file.
		saved.Findings[i].FirstSeen = cmp.Or(f.FirstSeen, info.ModTime().UTC().Format(time.DateOnly))
	}
	return migrated(saved), nil
}

func withReport(ctx context.Context, req *pipeline.Request, name string, saved *model.Report) (*comparison, error) {
	head, err := pipeline.Run(ctx, req)
	if err != nil {
		return nil, err
	}
	c := &comparison{
		name: fmt.Sprintf("%s (%s, Kubernetes %s)", name, saved.Plane, saved.Kubernetes), result: head, saved: saved,
		base: sideOfReport(saved), head: sideOfReport(head.Report), tidy: func(text string) string { return text },
		ranInHead: func(rule string) bool { return slices.Contains(head.Report.Rules, rule) },
		ranInBase: func(rule string) bool { return slices.Contains(saved.Rules, rule) },
	}
	groups := map[string]bool{}
	for _, skip := range head.Report.Skipped {
		if skip.Kind == model.SkippedGroup {
			groups[skip.Resource] = true
		}
	}
	for resource := range c.head.resources {
		groups[schema.ParseGroupResource(resource).Group] = true
	}
	if !slices.ContainsFunc(saved.Resources, func(t model.Table) bool { return groups[schema.ParseGroupResource(t.Resource).Group] }) {
		return nil, model.Inputf("%s has no API group in common with this run, so there is nothing to compare; "+
			"save it with the same inputs and flags", name)
	}
	c.isOutsideHead = func(resource, file string) bool {
		return head.MayBeUnread(resource, file) || !c.head.resources[resource] && !wouldHave(req, saved, resource, groups)
	}
	c.isUnreadInBase = func(resource string) bool {
		return slices.ContainsFunc(saved.Skipped, func(skip model.Skip) bool { return mayHold(skip, resource, head.Report) })
	}
	for _, skip := range saved.Skipped {
		c.notes = append(c.notes, "skipped in the base: "+skip.Sentence())
	}
	c.exceptions = newlyUsed(head, saved)
	return c, nil
}

// wouldHave reports whether the run would have had a resource of the saved report, if it still existed.
func wouldHave(req *pipeline.Request, saved *model.Report, resource string, groups map[string]bool) bool {
	name := schema.ParseGroupResource(resource)
	selection := input.Selection{Resources: req.Resources, Groups: req.Groups, Ignore: req.IgnoreResources}
	isWholeCluster := req.Plane == model.PlaneCluster && len(req.Inputs) == 0
	switch {
	case !selection.Has(model.Resource{GroupResource: name}):
		return false
	case server.IsBuiltIn(resource):
		return req.Builtins || isWholeCluster
	case saved.Plane == model.PlaneCluster && !isWholeCluster:
		// A cluster holds other projects' resources too.
		return groups[name.Group]
	}
	return isWholeCluster || len(req.Inputs)+len(req.DiscoverIn)+len(req.Packages) > 0 || req.Etcd != ""
}

// mayHold reports whether a skip of the base's could be about the resource. An input that is still skipped is not
// where the head found it.
func mayHold(skip model.Skip, resource string, head *model.Report) bool {
	isStillSkipped := slices.ContainsFunc(head.Skipped, func(now model.Skip) bool { return now.Resource == skip.Resource })
	return skip.Covers(resource) && skip.Cause != model.NotServed ||
		skip.Kind == model.SkippedInput && skip.Cause == model.Unreadable && !isStillSkipped
}

// newlyUsed returns the entries that except something which the saved report does not have as excepted.
func newlyUsed(head *pipeline.Result, saved *model.Report) []*exception.Entry {
	type fault struct{ rule, subject, column string }
	excepted := map[fault]bool{}
	for _, f := range saved.Findings {
		excepted[fault{f.Rule, f.Subject(), f.Column}] = f.Excepted
	}
	fresh := slices.DeleteFunc(slices.Clone(head.Report.Findings), func(f model.Finding) bool {
		return !f.Excepted || excepted[fault{f.Rule, f.Subject(), f.Column}] || !slices.Contains(saved.Rules, f.Rule)
	})
	return slices.DeleteFunc(slices.Clone(head.Expected.Exceptions), func(e *exception.Entry) bool {
		return !slices.ContainsFunc(fresh, e.Excepts)
	})
}
