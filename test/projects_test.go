package test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/golang/gotypes"
)

// project returns a copy of a folder of testdata/projects.
func project(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(inRepo("testdata", "projects", name))))
	return dir
}

func reportIn(t *testing.T, dir string, args ...string) *colvet.Report {
	t.Helper()
	return execute(t, command(dir, nil, "colvet", append(args, "-o", "json")...)).report(t)
}

// want is a finding: its rule and column, part of the line that it points at, and parts of its message and its fix.
type want struct{ rule, column, at, message, fix string }

const withRealObject = " --fixtures testdata/real.yaml"

// projectFindings holds, for a project and the arguments after its name, every finding that it must give.
var projectFindings = map[string][]want{
	"age-as-string":           {{"raw-age", "Age", `name="Age"`, "is a time", "type: date"}},
	"age-wide-only":           {{"missing-age", "", "name: v1", "only with -o wide", "remove priority"}},
	"condition-const-name":    {{"unset-condition", "Hot", `name="Hot"`, `the name of a constant, whose value is "Hot"`, `@.type=="Hot"`}},
	"condition-of-other-kind": {{"unset-condition", "Checked", `name="Checked"`, "on Oven, only on Mixer; it does set Usable", ""}},
	"condition-unknown":       {{"unset-condition", "Cooled", `name="Cooled"`, "the declared types are Lit (at api/v1/types.go:9), Finished", ""}},
	"renamed-condition":       {{"unset-condition", "Synced", `name="Synced"`, `"Sinced"`, `@.type=="Synced"`}},
	"date-over-text":          {{"date-over-text", "Key", `name="Key"`, "its name says", "type: string"}},

	"date-over-text" + withRealObject: {{"date-over-text", "Key", `name="Key"`, "in a real object", "type: string"}},

	"field-never-written": {
		{"unwritten-field", "Phase", `name="Phase"`, "the controller never writes OvenStatus.Phase", "it does write stage (at internal/controller/oven.go:"},
		{"unwritten-field", "Trays", `name="Trays"`, "OvenStatus.Trays", ""},
	},
	"future-date-by-description":   {{"future-date", "Wanted-By", `name="Wanted-By"`, "in the future", "type: string"}},
	"go-types-not-found":           {{"marker-drift", "Phase", "printerColumn", "misspelt", "+kubebuilder:printcolumn:"}},
	"header-names-other-condition": {{"misleading-header", "Ready", `name="Ready"`, "TraysCounted", "use name: TraysCounted"}},
	"header-names-sibling-field": {
		{"misleading-header", "Fuel", `name="Fuel"`, "reads .spec.maker", ".spec.fuel"},
		{"misleading-header", "Maker", `name="Maker"`, "reads .spec.fuel", ".spec.maker"},
	},
	"marker-on-status-type":     {{"marker-drift", "Phase", `name="Phase"`, "not a root type", "move it above Oven"}},
	"message-before-age":        nil,
	"no-schema-go-type":         {{"unlisted-field", "Phase", `name="Phase"`, "not in the Go type Oven", ""}},
	"quoted-key-fix":            {{"dead-path", "Shelf", `name="Shelf"`, "", `you may have meant .metadata.annotations.bakery\.example\.com/shelf`}},
	"type-without-crd":          {{"marker-drift", "", "type Gadget", "no CRD", ""}},
	"unmarked-types-zero":       {{"omitted-zero", "Trays", "Trays ", "when it is 0", ""}},
	"v1beta1-misplaced-columns": {{"default-columns", "", "additionalPrinterColumns", "under spec.validation, where it is ignored", "move it"}},
	"v1beta1-open-schema":       {{"unlisted-field", "Kitchen", `name="Kitchen"`, "", ".spec.kitchenRef"}},
	"written-on-some-paths":     nil,

	"message-before-age" + withRealObject:    {{"too-wide", "", "type Oven", "", "priority"}},
	"written-on-some-paths" + withRealObject: {{"blank-cell", "Lead", `name="Lead"`, "", ""}},
	"condition-unknown" + withRealObject:     {{"unset-condition", "Cooled", `name="Cooled"`, "", ""}},

	"suggest-failure-condition --fixtures obj.yaml": {{"default-columns", "", "name: v1", "", `@.type=="Successful"`}},
	"suggest-ignores-go-conditions":                 {{"default-columns", "", "type Widget", "", "not sure of Synced: nothing shows that a controller fills it"}},
	"default-status-blank-cell --fixtures obj.yaml": nil,
}

