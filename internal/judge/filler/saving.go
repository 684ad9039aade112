package filler

import (
	"cmp"
	"fmt"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// unsaved answers for a write that the server may not store.
func (e Evidence) unsaved(write controller.Write) (_ Answer, isUnsaved bool) {
	kind, hasSubresource := e.Controller, e.writtenVersion(write).HasStatus
	switch {
	case hasSubresource && !write.BySubresource:
		why := "the status is saved with the whole object at " + kind.ByObject.Pos.Where() +
			", and the server drops it, since the CRD has a status subresource"
		return e.savedWrongly(write, kind.BySubresource.IsPossible, why, "save it with Status().Update or Status().Patch"), true
	case !hasSubresource && !write.ByObject:
		why := "the status is saved through its subresource at " + kind.BySubresource.Pos.Where() + ", and the CRD has no such subresource"
		return e.savedWrongly(write, kind.MaySaveStatusByObject(), why, "add the status subresource to the CRD"), true
	case hasSubresource && e.RoleWithoutStatus.File != "":
		plural := e.Version.Definition.Names.Plural
		why := fmt.Sprintf("the server refuses to save the status at %s, since the role at %s lacks %s/status",
			kind.BySubresource.Pos.Where(), e.RoleWithoutStatus.Where(), plural)
		return notSaved(why, "grant update and patch on "+plural+"/status"), true
	}
	return Answer{}, false
}

// writtenVersion returns the version that the controller saves. Each has a status subresource or lacks one by itself.
func (e Evidence) writtenVersion(write controller.Write) *crd.Version {
	return cmp.Or(e.Version.Definition.Version(write.Version), e.Version)
}

// savedWrongly blames the save only if no other could carry the write.
func (e Evidence) savedWrongly(write controller.Write, hasRightSave bool, why, remedy string) Answer {
	if hasRightSave || e.Controller.MayBeSavedElsewhere() {
		return by(model.ByUnknown, "it is written at "+write.Pos.Where()+", but colvet does not see the status saved")
	}
	return notSaved(why, remedy)
}

func notSaved(why, remedy string) Answer {
	answer := nobody(NotSaved, why)
	answer.Remedy = remedy
	return answer
}
