// Package test holds the conformance suite and the tests that use colvet as its users do.
package test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/cli"
	"github.com/colvet/colvet/internal/server/plane/embedded"
)

// repoRoot is the checkout.
var repoRoot, _ = filepath.Abs("..")

// programs are put on PATH as copies of the test binary, so that their coverage counts.
var programs = map[string]func(){
	"colvet":         func() { os.Exit(cli.Main()) },
	"kubectl-colvet": func() { os.Exit(cli.Main()) },
}

func TestMain(m *testing.M) {
	if programs[filepath.Base(os.Args[0])] == nil {
		klog.SetLogger(logr.Discard())
		log.SetLogger(logr.Discard())
		useBuiltTools()
	}
	testscript.Main(m, programs)
}

// useBuiltTools lets a plain go test find what make has built.
func useBuiltTools() {
	bin := filepath.Join(repoRoot, "bin")
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		_ = os.Setenv("KUBEBUILDER_ASSETS", filepath.Join(bin, "k8s", embedded.Kubernetes))
	}
	_ = os.Setenv("PATH", strings.Join([]string{bin, os.Getenv("KUBEBUILDER_ASSETS"), os.Getenv("PATH")}, string(os.PathListSeparator)))
}

// tool returns the path of a program that the tests need.
func tool(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	require.NoError(t, err, "run make tools, or make test, which builds what the tests need")
	return path
}

func inRepo(path ...string) string { return filepath.Join(append([]string{repoRoot}, path...)...) }

// outcome is how a process ended.
type outcome struct {
	code           int
	stdout, stderr string
}

func execute(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		require.NoError(t, err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// succeed returns the output of a command that must exit with 0.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	o := execute(t, cmd)
	require.Zero(t, o.code, "%s\n%s%s", cmd, o.stdout, o.stderr)
	return o.stdout
}

func command(dir string, env []string, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

// check runs colvet check in an empty folder, and returns its report.
func check(t *testing.T, wantCode int, args ...string) *colvet.Report {
	t.Helper()
	o := execute(t, command(t.TempDir(), nil, "colvet", append([]string{"check", "-o", "json"}, args...)...))
	require.Equal(t, wantCode, o.code, "%s%s", o.stdout, o.stderr)
	require.Empty(t, o.stderr)
	return o.report(t)
}

// report reads the output of -o json.
func (o outcome) report(t *testing.T) *colvet.Report {
	t.Helper()
	var report colvet.Report
	require.NoError(t, json.Unmarshal([]byte(o.stdout), &report), o.stderr)
	return &report
}

// findings lists a report's findings as "rule resource/version column".
func findings(report *colvet.Report) []string {
	var lines []string
	for _, f := range report.Findings {
		lines = append(lines, strings.TrimSpace(f.Rule+" "+f.Subject()+" "+f.Column))
	}
	return lines
}

func table(t *testing.T, report *colvet.Report, subject string) colvet.Table {
	t.Helper()
	for _, table := range report.Resources {
		if table.Subject() == subject {
			return table
		}
	}
	require.Failf(t, "no table", "the report has no %s; skipped: %v", subject, report.Skipped)
	return colvet.Table{}
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func replace(t *testing.T, path, old, with string) {
	t.Helper()
	text := read(t, path)
	require.Contains(t, text, old)
	write(t, path, strings.Replace(text, old, with, 1))
}
