package colpath

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/client-go/util/jsonpath"

	"github.com/colvet/colvet/internal/sys/spell"
)

const (
	// maxCorrections bounds how many candidates are followed for one path.
	maxCorrections = 200
	// maxGrowth bounds their length. Quoting a value again doubles its backslashes at each step.
	maxGrowth = 500
)

// Corrected returns the working path that an invalid or dead one is a slip for, or "". It keeps to the same fields,
// and prefers a path whose values a column of that type can show. Every candidate is followed before it is offered.
func (p *Path) Corrected(columnType string) string {
	if p.Invalid == nil && p.Dead == "" {
		return ""
	}
	var fallback string
	queue := []*Path{p}
	seen := map[string]bool{p.text: true}
	for len(queue) > 0 && len(seen) < maxCorrections {
		broken := queue[0]
		queue = queue[1:]
		for _, text := range broken.candidates() {
			if seen[text] || len(seen) >= maxCorrections || len(text) > len(p.text)+maxGrowth {
				continue
			}
			seen[text] = true
			switch next := Follow(text, p.root); {
			case len(next.Targets) > 0 && next.Fit(columnType) != Never:
				return cmp.Or(next.Narrow(columnType), text)
			case len(next.Targets) > 0:
				fallback = cmp.Or(fallback, text)
			case next.Dead != "" && next.getsAsFarAs(broken):
				queue = append(queue, next)
			}
		}
	}
	return fallback
}

// Break is the run of plain fields in which a path died.
type Break struct {
	// Before and After are the rest of the path. Keys start from Base, which Before leads to by way of BaseKeys.
	Before, After  string
	Base           Node
	BaseKeys, Keys []string
}

// Break returns false unless the path died at a field, or right after one.
func (p *Path) Break() (Break, bool) {
	isField := func(i int) bool { return i >= 0 && i < len(p.nodes) && p.nodes[i].Type() == jsonpath.NodeField }
	diedNearField := isField(p.deadAt) || isField(p.deadAt-1)
	if p.Dead == "" || !diedNearField {
		return Break{}, false
	}
	start, end := p.deadAt, p.deadAt
	for isField(start - 1) {
		start--
	}
	for isField(end) {
		end++
	}
	b := Break{Before: format(p.nodes[:start]), After: format(p.nodes[end:])}
	base := (&walker{}).all([]Target{{Node: p.root}}, p.nodes[:start])[0]
	b.Base = base.Node
	b.BaseKeys = base.FieldNames()
	for _, node := range p.nodes[start:end] {
		b.Keys = append(b.Keys, node.(*jsonpath.FieldNode).Value)
	}
	return b, true
}

// getsAsFarAs holds for a dead path that has no more left to follow than the other, or if the other does not even parse.
func (p *Path) getsAsFarAs(other *Path) bool {
	return other.Invalid != nil || p.remaining() <= other.remaining()
}

func (p *Path) remaining() int { return len(p.nodes) - p.deadAt }

// Alternatives returns the path up to where it died and the fields that exist there.
func (p *Path) Alternatives() (parent string, keys []string) {
	if len(p.lastAlive) != 1 {
		return "", nil
	}
	return format(p.nodes[:p.deadAt]), p.lastAlive[0].Keys()
}

// Narrow extends a path that ends at an object, or a list of objects, to the field that best stands for
// it. It returns "" for any other path.
func (p *Path) Narrow(columnType string) string {
	if len(p.Targets) != 1 {
		return ""
	}
	node := p.Targets[0].Node
	text := p.Canonical()
	if node.Kind() == List {
		node, _ = node.Item()
		text += "[0]"
	}
	isCondition := slices.Contains(node.Keys(), "type") && slices.Contains(node.Keys(), "status")
	if isCondition && columnType == "string" {
		return text + ".status"
	}
	telling := slices.Concat([]string{"name", "host", "address", "url", "phase", "state"}, node.Limits().Required)
	if len(node.Keys()) == 1 {
		telling = node.Keys()
	}
	for _, key := range telling {
		_, declared := node.Schema().Properties[key]
		if field, _ := node.Field(key); declared && field.Kind()&Scalar != 0 && field.fit(columnType) == Always {
			return text + Spell(key)
		}
	}
	return ""
}

func (p *Path) candidates() []string {
	if p.Invalid != nil {
		return syntaxCorrections(p.text)
	}
	before, after := format(p.nodes[:p.deadAt]), format(p.nodes[p.deadAt+1:])
	here := p.lastAlive[0].Node
	var texts []string
	switch node := p.nodes[p.deadAt].(type) {
	case *jsonpath.FieldNode:
		if node.Value == "" {
			return []string{before + after}
		}
		for _, key := range spell.Slips(node.Value, p.keysAtDeath()) {
			texts = append(texts, strings.Replace(before+Spell(key), "...", "..", 1)+after)
		}
		if here.Kind() == List {
			texts = append(texts, before+"[0]"+Spell(node.Value)+after)
		}
		texts = slices.Concat(p.withoutQuotes(), p.escapedKeys(), texts)
	case *jsonpath.ArrayNode:
		if _, isMap := here.AnyKey(); isMap {
			texts = append(texts, before+".*"+after)
		}
		texts = append(texts, before+"[0]"+after, before+after)
	case *jsonpath.FilterNode:
		for _, filter := range filterCorrections(here, node) {
			texts = append(texts, before+format([]jsonpath.Node{filter})+after)
		}
		if here.Kind() != List {
			texts = append(texts, before+after)
		}
	case *jsonpath.IdentifierNode:
		texts = []string{before + Spell(node.Name) + after, before + after}
	}
	return texts
}

