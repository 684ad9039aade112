package crd

// CheckNames refuses two CRDs of one group that share a name or a kind. A server would create both and
// never serve the second.
func CheckNames(definitions []*Definition) error {
	type claim struct{ group, sort, name string }
	owners := map[claim]*Definition{}
	for _, d := range definitions {
		claims := []claim{{d.Group, "kind", d.Names.Kind}, {d.Group, "kind", d.Names.ListKind}}
		for _, name := range append([]string{d.Names.Plural, d.Names.Singular}, d.Names.ShortNames...) {
			claims = append(claims, claim{d.Group, "name", name})
		}
		for _, c := range claims {
			if owner := owners[c]; owner != nil && owner.Name != d.Name {
				return d.Pos.Errorf("%s claims the %s %q, as %s does at %s; a server would serve only one of them, so rename one",
					d.Name, c.sort, c.name, owner.Name, owner.Pos.Where())
			}
			owners[c] = d
		}
	}
	return nil
}
