package exception

import (
	"slices"

	"github.com/colvet/colvet/internal/model"
)

// Matcher tells which entries except a finding on one Kubernetes release. Whatever honours exceptions asks it.
type Matcher struct {
	// index has only the entries for the release.
	index Index
}

// NewMatcher returns the matcher of the entries for a release.
func NewMatcher(entries []*Entry, kubernetes string) *Matcher {
	isForOthers := func(e *Entry) bool { return !e.releases.Contains(kubernetes) }
	return &Matcher{index: NewIndex(slices.DeleteFunc(slices.Clone(entries), isForOthers))}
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
	return slices.DeleteFunc(m.index.about(f.Resource), func(e *Entry) bool { return !e.Excepts(f) })
}
