package served

import (
	"go/types"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// readListers reads the storages that the repository writes by hand.
func (r *reader) readListers() []candidate {
	var all []candidate
	for _, t := range r.structs {
		c, isLister := r.listerOf(t)
		if !isLister {
			continue
		}
		r.noteSign(HasStorage, c.at, "")
		// The builder says what such a type is called.
		if !r.namesItself(t) {
			all = append(all, c)
		}
	}
	return all
}

// listerOf takes a rest.Lister whose table is not that of a storage in it.
func (r *reader) listerOf(t *types.Named) (candidate, bool) {
	newList, table := r.declarationOf(memberOf(t, "NewList")), r.tableOf(t)
	hasTable := table.isOwn || len(table.defaults) > 0
	if newList == nil || fileAt(r.files, newList) == nil || !hasTable || !r.lists(t) {
		return candidate{}, false
	}
	c := candidate{at: newList, isDefault: !table.isOwn && !r.mayBeWrapped(t)}
	if method := r.declarationOf(memberOf(t, convertName)); method != nil {
		c.at = method
	}
	if len(table.defaults) == 1 {
		c.at = table.defaults[0]
		c.stated = []schema.GroupVersionResource{r.nameOf(table.defaults[0].Args[0])}
	}
	if constructor := r.declarationOf(memberOf(t, "New")); constructor != nil {
		c.kind = r.kindMadeBy(constructor.Body)
	}
	return c, true
}