func TestProjects(t *testing.T) {
	t.Parallel()
	for line, wanted := range projectFindings {
		t.Run(line, func(t *testing.T) {
			args := strings.Fields(line)
			dir := project(t, args[0])
			found := reportIn(t, dir, append([]string{"check"}, args[1:]...)...).Findings

			require.Len(t, found, len(wanted))
			for i, w := range wanted {
				f := found[i]
				assert.Equal(t, [2]string{w.rule, w.column}, [2]string{f.Rule, f.Column})
				assert.Contains(t, strings.Split(read(t, filepath.Join(dir, f.File)), "\n")[f.Line-1], w.at)
				assert.Contains(t, f.Message, w.message)
				assert.Contains(t, f.Fix, w.fix)
			}
		})
	}
}

// TestFixesHold takes each fix in two ways, from the report's edits and by the command.
func TestFixesHold(t *testing.T) {
	t.Parallel()
	offered := 0
	for line := range projectFindings {
		args := strings.Fields(line)
		run := func(dir string, words ...string) *colvet.Report {
			return reportIn(t, dir, append(words, args[1:]...)...)
		}
		before := run(project(t, args[0]), "check")
		for i, f := range before.Findings {
			for _, fix := range f.Fixes {
				offered++
				dir := project(t, args[0])
				applyEdits(t, dir, fix.Edits)
				assert.ElementsMatch(t, slices.Delete(findings(before), i, i+1), findings(run(dir, "check")), "%s: %s", line, fix.Title)
			}
		}
		if slices.ContainsFunc(before.Findings, func(f colvet.Finding) bool { return len(f.Fixes) > 0 }) {
			dir := project(t, args[0])
			after := run(dir, "fix", "--unsafe")
			assert.Less(t, len(after.Findings), len(before.Findings), line)
			assert.Subset(t, findings(before), findings(after), line)
			assert.Empty(t, execute(t, command(dir, nil, "colvet", append([]string{"fix", "--unsafe", "--diff"}, args[1:]...)...)).stdout, line)
		}
	}
	assert.Greater(t, offered, 15)
}

func applyEdits(t *testing.T, dir string, edits []colvet.Edit) {
	t.Helper()
	slices.SortStableFunc(edits, func(a, b colvet.Edit) int { return a.Line - b.Line })
	for _, e := range slices.Backward(edits) {
		lines := strings.SplitAfter(read(t, filepath.Join(dir, e.File)), "\n")
		head, tail := strings.Join(lines[:e.Line-1], ""), []rune(strings.Join(lines[e.Line-1:], ""))
		rest, found := strings.CutPrefix(string(tail[e.Column-1:]), e.Old)
		require.True(t, found, "%+v", e)
		write(t, filepath.Join(dir, e.File), head+string(tail[:e.Column-1])+e.New+rest)
	}
}

func TestTooMuchGoSourceIsASkip(t *testing.T) {
	t.Parallel()
	dir := project(t, "field-never-written")
	for _, name := range []string{"a", "b", "c"} {
		write(t, filepath.Join(dir, "internal", name, "big.go"), "package big\n"+strings.Repeat("// "+strings.Repeat("x", 1021), gotypes.MaxSource/2/1024))
	}

	r := reportIn(t, dir, "check")

	assert.Empty(t, r.Findings)
	require.Len(t, r.Skipped, 1)
	assert.EqualValues(t, "too-large", r.Skipped[0].Cause)
}

func TestUnparsableMarkerIsNamed(t *testing.T) {
	t.Parallel()
	dir := project(t, "written-on-some-paths")
	replace(t, filepath.Join(dir, "api/v1/types.go"), "type Oven struct",
		"// +kubebuilder:printcolumn:name=Team,type=string,JSONPath=`.metadata.labels[example.com/team]`\ntype Oven struct")

	found := reportIn(t, dir, "check").Findings

	require.Len(t, found, 1)
	assert.Contains(t, found[0].Message, "does not parse")
	assert.Equal(t, `use .metadata.labels.example\.com/team`, found[0].Fix)
	assert.Empty(t, reportIn(t, dir, "fix").Findings)
}
