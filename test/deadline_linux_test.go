package test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

// TestStuckCommandEnds gives each command a FIFO to read, whose opening takes no context and never returns.
func TestStuckCommandEnds(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"check", "exceptions add --reason r", "suggest --write", "fixture"} {
		dir := t.TempDir()
		require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "fifo"), 0o600))

		o := execute(t, command(dir, nil, "colvet", strings.Fields(line+" fifo --timeout 200ms")...))
		assert.Equal(t, outcome{3, "", "colvet: timed out after 200ms; if the run needs longer, raise --timeout\n"}, o, line)
	}
}

func TestSignalEndsAStuckCommand(t *testing.T) {
	t.Parallel()
	fifo := filepath.Join(t.TempDir(), "fifo")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	cmd := command(t.TempDir(), nil, "colvet", "suggest", "--write", fifo)
	require.NoError(t, cmd.Start())
	// This returns once colvet has the FIFO open.
	writer, err := os.OpenFile(fifo, os.O_WRONLY, 0)
	require.NoError(t, err)
	defer writer.Close()

	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.Error(t, cmd.Wait())
	assert.Equal(t, 3, cmd.ProcessState.ExitCode())
}

func TestTimeoutPrintsNoUnrelatedLog(t *testing.T) {
	t.Parallel()
	silent, writer, err := os.Pipe()
	require.NoError(t, err)
	defer silent.Close()
	defer writer.Close()
	cmd := command(t.TempDir(), nil, "colvet", "check", "-", "--timeout", "1s")
	cmd.Stdin = silent

	assert.Equal(t, outcome{3, "", "colvet: timed out after 1s; if the run needs longer, raise --timeout\n"}, execute(t, cmd))
}

func TestEditKeepsTheOwner(t *testing.T) {
	t.Parallel()
	file := write(t, filepath.Join(t.TempDir(), "w.yaml"), filetest.CRD("Widget", "-"))
	owner := os.Getuid()
	// Only root can give a file away; for anybody else the owner that must stay is their own.
	if owner == 0 {
		owner = 1234
	}
	require.NoError(t, os.Chown(file, owner, -1))

	succeed(t, command(t.TempDir(), nil, "colvet", "suggest", "--write", file))
	info, err := os.Stat(file)
	require.NoError(t, err)
	assert.Contains(t, read(t, file), "jsonPath")
	assert.EqualValues(t, owner, info.Sys().(*syscall.Stat_t).Uid)
}
