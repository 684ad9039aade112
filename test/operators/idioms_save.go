package operators

// saves surround all the chains of an object, and store it.
var saves = []idiom{
	{
		name: "Update", weight: 20,
		code: `$next
			if err := $client$sub.Update(ctx, $ptr); err != nil {
				$fail
			}`,
	},
	{
		name: "Patch from a copy taken before", weight: 7,
		code: `$patch := client.MergeFrom($at.DeepCopy())
			$next
			if err := $client$sub.Patch(ctx, $ptr, $patch); err != nil {
				$fail
			}`,
	},
	{
		name: "Patch of a changed copy", weight: 4,
		onward: "$changed",
		code: `$changed := $at.DeepCopy()
			$next
			if err := $client$sub.Patch(ctx, $changed, client.MergeFrom($ptr)); err != nil {
				$fail
			}`,
	},
	{
		name: "Update if changed", weight: 5,
		code: `$before := $at.Status.DeepCopy()
			$next
			if !equality.Semantic.DeepEqual($before, &$at.Status) {
				if err := $client$sub.Update(ctx, $ptr); err != nil {
					$fail
				}
			}`,
	},
	{
		name: "deferred save", weight: 4,
		code: `$original := $at.DeepCopy()
			defer func() {
				if err := $client$sub.Patch(ctx, $ptr, client.MergeFrom($original)); err != nil {
					logf.FromContext(ctx).Error(err, "could not save")
				}
			}()
			$next`,
	},
	{
		name: "deferred save with a named result", weight: 3,
		keepsReconciler: true, onward: "$obj",
		code: `if err := r.$converge(ctx, $ptr); err != nil {
				$fail
			}`,
		decls: `func (r *$Reconciler) $converge(ctx context.Context, $obj *$Kind) (result error) {
				defer func() { result = errors.Join(result, $client$sub.Update(ctx, $obj)) }()
				$next
				return nil
			}`,
	},
	{
		name: "save in a method", weight: 7,
		code: `$next
			if err := r.$updateStatus(ctx, $ptr); err != nil {
				$fail
			}`,
		decls: `func (r *$Reconciler) $updateStatus(ctx context.Context, obj *$Kind) error {
				return $client$sub.Update(ctx, obj)
			}`,
	},
	{
		name: "save in a shared helper", weight: 4, fits: place.usesSubresource,
		needs: []helper{statusSaver},
		code: `$next
			if err := util.SaveStatus(ctx, r.Client, $ptr); err != nil {
				$fail
			}`,
	},
	{
		name: "retry with a copy of the status", weight: 6,
		code: `$next
			if err := r.$store(ctx, $ptr); err != nil {
				$fail
			}`,
		decls: `func (r *$Reconciler) $store(ctx context.Context, obj *$Kind) error {
				return retry.RetryOnConflict(retry.DefaultRetry, func() error {
					latest := &$Kind{}
					if err := $client.Get(ctx, client.ObjectKeyFromObject(obj), latest); err != nil {
						return err
					}
					latest.Status = obj.Status
					return $client$sub.Update(ctx, latest)
				})
			}`,
	},
	{
		name: "retry with DeepCopyInto", weight: 1,
		code: `$next
			if err := r.$store(ctx, req.NamespacedName, &$at.Status); err != nil {
				$fail
			}`,
		decls: `func (r *$Reconciler) $store(ctx context.Context, key client.ObjectKey, status *$Status) error {
				return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
					var latest $Kind
					if err := $client.Get(ctx, key, &latest); err != nil {
						return err
					}
					status.DeepCopyInto(&latest.Status)
					return $client$sub.Update(ctx, &latest)
				})
			}`,
	},
	{
		name: "retry around a callback", weight: 3,
		onward: "$latest",
		code: `$change := func($latest *$Kind) {
				$next
			}
			if err := r.$mutate(ctx, client.ObjectKeyFromObject($ptr), $change); err != nil {
				$fail
			}`,
		decls: `func (r *$Reconciler) $mutate(ctx context.Context, key client.ObjectKey, change func(*$Kind)) error {
				return retry.RetryOnConflict(retry.DefaultRetry, func() error {
					latest := &$Kind{}
					if err := $client.Get(ctx, key, latest); err != nil {
						return err
					}
					change(latest)
					return $client$sub.Update(ctx, latest)
				})
			}`,
	},
	{
		name: "status built apart", weight: 4, fits: isVacant,
		toStatus: true, onward: "&$status",
		code: `$status := $Status{}
			$next
			$at.Status = $status
			if err := $client$sub.Update(ctx, $ptr); err != nil {
				$fail
			}`,
	},
	{
		name: "status returned by a function", weight: 3,
		toStatus: true, onward: "$status",
		code: `$at.Status = $calculate($ptr)
			if err := $client$sub.Update(ctx, $ptr); err != nil {
				$fail
			}`,
		decls: `func $calculate(obj *$Kind) $Status {
				$status := obj.Status.DeepCopy()
				$next
				return *$status
			}`,
	},
	{
		name: "scope that saves on closing", weight: 2,
		onward: "$scope.object",
		code: `$scope := &$Scope{writer: r.Client, object: $ptr, base: $at.DeepCopy()}
			$next
			if err := $scope.close(ctx); err != nil {
				$fail
			}`,
		decls: `type $Scope struct {
				writer client.Client
				object, base *$Kind
			}

			func (s *$Scope) close(ctx context.Context) error {
				return s.writer$sub.Patch(ctx, s.object, client.MergeFrom(s.base))
			}`,
	},
	{
		name: "writer in a variable", weight: 1,
		code: `$writer := r.Client$sub
			$next
			if err := $writer.Update(ctx, $ptr); err != nil {
				$fail
			}`,
	},
	{
		name: "SubResource by name", weight: 1, fits: place.usesSubresource,
		code: `$next
			if err := $client.SubResource("status").Update(ctx, $ptr); err != nil {
				$fail
			}`,
	},
	{
		name: "Update of metadata, then of status", weight: 3, fits: place.usesSubresource,
		code: `controllerutil.AddFinalizer($ptr, "example.com/cleanup")
			if err := $client.Update(ctx, $ptr); err != nil {
				$fail
			}
			$next
			if err := $client$sub.Update(ctx, $ptr); err != nil {
				$fail
			}`,
	},
	{
		name: "CreateOrPatch", weight: 1, fits: savesToSubresource,
		keepsReconciler: true,
		code: `$mutate := func() error {
				$next
				return nil
			}
			if _, err := controllerutil.CreateOrPatch(ctx, r.Client, $ptr, $mutate); err != nil {
				$fail
			}`,
	},
}

