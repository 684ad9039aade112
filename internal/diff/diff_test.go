package diff

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
)

func TestCompareColumns(t *testing.T) {
	phase, age := column{name: "Phase", kind: "string", path: ".status.phase"}, column{name: "Age", kind: "date", path: ".metadata.creationTimestamp"}
	for want, now := range map[string][]column{
		"":                             {phase, age},
		"removed Phase":                {age},
		"reordered":                    {age, phase},
		"added Size":                   {phase, age, {name: "Size", kind: "integer", path: ".spec.size"}},
		"renamed State":                {{name: "State", kind: "string", path: phase.path}, age},
		"moved-to-wide Phase":          {{name: "Phase", kind: "string", path: phase.path, wide: true}, age},
		"repointed Phase killed Phase": {{name: "Phase", kind: "string", path: ".x", broken: "dead"}, age},
	} {
		var got []string
		for _, change := range compareColumns([]column{phase, age}, now) {
			got = append(got, string(change.Kind), change.Column)
		}
		assert.Equal(t, want, strings.TrimSpace(strings.Join(got, " ")))
	}
}

func TestWorseGoesByDataAlone(t *testing.T) {
	changed := pairing{changes: []diffs.ColumnChange{{Kind: diffs.Added, Column: "X"}}}
	old := model.Finding{Message: "one wording", Data: model.FindingData{Width: 130, LostColumns: []string{"A"}, ScalePaths: []string{"a .b"}}}
	for _, c := range []struct {
		now  model.FindingData
		want bool
	}{
		{old.Data, false}, {model.FindingData{Width: 125}, false}, {model.FindingData{Width: 131}, true},
		{model.FindingData{LostColumns: []string{"A", "B"}}, true}, {model.FindingData{ScalePaths: []string{"a .c"}}, true},
	} {
		assert.Equal(t, c.want, changed.isWorse(old, model.Finding{Message: "another, 999 characters wide", Data: c.now}), c.now)
	}
}

func TestMigrationGivesOldFindingsTheirData(t *testing.T) {
	for message, want := range map[string]model.FindingData{
		"plain output is 131 characters wide, over the limit of 120":                            {Width: 131},
		".a[ does not parse: unterminated array; lost with it: B, Age":                          {LostColumns: []string{"B", "Age"}},
		"the schema lacks the scale subresource's specReplicasPath .a and labelSelectorPath .b": {ScalePaths: []string{"specReplicasPath .a", "labelSelectorPath .b"}},
		`fixture "blue": unknown field "spec.x"`:                                                {Problem: `unknown field "spec.x"`},
	} {
		assert.Equal(t, want, migrated(model.Report{Findings: []model.Finding{{Message: message}}}).Findings[0].Data)
	}
	first := migrated(model.Report{Skipped: []model.Skip{{Resource: "example.com", Reason: "the API group is down: 503"}}})
	assert.True(t, first.Skipped[0].Covers("ovens.example.com"))
	assert.NotContains(t, first.Rules, "unset-condition")
}
