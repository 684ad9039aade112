package flow

import (
	"go/types"
)

func isDeepCopy(name string) bool { return deepCopyEffect(name) != nil }

// deepCopyEffect returns that of a generated method which any type may have, or nil.
func deepCopyEffect(name string) effect {
	switch name {
	case "DeepCopy", "DeepCopyObject":
		return returnsCopy
	case "DeepCopyInto":
		return copiesInto
	}
	return nil
}

func returnsCopy(o *outsideCall) {
	o.returned = func(result *cell) {
		receiver := o.operand(theReceiver)
		made := o.newCell(nil)
		// The copy shows if the original does.
		o.connect(made, edge{from: receiver, copying: filtered})
		o.assign(result, made)
		copies := map[types.Type]*cell{}
		o.watch(receiver, func(r ref) {
			if r.how == unknown {
				o.addRef(made, r)
			}
			if r.how != pointer {
				return
			}
			if pointsToReference := isReference(r.to.typ) && !r.to.isBacking; pointsToReference {
				return
			}
			if copies[r.typ] == nil {
				copies[r.typ] = o.newCell(r.to.typ)
				copies[r.typ].isBacking = r.to.isBacking
				o.addRef(made, ref{how: pointer, to: copies[r.typ], typ: r.typ})
			}
			o.connectOnce(copies[r.typ], edge{from: r.to, at: o.at, copying: deep})
		})
	}
}

func copiesInto(o *outsideCall) {
	o.pointees(o.operand(theReceiver), func(original *cell) {
		o.pointees(o.argument(0), func(target *cell) {
			if !original.isBacking {
				o.noteObjectAround(target)
				o.connect(target, edge{from: original, at: o.storing(), copying: deep})
			}
		})
	})
}
