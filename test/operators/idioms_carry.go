package operators

// carriers hand the part on, or hold it, so that what the rest of the chain does still reaches it.
var carriers = []idiom{
	{
		name: "method of the reconciler", weight: 45, fits: inReconciler,
		keepsReconciler: true, onward: "$x",
		code: `if err := r.$reconcile(ctx, $ptr$args); err != nil {
				$fail
			}`,
		decls: `func (r *$Reconciler) $reconcile(ctx context.Context, $x *$T$params) error {
				$next
				return nil
			}`,
	},
	{
		name: "function", weight: 20,
		onward: "$x",
		code:   "$apply($ptr$args)",
		decls: `func $apply($x *$T$params) {
				$next
			}`,
	},
	{
		name: "function of another package", weight: 10,
		in: reportPackage, onward: "$x",
		code: "report.$Apply($ptr$args)",
		decls: `func $Apply($x *$T$params) {
				$next
			}`,
	},
	{
		name: "method of the API type", weight: 12, fits: isStruct,
		in: apiPackage, onward: "$x",
		code: "$at.$Mark($arg)",
		decls: `func ($x *$T) $Mark($param) {
				$next
			}`,
	},
	{
		name: "local pointer", weight: 8,
		onward: "$x",
		code: `$x := $ptr
			$next`,
	},
	{
		name: "closure", weight: 4,
		code: `$update := func() {
				$next
			}
			$update()`,
	},
	{
		name: "closure with parameters", weight: 3,
		onward: "$x",
		code: `$update := func($x *$T$params) {
				$next
			}
			$update($ptr$args)`,
	},
	{
		name: "closure factory", weight: 2,
		onward: "$x",
		code:   "$updater($ptr)($arg)",
		decls: `func $updater($x *$T) func($param) {
				return func($param) {
					$next
				}
			}`,
	},
	{
		name: "deferred closure", weight: 2,
		onward: "$x",
		code:   "$finish($ptr$args)",
		decls: `func $finish($x *$T$params) {
				defer func() {
					$next
				}()
			}`,
	},
	{
		name: "callback", weight: 2,
		onward: "$x",
		code: `$visit($ptr, func($x *$T) {
				$next
			})`,
		decls: "func $visit(part *$T, callback func(*$T)) { callback(part) }",
	},
	{
		name: "shared generic callback", weight: 2,
		needs: []helper{genericMutate}, onward: "$x",
		code: `util.Mutate($ptr, func($x *$T) {
				$next
			})`,
	},
	{
		name: "functional option", weight: 2,
		onward: "$x",
		code:   "$configure($ptr, $with($arg))",
		decls: `type $option func(*$T)

			func $with($param) $option {
				return func($x *$T) {
					$next
				}
			}

			func $configure(part *$T, options ...$option) {
				for _, option := range options {
					option(part)
				}
			}`,
	},
	{
		name: "scope struct", weight: 6,
		onward: "$s.part",
		code: `$scope := $newScope($ptr)
			$scope.$run($arg)`,
		decls: `type $Scope struct{ part *$T }

			func $newScope(part *$T) *$Scope { return &$Scope{part: part} }

			func ($s *$Scope) $run($param) {
				$next
			}`,
	},
	{
		name: "pointer in a struct passed by value", weight: 3,
		onward: "$in.part",
		code:   "$handle($request{part: $ptr}$args)",
		decls: `type $request struct{ part *$T }

			func $handle($in $request$params) {
				$next
			}`,
	},
	{
		name: "field assigned later", weight: 2,
		onward: "$s.part",
		code: `var $state $State
			$state.part = $ptr
			$state.$run($arg)`,
		decls: `type $State struct{ part *$T }

			func ($s *$State) $run($param) {
				$next
			}`,
	},
	{
		name: "wrapper that embeds", weight: 2, fits: isObject,
		onward: "$w.$kindName",
		code: `$wrapped := $Wrapper{$ptr}
			$wrapped.$run($arg)`,
		decls: `type $Wrapper struct{ *$T }

			func ($w $Wrapper) $run($param) {
				$next
			}`,
	},
	{
		name: "conversion to a type with methods", weight: 1, fits: isStruct,
		onward: "$x",
		code:   "(*$view)($ptr).$run($arg)",
		decls: `type $view $T

			func ($w *$view) $run($param) {
				$x := (*$T)($w)
				$next
			}`,
	},
	{
		name: "step behind an interface", weight: 4,
		onward: "$x",
		code: `for _, $each := range []$Step{$worker{}} {
				$each.$run($ptr$args)
			}`,
		decls: `type $Step interface{ $run($x *$T$params) }

			type $worker struct{}

			func ($worker) $run($x *$T$params) {
				$next
			}`,
	},
	{
		name: "interface of the API type", weight: 2, fits: isStruct,
		in: apiPackage, onward: "$x",
		code: `var $marker interface{ $Mark($param) } = $ptr
			$marker.$Mark($arg)`,
		decls: `func ($x *$T) $Mark($param) {
				$next
			}`,
	},
	{
		name: "type assertion", weight: 3, fits: isObject,
		onward: "$x",
		code:   "$apply($ptr$args)",
		decls: `func $apply($object runtime.Object$params) {
				$x, ok := $object.(*$T)
				if !ok {
					return
				}
				$next
			}`,
	},
	{
		name: "type switch", weight: 2, fits: isObject,
		onward: "$x",
		code:   "$apply($ptr$args)",
		decls: `func $apply($object metav1.Object$params) {
				switch $x := $object.(type) {
				case *$OtherKind:
					logf.Log.Info("passing over", "name", $x.Name)
				case *$T:
					$next
				}
			}`,
	},
	{
		name: "method value", weight: 1,
		onward: "$h.part",
		code: `$bound := (&$holder{$ptr}).$run
			$bound($arg)`,
		decls: `type $holder struct{ part *$T }

			func ($h *$holder) $run($param) {
				$next
			}`,
	},
	{
		name: "table of reconciler methods", weight: 4, fits: inReconciler,
		keepsReconciler: true, onward: "$x",
		code: `for _, $step := range []func(ctx context.Context, $x *$T$params) error{r.$ensure} {
				if err := $step(ctx, $ptr$args); err != nil {
					$fail
				}
			}`,
		decls: `func (r *$Reconciler) $ensure(ctx context.Context, $x *$T$params) error {
				$next
				return nil
			}`,
	},
	{
		name: "table of named steps", weight: 2,
		onward: "$x",
		code: `for _, $step := range $steps {
				$step.run($ptr$args)
			}`,
		decls: `var $steps = []struct {
				name string
				run func($x *$T$params)
			}{{name: "apply", run: $apply}}

			func $apply($x *$T$params) {
				$next
			}`,
	},
	{
		name: "map of handlers", weight: 1,
		onward: "$x",
		code:   `$handlers["sync"]($ptr$args)`,
		decls: `var $handlers = map[string]func($x *$T$params){"sync": $apply}

			func $apply($x *$T$params) {
				$next
			}`,
	},
	{
		name: "function in a variable", weight: 1,
		onward: "$x",
		code:   "$hook($ptr$args)",
		decls: `var $hook = $apply

			func $apply($x *$T$params) {
				$next
			}`,
	},
	{
		name: "held in a map", weight: 1,
		onward: "$x",
		code: `$byName := map[string]*$T{}
			$byName["main"] = $ptr
			for _, $x := range $byName {
				$next
			}`,
	},
	{
		name: "held in a slice", weight: 2,
		onward: "$x",
		code: `var $pending []*$T
			$pending = append($pending, $ptr)
			for _, $x := range $pending {
				$next
			}`,
	},
	{
		name: "held in a generic struct", weight: 1,
		needs: []helper{genericBox}, onward: "$box.Content()",
		code: `$box := util.NewBox($ptr)
			$next`,
	},
	{
		name: "held in a context", weight: 1, fits: inReconciler,
		onward: "$x",
		code:   "$apply(context.WithValue(ctx, $key{}, $ptr)$args)",
		decls: `type $key struct{}

			func $apply(ctx context.Context$params) {
				$x := ctx.Value($key{}).(*$T)
				$next
			}`,
	},
	{
		name: "sent on a channel", weight: 1,
		onward: "$x",
		code: `$queue := make(chan *$T, 1)
			$queue <- $ptr
			$x := <-$queue
			$next`,
	},
	{
		name: "goroutine", weight: 1,
		code: `var $group sync.WaitGroup
			$group.Go(func() {
				$next
			})
			$group.Wait()`,
	},
	{
		name: "returned with an error", weight: 2,
		onward: "$x",
		code: `if $x, err := $checked($ptr); err == nil {
				$next
			}`,
		decls: `func $checked(part *$T) (*$T, error) {
				if part == nil {
					return nil, errors.New("missing")
				}
				return part, nil
			}`,
	},
	{
		name: "mutual recursion", weight: 1,
		onward: "$x",
		code:   "$descend(2, $ptr$args)",
		decls: `func $descend(depth int, $x *$T$params) {
				if depth > 0 {
					$retreat(depth, $x$forwarded)
					return
				}
				$next
			}

			func $retreat(depth int, $x *$T$params) { $descend(depth-1, $x$forwarded) }`,
	},
	{
		name: "copied and assigned back", weight: 3, fits: changes,
		onward: "&$copy",
		code: `$copy := $it
			$next
			$it = $copy`,
	},
	{
		name: "passed and returned by value", weight: 3, fits: all(changes, not(isObject)),
		onward: "&$copy",
		code:   "$it = $revised($it$args)",
		decls: `func $revised($copy $T$params) $T {
				$next
				return $copy
			}`,
	},
	{
		name: "DeepCopy assigned back", weight: 2, fits: all(changes, isStruct),
		onward: "$x",
		code: `$x := $at.DeepCopy()
			$next
			$it = *$x`,
	},
	{
		name: "DeepCopyInto", weight: 1, fits: all(changes, isStruct),
		onward: "&$copy",
		code: `var $copy $T
			$at.DeepCopyInto(&$copy)
			$next
			$copy.DeepCopyInto($ptr)`,
	},
	{
		name: "built apart and assigned", weight: 5, fits: all(changes, isReplaceable),
		onward: "&$built",
		code: `var $built $T
			$next
			$it = $built`,
	},
}

