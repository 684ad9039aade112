package operators

import "slices"

const columnsOfAKind = 8

type plannedColumn struct {
	*Column
	kind      *kind
	target    target
	isWritten bool
}

// planColumns chooses each kind's columns, and gives each a chain or a decoy.
func (d *drawer) planColumns() []*Column {
	targets := d.targets()
	for _, k := range d.kinds {
		for _, i := range d.random.Perm(len(targets))[:columnsOfAKind] {
			t := targets[i]
			isWritten := d.chance(55)
			k.columns = append(k.columns, plannedColumn{kind: k, target: t, isWritten: isWritten, Column: &Column{
				Kind:        k.name,
				Name:        t.header,
				JSONPath:    t.jsonPath(oneOf(d, "status", "status", "status", "reason", "message")),
				MeantToShow: isWritten && !k.savesWrongly,
			}})
		}
	}
	// A decoy may write what another column reads, so all the columns are chosen first.
	var columns []*Column
	for _, k := range d.kinds {
		for _, c := range k.columns {
			columns = append(columns, c.Column)
			if c.isWritten {
				d.planWrite(c)
			} else {
				d.planDecoy(c)
			}
		}
	}
	return columns
}

func (d *drawer) planWrite(c plannedColumn) {
	write := c.writingChain()
	switch {
	case c.target.leaf == textLeaf && c.target.isTopLevel() && d.chance(12):
		d.sendUntyped(write)
	case d.chance(5):
		d.sendOnErrand(c.kind, write)
	case d.chance(3):
		d.sendOnErrand(d.otherKind(c.kind), write.after("by the other kind's controller"))
	default:
		c.kind.add(write)
	}
}

func (c plannedColumn) writingChain() chain {
	return chain{column: c.Column, kind: c.kind, target: c.target, ends: writes, changes: true, needsValue: true}
}

func (k *kind) add(c chain) { k.chains = append(k.chains, c) }

// mustStayBlank reports whether the kind has a column there that is to have only a decoy.
func (k *kind) mustStayBlank(header string) bool {
	return slices.ContainsFunc(k.columns, func(c plannedColumn) bool { return c.Name == header && !c.isWritten })
}

func (k *kind) hasColumn(header string) bool {
	return slices.ContainsFunc(k.columns, func(c plannedColumn) bool { return c.Name == header })
}
