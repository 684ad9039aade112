// Package scaffold sets a kubebuilder repository up for colvet, without overwriting anything.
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
	"strings"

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

// TestColumns checks what kubectl get prints for the CRDs that .colvet.yaml names.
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

// Init sets the current folder up, pinning colvet at a version or commit. It returns a line for each thing
// that it did or left, and what the user has still to do.
func Init(ctx context.Context, pin string) ([]string, error) {
	var lines []string
	for _, step := range []func(context.Context, string) (string, error){writeConfig, writeTest, extendMakefile} {
		line, err := step(ctx, pin)
		if err != nil {
			return lines, err
		}
		lines = append(lines, line)
	}
	lines = append(lines, "", "Next:")
	if repo.Exists(testPath) {
		lines = append(lines, fmt.Sprintf("  GOPRIVATE=%s go get %[1]s/colvettest@%s", module, pin))
	}
	return append(lines, "  make check-columns",
		"  bin/colvet exceptions add --reason 'Known when colvet was adopted.'   # to pass now and fix later"), nil
}

func create(ctx context.Context, path, text string) (string, error) {
	if _, err := os.Lstat(path); err == nil {
		return "kept " + path, nil
	}
	_, err := edit.Apply(ctx, edit.Whole(path, text))
	return "wrote " + path, err
}

func writeConfig(ctx context.Context, _ string) (string, error) {
	if path, err := config.In("."); path != "" || err != nil {
		return "kept " + path, err
	}
	inputs, fixtures, leftOut := chooseInputs(ctx)
	var b strings.Builder
	b.WriteString("# What colvet checks. Paths start from this folder.\n")
	if len(inputs) > 0 {
		b.WriteString("inputs:\n")
	}
	for _, path := range inputs {
		b.WriteString("  - " + yamlfile.Scalar(filepath.ToSlash(path)) + "\n")
	}
	if len(fixtures) > 0 {
		b.WriteString("fixtures:\n  - " + samples + "\n")
	}
	line, err := create(ctx, config.Name, b.String())
	return line + leftOut, cmp.Or(model.Interrupted(ctx), err)
}

func writeTest(ctx context.Context, _ string) (string, error) {
	if !repo.Exists("go.mod") {
		return "no go.mod here, so no test file", nil
	}
	return create(ctx, testPath, testFile)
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

func extendMakefile(ctx context.Context, pin string) (string, error) {
	path, targets := makefile(), fmt.Sprintf(makeTargets, pin)
	if !repo.Exists(path) {
		return create(ctx, path, strings.TrimPrefix(targets, "\n"))
	}
	if file, err := yamlfile.Read(path); err == nil && crd.HeaderOf(file).IsGenerated() {
		return "kept " + path + ", which is generated; add these targets to its source:\n" + targets, nil
	}
	result, err := edit.Apply(ctx, edit.Change{
		Path: path,
		Rewrite: func(old *yamlfile.File) ([]byte, error) {
			text := edit.NewText(old)
			if !colvetTarget.Match(old.Text) {
				text.ReplaceLines(text.Len(), text.Len(), targets)
				if testTarget.Match(old.Text) {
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
	if len(result.Written) == 0 {
		return "kept " + path, err
	}
	return "added the targets colvet and check-columns to " + path, err
}
