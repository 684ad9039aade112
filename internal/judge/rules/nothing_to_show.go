package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
)

const nothingSumsItUp = "No field is worth a column."

// exceptCommand returns the command that excepts the default columns of resources. A CRD's name needs no quoting.
func exceptCommand(resources ...string) string {
	return fmt.Sprintf(
		"colvet exceptions add --resource %s --rule %s --reason '%s'",
		strings.Join(resources, " --resource "),
		DefaultColumnsID,
		nothingSumsItUp,
	)
}

// adviseExceptingTogether gives all kinds with nothing to show one and the same advice, so that reports print them
// together. A group that has no other kind is named as a whole.
func (e *Evidence) adviseExceptingTogether(findings []model.Finding) {
	isBare := func(f model.Finding) bool { return f.Data.NothingToShow && !f.Excepted }
	bare, mixed := map[string]bool{}, map[string]bool{}
	for _, f := range findings {
		if isBare(f) {
			bare[f.Resource] = true
		} else if f.Rule == DefaultColumnsID && !f.Excepted {
			mixed[exception.GroupOf(f.Resource)] = true
		}
	}
	if len(bare) < 2 {
		return
	}
	sizes := map[string]int{}
	for resource := range bare {
		sizes[exception.GroupOf(resource)]++
	}
	for _, s := range e.Subjects {
		if !bare[s.Table.Resource] {
			mixed[exception.GroupOf(s.Table.Resource)] = true
		}
	}
	var names []string
	for resource := range bare {
		if group := exception.GroupOf(resource); e.HasWholeGroups && !mixed[group] && sizes[group] > 1 {
			resource = "'" + group + "'"
		}
		names = append(names, resource)
	}
	advice := "no field of these resources seems worth a column; if you agree, run:\n" + exceptCommand(
		slices.Compact(slices.Sorted(slices.Values(names)))...)
	for i, f := range findings {
		if isBare(f) {
			findings[i].Fix = advice
		}
	}
}
