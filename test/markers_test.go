package test

import (
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
)

// operator is a copy of the example, which real controller-gen can regenerate.
type operator string

func newOperator(t *testing.T) operator {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(inRepo("examples", "operator"))))
	replace(t, filepath.Join(dir, "go.mod"), "../../colvettest", inRepo("colvettest"))
	replace(t, filepath.Join(dir, ".colvet.yaml"), "snapshots: .colvet/snapshots\n", "")
	return operator(dir)
}

func (o operator) path(name string) string { return filepath.Join(string(o), name) }

func (o operator) generate(t *testing.T) {
	t.Helper()
	succeed(t, command(string(o), nil, tool(t, "controller-gen"), "crd", "paths=./api/...", "output:crd:dir=config/crd/bases"))
}

// findings are those on backups. colvet gets no PATH, so it can compile and download nothing.
func (o operator) findings(t *testing.T) []colvet.Finding {
	t.Helper()
	result := execute(t, command(string(o), []string{"PATH="}, tool(t, "colvet"), "check", "--resource", "backups", "-o", "json"))
	return result.report(t).Findings
}

const (
	backupTypes = "api/v1/backup_types.go"
	backupCRD   = "config/crd/bases/backup.example.com_backups.yaml"
)

func TestExampleIsWhatControllerGenWrites(t *testing.T) {
	t.Parallel()
	o := newOperator(t)
	require.NoError(t, os.RemoveAll(o.path("config/crd/bases")))
	o.generate(t)
	files, err := filepath.Glob(o.path("config/crd/bases/*"))
	require.NoError(t, err)
	require.Len(t, files, 3)
	for _, file := range files {
		assert.Equal(t, read(t, file), read(t, inRepo("examples/operator/config/crd/bases", filepath.Base(file))), "run make generate")
	}
	assert.Empty(t, o.findings(t))
}

func TestGoSources(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file, old, with string
		regenerate      bool
		// at is part of the line that the finding must point at.
		rule, at, message string
	}{
		"a broken path":    {backupTypes, "`.spec.claimName`", "`.spec.claim`", true, "dead-path", "`.spec.claim`", "not in the schema"},
		"misspelt marker":  {backupTypes, `printcolumn:name="Claim"`, `printColumn:name="Claim"`, true, "marker-drift", "printColumn", "misspelt"},
		"marker far above": {backupTypes, "`.status.phase`\n", "`.status.phase`\n\n", true, "marker-drift", `name="Phase"`, "too far above"},
		"not regenerated":  {backupTypes, `name="Claim",type=string`, `name="Claim",type=string,priority=1`, false, "marker-drift", `name="Claim"`, "priority 1"},
		"edited by hand":   {backupCRD, "    name: v1\n", "    - {name: Team, type: string, jsonPath: .metadata.labels.team, priority: 1}\n    name: v1\n", false, "marker-drift", "type Backup struct", "has no marker"},
		"omitted zero":     {backupTypes, "Files *int64", "Files int64", true, "omitted-zero", "Files int64", "when it is 0"},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			replace(t, o.path(c.file), c.old, c.with)
			if c.regenerate {
				o.generate(t)
			}
			found := o.findings(t)

			require.Len(t, found, 1)
			assert.Equal(t, c.rule, found[0].Rule)
			assert.Contains(t, found[0].Message, c.message)
			require.Equal(t, backupTypes, found[0].File)
			assert.Contains(t, strings.Split(read(t, o.path(backupTypes)), "\n")[found[0].Line-1], c.at)
		})
	}
}

func TestSuggestedMarkersGenerate(t *testing.T) {
	t.Parallel()
	o := newOperator(t)
	var kept strings.Builder
	for line := range strings.Lines(read(t, o.path(backupTypes))) {
		if !strings.Contains(line, "printcolumn") {
			kept.WriteString(line)
		}
	}
	write(t, o.path(backupTypes), kept.String())
	o.generate(t)
	found := o.findings(t)
	require.Len(t, found, 1)
	require.Equal(t, "default-columns", found[0].Rule)

	_, markers, _ := strings.Cut(found[0].Fix, "then regenerate:\n")
	replace(t, o.path(backupTypes), "// Backup is", markers+"\n// Backup is")
	o.generate(t)

	assert.Empty(t, o.findings(t))
}

// TestMarkersAreReadAsControllerGenDoes generates from each spelling. If colvet read it otherwise, it would find drift.
func TestMarkersAreReadAsControllerGenDoes(t *testing.T) {
	t.Parallel()
	o := newOperator(t)
	write(t, o.path("api/v1/gen.go"), "//go:build ignore\n\npackage main\n\nfunc main() {}\n")
	write(t, o.path("api/v1/windows_windows.go"), "package v1\n\ntype Backup struct{}\n")
	replace(t, o.path("api/v1/doc.go"), "+groupName=backup.example.com", "+groupName=`backup.example.com`")
	markers := []string{
		`//+kubebuilder:printcolumn:name=A,type=string,JSONPath=.metadata.uid,priority=1,description=One of: A or B`,
		`// +kubebuilder:printcolumn: name="B",type=string,JSONPath=".metadata.generation",priority=1`,
		`//   +kubebuilder:printcolumn:JSONPath=".metadata.labels.a\\.b/c",priority=1,type="string",name="C, or so"`,
		"// +kubebuilder:printcolumn:name=`D`,type=string,priority=1,JSONPath=`.metadata.annotations['d']`,format=byte",
	}
	replace(t, o.path(backupTypes), "type Backup struct", strings.Join(markers, "\n")+"\ntype Backup struct")
	assert.Len(t, o.findings(t), len(markers), "each is seen before it is generated")

	o.generate(t)

	assert.Empty(t, o.findings(t))
}

