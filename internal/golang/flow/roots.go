package flow

import (
	"go/types"
	"slices"
)

// roots is the code that no call in the repository has reached yet.
type roots struct {
	// unread are the functions that have something to do. Some may have been reached since.
	unread    []*function
	callbacks []callback
	empties   []emptyCheck
	closures  []ref
	// usedTypes have a method that runs.
	usedTypes map[*types.TypeName]bool
}

// callback is an exported method of an object that outside code holds.
type callback struct {
	f    *function
	call func()
}

// emptyCheck is what to do if a cell ends up with no refs.
type emptyCheck struct {
	c    *cell
	then func()
}

const neverCalled = "which nothing in this repository calls"

// leaveOutDeadCode finds the functions that nothing can call, and those that only they call.
func (s *solver) leaveOutDeadCode() {
	for queue := slices.Clone(s.all); len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		if !f.isRoot || !s.isUnselected(f) || !s.isOutOfReach(f) {
			continue
		}
		f.isRoot = false
		for inner := range s.within(f) {
			for _, named := range inner.names {
				named.referrers--
				queue = append(queue, named)
			}
		}
	}
}

// isUnselected holds for a function that no other names, and that no call through an interface may mean.
func (s *solver) isUnselected(f *function) bool {
	if f.referrers != 0 {
		return false
	}
	return f.receiver == nil || !s.selected[f.object.Name()]
}

func (s *solver) startPrograms() {
	s.leaveOutDeadCode()
	for _, f := range s.all {
		if f.receiver == nil && f.object.Name() == "main" && f.file.Package.Name == "main" {
			s.root(f, "")
		}
	}
	for _, k := range s.kinds {
		for _, v := range k.versions {
			s.startConversion(v)
		}
	}
}

// startConversion calls ConvertFrom as a conversion webhook does. The server serves the receiver.
func (s *solver) startConversion(v *version) {
	method, ok := s.lookUp(v.typ, "ConvertFrom", nil).object.(*types.Func)
	if !ok || s.functionOf(method) == nil {
		return
	}
	at := &step{pos: method.Pos()}
	object := s.newCell(v.typ)
	s.callFrom(at, &source{how: outside, at: at}).callMethod(selection{operand: just(object), typ: v.typ, name: method.Name(), at: at})
	// What it is given shows in that version alone.
	object.setMark(objectMark)
	s.connect(v.converted, edge{from: object, copying: deep})
}

// root reads a function as if something unknown had called it.
func (s *solver) root(f *function, doubt string) {
	at := &step{pos: f.from}
	given := &source{how: argument, at: at}
	var receiver *cell
	if f.receiver != nil {
		receiver = s.sourceCell(known(f.object.Signature().Recv().Type()), given)
	}
	s.callFrom(at, given).join(target{f: f, doubt: doubt}, receiver)
}

func (s *solver) noteUse(in *instance) {
	if receiver := in.f.receiverName(); receiver != nil && in.doubt == "" {
		s.usedTypes[receiver] = true
	}
	for _, f := range s.indexOf(in.f).mentions {
		f.isMentioned = f.isMentioned || in.doubt == ""
	}
}

func (f *function) receiverName() *types.TypeName {
	if f.receiver == nil || namedOf(known(f.object.Signature().Recv().Type())) == nil {
		return nil
	}
	return namedOf(known(f.object.Signature().Recv().Type())).Obj()
}

func (s *solver) ifEmpty(c *cell, then func()) { s.empties = append(s.empties, emptyCheck{c, then}) }

