package operators

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
	"k8s.io/client-go/util/jsonpath"
)

//go:embed runner/main.go
var runnerSource string

// Shown says whether each column of an operator had a value after a run, in the order of its Columns.
type Shown []bool

// Run builds the operators as one program in dir, with the dependencies of the module at root, and runs each
// reconciler once against a fake client. It returns a Shown for each operator.
func Run(ctx context.Context, root, dir string, operators []*Operator) ([]Shown, error) {
	if err := writeProgram(root, dir, operators); err != nil {
		return nil, err
	}
	// Optimising code that runs once only slows the build. Libraries keep their flags, and so their cached builds.
	const unoptimised = "-gcflags=" + programModule + "/...=-N -l"
	// A manager imports a module that the copied go.mod implies and does not list. Its sum is in go.sum.
	const addImplied = "-mod=mod"
	program := filepath.Join(dir, "runner")
	if _, err := outputOf(ctx, dir, "go", "build", addImplied, unoptimised, "-ldflags=-s -w", "-o", program, "."); err != nil {
		return nil, err
	}
	output, err := outputOf(ctx, dir, program)
	if err != nil {
		return nil, err
	}
	var stored map[string]map[string]any
	if err := json.Unmarshal(output, &stored); err != nil {
		return nil, err
	}
	shown := make([]Shown, len(operators))
	for i, o := range operators {
		for _, c := range o.Columns {
			hasValue, err := shows(stored[o.Name][c.Kind], c.JSONPath)
			if err != nil {
				return nil, fmt.Errorf("%s, %s: %w", o.Name, c.JSONPath, err)
			}
			shown[i] = append(shown[i], hasValue)
		}
	}
	return shown, nil
}

func outputOf(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return output, nil
}

func writeProgram(root, dir string, operators []*Operator) error {
	requirements, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(root, "go.sum"))
	if err != nil {
		return err
	}
	files := map[string]string{
		"go.mod":       strings.Replace(string(requirements), modfile.ModulePath(requirements), programModule, 1),
		"go.sum":       string(sums),
		"main.go":      runnerSource,
		"operators.go": listing(operators),
	}
	for _, o := range operators {
		for name, text := range o.files {
			files[path.Join(o.Name, name)] = text
		}
	}
	return writeFiles(dir, files)
}

// listing returns the file that tells the runner of the operators.
func listing(operators []*Operator) string {
	var imports, entries strings.Builder
	for _, o := range operators {
		hasSubresource := map[string]bool{}
		for _, k := range o.kinds {
			hasSubresource[k.name] = k.hasSubresource
		}
		fmt.Fprintf(&imports, "import %s %q\n", o.Name, path.Join(o.module(), entryFile.dir))
		fmt.Fprintf(&entries, "\toperators[%[1]q] = operator{%[1]s.EntryScheme, %[1]s.EntryReconcilers, %#v}\n", o.Name, hasSubresource)
	}
	return fmt.Sprintf("package main\n\n%s\nfunc init() {\n%s}\n", &imports, &entries)
}

// shows reports whether a column's cell has anything in it. As on a server, only the first match counts.
func shows(object any, columnPath string) (bool, error) {
	parsed := jsonpath.New("column").AllowMissingKeys(true)
	if err := parsed.Parse("{" + columnPath + "}"); err != nil {
		return false, err
	}
	results, err := parsed.FindResults(object)
	if err != nil {
		return false, err
	}
	if len(results) == 0 || len(results[0]) == 0 {
		return false, nil
	}
	cell := results[0][0].Interface()
	return cell != nil && cell != "", nil
}
