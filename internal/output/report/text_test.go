package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
)

func warningOn(resource string) model.Finding {
	return model.Finding{
		Rule: "missing-age", Severity: model.Warning, Resource: resource, Version: "v1", Message: "no age", Effect: "no AGE", Fix: "add it",
	}
}

func errorOf(rule string, endedBy model.FixRun) model.Finding {
	return model.Finding{
		Rule: rule, Severity: model.Error, Resource: "as", Version: "v1", Message: "broken", Effect: "a blank", Fix: "correct it",
		Failing: true, EndedBy: endedBy,
	}
}

func asText(t *testing.T, r model.Report, opts Options) string {
	t.Helper()
	r.Plane = model.PlaneEmbedded
	r.Kubernetes = "v1.0.0"
	var out strings.Builder
	require.NoError(t, text(&out, &r, opts))
	return out.String()
}

func TestErrorsComeLastAndRepeatedWarningsAreOneEntry(t *testing.T) {
	r := model.Report{Findings: []model.Finding{errorOf("dead-path", 0)}, Resources: []model.Table{{Resource: "as", Version: "v1"}}}
	for i := range 6 {
		r.Findings = append(r.Findings, warningOn(fmt.Sprint("w", i)))
	}
	r.AddNotes(model.Advice("do this"), model.Detail("by the way"))

	assert.Equal(t, `note: do this

warning: w0/v1: no age (missing-age)
    users see: no AGE
    fix: add it
    6 such warnings in all; -v lists them. The others: w1/v1, w2/v1, w3/v1 and 2 more
error: as/v1: broken (dead-path)
    users see: a blank
    fix: correct it

FAIL: 1 version of 1 resource on Kubernetes v1.0.0: 1 error, 6 warnings. Next: fix the findings above, or accept them with colvet exceptions add --reason TEXT
`, asText(t, r, Options{}))

	verbose := asText(t, r, Options{Verbose: true})
	assert.Equal(t, 6, strings.Count(verbose, "(missing-age)"))
	assert.Contains(t, verbose, "note: by the way")
}

func TestErrorsAreNeverFolded(t *testing.T) {
	r := model.Report{Findings: []model.Finding{errorOf("dead-path", 0), errorOf("dead-path", 0), errorOf("dead-path", 0)}}
	out := asText(t, r, Options{})
	assert.Equal(t, 3, strings.Count(out, "(dead-path)"))
	assert.Contains(t, out, "(dead-path)\n  for each of these 3:\n    users see:")
}

func TestNextStep(t *testing.T) {
	safeWarning := warningOn("ws")
	safeWarning.EndedBy = model.SafeRun
	excepted := warningOn("ws")
	excepted.Excepted = true
	for want, r := range map[string]model.Report{
		"Nothing to fix":                        {Findings: []model.Finding{excepted}},
		"Next: run colvet fix to fix 1 finding": {Findings: []model.Finding{errorOf("dead-path", model.SafeRun), errorOf("dead-path", model.UnsafeRun)}},
		// A plain fix would leave the run failing.
		"Next: run colvet fix --unsafe --diff to review fixes for 2 findings": {Findings: []model.Finding{safeWarning, errorOf("dead-path", model.UnsafeRun)}},
		"Next: look over the warnings, which do not fail the run":             {Findings: []model.Finding{warningOn("ws")}},
		"Next: if the change is intended, run colvet snapshot":                {Findings: []model.Finding{errorOf("snapshot-drift", 0)}},
		"Next: run colvet exceptions prune":                                   {Findings: []model.Finding{errorOf("stale-exception", 0)}},
		`Next: see the last "skipped" line above`:                             {Skipped: []model.Skip{{Failing: true}}},
		"Next: correct or exclude the input that could not be checked":        {Skipped: []model.Skip{{Failing: true, Cause: model.Refused}}},
	} {
		out := asText(t, r, Options{})
		assert.True(t, strings.HasSuffix(out, ". "+want+"\n"), "want %q, got:\n%s", want, out)
	}
}

func TestNextStepKeepsToTheInputs(t *testing.T) {
	r := model.Report{Findings: []model.Finding{errorOf("dead-path", model.SafeRun)}}
	assert.Contains(t, asText(t, r, Options{HasInputs: true}), "run colvet fix on the same inputs")
}