// untypedWrites store a text without naming its Go field.
var untypedWrites = []idiom{
	{
		name: "raw JSON patch", weight: 2,
		code: `$obj := &$Kind{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
			$body := fmt.Sprintf("{\"status\":{\"$jsonName\":%q}}", $literal)
			if err := $client$sub.Patch(ctx, $obj, client.RawPatch(types.MergePatchType, []byte($body))); err != nil {
				$fail
			}`,
	},
	{
		name: "patch marshalled from maps", weight: 1,
		code: `$obj := &$Kind{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
			$body, err := json.Marshal(map[string]any{"status": map[string]any{"$jsonName": $literal}})
			if err != nil {
				$fail
			}
			if err := $client$sub.Patch(ctx, $obj, client.RawPatch(types.MergePatchType, $body)); err != nil {
				$fail
			}`,
	},
	{
		name: "unstructured object", weight: 1,
		code: `$obj := &unstructured.Unstructured{}
			$obj.SetGroupVersionKind(v1.GroupVersion.WithKind("$kindName"))
			if err := $client.Get(ctx, req.NamespacedName, $obj); err != nil {
				$fail
			}
			if err := unstructured.SetNestedField($obj.Object, $literal, "status", "$jsonName"); err != nil {
				$fail
			}
			if err := $client$sub.Update(ctx, $obj); err != nil {
				$fail
			}`,
	},
}

var statusSaver = helper{in: utilPackage, decls: `func SaveStatus(ctx context.Context, c client.Client, obj client.Object) error {
		return c.Status().Update(ctx, obj)
	}`}
