package convertors

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/colvet/colvet/colvettest"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/test/convertors/pottery"
)

var defaultTable = regexp.MustCompile(`(\w+)\.pottery\.example\.com/v1: .*\(default-columns\)`)

func (r *recorder) defaultTables() []string {
	var plurals []string
	for _, match := range defaultTable.FindAllStringSubmatch(r.failures, -1) {
		plurals = append(plurals, match[1])
	}
	slices.Sort(plurals)
	return plurals
}

func TestSourceAgreesWithRunningIt(t *testing.T) {
	t.Parallel()
	run := checkStorage(colvettest.Storage{Groups: []any{pottery.Group(convertorFunc(namespaces))}})

	project := t.TempDir()
	require.NoError(t, os.CopyFS(project, os.DirFS("pottery")))
	require.NoError(t, os.WriteFile(filepath.Join(project, "go.mod"), []byte("module example.com/pottery\n"), 0o600))
	config := filepath.Join(project, ".colvet.yaml")
	require.NoError(t, os.WriteFile(config, []byte("failOn: error\n"), 0o600))
	var read recorder
	colvettest.Check(&read, colvettest.Options{Config: config})

	assert.Equal(t, []string{"bowls", "cups", "jars", "jugs", "lids", "mugs", "pans", "trays", "urns"}, run.defaultTables())
	assert.Equal(t, run.defaultTables(), read.defaultTables(), read.failures)
}
