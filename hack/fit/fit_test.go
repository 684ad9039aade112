package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/judge/suggest/rank"
)

// drawn returns projects whose authors show each field with a known chance. Each also shows one with a name of its own.
func drawn(chances map[string]float64) []repository {
	random := rand.New(rand.NewPCG(1, 2))
	var repos []repository
	for i := range 400 {
		e := example{Shown: map[string]bool{}}
		own := fmt.Sprint("own", i)
		for _, name := range []string{"colour", "size", own} {
			e.Candidates = append(e.Candidates, rank.Candidate{Path: name, Keys: []string{"status", name}, Type: "string"})
			if name == own || random.Float64() < chances[name] {
				e.Shown[name] = true
			}
		}
		e.Plain = e.Shown
		repos = append(repos, repository{e})
	}
	return repos
}

func TestFitFindsTheChances(t *testing.T) {
	chances := map[string]float64{"colour": 0.1, "size": 0.7}
	repos := drawn(chances)
	weights, err := fit(repos)
	require.NoError(t, err)

	kind := repos[0][0]
	for i, facts := range kind.Facts()[:2] {
		assert.InDelta(t, chances[kind.Candidates[i].Path], weights.Chance(facts), 0.05)
	}
	assert.NotContains(t, weights.Table(), "own", "one project's word")

	result, err := crossValidate(repos)
	require.NoError(t, err)
	assert.Len(t, result.recall, len(repos))
	assert.Regexp(t, `offered 100.0%, precision 8\d.\d%, recall 9\d.\d%`, result.String())
}

func TestReadTakesTheAuthorsColumnsAsLabels(t *testing.T) {
	kinds, err := read("../../examples/operator")
	require.NoError(t, err)
	require.NotEmpty(t, kinds)
	for _, e := range kinds {
		assert.NotContains(t, e.Shown, ".metadata.creationTimestamp")
		assert.True(t, slices.ContainsFunc(e.Candidates, func(c rank.Candidate) bool { return e.Plain[c.Path] }), e.Name)
	}
}

func TestAnotherCommitIsRefused(t *testing.T) {
	list := filepath.Join(t.TempDir(), "repos.tsv")
	require.NoError(t, os.WriteFile(list, []byte("repo\tcommit\nexamples/operator\t0123abc\n"), 0o644))
	_, err := readAll(list, "../..")
	require.ErrorContains(t, err, "is not a checkout of examples/operator at 0123abc")
}
