package colvettest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// recorder is a TB with no subtests, as GinkgoT() is.
type recorder struct{ logs, failures []string }

func (r *recorder) Helper() {}

func (r *recorder) Logf(format string, args ...any) {
	r.logs = append(r.logs, fmt.Sprintf(format, args...))
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) { r.Errorf(format, args...) }

// failsWith checks that the options give one failure, which holds all the parts.
func failsWith(t *testing.T, opts Options, parts ...string) {
	t.Helper()
	var r recorder
	Check(&r, opts)
	if len(r.failures) != 1 {
		t.Fatalf("got failures %q, want one", r.failures)
	}
	for _, part := range parts {
		if !strings.Contains(r.failures[0], part) {
			t.Errorf("the failure lacks %q:\n%s", part, r.failures[0])
		}
	}
}

func cases(names ...string) []string {
	for i, name := range names {
		names[i] = "testdata/cases/" + name + ".yaml"
	}
	return names
}

func TestAllFindingsAreInOneFailure(t *testing.T) {
	failsWith(t, Options{CRDs: cases("moved-field", "no-columns")}, "(dead-path)", "(default-columns)")
}

func TestWarningsAreLoggedUnlessTheyFail(t *testing.T) {
	var r recorder
	Check(&r, Options{CRDs: cases("expiry")})
	if len(r.failures) > 0 || !strings.Contains(strings.Join(r.logs, ""), "(future-date)") {
		t.Errorf("got failures %q and logs %q", r.failures, r.logs)
	}
	failsWith(t, Options{CRDs: cases("expiry"), FailOn: "warning"}, "(future-date)")
}

func TestNoVerdictFails(t *testing.T) {
	failsWith(t, Options{CRDs: []string{"absent"}}, "absent: file does not exist")
	failsWith(t, Options{CRDs: cases("sound"), Resources: []string{"absent"}}, "matches nothing")
	failsWith(t, Options{CRDs: cases("sound"), Binary: "true"}, "printed no report")
}

func TestNamedBinaryIsNeverReplaced(t *testing.T) {
	t.Setenv("COLVET_BIN", "absent-from-env")
	failsWith(t, Options{Binary: "absent"}, "Options.Binary is absent,", "go install")
	failsWith(t, Options{}, "COLVET_BIN is absent-from-env")
}

func TestMissingBinaryGivesTheInstallCommand(t *testing.T) {
	defer func(dir string) { packageDir = dir }(packageDir)
	packageDir = t.TempDir()
	t.Setenv("PATH", "")
	t.Setenv("COLVET_BIN", "")
	failsWith(t, Options{}, installCommand)
}

func TestSnapshots(t *testing.T) {
	opts := Options{CRDs: cases("sound"), Snapshots: filepath.Join(t.TempDir(), "golden")}
	failsWith(t, opts, "(snapshot-drift)")

	update := opts
	update.UpdateSnapshots = true
	Check(t, update)
	if files, _ := os.ReadDir(opts.Snapshots); len(files) == 0 {
		t.Fatal("no golden table was written")
	}
	Check(t, opts)
}

func TestLocate(t *testing.T) {
	for path, want := range map[string]string{
		"go.mod":       "go.mod",
		"testdata":     "../testdata",
		"testdata/new": "../testdata/new",
		"nowhere/new":  "nowhere/new",
	} {
		if got := filepath.ToSlash(locate(path)); got != want {
			t.Errorf("locate(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	if got, want := safe("::error::\x1b[2J\n##[x]"), `\::error::\x1b[2J\n##\[x]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// TestIsLikeTheRootPackage runs the table that the root package's Check runs too.
func TestIsLikeTheRootPackage(t *testing.T) {
	var all []struct {
		Name, Config, FailOn, Plane, Kubeconfig, Fails string
		Inputs, Exceptions, Resources                  []string
	}
	data, err := os.ReadFile("../testdata/go-test/cases.json")
	if err != nil || json.Unmarshal(data, &all) != nil || len(all) == 0 {
		t.Fatalf("cannot read the table: %v", err)
	}
	for _, c := range all {
		var r recorder
		Check(&r, Options{
			CRDs: c.Inputs, Exceptions: c.Exceptions, Resources: c.Resources,
			Config: c.Config, FailOn: c.FailOn, Plane: c.Plane, Kubeconfig: c.Kubeconfig,
		})
		if got := strings.Join(r.failures, ""); !strings.Contains(got, c.Fails) || (got == "") != (c.Fails == "") {
			t.Errorf("%s: got failures %q, want %q", c.Name, got, c.Fails)
		}
	}
}

func TestVariableUpdatesOnlyTheSnapshotsThatACallNames(t *testing.T) {
	t.Setenv("COLVET_UPDATE_SNAPSHOTS", "1")
	opts := Options{CRDs: cases("sound"), Snapshots: filepath.Join(t.TempDir(), "golden")}
	Check(t, opts)
	if files, _ := os.ReadDir(opts.Snapshots); len(files) == 0 {
		t.Fatal("no golden table was written")
	}
	Check(t, Options{CRDs: cases("sound")})
}
