package operators

// fetches get the object that a request names.
var fetches = []idiom{
	{
		name: "Get into a pointer", weight: 20,
		onward: "$obj",
		code: `$obj := &$Kind{}
			if err := $client.Get(ctx, req.NamespacedName, $obj); err != nil {
				$fail
			}
			$next`,
	},
	{
		name: "Get into a variable", weight: 10,
		onward: "&$obj",
		code: `var $obj $Kind
			if err := $client.Get(ctx, req.NamespacedName, &$obj); err != nil {
				$fail
			}
			$next`,
	},
	{
		name: "Get in a method", weight: 4,
		onward: "$obj",
		code: `$obj, err := r.$load(ctx, req.NamespacedName)
			if err != nil {
				$fail
			}
			$next`,
		decls: `func (r *$Reconciler) $load(ctx context.Context, key types.NamespacedName) (*$Kind, error) {
				obj := new($Kind)
				if err := $client.Get(ctx, key, obj); err != nil {
					return nil, fmt.Errorf("loading: %w", err)
				}
				return obj, nil
			}`,
	},
	{
		name: "generic Get", weight: 2,
		needs: []helper{genericLoad}, onward: "$obj",
		code: `$obj, err := util.Load[$Kind](ctx, r.Client, req.NamespacedName)
			if err != nil {
				$fail
			}
			$next`,
	},
	{
		name: "copy of what was got", weight: 4,
		onward: "$obj",
		code: `$cached := &$Kind{}
			if err := $client.Get(ctx, req.NamespacedName, $cached); err != nil {
				$fail
			}
			$obj := $cached.DeepCopy()
			$next`,
	},
	{
		name: "Get into an interface", weight: 1,
		onward: "$obj",
		code: `$blank := $newObject()
			if err := $client.Get(ctx, req.NamespacedName, $blank); err != nil {
				$fail
			}
			$obj := $blank.(*$Kind)
			$next`,
		decls: "func $newObject() client.Object { return &$Kind{} }",
	},
	{
		name: "List, by index", weight: 2,
		onward: "$obj",
		code: `var $list ${Kind}List
			if err := $client.List(ctx, &$list, client.InNamespace(req.Namespace)); err != nil {
				$fail
			}
			for $i := range $list.Items {
				$obj := &$list.Items[$i]
				$next
			}`,
	},
	{
		name: "List, by value", weight: 1,
		onward: "&$obj",
		code: `$list := &${Kind}List{}
			if err := $client.List(ctx, $list); err != nil {
				$fail
			}
			for _, $obj := range $list.Items {
				$next
			}`,
	},
}

// errands open a method that fetches and saves for itself. A failed one does not stop the reconciler.
var errands = []idiom{
	{
		name: "errand", weight: 1,
		keepsReconciler: true,
		code: `if err := r.$record(ctx, req); err != nil {
				logf.FromContext(ctx).Error(err, "could not record")
			}`,
		decls: `func (r *$Reconciler) $record(ctx context.Context, req ctrl.Request) error {
				$next
				return nil
			}`,
	},
}

var genericLoad = helper{in: utilPackage, decls: `func Load[T any, P interface {
		*T
		client.Object
	}](ctx context.Context, c client.Reader, key client.ObjectKey) (P, error) {
		obj := P(new(T))
		return obj, c.Get(ctx, key, obj)
	}`}
