package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

func TestEitherNameIsFound(t *testing.T) {
	for _, name := range []string{".colvet.yaml", ".colvet.yml"} {
		filetest.Enter(t, "-- "+name+" --\nwidth: 99\n-- sub/x --\n")
		t.Chdir("sub")
		path, err := Find(".")
		require.NoError(t, err)
		c, err := Load(path, nil)
		require.NoError(t, err)
		assert.Equal(t, 99, c.Width, name)
	}
}