// startMore starts the likeliest code that nothing has reached, and reports whether there was any. Each batch is chosen
// whole before it starts, so that the order of the source plays no part.
func (s *solver) startMore() bool {
	isUnnamed := func(f *function) bool { return f.referrers == 0 }
	isUnselectedEntry := func(f *function) bool { return s.isUnselected(f) && s.mayBeCalledFromOutside(f) }
	isUnnamedEntry := func(f *function) bool { return isUnnamed(f) && s.mayBeCalledFromOutside(f) }
	isMentioned := func(f *function) bool { return f.isMentioned }
	mayBeCallback := func(r ref) bool { return r.env.doubt == "" && r.function.header.Params.NumFields() > 0 }
	// Only the first batch that is not empty starts, since it may reach the code of the later ones.
	return s.startCallbacks(s.isUnselected) ||
		s.startCallbacks(isUnnamed) ||
		s.startFunctions(isUnselectedEntry, "") ||
		s.startFunctions(isUnnamedEntry, "") ||
		s.fillEmpties() ||
		s.startFunctions(isMentioned, "") ||
		s.startClosures(mayBeCallback, "") ||
		s.startFunctions(s.isUnselected, neverCalled) ||
		s.startFunctions(isUnnamed, neverCalled) ||
		s.startClosures(func(ref) bool { return true }, neverCalled) ||
		s.startFunctions(func(*function) bool { return true }, neverCalled)
}

// mayBeCalledFromOutside holds in a library, and for the methods of a type that the programs are not seen to use at all.
func (s *solver) mayBeCalledFromOutside(f *function) bool {
	// What an API's package offers is no sign that a controller uses it.
	if pkg := f.file.Package; pkg.IsAPI() && !pkg.Mentions(") Reconcile(") {
		return false
	}
	if !s.hasMain {
		return true
	}
	return f.receiver != nil && f.object.Exported() && !s.usedTypes[f.receiverName()]
}

// isOutOfReach holds for a function that only this repository's programs could call.
func (s *solver) isOutOfReach(f *function) bool {
	pkg := f.file.Package
	if pkg.IsAPI() {
		// Generated files that are not read may call it.
		return false
	}
	if f.receiver != nil {
		return s.hasMain && !f.object.Exported()
	}
	if !s.hasMain || f.object.Name() == "main" {
		return false
	}
	// One that a build tag sets beside another of its name seems to have no callers.
	isDeclaredOnce := pkg.Types.Scope().Lookup(f.object.Name()) == f.object
	isHidden := pkg.IsPrivate() || !f.object.Exported()
	return isDeclaredOnce && isHidden
}

func (s *solver) startFunctions(isChosen func(*function) bool, doubt string) bool {
	s.spend(len(s.unread))
	s.unread = slices.DeleteFunc(s.unread, func(f *function) bool { return f.isRead || !f.isRoot })
	chosen := slices.DeleteFunc(slices.Clone(s.unread), func(f *function) bool { return !isChosen(f) })
	for _, f := range chosen {
		s.root(f, doubt)
	}
	return len(chosen) > 0
}

func (s *solver) startCallbacks(isChosen func(*function) bool) bool {
	var chosen []callback
	s.callbacks = slices.DeleteFunc(s.callbacks, func(c callback) bool {
		if !c.f.isCalled && isChosen(c.f) {
			chosen = append(chosen, c)
			return true
		}
		return c.f.isCalled || c.f.referrers > 0
	})
	for _, c := range chosen {
		c.call()
	}
	return len(chosen) > 0
}

func (s *solver) fillEmpties() bool {
	chosen := slices.DeleteFunc(s.empties, func(check emptyCheck) bool { return len(check.c.refs) > 0 })
	s.empties = nil
	for _, check := range chosen {
		check.then()
	}
	return len(chosen) > 0
}

// startClosures reads function literals that are never seen to be called.
func (s *solver) startClosures(isChosen func(ref) bool, doubt string) bool {
	s.spend(len(s.closures))
	s.closures = slices.DeleteFunc(s.closures, func(r ref) bool { return r.function.isRead })
	chosen := slices.DeleteFunc(slices.Clone(s.closures), func(r ref) bool { return !isChosen(r) })
	for _, r := range chosen {
		at := &step{in: r.env, pos: r.function.from}
		s.callFrom(at, &source{how: argument, at: at}).join(target{f: r.function, env: r.env, doubt: doubt}, nil)
	}
	return len(chosen) > 0
}
