package controller

import "github.com/colvet/colvet/internal/input/gotypes"

// Kind is what the controller does to the status of one kind, in any version.
type Kind struct {
	Name     string
	versions []*gotypes.Type
	analysis *Analysis
	// conditions are the types that it is seen to be given. mentioned has those that it may be given too.
	conditions []Use
	mentioned  map[string]bool
	// computed holds the known pieces of each type that is put together at run time, and foreign the names of
	// other modules' constants that are used as one.
	computed [][]string
	foreign  []string
	// reachesLibrary is set when its objects are handed to a library that could set conditions.
	reachesLibrary bool
	// base is the same kind before a change.
	base *Kind
}

// After returns the kind as it stands after a change. What the base wrote shows that the controller is in this
// repository, even if the change took its last write away.
func (k *Kind) After(base *Kind) *Kind {
	if k == nil {
		return nil
	}
	after := *k
	after.base = base
	return &after
}
