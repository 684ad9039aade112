// Package scaffold is colvet init. Init looks at the current folder, adds a config, a test and Makefile targets where
// they fit, and returns the lines to print. It overwrites nothing.
package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const module = "github.com/colvet/colvet"

const testPath = "test/columns/columns_test.go"

const testFile = `package columns_test

import (
	"testing"

	"` + module + `/colvettest"
)

// TestColumns checks what kubectl get prints for the project's resources.
func TestColumns(t *testing.T) {
	colvettest.Check(t, colvettest.Options{})
}
`

// The version is in the file's name so that changing the pin installs again.
const makeTargets = `
##@ colvet

COLVET_VERSION ?= %s
COLVET_PINNED = bin/colvet-$(COLVET_VERSION)

.PHONY: colvet
colvet: $(COLVET_PINNED) ## Install the pinned colvet as bin/colvet.
	@ln -sf $(notdir $(COLVET_PINNED)) bin/colvet

$(COLVET_PINNED):
	@rm -f bin/colvet
	GOBIN="$(CURDIR)/bin" GOPRIVATE="` + module + `,$$(go env GOPRIVATE)" go install ` + module + `/cmd/colvet@$(COLVET_VERSION)
	@mv bin/colvet $@

.PHONY: check-columns
check-columns: colvet ## Check what kubectl get prints.
	bin/colvet check
`

var (
	colvetTarget = regexp.MustCompile(`(?m)^(colvet|check-columns)\s*:`)
	testTarget   = regexp.MustCompile(`(?m)^test\s*:[^:=]`)
)

// Result is what Init did.
type Result struct {
	// Lines name each thing that it did or left, and what the user has still to do.
	Lines   []string
	Written []string
}

type setup struct {
	Result
	pin string
}

// Init sets the current folder up, pinning colvet at a version or commit.
func Init(ctx context.Context, pin string) (Result, error) {
	s := &setup{pin: pin}
	for _, step := range []func(context.Context) (string, error){s.writeConfig, s.writeTest, s.extendMakefile} {
		line, err := step(ctx)
		if err != nil {
			return s.Result, err
		}
		s.Lines = append(s.Lines, line)
	}
	s.Lines = append(s.Lines, "", "Next:")
	if repo.Exists(testPath) {
		s.Lines = append(s.Lines, testCommands(pin)...)
	}
	check := "colvet check"
	if file, err := yamlfile.Read(makefile()); err == nil && colvetTarget.Match(file.Text) {
		check = "make check-columns"
	}
	s.Lines = append(s.Lines, "  "+check)
	return s.Result, nil
}

// testCommands run in the module that holds the test, since some projects keep test/ as a module of its own.
func testCommands(pin string) []string {
	testDir := filepath.Dir(testPath)
	moduleDir := testDir
	for moduleDir != "." && !repo.Exists(filepath.Join(moduleDir, "go.mod")) {
		moduleDir = filepath.Dir(moduleDir)
	}
	goCommand := "go"
	if moduleDir != "." {
		goCommand += " -C " + filepath.ToSlash(moduleDir)
	}
	return []string{
		fmt.Sprintf("  GOPRIVATE=%s %s get %[1]s/colvettest@%[3]s", module, goCommand, pin),
		"  " + goCommand + " mod tidy",
		"  " + goCommand + " test ./" + filepath.ToSlash(repo.Relative(moduleDir, testDir)),
	}
}

func (s *setup) create(ctx context.Context, path, text string) (string, error) {
	if _, err := os.Lstat(path); err == nil {
		return "kept " + path, nil
	}
	result, err := edit.Apply(ctx, edit.Whole(path, text))
	s.Written = append(s.Written, result.Written...)
	return "wrote " + path, err
}

// writeConfig names no inputs, since a list would leave out whatever is added later.
func (s *setup) writeConfig(ctx context.Context) (string, error) {
	if path, err := config.In("."); path != "" || err != nil {
		return "kept " + path, err
	}
	text := "# With no inputs here, each run finds all of the project's resources. Paths start from this folder.\n"
	remark := ""
	switch {
	case !repo.Exists(samples):
	case samplesAreSound(ctx):
		text += "fixtures:\n  - " + samples + "\n"
	default:
		remark = ", with no fixtures: the samples would fail the check. To see why, run colvet check --fixtures " + samples
	}
	line, err := s.create(ctx, config.Name, text)
	return line + remark, cmp.Or(model.Interrupted(ctx), err)
}

func (s *setup) writeTest(ctx context.Context) (string, error) {
	if !repo.Exists("go.mod") {
		return "no go.mod here, so no test file", nil
	}
	return s.create(ctx, testPath, testFile)
}

// makefile returns the file that make reads: the first of these that exists.
func makefile() string {
	// Listing the folder tells the names apart on a file system that ignores case.
	entries, _ := os.ReadDir(".")
	for _, name := range []string{"GNUmakefile", "makefile"} {
		if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == name }) {
			return name
		}
	}
	return "Makefile"
}

func (s *setup) extendMakefile(ctx context.Context) (string, error) {
	path, targets := makefile(), fmt.Sprintf(makeTargets, s.pin)
	if !repo.Exists(path) {
		return "no Makefile here, so no targets", nil
	}
	if file, err := yamlfile.Read(path); err == nil && crd.HeaderOf(file).IsGenerated() {
		return "kept " + path + ", which is generated; add these targets to its source:\n" + targets, nil
	}
	var hasTestTarget bool
	result, err := edit.Apply(ctx, edit.Change{
		Path: path,
		Rewrite: func(old *yamlfile.File) ([]byte, error) {
			hasTestTarget = testTarget.Match(old.Text)
			text := edit.NewText(old)
			if !colvetTarget.Match(old.Text) {
				text.ReplaceLines(text.Len(), text.Len(), targets)
				if hasTestTarget {
					text.ReplaceLines(text.Len(), text.Len(), "\ntest: colvet\n")
				}
			}
			return text.Bytes(), nil
		},
		Verify: func(old, now *yamlfile.File) error {
			if !bytes.HasPrefix(now.Text, old.Text) || !colvetTarget.Match(now.Text) {
				return model.Inputf("%s: cannot add the targets without changing other lines; add them by hand", path)
			}
			return nil
		},
	})
	s.Written = append(s.Written, result.Written...)
	if len(result.Written) == 0 {
		return "kept " + path, err
	}
	line := "added the targets colvet and check-columns to " + path
	if !hasTestTarget {
		line += "; it has no test target, so have your CI run make check-columns"
	}
	return line, err
}
