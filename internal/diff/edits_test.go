package diff

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARemovedBlockIsPlacedAsGitPlacesIt(t *testing.T) {
	const first, second, end = "if a {\n\tchanged = true\n}\n", "if b {\n\tchanged = true\n}\n", "return\n"

	hunks := hunksOf(changedFile{path: "c.go", before: "old\nstart\n" + first + second + end, after: "start\n" + first + end})

	require.Len(t, hunks, 2)
	assert.Equal(t, second, hunks[1].removed)
	assert.Equal(t, 5, hunks[1].at.Line)
	assert.True(t, hunks[1].removes(8))
	assert.False(t, hunks[1].removes(9))
}
