package served

import (
	"go/types"
	"strings"
)

// readListers reads the storages that the repository writes by hand.
func (r *reader) readListers() []candidate {
	var all []candidate
	for _, t := range r.structs {
		if memberOf(t, "NamespaceScoped") != nil {
			r.kinds = append(r.kinds, r.kindMadeBy(r.declarationOf(memberOf(t, "New"))))
		}
		c, isLister := r.listerOf(t)
		if !isLister {
			continue
		}
		r.noteSign(HasStorage, c.at, "")
		isNamedByBuilder := r.namesItself(t)
		mayBeSubresource := c.isDefault && r.isAlsoSubresource(r.servedPlural(c))
		if !isNamedByBuilder && !mayBeSubresource {
			all = append(all, c)
		}
	}
	return all
}

// isAlsoSubresource holds for "roles" if "users/roles" is served. A storage that lists roles may then be the subresource's.
func (r *reader) isAlsoSubresource(plural string) bool {
	for key := range r.resources.known {
		if strings.HasSuffix(key, "/"+plural) {
			return true
		}
	}
	return false
}

// listerOf takes a rest.Lister whose table is not that of a storage in it.
func (r *reader) listerOf(t *types.Named) (candidate, bool) {
	newList := r.declarationOf(memberOf(t, "NewList"))
	table := r.tableOf(t)
	hasTable := table.isOwn || len(table.defaults) > 0
	if newList == nil || !hasTable || !r.lists(t) {
		return candidate{}, false
	}
	c := candidate{at: newList, isDefault: !table.isOwn && !r.mayBeWrapped(t)}
	if method := r.declarationOf(memberOf(t, convertName)); method != nil {
		c.at = method
	}
	if len(table.defaults) == 1 {
		c.at = table.defaults[0]
		c.stated = r.nameOf(table.defaults[0].Args[0])
	}
	c.kind = r.kindMadeBy(r.declarationOf(memberOf(t, "New")))
	return c, true
}
