package flow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/colvet/colvet/internal/golang/controller"
)

func TestEverydayGo(t *testing.T) {
	answers{
		`o.Status.Phase = "A"`:                                                                  yes,
		`o.Status.Phase += "A"`:                                                                 yes,
		`o.Status = v1.OvenStatus{Phase: "A"}`:                                                  yes,
		`fill(&o.Status.Phase)`:                                                                 yes,
		`o.Status.Phase, err = pair()`:                                                          yes,
		`s := o.Status.DeepCopy(); s.Phase = "A"; o.Status = *s`:                                yes,
		`s := v1.OvenStatus{Phase: "A"}; s.DeepCopyInto(&o.Status)`:                             yes,
		`var x client.Object = o; x.(*v1.Oven).Status.Phase = "A"`:                              yes,
		`switch x := any(o).(type) { case *v1.Oven: x.Status.Phase = "A" }`:                     yes,
		`same(same(o)).Status.Phase = "A"`:                                                      yes,
		`defer func() { o.Status.Phase = "A"; _ = r.Status().Update(ctx, o) }()`:                yes,
		`for _, x := range []*v1.Oven{o} { x.Status.Phase = "A" }`:                              yes,
		`all := map[string]*v1.Oven{"a": o}; if x, ok := all["a"]; ok { x.Status.Phase = "A" }`: yes,
		`c := make(chan *v1.Oven, 1); c <- o; select { case x := <-c: x.Status.Phase = "A" }`:   yes,
		`for x := range func(yield func(*v1.Oven) bool) { yield(o) } { x.Status.Phase = "A" }`:  yes,
		`scope{o}.mark("A")`:                                                                    yes,
		`mark := scope{o}.mark; mark("A")`:                                                      yes,
		`scope.mark(scope{o}, "A")`:                                                             yes,
		`var x interface{ mark(string) } = &scope{o}; x.mark("A")`:                              yes,
		`countDown(&o.Status.Phase, 3)`:                                                         yes,
		``:                                                                                      no,
		`o.Status.Phase = ""`:                                                                   no,
		`fmt.Println(o.Status.Phase, "phase")`:                                                  no,
		`m.Status.Phase = "A"`:                                                                  no,
		`s := o.Status; s.Phase = "A"`:                                                          no,
		`s := o.Status.DeepCopy(); s.Phase = "A"`:                                               no,
		`p := &o.Status.Phase; fmt.Println(*p)`:                                                 no,
		`other := &v1.Oven{}; other.Status.Phase = o.Status.Phase`:                              no,
	}.check(t, func(statements string) controller.Verdict {
		code := saved(statements)
		for use, declaration := range map[string]string{
			"fill(":      `func fill(p *string) { *p = "A" }`,
			"pair(":      `func pair() (text string, err error) { text = "A"; return }`,
			"same(":      `func same[T any](value T) T { return value }`,
			"scope":      "type scope struct{ *v1.Oven }\nfunc (s scope) mark(text string) { s.Status.Phase = text }",
			"countDown(": `func countDown(p *string, n int) { if n > 0 { countDown(p, n-1) } else { *p = "A" } }`,
		} {
			if strings.Contains(statements, use) {
				code += declaration + "\n"
			}
		}
		return field(oven(read(t, code)), "phase").Verdict
	})
}

func TestAnUnknownLibraryLosesTheTrail(t *testing.T) {
	answers{
		`kit.Run(o)`:                      cannotTell,
		`kit.Run(&o.Status)`:              cannotTell,
		`kit.Run(&o.Status.Phase)`:        cannotTell,
		`kit.Run([]client.Object{o})`:     cannotTell,
		`kit.Run(kit.Options{Object: o})`: cannotTell,
		`kit.New().Run(o)`:                cannotTell,
		`o.Status = kit.Status()`:         cannotTell,
		`o.Status.Phase = kit.Phase()`:    yes,
		`kit.Run(&o.Status.Stage)`:        no,
		`kit.Run(o.Status.Phase, o.Name)`: no,
		`kit.Run(m)`:                      no,
	}.checkField(t, "phase", "")
}

