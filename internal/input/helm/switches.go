package helm

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/template/parse"
)

// switchesFor returns the settings, as --set takes them, under which the chart would print a CRD. They come from
// the conditions around it, and from those of the subcharts that hold it.
func (c *chart) switchesFor(m missing) []string {
	var switches []string
	scope, prefix := "", ""
	for {
		i := slices.IndexFunc(c.charts[prefix].Dependencies, func(d dependency) bool {
			folder, isThere := c.subchart(prefix, d.Name)
			return isThere && strings.HasPrefix(m.name, folder)
		})
		if i < 0 {
			break
		}
		d := c.charts[prefix].Dependencies[i]
		if condition, _, _ := strings.Cut(d.Condition, ","); condition != "" {
			switches = append(switches, scope+condition+"=true")
		}
		scope += cmp.Or(d.Alias, d.Name) + "."
		prefix, _ = c.subchart(prefix, d.Name)
	}
	tree := &parse.Tree{Mode: parse.SkipFuncCheck}
	if _, err := tree.Parse(string(m.file.Text), "", "", map[string]*parse.Tree{}); err != nil {
		return switches
	}
	offset := len(strings.Join(m.file.Lines()[:m.Line-1], ""))
	for _, setting := range leadingTo(tree.Root, parse.Pos(offset)) {
		switches = append(switches, scope+setting)
	}
	return switches
}

// leadingTo returns the settings that take a template into the branch with the text at an offset.
func leadingTo(list *parse.ListNode, offset parse.Pos) []string {
	var last parse.Node
	for _, n := range list.Nodes {
		if n.Position() <= offset {
			last = n
		}
	}
	branch, ok := last.(*parse.IfNode)
	if !ok {
		return nil
	}
	if other := branch.ElseList; other != nil && len(other.Nodes) > 0 && other.Nodes[0].Position() <= offset {
		return append(making(branch.Pipe, false), leadingTo(other, offset)...)
	}
	return append(making(branch.Pipe, true), leadingTo(branch.List, offset)...)
}

// making returns the settings that give a condition the wanted truth, as far as they can be told.
func making(condition parse.Node, want bool) []string {
	if key := valueKey(condition); key != "" {
		return []string{fmt.Sprintf("%s=%t", key, want)}
	}
	pipe, ok := condition.(*parse.PipeNode)
	if !ok || len(pipe.Cmds) == 0 {
		return nil
	}
	args := pipe.Cmds[0].Args
	var settings []string
	switch name := args[0].String(); {
	case len(args) == 1:
		return making(args[0], want)
	case name == "not":
		return making(args[1], !want)
	case name == "and" && want, name == "or" && !want:
		// Every operand must have the wanted truth.
		for _, operand := range args[1:] {
			settings = append(settings, making(operand, want)...)
		}
	case name == "and" || name == "or":
		// One operand is enough.
		for i := 1; i < len(args) && settings == nil; i++ {
			settings = making(args[i], want)
		}
	case name == "eq":
		return makingEqual(args[1:], want)
	case name == "ne":
		return makingEqual(args[1:], !want)
	}
	return settings
}

// makingEqual returns the setting that makes the operands of eq .Values.a "b" equal, or else unequal.
func makingEqual(operands []parse.Node, wantEqual bool) []string {
	if len(operands) != 2 || valueKey(operands[0]) == "" {
		return nil
	}
	value := strings.Trim(operands[1].String(), `"`)
	if !wantEqual {
		value = cmp.Or(map[string]string{"true": "false", "false": "true"}[value], "not-"+value)
	}
	return []string{valueKey(operands[0]) + "=" + value}
}

// valueKey returns a.b for .Values.a.b and for (.Values.a).b, and "" for any other node.
func valueKey(n parse.Node) string {
	if chain, isChain := n.(*parse.ChainNode); isChain {
		if outer := valueKey(chain.Node); outer != "" {
			return outer + "." + strings.Join(chain.Field, ".")
		}
		return ""
	}
	// A later command of a pipeline gives a default, as a rule.
	if pipe, isPipe := n.(*parse.PipeNode); isPipe && len(pipe.Cmds) > 0 && len(pipe.Cmds[0].Args) == 1 {
		return valueKey(pipe.Cmds[0].Args[0])
	}
	key, isValue := strings.CutPrefix(strings.TrimPrefix(n.String(), "$"), ".Values.")
	if !isValue || strings.ContainsAny(key, " |()") {
		return ""
	}
	return key
}
