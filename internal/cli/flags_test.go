package cli

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A line of released-flags.txt is a flag's name, shorthand, type and default, then the commands that took it.
// Lines are only ever added.
func TestReleasedFlagsAreKept(t *testing.T) {
	text, err := os.ReadFile("testdata/released-flags.txt")
	require.NoError(t, err)
	require.NotEmpty(t, text)
	for line := range strings.Lines(string(text)) {
		want, commands, _ := strings.Cut(line, ": ")
		name := strings.TrimPrefix(strings.Fields(want)[0], "--")
		for path := range strings.FieldsSeq(commands) {
			cmd, rest, err := newRoot().Find(strings.Split(path, "/"))
			require.NoError(t, err)
			require.Empty(t, rest, "the command %s is gone", path)
			flag := cmd.Flags().Lookup(name)
			require.NotNil(t, flag, "%s has lost --%s", path, name)
			assert.Equal(t, want, fmt.Sprintf("--%s -%s %s %q", flag.Name, flag.Shorthand, flag.Value.Type(), flag.DefValue), path)
		}
	}
}
