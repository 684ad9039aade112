package report

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/model"
)

const hostile = "a|b <img src=x> 100% [x](y) ]]> ```\n::error::forged ##[error] \x1b[31m\u202e"

func hostileReport(t *testing.T) *model.Report {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a, b%.yaml", nil, 0o600))
	f := model.Finding{
		Rule: "dead-path", Severity: model.Error, Resource: "widgets.example.com", Version: "v1", Column: hostile,
		Message: hostile, Effect: hostile, Fix: hostile, Position: model.Position{File: "a, b%.yaml", Line: 7}, Failing: true,
	}
	excepted := f
	excepted.Version, excepted.Excepted, excepted.Failing, excepted.Reason = "v2", true, false, hostile
	table := model.Table{Resource: f.Resource, Version: "v1", Columns: []model.Column{{Name: hostile}}, Rows: []model.Row{{Cells: []string{hostile}}}}
	return &model.Report{
		Resources: []model.Table{table}, Findings: []model.Finding{f, excepted},
		Skipped: []model.Skip{{Resource: "gadgets", Reason: hostile}}, Notes: []string{hostile},
	}
}

func written(t *testing.T, format string, r *model.Report) string {
	var out strings.Builder
	require.NoError(t, Formats[format](&out, r, Options{Root: ".", Verbose: true}))
	return out.String()
}

func TestNoFormatActsOnATerminalOrALog(t *testing.T) {
	r := hostileReport(t)
	for format := range Formats {
		out := written(t, format, r)
		assert.NotContains(t, out, "\x1b", format)
		assert.NotRegexp(t, `(?m)^\s*::error::`, out, format)
	}
	assert.NotContains(t, written(t, "text", r), "##[")
}

func TestJSONKeepsTextExactly(t *testing.T) {
	r := hostileReport(t)
	var back model.Report
	require.NoError(t, json.Unmarshal([]byte(written(t, "json", r)), &back))
	assert.Equal(t, r, &back)
}

func TestGitHub(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(written(t, "github", hostileReport(t))), "\n")

	require.Len(t, lines, 2)
	assert.Regexp(t, `^::error file=a%2C b%25.yaml,line=7,title=colvet dead-path::widgets.*100%25 .*%0A::error::forged`, lines[0])
	assert.Regexp(t, `^::notice title=colvet skipped::gadgets`, lines[1])
}

func TestJUnit(t *testing.T) {
	var back junitSuites
	require.NoError(t, xml.Unmarshal([]byte(written(t, "junit", hostileReport(t))), &back))

	assert.Equal(t, junitCounts{Name: "colvet", Tests: 3, Failures: 1, Skipped: 1}, back.junitCounts)
	assert.Contains(t, back.Suite.Cases[0].Failure.Text, "a|b <img src=x> 100% [x](y) ]]>")
	assert.Contains(t, back.Suite.Cases[1].Output, "reason: a|b")
}

func TestSARIF(t *testing.T) {
	r := hostileReport(t)
	run := func() sarifRun {
		var log sarifLog
		require.NoError(t, json.Unmarshal([]byte(written(t, "sarif", r)), &log))
		return log.Runs[0]
	}
	first := run()
	result := first.Results[0]
	assert.Equal(t, "dead-path", first.Tool.Driver.Rules[result.RuleIndex].ID)
	assert.Equal(t, "a,%20b%25.yaml", result.Locations[0].Physical.Artifact.URI)
	assert.NotContains(t, result.Message.Text, "[x](y)")
	assert.Equal(t, []sarifSuppression{{"external", hostile}}, first.Results[1].Suppressions)
	assert.NotEqual(t, result.Fingerprints, first.Results[1].Fingerprints)

	r.Findings[0].Line, r.Findings[0].Message = 99, "reworded"
	assert.Equal(t, result.Fingerprints, run().Results[0].Fingerprints)
}

func TestMarkdown(t *testing.T) {
	fence, prose := "", ""
	for line := range strings.Lines(written(t, "markdown", hostileReport(t))) {
		trimmed := strings.TrimSpace(line)
		switch {
		case fence == "" && strings.HasPrefix(trimmed, "```"):
			fence = strings.TrimSuffix(trimmed, "text")
		case fence == "":
			prose += line
		case trimmed == fence:
			fence = ""
		}
	}
	assert.Empty(t, fence, "a code block is left open")
	assert.Contains(t, prose, `a\|b &lt;img src=x&gt; 100% \[x\](y)`)
	assert.NotContains(t, prose, "<img")
}
