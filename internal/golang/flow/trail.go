package flow

// trail is a way back from a field of a status.
type trail struct {
	at *cell
	// store is the line that writes the field, or the struct around it if isWhole is set.
	store   *step
	isWhole bool
	// item is the struct whose field that line writes, or nil.
	item *cell
	// isInObject is set if what that line writes to is seen to lie in an object.
	isInObject bool
	// mention is the last place in a function that the value passes.
	mention *step
	// doubt says why the code on the way may never run.
	doubt string
	// isMixed is set once the trail has passed a place where the values of several kinds or lists meet.
	isMixed bool
	// hasLeftField is set once the value is read from another field. One of no known type is then that other field.
	hasLeftField bool
	// isWorded is set if the item is given a reason or a message too.
	isWorded bool
}

func (at trail) shows() bool {
	switch at.at.source.how {
	case zero, argument, lost:
		return false
	}
	return at.at.source.why == "" && at.doubt == "" && !at.isWhole
}

// sort is a number below 16 that trails share if they would find the same from here on.
func (at trail) sort(isInField bool) int {
	const doubted, mixed, inField, worded = 1, 2, 4, 8
	sort := 0
	if at.isWorded {
		sort |= worded
	}
	if at.doubt != "" {
		sort |= doubted
	}
	if at.isMixed {
		sort |= mixed
	}
	if isInField {
		sort |= inField
	}
	return sort
}

func (at trail) isFromAnotherObject() bool {
	if at.item == nil || at.item.object == nil {
		return false
	}
	return at.item.object == at.at.object && at.item != at.at.parent
}
