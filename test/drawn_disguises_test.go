package test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/test/operators"
)

// TestDrawnDisguises renames and reorders drawn operators, which must change no verdict.
func TestDrawnDisguises(t *testing.T) {
	t.Parallel()
	testDrawnDisguises(t, drawingSeed(t, 2), 8)
}

func testDrawnDisguises(t *testing.T, seed uint64, count int) {
	checker, err := operators.NewChecker(t.Context(), repoRoot)
	require.NoError(t, err)
	var all []*operators.Operator
	// originals has, for each of all, the index of the operator that it was made from.
	var originals []int
	for i, o := range drawOperators(t, seed, count) {
		family := withDisguises(t, checker, o, rand.New(rand.NewPCG(uint64(i), seed)))
		originals = append(originals, slices.Repeat([]int{len(all)}, len(family))...)
		all = append(all, family...)
	}
	shown := runOperators(t, all)
	reports := checkOperators(t, all)

	for i, o := range all {
		original := originals[i]
		require.Equal(t, shown[original], shown[i], "seed %d: %s does not do what its original does", seed, o.Name)
		for _, c := range o.Columns {
			before := filledBy(t, reports[original], c)
			after := filledBy(t, reports[i], c)
			if before.Who != after.Who {
				t.Errorf("seed %d, %s, %s %s\n\twas: %s\n\tnow: %s\n\t%s", seed, o.Name, c.Kind, c.JSONPath, before, after, strings.Join(c.Idioms, " > "))
			}
		}
		assert.Equal(t, sortedFindings(reports[original]), sortedFindings(reports[i]), "seed %d, %s", seed, o.Name)
	}
}

// withDisguises returns an operator, and then each of its disguises.
func withDisguises(t *testing.T, checker *operators.Checker, o *operators.Operator, random *rand.Rand) []*operators.Operator {
	t.Helper()
	meaningless, err := checker.Renamed(o, operators.Meaningless, random)
	require.NoError(t, err)
	misleading, err := checker.Renamed(o, operators.Misleading, random)
	require.NoError(t, err)
	reordered, err := o.Reordered(random)
	require.NoError(t, err)
	return []*operators.Operator{o, meaningless, misleading, reordered}
}

// sortedFindings does not depend on the order of files, as a report's own order does.
func sortedFindings(report *colvet.Report) string {
	return strings.Join(slices.Sorted(slices.Values(findings(report))), "\n")
}
