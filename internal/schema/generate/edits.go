package generate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	celcommon "github.com/google/cel-go/common"
	celast "github.com/google/cel-go/common/ast"
	celparser "github.com/google/cel-go/parser"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// edit sets the value at a place in an object, or removes it if the value is nil.
type edit struct {
	steps []colpath.Step
	value any
}

func (b *builder) apply(e edit, root colpath.Node, object map[string]any) map[string]any {
	var parent any = object
	for _, step := range e.steps[:len(e.steps)-1] {
		parent = child(parent, step)
	}
	last := e.steps[len(e.steps)-1]
	if fields, ok := parent.(map[string]any); ok {
		delete(fields, last.Key)
	} else if items, ok := parent.([]any); ok && last.List.Index < len(items) {
		items[last.List.Index] = nil
	}
	if e.value != nil {
		b.put(object, root, e.steps, runtime.DeepCopyJSONValue(e.value))
	}
	return b.completeObject(object, root, "", 0)
}

func child(parent any, step colpath.Step) any {
	if items, ok := parent.([]any); ok && step.List != nil && step.List.Index < len(items) {
		return items[step.List.Index]
	}
	fields, _ := parent.(map[string]any)
	return fields[step.Key]
}

// spot is a place in an object, present or not.
type spot struct {
	colpath.Node
	steps []colpath.Step
	name  string
	value any
}

func (s spot) field(key string) (spot, bool) {
	node, ok := s.Field(key)
	step := colpath.Step{Key: key}
	return spot{Node: node, steps: append(slices.Clip(s.steps), step), name: key, value: child(s.value, step)}, ok
}

func (s spot) item(index int) spot {
	node, _ := s.Item()
	step := colpath.Step{List: &colpath.ListStep{Index: index, Length: index + 1}}
	return spot{Node: node, steps: append(slices.Clip(s.steps), step), name: s.name, value: child(s.value, step)}
}

// hints are the names and constants in the text of the rules that an object broke.
type hints struct {
	names    map[string]bool
	texts    []string
	patterns []string
	numbers  []int64
}

func (h *hints) read(rule string) {
	p, _ := celparser.NewParser(celparser.EnableOptionalSyntax(true))
	parsed, _ := p.Parse(celcommon.NewTextSource(rule))
	celast.PreOrderVisit(parsed.Expr(), celast.NewExprVisitor(func(e celast.Expr) {
		switch e.Kind() {
		case celast.IdentKind:
			h.names[e.AsIdent()] = true
		case celast.SelectKind:
			h.names[celEscape.Replace(e.AsSelect().FieldName())] = true
		case celast.CallKind:
			if call := e.AsCall(); call.FunctionName() == "matches" && len(call.Args()) > 0 {
				if pattern := call.Args()[len(call.Args())-1]; pattern.Kind() == celast.LiteralKind {
					h.patterns = append(h.patterns, fmt.Sprint(pattern.AsLiteral().Value()))
				}
			}
		case celast.LiteralKind:
			switch value := e.AsLiteral().Value().(type) {
			case string:
				h.texts = append(h.texts, value)
				// An optional field, as in self.?name, is parsed as text.
				h.names[celEscape.Replace(value)] = true
			case int64:
				h.numbers = append(h.numbers, value, value+1, value-1)
			}
		}
	}))
}

// editDepth is how many levels below a broken rule are edited.
const editDepth = 5

// editsFor lists the edits that could mend one of the problems.
func (b *builder) editsFor(v *crd.Version, object map[string]any, problems []crd.Problem) []edit {
	var edits []edit
	for _, p := range problems {
		way := spotsOn(spot{Node: v.Root, value: object}, p.Field)
		// A rule may report on a field below itself, so the rules on the whole way count.
		for i, s := range slices.Backward(way) {
			h := hints{names: map[string]bool{}}
			for _, rule := range s.Schema().XValidations {
				if rule.MessageExpression != "" || strings.Contains(p.Message, strings.TrimSpace(rule.Message)) {
					h.read(rule.Rule)
				}
			}
			if len(h.names) > 0 || i == len(way)-1 {
				edits = append(edits, b.editsAt(s, h, editDepth)...)
			}
		}
		// As a last resort the part at fault can go, if it is optional.
		for _, s := range slices.Backward(way[1:]) {
			if s.value != nil && s.steps[0].Key != "metadata" {
				edits = append(edits, edit{steps: s.steps})
			}
		}
	}
	return edits
}

