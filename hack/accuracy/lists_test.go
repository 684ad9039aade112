package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/sys/filetest"
)

func TestReadLists(t *testing.T) {
	filetest.Enter(t, `-- repos.tsv --
repo	commit	resources
o/n	abc	ovens,pans
-- claims.tsv --
repo	resource	version	column	claim	right	reason
o/n	ovens	v1	-	too-wide	no	"Wide" is a matter of taste
-- faults.tsv --
repo	commit	mended	resource	column	reason
o/n	abc	def	ovens	Fuel	A slip
-- served.tsv --
repo	commit	resource	table
o/n	abc	ovens	default
o/n	abc	pans	own
`)
	l, err := readLists(".")
	require.NoError(t, err)
	at := revision{"o/n", "abc"}
	assert.Equal(t, lists{
		projects: []project{{at, []string{"ovens", "pans"}}},
		labels:   map[claim]bool{{"o/n", columnID{"ovens", "v1", ""}, "too-wide"}: false},
		faults:   []fault{{at, "def", "ovens", "Fuel"}},
		servers:  []server{{at, map[string]bool{"ovens": true, "pans": false}}},
	}, l)

	filetest.Write(t, "-- served.tsv --\nrepo\tcommit\tresource\ttable\no/n\tabc\tovens\tDefault\n-- repos.tsv --\nrepo\tcommit\n")
	_, err = readLists(".")
	require.ErrorContains(t, err, `served.tsv:2: table is "Default"`)
	require.ErrorContains(t, err, "repos.tsv:1: the headers must be")
}
