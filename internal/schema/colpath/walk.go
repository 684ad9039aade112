package colpath

import (
	"math"
	"slices"

	"k8s.io/client-go/util/jsonpath"
)

// maxSteps bounds the work on one path. Past it the path is undecided.
const maxSteps = 2_000_000

// sampleKey stands for any key of a map.
const sampleKey = "sample"

// walker mirrors client-go's evaluator over schema nodes. It may keep a target that no object has, but
// never loses one that some object has: that is what makes "dead" certain.
type walker struct {
	steps       int
	undecided   bool
	filterFault string
}

func (w *walker) all(targets []Target, nodes []jsonpath.Node) []Target {
	for _, node := range nodes {
		targets = w.step(targets, node)
	}
	return targets
}

func (w *walker) step(targets []Target, node jsonpath.Node) []Target {
	var next []Target
	for _, t := range targets {
		if w.undecided {
			return nil
		}
		switch node := node.(type) {
		case *jsonpath.FieldNode:
			if child, ok := t.Field(node.Value); ok {
				next = append(next, w.into(t, child, Step{Key: node.Value}, false))
			}
		case *jsonpath.ArrayNode:
			next = append(next, w.slice(t, node.Params)...)
		case *jsonpath.FilterNode:
			next = append(next, w.filter(t, node)...)
		case *jsonpath.WildcardNode:
			next = append(next, w.children(t)...)
		case *jsonpath.RecursiveNode:
			next = w.descend(next, t)
		case *jsonpath.UnionNode:
			next = append(next, w.union(t, node)...)
		case *jsonpath.IdentifierNode:
			// A bare word is an error whatever the object.
		default:
			w.undecided = true
		}
	}
	return next
}

func (w *walker) into(t Target, child Node, step Step, several bool) Target {
	// Each step so far is copied, so each counts.
	w.steps += len(t.Steps) + 1
	if w.steps > maxSteps {
		w.undecided = true
	}
	return Target{Node: child, Steps: append(slices.Clip(t.Steps), step), Several: t.Several || several}
}

func (w *walker) children(t Target) []Target {
	var children []Target
	keys := t.Keys()
	other, isMap := t.AnyKey()
	for _, key := range keys {
		if child, ok := t.Field(key); ok {
			children = append(children, w.into(t, child, Step{Key: key}, len(keys) > 1 || isMap))
		}
	}
	if isMap {
		limit := t.Limits().MaxProperties
		children = append(children, w.into(t, other, Step{Key: sampleKey}, limit == nil || *limit > 1))
	}
	if t.Kind() == List {
		return w.slice(t, [3]jsonpath.ParamsEntry{})
	}
	if t.Kind()&String != 0 && t.Kind() != Anything {
		// The evaluator gives a string's bytes. They have no fields, and only a string column prints them.
		text := typed("string")
		text.ValueValidation = t.Limits()
		children = append(children, Target{Node: Node{schema: text}, Steps: t.Steps, Several: true})
	}
	return children
}

// descend appends t and all that lies under it.
func (w *walker) descend(found []Target, t Target) []Target {
	if w.undecided || t.Kind()&(Object|List|String) == 0 {
		return found
	}
	found = append(found, t)
	if t.Kind()&(Object|List) == 0 || t.schema == nil {
		return found
	}
	for _, child := range w.children(t) {
		// Fields of one object are alternatives; only a list or a map repeats what follows.
		if _, isMap := t.AnyKey(); t.Kind() == Object && !isMap {
			child.Several = t.Several
		}
		found = w.descend(found, child)
	}
	return found
}

func (w *walker) union(t Target, node *jsonpath.UnionNode) []Target {
	var found []Target
	for _, branch := range node.Nodes {
		// A branch such as ['a "b"'] ends in a text, which prints whatever came before it.
		if slices.ContainsFunc(branch.Nodes, isLiteral) {
			w.undecided = true
		}
		found = append(found, w.all([]Target{t}, branch.Nodes)...)
	}
	// A union of fields is a fallback from one to the next. A union of items asks for all of them.
	if t.Kind()&List != 0 && len(found) > 1 {
		// One index that is out of range fails them all.
		longest := 0
		at := len(t.Steps)
		isItem := func(f Target) bool { return len(f.Steps) > at && f.Steps[at].List != nil }
		for _, f := range found {
			if isItem(f) {
				longest = max(longest, f.Steps[at].List.Length)
			}
		}
		for i, f := range found {
			found[i].Several = f.Several || t.Kind() == List
			if isItem(f) {
				f.Steps[at].List.Length = longest
			}
		}
	}
	return found
}

func (w *walker) slice(t Target, params [3]jsonpath.ParamsEntry) []Target {
	item, ok := t.Item()
	if !ok {
		return nil
	}
	longest := math.MaxInt32
	if limit := t.Limits().MaxItems; limit != nil {
		longest = int(min(*limit, math.MaxInt32))
	}
	s := newSpan(params)
	length := s.shortest()
	start, count := s.of(length)
	if count == 0 || length > longest {
		return nil
	}
	// The count only grows or only shrinks with the length, so one of the two ends has the most.
	_, atLongest := s.of(longest)
	_, unbounded := s.of(math.MaxInt32)
	list := &ListStep{Of: t.Node, Index: start, Length: length, Single: max(count, unbounded) == 1}
	return []Target{w.into(t, item, Step{List: list}, max(count, atLongest) > 1)}
}

// span is an index or a slice. A bound counts from the end of the list if its flag is set.
type span struct {
	start, end, step     int
	startBack, endIsBack bool
}

func newSpan(params [3]jsonpath.ParamsEntry) span {
	// No list that fits in etcd is this long, and sums stay clear of overflow.
	clamp := func(n int) int { return max(-1<<28, min(n, 1<<28)) }
	s := span{step: 1, endIsBack: true}
	if params[0].Known {
		s.start = clamp(params[0].Value)
		s.startBack = params[0].Value < 0
	}
	if params[1].Known {
		// The parser turns [-1] into [-1:0], and marks that end as derived.
		isLastItem := params[1].Value == 0 && params[1].Derived
		s.end = clamp(params[1].Value)
		s.endIsBack = params[1].Value < 0 || isLastItem
	}
	if params[2].Known {
		s.step = clamp(params[2].Value)
	}
	return s
}

// shortest returns the least length at which the span could select an item.
func (s span) shortest() int {
	length := max(1, s.start+1, -s.start, s.end)
	if s.endIsBack {
		length = max(length, max(s.start, 0)-s.end+1)
	}
	return length
}

// of returns the first index and the number of items that the span selects in a list of that length.
func (s span) of(length int) (start, count int) {
	start, end := s.start, s.end
	if s.startBack {
		start += length
	}
	if s.endIsBack {
		end += length
	}
	isOutOfRange := start < 0 || end > length
	if s.step <= 0 || start >= end || isOutOfRange {
		return 0, 0
	}
	return start, (end-start-1)/s.step + 1
}
