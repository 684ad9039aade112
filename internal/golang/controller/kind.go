package controller

import (
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// Kind is what the controller does to the status of one kind, in any version.
type Kind struct {
	Name string
	*record
	// base is the same kind before a change.
	base *Kind
}

// record is one kind's part of the index.
type record struct {
	analysis *Analysis
	versions []*gotypes.Type
	// fields holds the writes that are seen to reach the kind.
	fields map[fieldKey][]site
	// fieldDoubts say why a field may be written all the same, and wholeDoubts why anything under it may. The zero
	// key is the status itself.
	fieldDoubts, wholeDoubts map[fieldKey]string
	// conditions are the types that it is seen to be given, in the order of the source.
	conditions      []Use
	conditionDoubts []conditionDoubt
	// isReconciled is set when a controller watches the kind, and isStatusRead when any code looks at its status.
	isReconciled, isStatusRead bool
	// library is a call that hands its objects to another module, which could add to the status or store it.
	library string
	// statusSave is a call that stores its status, and plainUpdate one that stores the object after changing its status.
	statusSave, plainUpdate model.Position
}

// conditionDoubt is a reason why the types that it matches may be set.
type conditionDoubt struct {
	matches func(conditionType string) bool
	why     string
}

func newRecord(a *Analysis) *record {
	return &record{analysis: a, fields: map[fieldKey][]site{}, fieldDoubts: map[fieldKey]string{}, wholeDoubts: map[fieldKey]string{}}
}

// After returns the kind as it stands after a change. What the base wrote shows that the controller is in this
// repository, even if the change took its last write away.
func (k *Kind) After(base *Kind) *Kind {
	if k == nil {
		return nil
	}
	return &Kind{Name: k.Name, record: k.record, base: base}
}

// IsHere reports whether the kind's controller is in the repository.
func (k *Kind) IsHere() bool {
	return k != nil && (k.isReconciled || len(k.fields)+len(k.conditions) > 0 || k.base.IsHere())
}

// cannotTell returns that answer. For a kind whose controller is not here, that is the reason.
func (k *Kind) cannotTell(reason string) Verdict {
	if !k.IsHere() {
		return Verdict{Reason: "no controller of " + k.Name + " was found in this repository"}
	}
	return Verdict{Reason: reason}
}

// no returns that answer, unless some source could not be read.
func (k *Kind) no() Verdict {
	if k.analysis.code.HasSyntaxErrors() {
		return Verdict{Reason: "some Go source does not parse"}
	}
	return Verdict{Answer: No}
}

// PlainUpdate returns where the code stores a changed status with the object, if it never stores the status as such.
func (k *Kind) PlainUpdate() (model.Position, bool) {
	if k == nil {
		return model.Position{}, false
	}
	return k.plainUpdate, k.plainUpdate.File != "" && k.statusSave.File == "" && k.library == "" && k.no().Answer == No
}

// StatusSave returns where the code stores the status through its subresource.
func (k *Kind) StatusSave() (model.Position, bool) {
	if k == nil {
		return model.Position{}, false
	}
	return k.statusSave, k.statusSave.File != "" && k.IsHere()
}

// isAbandoned holds where the controllers of most kinds in its API package are here, and no code so much as reads its status.
func (k *Kind) isAbandoned() bool {
	siblings, here := 0, 0
	for _, other := range k.analysis.all {
		if other.hasStatus() && slices.ContainsFunc(other.versions, func(t *gotypes.Type) bool { return t.Package == k.versions[0].Package }) {
			siblings++
			if other.IsHere() {
				here++
			}
		}
	}
	return !k.isStatusRead && len(k.fieldDoubts)+len(k.wholeDoubts) == 0 && here > 0 && 2*here >= siblings
}
