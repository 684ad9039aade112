package rules

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
)

func judgeOne(s tables.Reading) []model.Finding {
	s.Seeded = true
	findings, _ := Judge(&Evidence{Settings: config.Settings{Width: config.DefaultWidth}, Subjects: []*Subject{{Reading: s}}}, &exception.Matcher{}, exception.Coverage{})
	return findings
}

// TestServedExamples runs the examples that are tables. Those that are repositories are run in test/.
func TestServedExamples(t *testing.T) {
	for _, rule := range All {
		if rule.Bad.Served != nil {
			bad := judgeOne(tables.Reading{Table: *rule.Bad.Served})
			require.Len(t, bad, 1, rule.ID)
			assert.Equal(t, rule.ID, bad[0].Rule)
			assert.Empty(t, judgeOne(tables.Reading{Table: *rule.Good.Served}), rule.ID)
		}
	}
}

func TestServersOwnObjectsHideNoMissingFixture(t *testing.T) {
	table := *served(model.Row{Origin: model.OriginServer, Cells: []string{"own", "Running", "5d"}}).Served
	for want, lost := range map[string][]string{"no fixture gives": nil, "/registry/wrong did not come back": {"/registry/wrong"}} {
		findings := judgeOne(tables.Reading{Table: table, Lost: lost})
		require.Len(t, findings, 1)
		assert.Contains(t, findings[0].Message, want)
	}
}

// The IDs and levels of released rules are a promise. A new rule is added here, and as an error only with a step in the changelog.
func TestReleasedRules(t *testing.T) {
	released := map[model.Severity]string{
		model.Error: "default-columns invalid-path dead-path type-mismatch invalid-marker duplicate-column broken-table " +
			"missing-fixture invalid-fixture stale-exception snapshot-drift",
		model.Warning: "missing-age future-date lossy-type first-match-only raw-json positional-condition blank-cell too-wide copy-drift " +
			"expired-exception marker-drift omitted-zero " +
			"unwritten-field unset-condition unlisted-field unproved-column raw-age date-over-text misleading-header dead-scale-path pruned-field status-not-saved " +
			"deprecated-field lost-column junk-cell mistyped-cell empty-column",
		model.Off: "house-style",
	}
	now := map[model.Severity]string{}
	for _, rule := range All {
		now[rule.Level] = strings.TrimSpace(now[rule.Level] + " " + rule.ID)
		_, err := os.Stat(strings.ReplaceAll(rule.ID, "-", "_") + ".go")
		require.NoError(t, err, "a rule is one value in one file")
	}
	assert.Equal(t, released, now)
}
