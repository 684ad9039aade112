//go:build unix

package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSumTakesTheMedianTimeAndTheHighestPeak(t *testing.T) {
	runs := []cost{{seconds: 9, megabytes: 10}, {seconds: 1, megabytes: 30}, {seconds: 2, megabytes: 20}}
	assert.Equal(t, cost{seconds: 2, megabytes: 30}, sum(runs))
}

// A run that broke down early would otherwise be timed as a fast one.
func TestOnlyColvetMayExitWithFindings(t *testing.T) {
	_, err := once([]string{"sh", "-c", "exit 1"})
	require.Error(t, err)

	usual := *colvet
	*colvet = "sh"
	t.Cleanup(func() { *colvet = usual })
	_, err = once([]string{"sh", "-c", "exit 1"})
	require.NoError(t, err)
	_, err = once([]string{"sh", "-c", "exit 2"})
	require.Error(t, err)
}
