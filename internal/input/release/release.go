// Package release matches Kubernetes versions against ranges. ParseRange takes a text such as ">=1.30 <1.35", and
// Range.Contains tells whether a server's version is in it.
package release

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// Linked is the release of the Kubernetes libraries in colvet, and so of the embedded plane.
const Linked = "v1.37.2"

// Range is a list of bounds that must all hold. The empty range holds for every release.
type Range []bound

type bound struct {
	operator string
	parts    []uint
}

var boundSyntax = regexp.MustCompile(`^[\s,]*(>=|<=|==|!=|>|<|=)?\s*(v?\d+\.\d+(?:\.\d+)?)[\s,]*`)

// ParseRange reads bounds that are set apart by spaces or commas.
func ParseRange(text string) (Range, error) {
	var r Range
	for rest := strings.TrimSpace(text); rest != ""; {
		m := boundSyntax.FindStringSubmatch(rest)
		var v *version.Version
		if m != nil {
			v, _ = version.ParseGeneric(m[2])
		}
		if v == nil {
			return nil, fmt.Errorf(`%q is not a range of releases; write one such as ">=1.35" or ">=1.30 <1.35"`, text)
		}
		r = append(r, bound{operator: cmp.Or(m[1], "="), parts: v.Components()})
		rest = rest[len(m[0]):]
	}
	return r, nil
}

// Contains reports whether a server's version is in the range. A bound with no patch number speaks of the
// whole minor release, and a vendor's suffix is ignored.
func (r Range) Contains(serverVersion string) bool {
	v, err := version.ParseGeneric(serverVersion)
	if err != nil {
		return len(r) == 0
	}
	for _, b := range r {
		if !b.allows(v) {
			return false
		}
	}
	return true
}

func (b bound) allows(v *version.Version) bool {
	order := slices.Compare([]uint{v.Major(), v.Minor(), v.Patch()}[:len(b.parts)], b.parts)
	switch b.operator {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "!=":
		return order != 0
	}
	return order == 0
}