func (p *Path) keysAtDeath() []string {
	var keys []string
	for _, t := range p.lastAlive {
		keys = append(keys, t.Keys()...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// escapedKeys joins the fields after a map into one key, for a key whose dots were taken as separators.
func (p *Path) escapedKeys() []string {
	var texts []string
	for start := p.deadAt - 1; start >= 0 && p.nodes[start].Type() == jsonpath.NodeField; start-- {
		parent := (&walker{}).all([]Target{{Node: p.root}}, p.nodes[:start])
		var parts []string
		for end := start; end < len(p.nodes) && len(parent) > 0; end++ {
			field, ok := p.nodes[end].(*jsonpath.FieldNode)
			if !ok {
				break
			}
			parts = append(parts, field.Value)
			if end >= p.deadAt && parent[0].mayHaveDottedKey(parts, end == len(p.nodes)-1) {
				texts = append(texts, format(p.nodes[:start])+Spell(strings.Join(parts, "."))+format(p.nodes[end+1:]))
			}
		}
	}
	slices.Reverse(texts)
	return texts
}

// mayHaveDottedKey reports whether the parts may be one key. A map or an open object takes any key, which would only
// hide a field that is gone: one of a declared object, or one of the objects that a map holds.
func (n Node) mayHaveDottedKey(parts []string, endsPath bool) bool {
	key := strings.Join(parts, ".")
	if slices.Contains(n.Keys(), key) {
		return true
	}
	value, takesKey := n.Field(key)
	isFieldOfValue := endsPath && value.Kind() == Object
	return takesKey && !slices.Contains(n.Keys(), parts[0]) && !isFieldOfValue
}

// SpellSteps returns a path along the steps, taking the first item of each list.
func SpellSteps(steps []Step) string {
	var b strings.Builder
	for _, step := range steps {
		if step.List != nil {
			b.WriteString("[0]")
		} else {
			b.WriteString(Spell(step.Key))
		}
	}
	return b.String()
}

func filterCorrections(list Node, node *jsonpath.FilterNode) []*jsonpath.FilterNode {
	var corrections []*jsonpath.FilterNode
	add := func(edit func(*jsonpath.FilterNode)) {
		corrected := *node
		edit(&corrected)
		corrections = append(corrections, &corrected)
	}
	side := func(n jsonpath.Node) *jsonpath.ListNode { return &jsonpath.ListNode{Nodes: []jsonpath.Node{n}} }
	compareTo := func(n jsonpath.Node) { add(func(f *jsonpath.FilterNode) { f.Right = side(n) }) }
	if node.Operator != Exists && mirrored[node.Operator] == "" {
		add(func(f *jsonpath.FilterNode) { f.Operator = "==" })
	}
	item, _ := list.Item()
	key := strings.TrimLeft(format(node.Left.Nodes), " .")
	for _, near := range append(spell.Near(key, item.Keys()), key) {
		if slices.Contains(item.Keys(), near) {
			add(func(f *jsonpath.FilterNode) {
				f.Left = side(&jsonpath.FieldNode{NodeType: jsonpath.NodeField, Value: near})
			})
		}
	}
	if node.Operator == Exists {
		return corrections
	}
	value := strings.Trim(format(node.Right.Nodes), ` "`)
	field, _ := item.Field(key)
	for _, text := range append(spell.Slips(value, field.EnumTexts()), value,
		strings.NewReplacer("true", "True", "false", "False").Replace(value)) {
		compareTo(&jsonpath.TextNode{Text: text})
	}
	for _, other := range item.Keys() {
		if sibling, _ := item.Field(other); slices.Contains(sibling.EnumTexts(), value) {
			add(func(f *jsonpath.FilterNode) {
				f.Left = side(&jsonpath.FieldNode{NodeType: jsonpath.NodeField, Value: other})
			})
		}
	}
	if truth, err := strconv.ParseBool(value); err == nil {
		compareTo(&jsonpath.BoolNode{Value: truth})
	}
	if number, err := strconv.Atoi(value); err == nil {
		compareTo(&jsonpath.IntNode{Value: number})
	}
	return corrections
}

var (
	bracketedKey    = regexp.MustCompile(`\.?\[["']?([A-Za-z][^\]"']*)["']?\]`)
	secondCondition = regexp.MustCompile(`\s*(&&|\|\|)[^)]*\)`)
	bareFilter      = regexp.MustCompile(`\[\??\(?(@[^\])]*)\)?\]?`)
	pipeOrCall      = regexp.MustCompile(`\s*\|.*$|\(\)$`)
)

// syntaxCorrections undoes the usual slips of people who know another JSONPath dialect.
func syntaxCorrections(text string) []string {
	return []string{
		bracketedKey.ReplaceAllStringFunc(text, func(match string) string {
			return Spell(strings.ReplaceAll(bracketedKey.FindStringSubmatch(match)[1], `\`, ""))
		}),
		secondCondition.ReplaceAllString(text, ")"),
		bareFilter.ReplaceAllString(text, "[?($1)]"),
		strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", `\"`, `"`).Replace(text),
		pipeOrCall.ReplaceAllString(text, ""),
		strings.TrimSpace(text),
		text + "]",
		strings.TrimRight(text, "]}[{, "),
	}
}

var quotedKey = regexp.MustCompile(`\."([^"]+)"|\.'([^']+)'`)

// withoutQuotes rewrites ."a.b" as .a\.b, since quotes would be part of the key.
func (p *Path) withoutQuotes() []string {
	return []string{
		quotedKey.ReplaceAllStringFunc(p.text, func(key string) string { return Spell(strings.ReplaceAll(key[2:len(key)-1], `\`, "")) }),
	}
}
