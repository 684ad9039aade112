//go:build soak

package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/judge/rules"
)

func TestSoakRepeatedRunsAgree(t *testing.T) {
	for plane, inARow := range map[string]int{"embedded": 200, "envtest": 20} {
		t.Run(plane, func(t *testing.T) {
			s := newSandbox(t)
			run := func() outcome {
				return execute(t, s.command("colvet", "check", "--plane", plane, "-o", "json", inRepo("testdata", "cases")))
			}
			first := run()
			require.Equal(t, 1, first.code, first.stderr)
			for range inARow {
				require.Equal(t, first, run())
			}
			var atOnce sync.WaitGroup
			for range 8 {
				atOnce.Go(func() { assert.Equal(t, first, run()) })
			}
			atOnce.Wait()
			s.awaitClean(t)
		})
	}
}

func TestSoakWithNoRoute(t *testing.T) {
	for _, args := range []string{soundCRD, "--builtins"} {
		// The new network has a loopback device and nothing else.
		cmd := command("", nil, "sh", "-c", `"$0" link set lo up && exec colvet check "$1"`, tool(t, "ip"), args)
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		assert.Contains(t, succeed(t, cmd), "PASS")
	}
}

// TestSoakKilledEditsLeaveWholeFiles kills each editing command once it has replaced some of its files.
func TestSoakKilledEditsLeaveWholeFiles(t *testing.T) {
	const files = 100
	for _, c := range []struct{ args, target, old, columns string }{
		{args: "suggest --write", target: "crds/%s.yaml"},
		{args: "fix", target: "crds/%s.yaml", columns: "- {name: Phase, type: string, jsonPath: .status.Phase}\n"},
		{args: "exceptions add --reason Known.", target: ".colvet/exceptions/%s.example.com.yaml", old: "# why\n"},
		{args: "snapshot --snapshots golden", target: "golden/%s.example.com.txt", old: "# colvet snapshot, format 1\n"},
	} {
		name := func(i int) string { return fmt.Sprintf("w%03ds", i) }
		target := func(dir string, i int) string { return filepath.Join(dir, fmt.Sprintf(c.target, name(i))) }
		project := func() string {
			dir := t.TempDir()
			for i := range files {
				write(t, target(dir, i), c.old)
				write(t, filepath.Join(dir, "crds", name(i)+".yaml"), strings.NewReplacer("widgets", name(i), "Widget", fmt.Sprint("W", i)).Replace(rules.ExampleCRD(c.columns)))
			}
			return dir
		}
		before, after := project(), project()
		succeed(t, command(after, nil, "colvet", strings.Fields(c.args)...))

		midway := 0
		for round := range 15 {
			dir := project()
			cmd := command(dir, nil, "colvet", strings.Fields(c.args)...)
			require.NoError(t, cmd.Start())
			for old, deadline := read(t, target(before, round)), time.Now().Add(patience); read(t, target(dir, round)) == old; {
				require.True(t, time.Now().Before(deadline), "%s writes nothing", c.args)
			}
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			for i := range files {
				require.Contains(t, []string{read(t, target(before, i)), read(t, target(after, i))}, read(t, target(dir, i)))
			}
			if read(t, target(dir, files-1)) == read(t, target(before, files-1)) {
				midway++
			}
		}
		t.Logf("%s: killed midway %d times", c.args, midway)
		assert.Positive(t, midway)
	}
}
