package colpath

import (
	"fmt"
	"slices"

	"k8s.io/client-go/util/jsonpath"

	"github.com/colvet/colvet/internal/sys/spell"
)

// Path is a column's JSONPath together with what a schema says of it.
type Path struct {
	// Invalid is the parser's error, if the server would drop the column.
	Invalid error
	// Dead says why no object that the schema allows has a value at the path. It is empty if one might.
	Dead string
	// Targets are the places that the path can reach. There are none if it is invalid, dead or undecided.
	Targets []Target

	text  string
	root  Node
	nodes []jsonpath.Node
	// deadAt is the index of the node at which nothing was left, and lastAlive what was left before it.
	deadAt      int
	lastAlive   []Target
	filterFault string
}

// Target is one place that a path reaches, and the way there.
type Target struct {
	Node
	Steps []Step
	// Several is set when a wildcard or slice on the way can match more than one value.
	Several bool
}

// Step goes into a field, or into a list item if List is set.
type Step struct {
	Key  string
	List *ListStep
}

// ListStep picks an item by filter or by position.
type ListStep struct {
	// Of is the list.
	Of     Node
	Filter *Filter
	// Index is where the first match stands in a list of Length items, the shortest that has a match.
	Index, Length int
	// Single is set when a position, not a range, was asked for.
	Single bool
}

// Filter selects the items whose value at Steps compares to Value. Operator "exists" has no value.
type Filter struct {
	Steps    []Step
	Operator string
	Value    any
}

// Follow parses text as the server does and follows it from the root of a schema.
func Follow(text string, root Node) *Path {
	p := &Path{text: text, root: root}
	parser, err := jsonpath.Parse("column", "{"+text+"}")
	if err != nil {
		p.Invalid = err
		return p
	}
	// The server prints from the first action only, but a range can draw on later ones.
	if first, ok := parser.Root.Nodes[0].(*jsonpath.ListNode); ok && !usesRange(parser.Root) {
		p.nodes = first.Nodes
		p.follow()
	}
	return p
}

func (p *Path) follow() {
	w := walker{}
	targets := []Target{{Node: p.root}}
	// A quoted text or a number prints itself, whatever came before it.
	if slices.ContainsFunc(p.nodes, isLiteral) {
		return
	}
	for i, node := range p.nodes {
		next := w.step(targets, node)
		if w.undecided {
			return
		}
		if len(next) == 0 {
			p.deadAt = i
			p.lastAlive = targets
			p.filterFault = w.filterFault
			p.Dead = p.WhyDeadIn("the schema")
			return
		}
		targets = next
	}
	p.Targets = targets
}

// DiesAtFilter reports whether the path is dead because no item of a list can pass its filter.
func (p *Path) DiesAtFilter() bool {
	return p.Dead != "" && p.filterFault != "" && p.nodes[p.deadAt].Type() == jsonpath.NodeFilter
}

// Prefix returns the plain field names that the path starts with, and whether they are all of it.
func (p *Path) Prefix() (keys []string, whole bool) {
	for _, node := range p.nodes {
		field, ok := node.(*jsonpath.FieldNode)
		if !ok {
			return keys, false
		}
		keys = append(keys, field.Value)
	}
	return keys, len(keys) > 0
}

// Is reports whether the path is exactly these fields, however it is spelt.
func (p *Path) Is(keys ...string) bool {
	prefix, whole := p.Prefix()
	return whole && slices.Equal(prefix, keys)
}

// IsCreationTime reports whether the path is the one that an Age column reads.
func (p *Path) IsCreationTime() bool { return p.Is("metadata", "creationTimestamp") }

// Canonical spells the path so that two spellings of one path are equal.
func (p *Path) Canonical() string {
	if len(p.nodes) == 0 {
		return p.text
	}
	return format(p.nodes)
}

// Kind returns the types that the path can reach.
func (p *Path) Kind() Kind {
	var kind Kind
	for _, t := range p.Targets {
		kind |= t.Kind()
	}
	return kind
}

// FieldNames returns the keys on the way to the target, without list steps.
func (t Target) FieldNames() []string {
	var keys []string
	for _, step := range t.Steps {
		if step.List == nil {
			keys = append(keys, step.Key)
		}
	}
	return keys
}

func usesRange(node jsonpath.Node) bool {
	switch node := node.(type) {
	case *jsonpath.IdentifierNode:
		return node.Name == "range" || node.Name == "end"
	case *jsonpath.ListNode:
		return slices.ContainsFunc(node.Nodes, usesRange)
	case *jsonpath.FilterNode:
		return usesRange(node.Left) || usesRange(node.Right)
	case *jsonpath.UnionNode:
		return slices.ContainsFunc(node.Nodes, func(n *jsonpath.ListNode) bool { return usesRange(n) })
	}
	return false
}

func isLiteral(node jsonpath.Node) bool {
	_, ok := literal(node)
	return ok
}

func literal(node jsonpath.Node) (any, bool) {
	switch node := node.(type) {
	case *jsonpath.TextNode:
		return node.Text, true
	case *jsonpath.IntNode:
		return int64(node.Value), true
	case *jsonpath.FloatNode:
		return node.Value, true
	case *jsonpath.BoolNode:
		return node.Value, true
	}
	return nil, false
}

// Condition is a path that picks the item of a list by its type, as in .status.conditions[?(@.type=="Ready")].status.
type Condition struct {
	// List leads to the list, and Leaf is what is read of the item.
	List       []string
	Type, Leaf string
}

// Condition returns false for any other path.
func (p *Path) Condition() (Condition, bool) {
	list, _ := p.Prefix()
	if len(list) == 0 || len(p.nodes) == len(list) || !spell.WordsOf(list[len(list)-1]).Ends("conditions") {
		return Condition{}, false
	}
	filter, ok := p.nodes[len(list)].(*jsonpath.FilterNode)
	if !ok || filter.Operator != "==" || format(filter.Left.Nodes) != ".type" {
		return Condition{}, false
	}
	value, _ := constant(filter.Right)
	text, isText := value.(string)
	return Condition{List: list, Type: text, Leaf: format(p.nodes[len(list)+1:])}, isText
}

// String spells the path.
func (c Condition) String() string {
	return fmt.Sprintf("%s[?(@.type==%q)]%s", Spell(c.List...), c.Type, c.Leaf)
}
