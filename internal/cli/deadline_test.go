package cli

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A backstop that fires ends the test binary with exit 3.
func TestASlowExitKeepsTheVerdict(t *testing.T) {
	args := os.Args
	t.Cleanup(func() { os.Args = args })
	os.Args = []string{"colvet", "version"}
	require.Equal(t, exitPass, Main())
	time.Sleep(windDown * 3 / 2)
}
