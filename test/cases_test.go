package test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/judge/rules"
)

var wantLine = regexp.MustCompile(`(?m)^# want: (.+)$`)

// TestCases holds each file to its "# want" lines, and the embedded plane to the real server.
func TestCases(t *testing.T) {
	t.Parallel()
	dir := inRepo("testdata", "cases")
	embedded, envtest := check(t, 1, dir), check(t, 1, dir, "--plane", "envtest")
	assert.Equal(t, envtest.Resources, embedded.Resources)
	assert.Equal(t, envtest.Findings, embedded.Findings)

	files, err := filepath.Glob(filepath.Join(dir, "*.yaml"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			var want, got []string
			lines := wantLine.FindAllStringSubmatch(read(t, file), -1)
			require.NotEmpty(t, lines, "say what the file should give, or # want: nothing")
			for _, m := range lines {
				if m[1] != "nothing" {
					want = append(want, m[1])
				}
			}
			for _, f := range embedded.Findings {
				if f.File == file {
					got = append(got, strings.TrimSpace(f.Rule+" "+f.Version+" "+f.Column))
					assert.Positive(t, f.Line)
					assert.NotEmpty(t, f.Fix)
					assert.NotEmpty(t, f.Effect)
				}
			}
			assert.ElementsMatch(t, want, got)
		})
	}
}

// TestRuleExamples runs the examples that are repositories. The others are run in package rules.
func TestRuleExamples(t *testing.T) {
	t.Parallel()
	run := func(t *testing.T, example rules.Example) []colvet.Finding {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "crds", "widgets.yaml"), example.CRD())
		for _, file := range example.Files {
			write(t, filepath.Join(dir, file.Name), file.Text)
		}
		o := execute(t, command(dir, nil, "colvet", "check", "-o", "json"))
		var open []colvet.Finding
		for _, f := range o.report(t).Findings {
			if !f.Excepted {
				open = append(open, f)
			}
		}
		return open
	}
	for _, rule := range rules.All {
		if rule.Bad.Served != nil {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			bad := run(t, rule.Bad)
			require.NotEmpty(t, bad)
			for _, f := range bad {
				assert.Equal(t, rule.ID, f.Rule, "one cause gives one finding")
			}
			assert.Empty(t, run(t, rule.Good))
		})
	}
}
