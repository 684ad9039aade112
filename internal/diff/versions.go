package diff

import "k8s.io/apimachinery/pkg/version"

// preferred returns the table of the version that kubectl would choose, among those of a resource that match. It may be nil.
func (s side) preferred(resource string, matches func(*table) bool) *table {
	var best *table
	for _, t := range s.tables {
		if t.Resource != resource || !matches(t) {
			continue
		}
		if best == nil || version.CompareKubeAwareVersionStrings(t.Version, best.Version) > 0 {
			best = t
		}
	}
	return best
}

// predecessorOf returns the table that kubectl preferred in the base, among those of the same resource.
func (c *comparison) predecessorOf(t *table) *table {
	return c.base.preferred(t.Resource, func(*table) bool { return true })
}

// successorOf returns the new version that takes the place of the base's preferred one, if that is gone. Otherwise it is nil.
func (c *comparison) successorOf(old *table) *table {
	if c.head.bySubject[old.Subject()] != nil || c.predecessorOf(old) != old {
		return nil
	}
	return c.head.preferred(old.Resource, func(t *table) bool { return c.base.bySubject[t.Subject()] == nil })
}
