package controller

import (
	"cmp"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// Kind is what the controller does to the status of one kind. A write in one version counts for all.
type Kind struct {
	Name     string
	Versions []*gotypes.Type
	// Root is an object. Only its status is filled in.
	Root *Part
	// Converted holds, by version, what a conversion webhook adds to that.
	Converted map[string]*Part
	// Stray has the types of the conditions that may be set on it, in a list that is not known.
	Stray Part
	// Spelt holds the words that a patch of it may have, each with a place where it stands.
	Spelt []map[string]string
	// InPlace holds the lists of conditions that are only ever updated in place, each with a call that does it.
	// A key is the list's path in lower case.
	InPlace map[string]model.Position
	// Doubt says why nothing can be ruled out.
	Doubt string
	// IsReconciled is set if a controller is started for it.
	IsReconciled            bool
	BySubresource, ByObject Save

	analysis *Analysis
	// wasHere is set if the controller was in the repository before a change.
	wasHere bool
	// version is the one that questions are about.
	version string
}

// Save is what is known of one way to save an object.
type Save struct {
	// Pos is a call that does it, or the zero value.
	Pos model.Position
	// IsPossible is also set by a call that may never run, or whose kind is not known.
	IsPossible bool
	// IsRaw is set if some such call may send a patch or an unstructured object.
	IsRaw bool
}

// HasStatus reports whether any version's type has a status.
func (k *Kind) HasStatus() bool {
	return slices.ContainsFunc(k.Versions, func(t *gotypes.Type) bool { return t.Follow([]string{"status"}).Whole })
}

// After returns the kind as it stands after a change. What the base wrote shows that the controller is in this
// repository, even if the change took its last write away.
func (k *Kind) After(base *Kind) *Kind {
	if k == nil {
		return nil
	}
	after := *k
	after.wasHere = base.IsHere()
	return &after
}

// In returns the kind as one of its versions shows it.
func (k *Kind) In(version string) *Kind {
	if k == nil {
		return nil
	}
	shown := *k
	shown.version = version
	return &shown
}

// IsHere reports whether the kind's controller is in the repository.
func (k *Kind) IsHere() bool {
	if k == nil {
		return false
	}
	if k.wasHere || k.IsReconciled || k.BySubresource.Pos.File != "" {
		return true
	}
	return k.ByObject.Pos.File != "" && k.IsWritten()
}

// IsWritten reports whether any part of the status is seen to be written.
func (k *Kind) IsWritten() bool { return k.Root.whole().Write != nil }

// cannotTell returns that answer, with the reason that tells most.
func (k *Kind) cannotTell(reason string) Verdict {
	if !k.IsHere() {
		isUntouched := k.Root.whole() == Evidence{}
		if reason == "" || isUntouched {
			reason = "no controller of " + k.Name + " was found in this repository"
		}
	}
	return Verdict{Reason: cmp.Or(k.analysis.Doubt, reason)}
}

// noUnless returns No, unless there is a doubt of this or of everything.
func (k *Kind) noUnless(doubt string) Verdict {
	doubt = cmp.Or(doubt, k.Doubt, k.analysis.Doubt)
	if doubt != "" || !k.IsHere() {
		return k.cannotTell(doubt)
	}
	return Verdict{Answer: No}
}

// whereSpelt returns a place where a patch may have the word, or "".
func (k *Kind) whereSpelt(word string) string {
	for _, spelt := range k.Spelt {
		if spelt[word] != "" {
			return spelt[word]
		}
	}
	return ""
}

// patchDoubt returns "" unless a patch may have all the words.
func (k *Kind) patchDoubt(words ...string) string {
	if slices.ContainsFunc(words, func(word string) bool { return k.whereSpelt(word) == "" }) {
		return ""
	}
	return "a patch or an unstructured object may write it, since its name appears at " + k.whereSpelt(words[0])
}

// MayBeSavedElsewhere reports whether an object is given to code that was not understood, which may save it in any way.
func (k *Kind) MayBeSavedElsewhere() bool {
	status := k.Root.Fields["status"]
	isStatusLost := status != nil && status.Rest.Doubt != ""
	return k.Doubt != "" || k.analysis.Doubt != "" || isStatusLost
}

// MaySaveStatusByObject reports whether a status may go to the server with its whole object. An object that is saved for
// its finalizer alone does not count.
func (k *Kind) MaySaveStatusByObject() bool {
	return k.ByObject.IsRaw || k.Root.isSavedByObject()
}
