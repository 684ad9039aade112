//go:build corpus

package test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/schema/crd"
)

func TestCorpusSuggestionsBringNoFinding(t *testing.T) {
	t.Parallel()
	var defaults, left int
	for _, dir := range inCorpus(t, "corpus/*/crds") {
		project := t.TempDir()
		require.NoError(t, os.CopyFS(project, os.DirFS(filepath.Dir(dir))))
		args := withSamples(project)
		before := findings(verdict(t, args...))
		said := succeed(t, command("", nil, "colvet", append([]string{"suggest", "--write", "--force"}, args...)...))
		after := verdict(t, args...)

		assert.Subset(t, before, findings(after), dir)
		isDefault := func(line string) bool { return strings.HasPrefix(line, "default-columns ") }
		assert.Equal(t, count(findings(after), isDefault), strings.Count(said, "  nothing to suggest: "), dir)
		defaults, left = defaults+count(before, isDefault), left+count(findings(after), isDefault)
		if strings.Contains(dir, "karpenter-azure-v0.7") {
			// No controller is at hand, and nothing in the schema names a condition.
			assert.Equal(t, []string{"Name", "Image-Family", "Age"}, namesOf(table(t, after, "aksnodeclasses.karpenter.azure.com/v1alpha2").Columns, false))
		}
	}
	t.Logf("%d of %d versions with default columns get columns", defaults-left, defaults)
	assert.Less(t, left, defaults)
}

func count(lines []string, counts func(string) bool) int {
	return len(lines) - len(slices.DeleteFunc(slices.Clone(lines), counts))
}

// TestCorpusSuggestionsMatchAuthors hides the real columns. Age never counts as a match, and
// nothing to suggest is no miss.
func TestCorpusSuggestionsMatchAuthors(t *testing.T) {
	t.Parallel()
	var versions, matched int
	for _, d := range definitionsIn(t, inCorpus(t, "corpus/*/crds")...) {
		for _, v := range d.Versions {
			own := slices.DeleteFunc(slices.Clone(v.Columns), func(c crd.Column) bool { return c.Path.IsCreationTime() })
			if len(own) == 0 {
				continue
			}

			suggested := v.Declare(suggest.Specs(suggest.For(suggest.Input{Evidence: filler.Evidence{Version: v.WithColumns(nil)}})))
			if len(suggested) == 0 {
				continue
			}
			versions++
			if slices.ContainsFunc(suggested, func(s crd.Column) bool {
				return slices.ContainsFunc(own, func(c crd.Column) bool { return c.Path.Canonical() == s.Path.Canonical() })
			}) {
				matched++
			}
		}
	}
	t.Logf("the suggestions include a path of the authors' for %d of the %d versions that get any", matched, versions)
	assert.GreaterOrEqual(t, matched*100, versions*80)
}