// losses hand on a copy that nothing stores.
var losses = []idiom{
	{
		name: "lost DeepCopy", weight: 5,
		onward: "$x",
		code: `$x := $at.DeepCopy()
			$next`,
	},
	{
		name: "lost local copy", weight: 4,
		onward: "&$copy",
		code: `$copy := $it
			$next
			logf.Log.Info("observed", "state", $copy)`,
	},
	{
		name: "lost in a parameter", weight: 3,
		onward: "&$copy",
		code:   "$apply($it$args)",
		decls: `func $apply($copy $T$params) {
				$next
			}`,
	},
	{
		name: "lost in a value receiver", weight: 4,
		in: apiPackage, onward: "&$copy",
		code: "$at.$Mark($arg)",
		decls: `func ($copy $T) $Mark($param) {
				$next
			}`,
	},
	{
		name: "lost in a result that is dropped", weight: 1,
		onward: "&$copy",
		code:   "$revised($it$args)",
		decls: `func $revised($copy $T$params) $T {
				$next
				return $copy
			}`,
	},
	{
		name: "lost in a struct that holds a copy", weight: 1,
		onward: "&$scope.part",
		code: `$scope := &$Scope{part: $it}
			$next`,
		decls: "type $Scope struct{ part $T }",
	},
	{
		name: "lost from a getter", weight: 2, fits: all(nextIs(direct), not(holdsLeaf)),
		in: apiPackage, descends: true, onward: "&$copy",
		code: `$copy := $at.$Get()
			$next
			logf.Log.Info("observed", "state", $copy)`,
		decls: "func (in *$T) $Get() $F { return in.$Field }",
	},
	{
		name: "lost in a new value", weight: 2,
		onward: "$x",
		code: `$x := &$T{}
			$next
			logf.Log.Info("comparing", "observed", $ptr, "expected", $x)`,
	},
	{
		name: "lost in a range variable", weight: 60, fits: nextIs(inList),
		descends: true, onward: "&$copy",
		code: `$at.$Field = make([]$F, 1)
			for _, $copy := range $at.$Field {
				$next
				logf.Log.Info("observed", "state", $copy)
			}`,
	},
}

var genericMutate = helper{in: utilPackage, decls: "func Mutate[T any](part *T, change func(*T)) { change(part) }"}

var genericBox = helper{in: utilPackage, decls: `type Box[T any] struct{ content T }

	func NewBox[T any](content T) *Box[T] { return &Box[T]{content: content} }

	func (b *Box[T]) Content() T { return b.content }`}