func TestKnownLibraries(t *testing.T) {
	answers{
		`o.Status.Phase = fmt.Sprintf("%d of %s", 1, o.Name)`:                                           yes,
		`o.Status.Phase = strings.ToUpper(o.Spec.Dish)`:                                                 yes,
		`o.Status.Phase = cmp.Or(o.Status.Phase, "A")`:                                                  yes,
		`o.Status.Phase = ptr.Deref(o.Status.Note, "A")`:                                                yes,
		`o.Status.Phase = lo.FromPtr(lo.ToPtr("A"))`:                                                    yes,
		`x, _ := lo.Find([]*v1.Oven{o}, nil); x.Status.Phase = "A"`:                                     yes,
		`slices.Clone([]*v1.Oven{o})[0].Status.Phase = "A"`:                                             yes,
		`lo.Reverse([]*v1.Oven{o})[0].Status.Phase = "A"`:                                               yes,
		`_ = json.Unmarshal([]byte(o.Spec.Dish), &o.Status.Phase)`:                                      cannotTell,
		`_ = retry.OnError(retry.DefaultRetry, nil, func() error { o.Status.Phase = "A"; return nil })`: yes,
		`_ = json.Unmarshal([]byte(o.Spec.Dish), &o.Status)`:                                            cannotTell,
		`_, _ = fmt.Sscan(o.Spec.Dish, &o.Status.Phase)`:                                                cannotTell,
		`reflect.ValueOf(o).Elem().FieldByName(o.Spec.Dish).SetString("A")`:                             cannotTell,
		`reflect.Indirect(reflect.ValueOf(&o.Status)).Field(1).SetString("A")`:                          cannotTell,
		`kit.Run(reflect.ValueOf(o).Interface())`:                                                       cannotTell,
		`fmt.Println(reflect.ValueOf(o).Elem().Field(1).IsZero())`:                                      no,
		`fmt.Println(reflect.DeepEqual(o, m))`:                                                          no,
		`_ = json.Unmarshal([]byte(o.Spec.Dish), o)`:                                                    no,
		`_, _ = json.Marshal(o)`:                                                                        no,
		`var codec runtime.Decoder; _, _, _ = codec.Decode(nil, nil, o)`:                                no,
		`controllerutil.AddFinalizer(o, "example.com/cool")`:                                            no,
	}.checkField(t, "phase", "")
}

func TestFieldsOfOtherTypes(t *testing.T) {
	for path, all := range map[string]answers{
		"note":   {`o.Status.Note = ptr.To("")`: yes, `o.Status.Note = new(string)`: yes, `o.Status.Note = nil`: no},
		"loaves": {`o.Status.Loaves++`: yes, `atomic.AddInt32(&o.Status.Loaves, 1)`: yes, `o.Status.Loaves = int32(len(o.Name))`: yes},
		"power":  {`o.Status.Power.Add(resource.MustParse("1"))`: yes, `fmt.Println(o.Status.Power.String())`: no},
		"trays": {
			`o.Status.Trays = append(o.Status.Trays, "A")`:                            yes,
			`o.Status.Trays = slices.Insert(o.Status.Trays, 0, "A")`:                  yes,
			`o.Status.Trays = make([]string, 1); copy(o.Status.Trays, []string{"A"})`: yes,
			`slices.Sort(o.Status.Trays)`:                                             no,
		},
		"shelves.top": {
			`o.Status.Shelves = map[string]string{"top": "A"}`:                      yes,
			`o.Status.Shelves = map[string]string{}; o.Status.Shelves["top"] = "A"`: yes,
			`o.Status.Shelves = maps.Clone(map[string]string{"top": "A"})`:          yes,
			`o.Status.Shelves["bottom"] = "A"`:                                      cannotTell,
			`delete(o.Status.Shelves, "top")`:                                       no,
		},
		"door.locked": {
			`o.Status.Door = o.Spec.Door`:         yes,
			`o.Status.Door = v1.Door{true, true}`: yes,
			`o.Status.Door.Open = true`:           no,
			`o.Status.Hatch.Locked = true`:        no,
			`o.Status.Door = v1.Door{Open: true}`: no,
		},
	} {
		t.Run(path, func(t *testing.T) { all.checkField(t, path, "") })
	}
}

