package test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/judge/rules"
)

// TestReleasedJSONIsKept runs the commands whose output the first release left in testdata/release-1.
// Those files are never edited. Stored formats are held by scripts/format_1.txtar.
func TestReleasedJSONIsKept(t *testing.T) {
	t.Parallel()
	const inputs = " new --fixtures samples --exceptions waivers"
	stored, dir := inRepo("test", "testdata", "release-1"), t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(stored, "project"))))
	// Only a fault that is mended counts as fixed, and the stored project has none but those of a resource that was removed.
	const phase = "- {name: Phase, type: string, jsonPath: .status.phase}\n"
	write(t, filepath.Join(dir, "old", "widgets.yaml"), rules.ExampleCRD(phase))
	write(t, filepath.Join(dir, "new", "widgets.yaml"), rules.ExampleCRD(phase+"- {name: Age, type: date, jsonPath: .metadata.creationTimestamp}\n"))
	for line, code := range map[string]int{
		"check" + inputs: 1, "diff --base ./old --exclude template.yaml" + inputs: 1, "suggest" + inputs: 0, "rules dead-path": 0, "version": 0,
	} {
		args := strings.Fields(line + " -o json")
		o := execute(t, command(dir, nil, "colvet", args...))
		require.Equal(t, code, o.code, "%s: %s", line, o.stderr)
		assert.Subset(t, jsonFields(t, o.stdout), jsonFields(t, read(t, filepath.Join(stored, args[0]+".json"))), line)
	}
}

// jsonFields lists each field's path and type, with the value of those that programs switch on.
func jsonFields(t *testing.T, text string) []string {
	t.Helper()
	var root any
	require.NoError(t, json.Unmarshal([]byte(text), &root))
	var fields []string
	var visit func(path string, value any)
	visit = func(path string, value any) {
		fields = append(fields, fmt.Sprintf("%s %T", path, value))
		switch filepath.Ext(path) {
		case ".schemaVersion", ".plane", ".rule", ".severity", ".origin", ".status", ".kind", ".id", ".level":
			fields = append(fields, fmt.Sprint(path, "=", value))
		}
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				visit(path+"."+key, child)
			}
		case []any:
			for _, item := range value {
				visit(path+"[]", item)
			}
		}
	}
	visit("", root)
	return fields
}
