//go:build nightly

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

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

// TestMatrix runs the conformance suite on each release, oldest first, and writes how their tables differ.
func TestMatrix(t *testing.T) {
	folders := filepath.SplitList(os.Getenv("COLVET_RELEASES"))
	require.NotEmpty(t, folders, "run make nightly, which finds the servers")
	var overview, differences strings.Builder
	var previous *colvet.Report
	for _, folder := range folders {
		var current *colvet.Report
		passed := t.Run(filepath.Base(strings.TrimSuffix(folder, "/bin")), func(t *testing.T) {
			t.Setenv("KUBEBUILDER_ASSETS", folder)
			current = conform(t)
		})
		if current == nil {
			fmt.Fprintf(&overview, "| %s | no verdict | | |\n", report.Prose(folder))
			continue
		}
		fmt.Fprintf(&overview, "| %s | %s | %d | %d |\n", current.Kubernetes, report.Verdict(!passed), len(current.Resources), len(current.Findings))
		if previous != nil {
			require.NotEqual(t, previous.Kubernetes, current.Kubernetes, "two folders hold the same release")
			differences.WriteString("\n# To " + current.Kubernetes + "\n\n" + describeStep(t, previous, folder))
		}
		previous = current
	}
	write(t, os.Getenv("COLVET_SUMMARY"), "# Built-in tables by release\n\n| Release | Verdict | Versions | Findings, excepted or not |\n|---|---|---|---|\n"+
		overview.String()+differences.String())
}

// describeStep compares the release in the assets folder with a saved report, as a user would.
func describeStep(t *testing.T, from *colvet.Report, assets string) string {
	t.Helper()
	saved, err := json.Marshal(from)
	require.NoError(t, err)
	dir, name := t.TempDir(), from.Kubernetes+".json"
	write(t, filepath.Join(dir, name), string(saved))
	return succeed(t, command(dir, []string{"KUBEBUILDER_ASSETS=" + assets}, "colvet", "diff", "--builtins", "--base", name, "-o", "markdown"))
}

func TestMatrixShowsWhatAReleaseAdded(t *testing.T) {
	folders := map[string]string{}
	for _, folder := range filepath.SplitList(os.Getenv("COLVET_RELEASES")) {
		version := succeed(t, command("", nil, filepath.Join(folder, "kube-apiserver"), "--version"))
		folders[strings.TrimPrefix(version[:strings.LastIndex(version, ".")], "Kubernetes v")] = folder
	}
	require.Contains(t, folders, "1.30", "keep 1.30 in RELEASES")
	t.Setenv("KUBEBUILDER_ASSETS", folders["1.30"])
	old := check(t, 0, "--builtins", "--resource", "priorityclasses")
	assert.Contains(t, describeStep(t, old, inRepo("bin", "k8s", embedded.Kubernetes)), "added PreemptionPolicy")
}

func TestMatrixRefusesAnOldRelease(t *testing.T) {
	pinned := inRepo("bin", "k8s", embedded.Kubernetes)
	folders := filepath.SplitList(succeed(t, command(repoRoot, nil, "sh", "hack/releases.sh", pinned, "1.29")))

	o := execute(t, command(t.TempDir(), []string{"KUBEBUILDER_ASSETS=" + folders[0]}, "colvet", "check", "--builtins"))

	assert.Equal(t, 2, o.code)
	assert.Contains(t, o.stderr, "--builtins needs Kubernetes 1.30 or later")
}