// TestFixWritesWhatControllerGenWould spoils the markers, generates, fixes, and has the real generator go over it.
func TestFixWritesWhatControllerGenWould(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(string) string{
		"a slip in a path":  strings.NewReplacer(".spec.claimName", ".spec.claimname").Replace,
		"a wrong type":      strings.NewReplacer(`name="Phase",type=string`, `name="Phase",type=integer`).Replace,
		"a misspelt marker": strings.NewReplacer(`printcolumn:name="Claim"`, `printColumn:name="Claim"`).Replace,
		"too far above":     strings.NewReplacer("`.status.phase`\n", "`.status.phase`\n\n").Replace,
		"a field that went": strings.NewReplacer(".spec.claimName", ".spec.nowhere", `name="Claim"`, `name="Gone"`).Replace,
		"a long description": strings.NewReplacer(`name="Phase",type=string`,
			`name="Phase",description="`+strings.Repeat("It's long: ", 20)+`",type=integer`).Replace,
		"a column edited by hand": strings.NewReplacer(".spec.claimName", ".spec.nowhere").Replace,
		"no columns": func(text string) string {
			return regexp.MustCompile(`(?m)^.*printcolumn.*\n`).ReplaceAllString(text, "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			o := newOperator(t)
			write(t, o.path(backupTypes), spoil(read(t, o.path(backupTypes))))
			o.generate(t)
			if name == "a column edited by hand" {
				write(t, o.path(backupCRD), strings.ReplaceAll(read(t, o.path(backupCRD)), ".spec.nowhere", ".spec.claimName"))
				defer func() { assert.Contains(t, read(t, o.path(backupTypes)), ".spec.claimName") }()
			}
			require.NotEmpty(t, o.findings(t))

			succeed(t, command(string(o), []string{"PATH="}, tool(t, "colvet"), "fix", "--unsafe", "--fail-on", "warning"))

			fixed, source := read(t, o.path(backupCRD)), read(t, o.path(backupTypes))
			o.generate(t)
			assert.Equal(t, read(t, o.path(backupCRD)), fixed)
			formatted, err := format.Source([]byte(source))
			require.NoError(t, err)
			assert.Equal(t, string(formatted), source)
		})
	}
}

func TestSuggestWritesMarkers(t *testing.T) {
	t.Parallel()
	dir := project(t, "suggest-ignores-go-conditions")

	succeed(t, command(dir, nil, "colvet", "suggest", "--write"))

	assert.Contains(t, read(t, filepath.Join(dir, "api/v1/types.go")), `+kubebuilder:printcolumn:name="Synced"`)
	assert.Empty(t, reportIn(t, dir, "check").Findings)
}

func TestRegeneratingAfterAnEditChangesNothing(t *testing.T) {
	t.Parallel()
	const yaml = "config/crd/bases/example.com_widgets.yaml"
	long := "// +kubebuilder:printcolumn:name=\"Note\",type=string,JSONPath=`.metadata.labels.note`,description=\"" + strings.Repeat("What it's for: ", 12) + "\"\n"
	for name, edit := range map[string]struct {
		fault, options, marker string
		args                   []string
	}{
		"the first column":      {"regen-subresources", "crd", "", []string{"suggest", "--write"}},
		"no version annotation": {"regen-no-version-annotation", "crd:omitToolVersion=true", "", []string{"suggest", "--write"}},
		"a folded description":  {"regen-subresources", "crd", long, []string{"fix", "--rule", "marker-drift"}},
	} {
		t.Run(name, func(t *testing.T) {
			// The example's module has what controller-gen needs to load the types.
			dir := string(newOperator(t))
			for _, folder := range []string{"api", "config", "test", ".colvet", ".colvet.yaml"} {
				require.NoError(t, os.RemoveAll(filepath.Join(dir, folder)))
			}
			for _, folder := range []string{"api", "config"} {
				require.NoError(t, os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join("../testdata/faults/fixes", edit.fault, folder))))
			}
			types := filepath.Join(dir, "api/v1/types.go")
			age := "// +kubebuilder:printcolumn:name=\"Age\",type=date,JSONPath=`.metadata.creationTimestamp`\n"
			if edit.marker != "" {
				write(t, types, strings.Replace(read(t, types), "type Widget struct", edit.marker+age+"type Widget struct", 1))
			}

			succeed(t, command(dir, nil, "colvet", edit.args...))

			edited := read(t, filepath.Join(dir, yaml))
			require.Contains(t, edited, "additionalPrinterColumns")
			succeed(t, command(dir, nil, tool(t, "controller-gen"), edit.options, "paths=./api/...", "output:crd:dir=config/crd/bases"))
			assert.Equal(t, read(t, filepath.Join(dir, yaml)), edited)
		})
	}
}
