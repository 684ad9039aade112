package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRefusalListsOnlyWhatEndsARun(t *testing.T) {
	down := Skip{Kind: SkippedGroup, Resource: "example.com", Cause: Unreachable, Reason: "it is down"}
	require.NoError(t, Refusal([]Skip{down}))
	assert.True(t, down.Covers("ovens.example.com"))
	assert.False(t, down.Covers("ovens.sub.example.com"))

	err := Refusal([]Skip{down, {Cause: Refused, Reason: "a.yaml:3: no kind"}})
	require.ErrorIs(t, err, ErrInput)
	assert.EqualError(t, err, "a.yaml:3: no kind")
}
