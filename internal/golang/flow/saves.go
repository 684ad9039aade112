package flow

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
)

// saves sends the object in an argument to the server.
func saves(i int, ways ...saving) effect {
	return func(o *outsideCall) {
		for _, how := range ways {
			o.objectsIn(o.operand(i), func(object *cell) { o.saveObject(object, how) })
		}
	}
}

// objectsIn calls back with each object that a value points to, or that a wrapper embeds.
func (s *solver) objectsIn(value *cell, visit func(*cell)) {
	const mostWrappers = 2
	var unwrap func(c *cell, depth int)
	unwrap = func(c *cell, depth int) {
		visit(c)
		for _, f := range s.fieldsInOrder(c.typ) {
			if depth > mostWrappers || s.versionOf(c.typ) != nil || !f.Embedded() {
				continue
			}
			if held := pointeeType(known(f.Type())); s.versionOf(held) == nil && !isOpen(held) {
				continue
			}
			if part := s.child(c, f.Name()); s.versionOf(part.typ) != nil {
				visit(part)
			} else {
				s.targets(part, func(inner *cell) { unwrap(inner, depth+1) })
			}
		}
	}
	s.targets(value, func(c *cell) { unwrap(c, 0) })
	s.watch(value, func(r ref) {
		if r.how == boxed && s.isOwnType(r.typ) {
			unwrap(r.to, 0)
		}
	})
}

func (o *outsideCall) saveObject(object *cell, how saving) {
	v := o.versionOf(object.typ)
	switch {
	case v != nil:
		o.connectOnce(v.saved[how], edge{from: object, at: o.at, copying: deep})
		v.kind.saves[how] = likelier(v.kind.saves[how], o.at)
	case mayBeAnyKind(object):
		o.saveRaw(nil, how)
	}
}

// mayBeAnyKind holds for an unstructured object, and for one whose type was not seen.
func mayBeAnyKind(object *cell) bool {
	if named := namedOf(object.typ); named != nil && named.Obj().Name() == "Unstructured" {
		return true
	}
	if object.typ == nil {
		return true
	}
	isPointedTo := object.holder != nil && isPointer(object.holder.typ)
	return isOpen(object.typ) && object.source.isForeign() && !isPointedTo
}

// saveRaw notes a save of bytes or a map. If the kind is not known it may be any, and is likeliest the caller's.
func (o *outsideCall) saveRaw(k *kind, how saving) {
	if k == nil {
		o.anyKind.rawSaves[how] = likelier(o.anyKind.rawSaves[how], o.at)
		k = cmp.Or(o.anchor, &o.noKind)
	}
	k.rawSaves[how] = likelier(k.rawSaves[how], o.at)
}

// likelier keeps the first step, unless only the other is in code that runs.
func likelier(first, other *step) *step {
	if first == nil {
		return other
	}
	if !first.runs() && other.runs() {
		return other
	}
	return first
}

// runs holds for a step unless it is nil, or in a reading that may never run.
func (at *step) runs() bool {
	if at == nil {
		return false
	}
	return at.in == nil || at.in.doubt == ""
}

// patches is Patch(ctx, object, patch). A patch that is not made from the object has its own bytes.
func patches(how saving) effect {
	return func(o *outsideCall) {
		saves(1, how)(o)
		o.watch(o.argument(2), func(r ref) {
			isRawPatch := r.how == unknown && r.to.source.from.name == "RawPatch"
			isOwnPatch := r.how != unknown && o.isOwnType(r.typ)
			if !isRawPatch && !isOwnPatch {
				return
			}
			if r.how != unknown && r.how != closure {
				o.invoke(r, "Data", o.argument(1))
			}
			o.objectsIn(o.argument(1), func(object *cell) {
				if v := o.versionOf(object.typ); v != nil {
					o.saveRaw(v.kind, how)
				}
			})
		})
	}
}

// patchesByName is the Patch of a generated or a dynamic client, whose last arguments name the subresource.
func patchesByName(o *outsideCall) {
	var k *kind
	if v := o.versionOf(innermost(o.resultType(0))); v != nil {
		k = v.kind
	} else if o.resultType(0) != nil {
		return
	}
	if o.mayNameStatus(o.firstTextAfterOptions()) {
		o.saveRaw(k, bySubresource)
	}
	if !o.namesStatus() {
		o.saveRaw(k, byObject)
	}
}

// firstTextAfterOptions is the index of the subresources in Patch(ctx, name, type, data, options, subresources...).
func (o *outsideCall) firstTextAfterOptions() int {
	const withContext, without = 5, 3
	if o.argumentCount() >= withContext {
		return withContext
	}
	return without
}

// mayNameStatus reports whether an argument from one on is "status", or is not a constant.
func (o *outsideCall) mayNameStatus(first int) bool {
	return o.syntax == nil || slices.ContainsFunc(o.syntax.Args[min(first, len(o.syntax.Args)):], func(e ast.Expr) bool {
		text, isConstant := o.textOf(e)
		return !isConstant || text == "status"
	})
}

