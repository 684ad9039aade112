package exception

import (
	"slices"

	"github.com/colvet/colvet/internal/model"
)

// Matcher tells which entries except a finding on one Kubernetes release. Whatever honours exceptions asks it.
type Matcher struct {
	// entries are those for the release, and byResource holds their indexes.
	entries    []*Entry
	byResource map[string][]int
}

// NewMatcher returns the matcher of the entries for a release.
func NewMatcher(entries []*Entry, kubernetes string) *Matcher {
	m := &Matcher{byResource: map[string][]int{}}
	for _, e := range entries {
		if e.releases.Contains(kubernetes) {
			m.byResource[e.Resource] = append(m.byResource[e.Resource], len(m.entries))
			m.entries = append(m.entries, e)
		}
	}
	return m
}

// Mark marks the findings that are excepted, each with the reason of its first entry. It returns the versions on which
// each entry was used.
func (m *Matcher) Mark(findings []model.Finding) map[*Entry][]string {
	used := map[*Entry][]string{}
	for i := range findings {
		f := &findings[i]
		for _, e := range m.Excepting(*f) {
			used[e] = append(used[e], f.Version)
			if !f.Excepted {
				f.Excepted = true
				f.Reason = e.Reason
			}
		}
	}
	return used
}

// Excepting returns the entries that except a finding, in their order.
func (m *Matcher) Excepting(f model.Finding) []*Entry {
	indexes := slices.Concat(m.byResource[f.Resource], m.byResource[GroupOf(f.Resource)])
	slices.Sort(indexes)
	var entries []*Entry
	for _, index := range indexes {
		if e := m.entries[index]; e.Excepts(f) {
			entries = append(entries, e)
		}
	}
	return entries
}
