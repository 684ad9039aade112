package test

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/colvet/colvet/internal/sys/filetest"
)

// TestScripts runs the command line through the files in scripts/.
func TestScripts(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"git", "helm", "kubectl", "controller-gen"} {
		tool(t, name)
	}
	testscript.Run(t, testscript.Params{
		Dir: "scripts",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "REPO="+repoRoot, "CASES="+inRepo("testdata", "cases"), "PROJECTS="+inRepo("testdata", "projects"),
				"KUBEBUILDER_ASSETS="+os.Getenv("KUBEBUILDER_ASSETS"),
				"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replaceIn, "cpdir": copyDir, "resave": resave, "crd": writeCRDs, "commit": commitAll,
			"fault": enterFault,
		},
	})
}

// exits CODE PROGRAM ARG... runs a program that must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW changes the first occurrence. \n stands for a line break.
func replaceIn(ts *testscript.TestScript, _ bool, args []string) {
	text, old := ts.ReadFile(args[0]), strings.ReplaceAll(args[1], `\n`, "\n")
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, old, strings.ReplaceAll(args[2], `\n`, "\n"), 1)), 0o644))
}

// cpdir FROM TO copies a folder.
func copyDir(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// resave FILE... saves files as PowerShell does: UTF-16 with a byte-order mark, and CRLF.
func resave(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(ts.ReadFile(file), "\n", "\r\n"))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o644))
	}
}

// crd FILE KIND[=PATH]... writes a CRD for each kind. Any other argument is written as a line.
func writeCRDs(ts *testscript.TestScript, _ bool, args []string) {
	var text strings.Builder
	for _, arg := range args[1:] {
		if kind, path, _ := strings.Cut(arg, "="); kind[0] >= 'A' && kind[0] <= 'Z' {
			text.WriteString(filetest.CRD(kind, cmp.Or(path, ".status.phase")))
		} else {
			text.WriteString(arg + "\n")
		}
	}
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text.String()), 0o644))
}

// commit commits the current folder, making it a repository on main first if need be.
func commitAll(ts *testscript.TestScript, _ bool, _ []string) {
	for _, args := range [][]string{{"init", "-q", "-b", "main"}, {"add", "-A"}, {"commit", "-q", "--allow-empty", "-m", "change"}} {
		ts.Check(ts.Exec("git", args...))
	}
}

// fault GROUP/NAME enters a committed copy of a folder of testdata/faults.
func enterFault(ts *testscript.TestScript, _ bool, args []string) {
	dir := filepath.Join(ts.Getenv("WORK"), filepath.Base(args[0]))
	ts.Check(os.CopyFS(dir, os.DirFS(inRepo("testdata", "faults", args[0]))))
	ts.Check(ts.Chdir(dir))
	commitAll(ts, false, nil)
}