func (o *outsideCall) namesStatus() bool {
	return o.syntax != nil && slices.ContainsFunc(o.syntax.Args, func(e ast.Expr) bool {
		text, _ := o.textOf(e)
		return text == "status"
	})
}

func (s *solver) textOf(e ast.Expr) (string, bool) {
	value := s.info.TypeAndValue(e).Value
	if value == nil || value.Kind() != constant.String {
		return "", false
	}
	return constant.StringVal(value), true
}

// savesArguments saves whichever argument is an object. Generated clients have not always taken a context first.
func savesArguments(how saving) effect {
	return func(o *outsideCall) {
		way := how
		if o.namesStatus() {
			way = bySubresource
		}
		const mostArguments = 3
		for i := range min(o.argumentCount(), mostArguments) {
			t := o.argumentType(i)
			mayHoldObject := underlyingIs[*types.Interface](t) && !o.isPlain(t)
			if t == nil || isPointer(t) || mayHoldObject {
				saves(i, way)(o)
			}
		}
	}
}

// savesBody is the Body of a REST request.
func savesBody(o *outsideCall) {
	how := byObject
	if o.syntax != nil && selects(o.syntax.Fun, "SubResource") {
		how = bySubresource
	}
	if isSlice(o.argumentType(0)) {
		o.saveRaw(nil, how)
	} else {
		saves(0, how)(o)
	}
}

// watches is the For of a controller's builder.
func watches(o *outsideCall) {
	o.pointees(o.argument(0), func(object *cell) {
		isWebhook := o.syntax != nil && selects(o.syntax.Fun, "NewWebhookManagedBy")
		if v := o.versionOf(object.typ); v != nil && o.at.runs() && !isWebhook {
			v.kind.facts.IsReconciled = true
		}
	})
}

// reconciles starts a framework's reconciler for the kinds that an argument names. It saves the objects that it gives to
// the project's code, and has the effects on each.
func reconciles(kindsOf func(*outsideCall) []*kind, effects ...effect) effect {
	return func(o *outsideCall) {
		uses(o)
		if o.syntax == nil {
			return
		}
		for _, k := range kindsOf(o) {
			k.isSavedByFramework = k.isSavedByFramework || o.at.runs()
			object := o.sourceCell(types.NewPointer(k.versions[0].typ), &source{how: outside, at: o.at})
			setUp := &step{in: o.at.in, pos: o.at.pos, isSetUp: true}
			own := &outsideCall{call: o.callFrom(setUp, &source{how: outside, at: o.at}, object), from: o.from}
			all(effects...)(own)
			saves(0, bySubresource, byObject)(own)
		}
	}
}

// kindsNamedBy finds the kinds in an argument such as ManagedKind(v1.WidgetGroupVersionKind), through the variables that it names.
func kindsNamedBy(i int) func(*outsideCall) []*kind {
	return func(o *outsideCall) []*kind {
		if i >= len(o.syntax.Args) {
			return nil
		}
		return o.kindsIn(o.at.in, o.syntax.Args[i], 0)
	}
}

func (s *solver) kindsIn(in *instance, e ast.Expr, depth int) []*kind {
	const mostSteps = 4
	var found []*kind
	for node := range ast.Preorder(e) {
		part, _ := node.(ast.Expr)
		text, _ := s.textOf(part)
		if declared := in.f.file.Package.Types.Scope().Lookup(text); declared != nil && s.versionOf(known(declared.Type())) != nil {
			found = appendNew(found, s.versionOf(known(declared.Type())).kind)
		}
		name, _ := node.(*ast.Ident)
		switch object := s.info.Use(name).(type) {
		case *types.TypeName:
			if v := s.versionOf(known(object.Type())); v != nil {
				found = appendNew(found, v.kind)
			}
		case *types.Var, *types.Const:
			if declaring, value := s.valueOfName(in, object); value != nil && depth < mostSteps {
				for _, k := range s.kindsIn(declaring, value, depth+1) {
					found = appendNew(found, k)
				}
			}
		}
	}
	return found
}

func (s *solver) valueOfName(in *instance, object types.Object) (*instance, ast.Expr) {
	if v, ok := object.(*types.Var); ok && len(in.f.locals[v]) > 0 {
		return in, in.f.locals[v][0].value
	}
	return s.declaredValue(object)
}

// kindsOfCaller finds the kinds in the package that has called the caller, which is where a resource registers itself.
func kindsOfCaller(o *outsideCall) []*kind {
	var found []*kind
	for _, b := range o.at.in.bindings {
		if b.call.at.in == nil {
			continue
		}
		for _, f := range o.codeOf(b.call.at.in.f.file.Package).functions {
			if k := o.kindInSignature(f); k != nil {
				found = appendNew(found, k)
			}
		}
	}
	return found
}
