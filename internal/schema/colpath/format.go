package colpath

import (
	"fmt"
	"strconv"
	"strings"

	"k8s.io/client-go/util/jsonpath"
)

var keyEscaper = strings.NewReplacer(
	".", `\.`, ",", `\,`, "[", `\[`, "]", `\]`, "$", `\$`, "@", `\@`, "{", `\{`, "}", `\}`, " ", `\ `, "*", `\*`)

// Spell returns the path of plain fields, with the escapes that their keys need.
func Spell(keys ...string) string {
	var b strings.Builder
	for _, key := range keys {
		b.WriteString("." + keyEscaper.Replace(key))
	}
	return b.String()
}

// format spells parsed nodes as a path again.
func format(nodes []jsonpath.Node) string {
	var b strings.Builder
	for i, node := range nodes {
		switch node := node.(type) {
		case *jsonpath.FieldNode:
			text := Spell(node.Value)
			if i > 0 && nodes[i-1].Type() == jsonpath.NodeRecursive {
				text = text[1:]
			}
			b.WriteString(text)
		case *jsonpath.ArrayNode:
			b.WriteString("[" + formatSpan(node.Params) + "]")
		case *jsonpath.FilterNode:
			b.WriteString("[?(" + formatSide(node.Left))
			if node.Operator != Exists {
				b.WriteString(node.Operator + formatSide(node.Right))
			}
			b.WriteString(")]")
		case *jsonpath.WildcardNode:
			b.WriteString(".*")
		case *jsonpath.RecursiveNode:
			b.WriteString("..")
		case *jsonpath.UnionNode:
			b.WriteString(formatUnion(node))
		case *jsonpath.IdentifierNode:
			b.WriteString(" " + node.Name)
		default:
			value, _ := literal(node)
			b.WriteString(" " + spellLiteral(value))
		}
	}
	return b.String()
}

func formatSide(side *jsonpath.ListNode) string {
	text := format(side.Nodes)
	if word, ok := strings.CutPrefix(text, " "); ok {
		return word
	}
	return "@" + text
}

func formatUnion(node *jsonpath.UnionNode) string {
	var branches []string
	for _, branch := range node.Nodes {
		text := format(branch.Nodes)
		if key, ok := strings.CutPrefix(text, "."); ok {
			branches = append(branches, "'"+key+"'")
		} else {
			branches = append(branches, strings.Trim(text, "[]"))
		}
	}
	return "[" + strings.Join(branches, ",") + "]"
}

func formatSpan(params [3]jsonpath.ParamsEntry) string {
	var parts [3]string
	for i, param := range params {
		if param.Known {
			parts[i] = strconv.Itoa(param.Value)
		}
	}
	switch {
	case params[1].Derived:
		return parts[0]
	case parts == [3]string{}:
		return "*"
	}
	return strings.TrimSuffix(strings.Join(parts[:], ":"), ":")
}

func spellLiteral(value any) string {
	switch value := value.(type) {
	case string:
		return strconv.Quote(value)
	case float64:
		if text := strconv.FormatFloat(value, 'f', -1, 64); strings.Contains(text, ".") {
			return text
		}
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return fmt.Sprint(value)
}

// WhyDeadIn words why nothing was left where the path died. source names what lists the fields.
func (p *Path) WhyDeadIn(source string) string {
	before, through := format(p.nodes[:p.deadAt]), format(p.nodes[:p.deadAt+1])
	if before == "" {
		before = "the root"
	}
	var kind Kind
	for _, t := range p.lastAlive {
		kind |= t.Kind()
	}
	switch node := p.nodes[p.deadAt].(type) {
	case *jsonpath.FieldNode:
		switch {
		case through == ".metadata.namespace":
			return through + " is never set on a cluster-scoped resource"
		case through == ".metadata.selfLink":
			return through + " is no longer set by any server"
		case node.Value == "":
			return "the path has a dot with no field after it"
		case p.lastAlive[0].refusesKey(node.Value):
			return fmt.Sprintf("no key of %s can be %q", before, node.Value)
		case kind&Object == 0:
			return fmt.Sprintf("%s is %s, so it has no field %q", before, kind, node.Value)
		}
	case *jsonpath.IdentifierNode:
		return fmt.Sprintf("the word %q follows a space or a bracket, where it means nothing", node.Name)
	case *jsonpath.ArrayNode, *jsonpath.FilterNode:
		switch {
		case kind&List == 0:
			return fmt.Sprintf("%s is %s, not a list", before, kind)
		case node.Type() == jsonpath.NodeFilter:
			return fmt.Sprintf("the filter on %s never matches: %s", before, p.filterFault)
		}
		return through + " selects nothing from any list that the schema allows"
	}
	return through + " is not in " + source
}
