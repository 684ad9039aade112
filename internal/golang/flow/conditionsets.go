package flow

// Knative, and operatorpkg after it, keep a kind's condition types in a set. One of them sums the others up.

// makesSet gives back a set of the arguments and the summary.
func makesSet(summaryType string) effect {
	return func(o *outsideCall) {
		o.returned = func(result *cell) {
			set := o.carrying(typesKey, o.elementsFrom(0))
			o.assign(o.child(set, summaryKey), o.asLibrary().text(summaryType))
			o.assign(o.child(set, typesKey), o.child(set, summaryKey))
			o.give(result, set)
		}
	}
}

// manages gives back something that sets the receiver's conditions on an argument.
func manages(o *outsideCall) {
	set := o.operand(theReceiver)
	// Code that is not read may start them off.
	o.pointees(o.argument(0), func(status *cell) {
		if status.object != nil {
			group := strayGroup{kind: status.object.kind, isOnlyConstants: true}
			o.strays = append(o.strays, stray{group, o.carried(set, typesKey), o.lostHere("set").why})
		}
	})
	o.returned = func(result *cell) {
		manager := o.carrying(objectKey, o.argument(0))
		o.assign(o.child(manager, typesKey), o.carried(set, typesKey))
		o.assign(o.child(manager, summaryKey), o.carried(set, summaryKey))
		o.give(result, manager)
	}
}

// startsSet gives an argument each type of the receiver's set.
func startsSet(o *outsideCall) {
	library := o.asLibrary()
	library.setOn(o.argument(0), library.wordlessConditionOf(o.carried(o.operand(theReceiver), typesKey)), setConditions)
}

var setConditions = []string{"SetConditions"}

// startsManaged is the same for the object that the receiver manages.
func startsManaged(o *outsideCall) { o.setOwnTypes(typesKey, o.asLibrary().wordlessConditionOf) }

// marks gives a condition to the object that the receiver manages.
func marks(what condition) effect {
	return func(o *outsideCall) { o.setOn(o.carried(o.operand(theReceiver), objectKey), what(o), setConditions) }
}

// sumsUp sets the summary, which the library works out anew when another condition is marked.
func sumsUp(o *outsideCall) {
	o.setOwnTypes(summaryKey, func(summary *cell) *cell { return o.worded(summary, 1) })
}

// setOwnTypes gives each object that the receiver may manage the types of its own set.
func (o *outsideCall) setOwnTypes(key string, conditionOf func(conditionType *cell) *cell) {
	o.watch(o.operand(theReceiver), func(manager ref) {
		if manager.how == carried {
			o.setOn(o.child(manager.to, objectKey), conditionOf(o.child(manager.to, key)), setConditions)
		}
	})
}

// initialisesSet is what Knative does before it reconciles an object.
func initialisesSet(object int) effect {
	return func(o *outsideCall) {
		o.pointees(o.argument(object), func(target *cell) {
			if o.hasOwnMethod(target.typ, "GetConditionSet") && o.hasOwnMethod(target.typ, "GetStatus") {
				status := o.invoke(pointerTo(target), "GetStatus")
				own := &outsideCall{call: o.callFrom(o.at, nil, status), from: o.from, receiver: o.invoke(pointerTo(target), "GetConditionSet")}
				all(startsSet, writes(0, "ObservedGeneration"))(own)
			}
		})
	}
}