func TestACopyShowsOnlyIfItsOriginalDoes(t *testing.T) {
	answers{
		`o.Status.Phase = m.Status.Speed`:                       yes,
		`o.Status.Phase = o.Status.Stage; o.Status.Stage = "A"`: yes,
		`o.Status.Phase = m.Status.Phase`:                       cannotTell,
		`o.Status.Phase = o.Status.Phase`:                       no,
		`old := o.DeepCopy(); o.Status = old.Status`:            no,
	}.checkField(t, "phase", "")
	answers{
		`o.Status.Door = o.Status.Hatch; o.Status.Hatch.Locked = true`: yes,
	}.checkField(t, "door.locked", "")
}

func TestAPatchMayWriteWhatItSpells(t *testing.T) {
	patch := func(text string) string {
		return fmt.Sprintf("_ = r.Status().Patch(ctx, o, client.RawPatch(types.MergePatchType, []byte(%q)))", text)
	}
	const raw = "u := &unstructured.Unstructured{}; %s; _ = r.Status().Update(ctx, u)"
	const marshalled = "data, _ := json.Marshal(%s); _ = r.Status().Patch(ctx, o, client.RawPatch(types.MergePatchType, data))"
	const byName = `var c dynamic.ResourceInterface; _, _ = c.Patch(ctx, o.Name, types.MergePatchType, []byte(%q), metav1.PatchOptions{}, "status")`
	answers{
		patch(`{"status":{"phase":"A"}}`):                                                              cannotTell,
		patch(`[{"op":"add","path":"/status/phase","value":"A"}]`):                                     cannotTell,
		patch(`{"status":{"stage":"A"}}`):                                                              no,
		fmt.Sprintf(byName, `{"status":{"phase":"A"}}`):                                                cannotTell,
		fmt.Sprintf(byName, `{"status":{"stage":"A"}}`):                                                no,
		fmt.Sprintf(raw, `_ = unstructured.SetNestedField(u.Object, "A", "status", "phase")`):          cannotTell,
		fmt.Sprintf(raw, `_ = unstructured.SetNestedField(u.Object, "A", "status", "stage")`):          no,
		fmt.Sprintf(raw, `_ = unstructured.SetNestedMap(u.Object, kit.Map(), "status")`):               cannotTell,
		fmt.Sprintf(raw, `u.Object["status"] = kit.Map()`):                                             cannotTell,
		fmt.Sprintf(marshalled, `map[string]any{"status": map[string]any{"phase": "A"}}`):              cannotTell,
		fmt.Sprintf(marshalled, `map[string]any{"status": map[string]any{"stage": "A"}}`):              no,
		fmt.Sprintf(marshalled, "struct{ S struct{ P string `json:\"phase\"` } `json:\"status\"` }{}"): cannotTell,
		`fmt.Println(map[string]any{"phase": "A"})`:                                                    no,
	}.checkField(t, "phase", "")
}

