package generate

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet/internal/schema/colpath"
)

// minimal returns the least value that the node allows. Different variants differ where the schema lets them.
func (b *builder) minimal(n colpath.Node, name string, variant int) any {
	kind := n.Kind()
	b.spend(1)
	if enum := n.Limits().Enum; len(enum) > 0 && kind&colpath.Scalar == 0 {
		return runtime.DeepCopyJSONValue(enum[variant%len(enum)].Object)
	}
	switch kind {
	case colpath.Object:
		return b.completeObject(map[string]any{}, n, name, variant)
	case colpath.List:
		return b.completeList([]any{}, n, name)
	}
	value := scalar(n, kind, name, variant)
	if text, ok := value.(string); ok {
		const bytesPerValue = 64
		b.spend(len(text) / bytesPerValue)
	}
	return value
}

// complete adds what the schema requires to a value that holds only what the columns need.
func (b *builder) complete(value any, n colpath.Node, name string) any {
	switch value := value.(type) {
	case nil:
		return b.minimal(n, name, 0)
	case map[string]any:
		return b.completeObject(value, n, name, 0)
	case []any:
		return b.completeList(value, n, name)
	}
	return value
}

func (b *builder) completeObject(fields map[string]any, n colpath.Node, name string, variant int) map[string]any {
	add := func(key string) {
		if child, ok := n.Field(key); ok && fields[key] == nil && !b.exhausted() {
			fields[key] = b.minimal(child, key, variant)
		}
	}
	if n.Schema().XEmbeddedResource {
		for key, value := range map[string]string{"apiVersion": "example.com/v1", "kind": "Example"} {
			if child, _ := n.Field(key); fields[key] == nil {
				fields[key] = text(child, value)
			}
		}
	}
	for key, value := range fields {
		child, _ := n.Field(key)
		fields[key] = b.complete(value, child, key)
	}
	// A condition's type is what makes its status True or False.
	isCondition := n.Schema().Properties["status"].Type == "string" && fields["type"] != nil
	if isCondition && fields["status"] == nil {
		child, _ := n.Field("status")
		fields["status"] = b.minimal(child, "conditions.status", 0)
	}
	for _, key := range n.Limits().Required {
		add(key)
	}
	fields = b.satisfyBranches(fields, n, name).(map[string]any)
	if least := n.Limits().MinProperties; least != nil {
		keys := slices.Sorted(maps.Keys(n.Schema().Properties))
		for i := range min(*least, longestList) {
			keys = append(keys, fmt.Sprintf("%s%d", Name, i+1))
		}
		for _, key := range keys {
			if int64(len(fields)) < *least {
				add(key)
			}
		}
	}
	return fields
}

func (b *builder) completeList(items []any, n colpath.Node, name string) []any {
	item, _ := n.Item()
	if least := n.Limits().MinItems; least != nil && !b.exhausted() {
		for int64(len(items)) < min(*least, longestList) {
			items = append(items, nil)
		}
	}
	for i := range items {
		switch existing := items[i].(type) {
		case nil:
			items[i] = b.distinctItem(items, item, name, i)
		case map[string]any:
			items[i] = b.completeObject(existing, item, name, i)
		default:
			items[i] = b.complete(existing, item, name)
		}
		fields, _ := items[i].(map[string]any)
		for _, key := range n.Schema().XListMapKeys {
			if child, _ := item.Field(key); fields != nil && fields[key] == nil {
				fields[key] = b.minimal(child, key, i)
			}
		}
	}
	return items
}

// distinctItem returns an item unlike those in the list, since sets and keyed lists refuse repeats.
func (b *builder) distinctItem(items []any, item colpath.Node, name string, variant int) any {
	for tries := 0; ; tries++ {
		value := b.minimal(item, name, variant+tries)
		if tries > 8 || b.exhausted() || !slices.ContainsFunc(items, func(other any) bool { return reflect.DeepEqual(other, value) }) {
			return value
		}
	}
}