// spotsOn returns the places from the root down to a Kubernetes field path.
func spotsOn(root spot, fieldPath string) []spot {
	way := []spot{root}
	for _, part := range strings.FieldsFunc(fieldPath, func(r rune) bool { return r == '.' || r == '[' || r == ']' }) {
		last := way[len(way)-1]
		if index, err := strconv.Atoi(part); err == nil && last.Kind() == colpath.List {
			way = append(way, last.item(index))
		} else if next, ok := last.field(part); ok {
			way = append(way, next)
		} else {
			break
		}
	}
	return way
}

// editsAt lists changes to a place and to those fields under it that the hints name.
func (b *builder) editsAt(s spot, h hints, depth int) []edit {
	var edits []edit
	set := func(value any) {
		if len(s.steps) > 0 {
			edits = append(edits, edit{s.steps, value})
		}
	}
	if s.value == nil {
		set(b.minimal(s.Node, s.name, 0))
	}
	switch items, _ := s.value.([]any); {
	case depth == 0:
	case s.Kind() == colpath.List:
		extra := s.item(len(items))
		edits = append(edits, edit{extra.steps, b.minimal(extra.Node, s.name, len(items))})
		for i := range max(1, min(len(items), 3)) {
			edits = append(edits, b.editsAt(s.item(i), h, depth-1)...)
		}
	case s.Kind() == colpath.Object:
		edits = append(edits, b.fieldEdits(s, h, depth)...)
	default:
		for _, value := range scalarChoices(s, h) {
			set(value)
		}
	}
	return edits
}

func (b *builder) fieldEdits(s spot, h hints, depth int) []edit {
	keys := slices.DeleteFunc(s.Keys(), func(key string) bool {
		namesType := key == "apiVersion" || key == "kind"
		isOwnType := len(s.steps) == 0 && namesType
		return !h.names[key] || isOwnType
	})
	fields, _ := s.value.(map[string]any)
	if _, isMap := s.AnyKey(); isMap && len(s.Keys()) == 0 {
		keys = slices.Concat(slices.Sorted(maps.Keys(fields)), h.texts, []string{Name})
	}
	var edits []edit
	for _, key := range keys {
		if field, ok := s.field(key); ok && key != "" {
			edits = append(edits, b.editsAt(field, h, depth-1)...)
			if field.value != nil && field.steps[0].Key != "metadata" {
				edits = append(edits, edit{steps: field.steps})
			}
		}
	}
	return edits
}

func scalarChoices(s spot, h hints) []any {
	values := enumValues(s.Node)
	kind := s.Kind()
	if kind&colpath.Boolean != 0 {
		values = append(values, true, false)
	}
	if kind&(colpath.Integer|colpath.Number) != 0 {
		for _, n := range append(slices.Clip(h.numbers), 0, 1, 2, 10, 100) {
			values = append(values, n)
		}
	}
	if kind&colpath.String != 0 {
		texts := slices.Clone(h.texts)
		for _, t := range h.texts {
			texts = append(texts, t+Name, Name+t, Name+t+Name, t+"example.com/"+Name)
		}
		for _, pattern := range h.patterns {
			texts = append(texts, text(withPattern(s.Node, pattern), Name))
		}
		for _, t := range slices.Concat(texts, commonTexts, []string{"2h", "other"}) {
			values = append(values, t)
		}
	}
	return slices.DeleteFunc(values, func(value any) bool { return !accepts(s.Node, value) })
}

// celEscape turns a field's name in a rule back into its key: max__dash__size is max-size, and __namespace__ is namespace.
var celEscape = strings.NewReplacer("__dash__", "-", "__dot__", ".", "__slash__", "/", "__", "")
