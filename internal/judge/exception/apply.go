package exception

import (
	"maps"
	"slices"
	"time"

	"github.com/colvet/colvet/internal/model"
)

// Coverage says what a run looked at, and so where finding nothing means that there is nothing.
type Coverage struct {
	// Versions lists the versions of each resource that was read with nothing skipped.
	Versions map[string][]string
	// Unjudged lists the versions that only a Go type declares, and that were not read, by resource and by group.
	Unjudged map[string][]string
	// Ran reports whether a rule judged a version.
	Ran func(rule, resource, version string) bool
	// MayLackVersions is set when a resource may have others than those that were read.
	MayLackVersions bool
	// IsWhole reports whether the run had every resource of a group, which is named as "*.GROUP".
	IsWhole func(group string) bool
	// Gone reports whether the run would have had the resource if it still existed.
	Gone func(resource string) bool
	// NeverStale reports whether a rule's findings depend on which objects were seen.
	NeverStale func(rule string) bool
}

// Stale is an entry, or some versions of one, that excepts nothing.
type Stale struct {
	*Entry
	// Unused lists the stale versions if others are still needed.
	Unused []string
	// ResourceGone is set when the resource itself is.
	ResourceGone bool
}

// Review is what is wrong with the entries themselves.
type Review struct {
	Stale   []Stale
	Expired []*Entry
}

// Apply marks the findings that the entries except, and reviews the entries.
func (m *Matcher) Apply(findings []model.Finding, c Coverage, now time.Time) Review {
	usedOn := m.Mark(findings)
	var review Review
	c = c.withGroups()
	for _, e := range m.index.entries {
		used := usedOn[e]
		if e.Bundled {
			continue
		}
		stale, isStale := c.review(e, used)
		if isStale {
			review.Stale = append(review.Stale, stale)
		}
		// An entry that is to be deleted needs no new date, and one outside the run is not its concern.
		isToBeDeleted := isStale && len(stale.Unused) == 0
		inRun := len(used) > 0 || c.Versions[e.Resource] != nil
		if e.hasExpired(now) && inRun && !isToBeDeleted {
			review.Expired = append(review.Expired, e)
		}
	}
	return review
}

// hasExpired compares texts, since dates as YYYY-MM-DD sort by time.
func (e *Entry) hasExpired(now time.Time) bool {
	return e.Expires != "" && e.Expires < now.UTC().Format(time.DateOnly)
}

// review says whether an entry is stale, given the versions on which it excepted something.
func (c Coverage) review(e *Entry, used []string) (_ Stale, isStale bool) {
	if c.NeverStale(e.Rule) {
		return Stale{}, false
	}
	served, seen := c.Versions[e.Resource]
	if !seen {
		return Stale{Entry: e, ResourceGone: true}, len(used) == 0 && c.Gone(e.Resource)
	}
	ranOnAll := !slices.ContainsFunc(served, func(v string) bool { return !c.Ran(e.Rule, e.Resource, v) })
	if len(e.Versions) == 0 {
		return Stale{Entry: e}, len(used) == 0 && ranOnAll && len(c.Unjudged[e.Resource]) == 0
	}
	knowsAllVersions := ranOnAll && !c.MayLackVersions
	unused := slices.DeleteFunc(slices.Clone(e.Versions), func(v string) bool {
		if slices.Contains(used, v) {
			return true
		}
		// A version that was not judged may still need the entry, unless it is gone.
		mayExist := !knowsAllVersions || slices.Contains(served, v) || slices.Contains(c.Unjudged[e.Resource], v)
		return mayExist && !c.Ran(e.Rule, e.Resource, v)
	})
	if len(unused) == len(e.Versions) {
		return Stale{Entry: e}, true
	}
	return Stale{Entry: e, Unused: unused}, len(unused) > 0
}

// withGroups lets each group that was read whole stand as one resource, with the versions of all in it.
func (c Coverage) withGroups() Coverage {
	members := map[string][]string{}
	for resource := range c.Versions {
		members[GroupOf(resource)] = append(members[GroupOf(resource)], resource)
	}
	all := c
	all.Versions = maps.Clone(c.Versions)
	for group, resources := range members {
		if !c.IsWhole(group) {
			continue
		}
		for _, resource := range resources {
			all.Versions[group] = append(all.Versions[group], c.Versions[resource]...)
		}
	}
	all.Ran = func(rule, resource, version string) bool {
		if members[resource] == nil {
			return c.Ran(rule, resource, version)
		}
		return !slices.ContainsFunc(
			members[resource],
			func(m string) bool { return slices.Contains(c.Versions[m], version) && !c.Ran(rule, m, version) },
		)
	}
	return all
}
