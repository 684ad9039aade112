package test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/sys/filetest"
)

// TestDamagedCRDNeverPassesUnread damages one line of a CRD in a folder at a time.
func TestDamagedCRDNeverPassesUnread(t *testing.T) {
	t.Parallel()
	const resource, waiver = "widgets.example.com", "resource: widgets.example.com\nexceptions: [{rule: dead-path, reason: Known.}]\n"
	damages := []func(line string) string{
		func(string) string { return "" },
		func(line string) string { return "# " + line },
		func(line string) string { return "  " + line },
		func(line string) string { return strings.TrimLeft(line, " ") },
		func(line string) string { return strings.Replace(line, "e", "x", 1) },
		func(line string) string { return line[:len(line)/2] + "\n" },
		func(line string) string { return strings.Replace(line, ":", ": |", 1) },
		func(string) string { return "---\n" },
	}
	random := rand.New(rand.NewPCG(5, 6))
	lines := slices.Collect(strings.Lines("apiVersion: v1\nkind: Namespace\n---\n" + filetest.CRD("Widget", ".status.gone")))
	for i := range lines {
		for _, d := range random.Perm(len(damages))[:3] {
			text := strings.Join(slices.Concat(lines[:i], []string{damages[d](lines[i])}, lines[i+1:]), "")
			dir := t.TempDir()
			write(t, filepath.Join(dir, "crds", "gadget.yaml"), filetest.CRD("Gadget", ".status.phase"))
			write(t, filepath.Join(dir, "crds", "widget.yaml"), text)
			exceptions := write(t, filepath.Join(dir, ".colvet", "exceptions", "widgets.yaml"), waiver)

			o := execute(t, command(dir, nil, "colvet", "check", "--fail-on-skip", "-o", "json"))
			if slices.ContainsFunc(o.report(t).Resources, func(table colvet.Table) bool { return table.Resource == resource }) {
				continue
			}
			require.NotZero(t, o.code, text)
			execute(t, command(dir, nil, "colvet", "exceptions", "prune"))
			require.FileExists(t, exceptions, text)
		}
	}
}
