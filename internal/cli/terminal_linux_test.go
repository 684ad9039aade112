package cli

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestColorIsForTerminalsUnlessRefused(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	require.NoError(t, err)
	defer terminal.Close()
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	assert.True(t, wantsColor(terminal))
	assert.False(t, wantsColor(&bytes.Buffer{}))
	t.Setenv("NO_COLOR", "1")
	assert.False(t, wantsColor(terminal))
}