func TestTheWayOfSavingIsKept(t *testing.T) {
	const byObject, bySubresource = "object", "subresource"
	for statement, want := range map[string][]string{
		`_ = r.Update(ctx, o)`:                                                                   {byObject},
		`_ = r.Create(ctx, o)`:                                                                   {byObject},
		`_ = r.Patch(ctx, o, client.Merge)`:                                                      {byObject},
		`_, _ = controllerutil.CreateOrUpdate(ctx, r, o, nil)`:                                   {byObject},
		`_, _ = controllerutil.CreateOrPatch(ctx, r, o, nil)`:                                    {byObject, bySubresource},
		`_ = r.Status().Update(ctx, o)`:                                                          {bySubresource},
		`_ = r.Status().Update(ctx, o.DeepCopy())`:                                               {bySubresource},
		`_ = r.Status().Update(ctx, &struct{ *v1.Oven }{o})`:                                     {bySubresource},
		`_ = r.Status().Patch(ctx, o, client.Merge)`:                                             {bySubresource},
		`_ = r.SubResource("status").Update(ctx, o)`:                                             {bySubresource},
		`var c *rest.RESTClient; c.Put().Body(o).Do(ctx)`:                                        {byObject},
		`var c *rest.RESTClient; c.Put().SubResource("status").Body(o).Do(ctx)`:                  {bySubresource},
		`var c *gentype.Client[*v1.Oven]; _, _ = c.UpdateStatus(ctx, o, metav1.UpdateOptions{})`: {bySubresource},
		`var c *gentype.Client[*v1.Oven]; _, _ = c.Update(ctx, o, metav1.UpdateOptions{})`:       {byObject},
		`_ = r.Status().Update(ctx, m)`:                                                          nil,
	} {
		write := field(oven(read(t, unsaved(`o.Status.Phase = "A"; `+statement))), "phase").Write
		var got []string
		if write.ByObject {
			got = append(got, byObject)
		}
		if write.BySubresource {
			got = append(got, bySubresource)
		}
		assert.Equal(t, want, got, statement)
	}
}

// crowded writes through each pointer in a long list, of which the last leads to the Oven.
func crowded(typ, last, write string) string {
	const others = 80
	return fmt.Sprintf("var all []*%s\n%sall = append(all, %s)\nfor _, x := range all { %s }",
		typ, strings.Repeat("all = append(all, new("+typ+"))\n", others), last, write)
}

func TestACrowdLosesNoWrite(t *testing.T) {
	for name, statements := range map[string]string{
		"objects":  crowded("v1.Oven", "o", `x.Status.Phase = "A"`),
		"statuses": crowded("v1.OvenStatus", "&o.Status", `x.Phase = "A"`),
	} {
		a := read(t, saved(statements))
		assert.Equal(t, yes, field(oven(a), "phase").Answer, name)
		assert.Equal(t, no, field(a.For(kind("Mixer")), "phase").Answer, name)
	}
}

func TestAnItemIsFilledThroughItsAddressInAStatusThatIsBuiltApart(t *testing.T) {
	withRacks := strings.Replace(api, "type OvenStatus struct {", "type Rack struct{ Dish string `json:\"dish\"` }\n"+
		"type OvenStatus struct {\nRacks []Rack `json:\"racks\"`", 1)
	code := saved(`s := v1.OvenStatus{}; s.Racks = make([]v1.Rack, 1); p := &s.Racks[0]; *p = v1.Rack{Dish: "Pie"}; o.Status = s`)
	assert.Equal(t, yes, field(oven(read(t, code, "api/v1/types.go", withRacks)), "racks.dish").Answer)
}

func TestAFieldsAddressInAContextIsLost(t *testing.T) {
	answers{
		`*context.WithValue(ctx, 1, &o.Status.Loaves).Value(1).(*int32) = 2`: cannotTell,
		`_ = context.WithValue(ctx, 1, o.Status.Loaves)`:                     no,
		`_ = context.WithValue(ctx, 1, &o.Status.Phase)`:                     no,
	}.checkField(t, "loaves", "")
}

func TestACopyFromAnotherKind(t *testing.T) {
	answers{
		`o.Status.Phase = m.Status.Speed`: yes,
		`made := &v1.Mixer{}; made.Status.Speed = "Slow"; o.Status.Phase = made.Status.Speed`: yes,
		// The Mixer's own controller never sees this one.
		`made := &v1.Mixer{}; made.Status.Speed = o.Status.Phase; o.Status.Phase = made.Status.Speed`: no,
	}.checkField(t, "phase", "")
}
