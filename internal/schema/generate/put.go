package generate

import (
	"slices"

	"github.com/colvet/colvet/internal/schema/colpath"
)

// longestList bounds the list that is built to reach an index.
const longestList = 200

// put returns current with value at the end of the steps. A value that is already there stays.
func (b *builder) put(current any, n colpath.Node, steps []colpath.Step, value any) any {
	switch {
	case len(steps) == 0 && current == nil:
		return value
	case len(steps) == 0:
		return current
	case steps[0].List != nil:
		return b.putItem(current, n, steps, value)
	}
	fields, ok := current.(map[string]any)
	if !ok && current != nil {
		return current
	}
	if !ok {
		fields = map[string]any{}
	}
	child, _ := n.Field(steps[0].Key)
	fields[steps[0].Key] = b.put(fields[steps[0].Key], child, steps[1:], value)
	return fields
}

func (b *builder) putItem(current any, n colpath.Node, steps []colpath.Step, value any) any {
	items, ok := current.([]any)
	step := steps[0].List
	if !ok && current != nil {
		return current
	}
	item, _ := n.Item()
	index := step.Index
	if step.Filter != nil {
		wanted := b.passing(item, step.Filter)
		index = slices.IndexFunc(items, func(existing any) bool { return valueAt(existing, step.Filter.Steps) == wanted })
		if index < 0 {
			if limit := n.Limits().MaxItems; limit != nil && int64(len(items)) >= *limit {
				return items
			}
			index = len(items)
			items = append(items, b.put(nil, item, step.Filter.Steps, wanted))
		}
	} else if step.Length > longestList {
		return append([]any{}, items...)
	}
	// complete fills the gaps.
	for len(items) < max(step.Length, index+1) {
		items = append(items, nil)
	}
	items[index] = b.put(items[index], item, steps[1:], value)
	return items
}

// valueAt returns the scalar at the steps, or a marker that equals no value.
func valueAt(current any, steps []colpath.Step) any {
	for _, step := range steps {
		fields, _ := current.(map[string]any)
		items, _ := current.([]any)
		current = fields[step.Key]
		if step.List != nil && step.List.Index < len(items) {
			current = items[step.List.Index]
		}
	}
	switch current.(type) {
	case string, bool, int64, float64:
		return current
	}
	return struct{}{}
}

// passing returns a value for the filtered field that makes an item pass.
func (b *builder) passing(item colpath.Node, f *colpath.Filter) any {
	field := item
	name := ""
	for _, step := range f.Steps {
		if step.List != nil {
			field, _ = field.Item()
		} else {
			field, _ = field.Field(step.Key)
			name = step.Key
		}
	}
	switch f.Operator {
	case colpath.Exists:
		return b.minimal(field, name, 0)
	case "==", "<=", ">=":
		return f.Value
	}
	sign := int64(1)
	if f.Operator == "<" {
		sign = -1
	}
	switch value := f.Value.(type) {
	case bool:
		return !value
	case int64:
		if f.Operator != "!=" {
			return value + sign
		}
	case float64:
		return value + float64(sign)/4
	case string:
		if f.Operator != "!=" && len(field.Limits().Enum) == 0 {
			// A text sorts after its own start.
			if f.Operator == "<" {
				return value[:max(len(value)-1, 0)]
			}
			return value + "a"
		}
	}
	if first := b.minimal(field, name, 0); first != f.Value {
		return first
	}
	return b.minimal(field, name, 1)
}
