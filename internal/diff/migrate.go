package diff

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

// firstRules are those of the release whose reports did not list the rules that ran.
var firstRules = strings.Fields(`default-columns invalid-path dead-path type-mismatch duplicate-column broken-table
missing-fixture invalid-fixture stale-exception snapshot-drift missing-age future-date lossy-type first-match-only raw-json
positional-condition blank-cell too-wide copy-drift expired-exception marker-drift omitted-zero house-style`)

// How earlier releases worded what findings now carry as data.
var (
	oldWidth      = regexp.MustCompile(`^plain output is (\d+) characters wide`)
	oldLost       = regexp.MustCompile(`; lost with it: (.*)$`)
	oldScalePaths = regexp.MustCompile(`^the schema lacks the scale subresource's (.*)$`)
	oldFixture    = regexp.MustCompile(`(?s)^fixture ("(?:[^"\\]|\\.)*"): (.*)$`)
)

// migrated returns a saved report as this release would have written it. No other code knows of earlier ones.
func migrated(r model.Report) *model.Report {
	if r.Rules == nil {
		r.Rules = firstRules
	}
	for i := range r.Resources {
		r.Resources[i].Outdated = r.Resources[i].Outdated || r.RulesVersion != model.RulesVersion
	}
	for i, skip := range r.Skipped {
		if skip.Kind != "" {
			continue
		}
		r.Skipped[i].Kind = model.SkippedResource
		if strings.HasPrefix(skip.Reason, "the API group is down") {
			r.Skipped[i].Kind = model.SkippedGroup
		}
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; reflect.ValueOf(f.Data).IsZero() {
			readDataFromMessage(f)
		}
	}
	r.Normalize()
	return &r
}

func readDataFromMessage(f *model.Finding) {
	if m := oldWidth.FindStringSubmatch(f.Message); m != nil {
		f.Data.Width, _ = strconv.Atoi(m[1])
	}
	if m := oldLost.FindStringSubmatch(f.Message); m != nil {
		f.Data.LostColumns = strings.Split(m[1], ", ")
	}
	if m := oldScalePaths.FindStringSubmatch(f.Message); m != nil {
		f.Data.ScalePaths = strings.Split(m[1], " and ")
	}
	if m := oldFixture.FindStringSubmatch(f.Message); m != nil {
		f.Fixture, _ = strconv.Unquote(m[1])
		f.Data.Problem = m[2]
	}
}
