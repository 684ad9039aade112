package crd

import "slices"

// Clashes returns an error for each CRD that shares a name or a kind with an earlier one of its group. A server
// would create both and never serve the second.
func Clashes(definitions []*Definition) map[*Definition]error {
	type claim struct{ group, sort, name string }
	owners := map[claim]*Definition{}
	clashes := map[*Definition]error{}
	for _, d := range definitions {
		claims := []claim{
			{group: d.Group, sort: "kind", name: d.Names.Kind},
			{group: d.Group, sort: "kind", name: d.Names.ListKind},
		}
		for _, name := range append([]string{d.Names.Plural, d.Names.Singular}, d.Names.ShortNames...) {
			claims = append(claims, claim{group: d.Group, sort: "name", name: name})
		}
		taken := slices.IndexFunc(claims, func(c claim) bool { return owners[c] != nil && owners[c].Name != d.Name })
		if taken >= 0 {
			c := claims[taken]
			clashes[d] = d.Pos.Errorf("%s claims the %s %q, as %s does at %s; a server would serve only one of them, so rename one",
				d.Name, c.sort, c.name, owners[c].Name, owners[c].Pos.Where())
			continue
		}
		for _, c := range claims {
			owners[c] = d
		}
	}
	return clashes
}
