package test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

// TestDiffProperties builds trees of sound and faulty CRDs, some with copies and some excepted.
func TestDiffProperties(t *testing.T) {
	t.Parallel()
	paths := []string{".status.phase", ".status.phase", ".status.gone", "-", ".status[", ".status"}
	kills := [][2]string{
		{"jsonPath: .status.phase", "jsonPath: .status.gone"},
		{"      type: string\n", "      type: integer\n"},
		{"{phase: {type: string}}", "{stage: {type: string}}"},
		{"    - name: Phase\n", "    - {name: Team, type: string, jsonPath: '.a[b/c]'}\n    - name: Phase\n"},
	}
	configs := []string{"", "rules: {dead-path: off, type-mismatch: warning, invalid-path: off}\n", "failOn: warning\n"}
	for seed := range uint64(12) {
		random, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
		run := func(args ...string) outcome { return execute(t, command(dir, nil, "colvet", args...)) }
		victim := write(t, filepath.Join(dir, "crds", fmt.Sprint(random.IntN(9), "-victim.yaml")), filetest.CRD("Widget", ".status.phase"))
		for i := range 4 {
			kind := []string{"Widget", "Gadget"}[random.IntN(2)]
			write(t, filepath.Join(dir, "crds", fmt.Sprint(2*i, ".yaml")), filetest.CRD(kind, paths[random.IntN(len(paths))]))
		}
		write(t, filepath.Join(dir, ".colvet.yaml"), configs[random.IntN(len(configs))])
		if random.IntN(2) == 0 {
			write(t, filepath.Join(dir, ".colvet", "exceptions", "w.yaml"), "resource: widgets.example.com\nexceptions: [{rule: dead-path, reason: old}]\n")
		}
		base := t.TempDir()
		require.NoError(t, os.CopyFS(base, os.DirFS(dir)))

		same := run("diff", "--base", base, "--no-new-exceptions")
		require.Zero(t, same.code, "seed %d\n%s%s", seed, same.stdout, same.stderr)
		assert.Regexp(t, `PASS: no table changed since \S+ 0 new errors, 0 new warnings(, \d+ older findings? not shown)?\. Nothing to review\n`, same.stdout, "seed %d", seed)

		kill := kills[seed%uint64(len(kills))]
		replace(t, victim, kill[0], kill[1])
		killed := run("diff", "--base", base)
		assert.Equal(t, 1, killed.code, "seed %d\n%s%s", seed, killed.stdout, killed.stderr)
	}
}
