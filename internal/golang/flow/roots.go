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

func (s *solver) startPrograms() {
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
	at, object := &step{pos: method.Pos()}, s.newCell(v.typ)
	s.callFrom(at, &source{how: outside, at: at}).callMethod(selection{operand: just(object), typ: v.typ, name: method.Name(), at: at})
	s.connect(v.saved[bySubresource], edge{from: object, copying: deep})
	s.connect(v.saved[byObject], edge{from: object, copying: deep})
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
	isUnselected := func(f *function) bool { return isUnnamed(f) && (f.receiver == nil || !s.selected[f.object.Name()]) }
	return s.startCallbacks(isUnselected) ||
		s.startCallbacks(isUnnamed) ||
		s.startFunctions(func(f *function) bool { return isUnselected(f) && s.mayBeCalledFromOutside(f) }, "") ||
		s.startFunctions(func(f *function) bool { return isUnnamed(f) && s.mayBeCalledFromOutside(f) }, "") ||
		s.fillEmpties() ||
		s.startFunctions(isUnselected, neverCalled) ||
		s.startFunctions(isUnnamed, neverCalled) ||
		s.startClosures() ||
		s.startFunctions(func(*function) bool { return true }, neverCalled)
}

// mayBeCalledFromOutside holds in a library, and for the methods of a type that the programs are not seen to use at all.
func (s *solver) mayBeCalledFromOutside(f *function) bool {
	if f.receiver == nil {
		return !s.hasMain
	}
	if !s.hasMain {
		return true
	}
	return f.object.Exported() && !s.usedTypes[f.receiverName()]
}

func (s *solver) startFunctions(isChosen func(*function) bool, doubt string) bool {
	s.spend(len(s.unread))
	s.unread = slices.DeleteFunc(s.unread, func(f *function) bool { return f.isRead })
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

// startClosures reads each function literal that is never seen to be called.
func (s *solver) startClosures() bool {
	chosen := slices.DeleteFunc(s.closures, func(r ref) bool { return r.function.isRead })
	s.closures = nil
	for _, r := range chosen {
		at := &step{in: r.env, pos: r.function.from}
		s.callFrom(at, &source{how: argument, at: at}).join(target{f: r.function, env: r.env, doubt: neverCalled}, nil)
	}
	return len(chosen) > 0
}
