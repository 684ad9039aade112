package generate

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/colvet/colvet/internal/schema/colpath"
)

// maxAttempts bounds the combinations of branches that are tried for one value.
const maxAttempts = 64

func hasBranches(v *schema.ValueValidation) bool {
	return len(v.AllOf)+len(v.AnyOf)+len(v.OneOf) > 0 || v.Not != nil
}

// passesBranches asks the server's validator whether a value meets the node's allOf, anyOf, oneOf and not.
func passesBranches(value any, n colpath.Node) bool {
	v := n.Limits()
	if !hasBranches(v) {
		return true
	}
	only := schema.Structural{ValueValidation: &schema.ValueValidation{AllOf: v.AllOf, AnyOf: v.AnyOf, OneOf: v.OneOf, Not: v.Not}}
	return validate.NewSchemaValidator(only.ToKubeOpenAPI(), nil, "", strfmt.Default).Validate(value).IsValid()
}

// choices lists the ways to pick one branch of each anyOf and oneOf, with every allOf.
func choices(v *schema.ValueValidation) [][]schema.NestedValueValidation {
	ways := [][]schema.NestedValueValidation{nil}
	groups := [][]schema.NestedValueValidation{v.OneOf, v.AnyOf}
	for _, all := range v.AllOf {
		groups = append(groups, []schema.NestedValueValidation{all})
	}
	for _, group := range groups {
		var extended [][]schema.NestedValueValidation
		for _, way := range ways {
			for _, branch := range group {
				for _, inner := range choices(&branch.ValueValidation) {
					if len(extended) < maxAttempts {
						extended = append(extended, slices.Concat(way, []schema.NestedValueValidation{branch}, inner))
					}
				}
			}
		}
		if len(group) > 0 {
			ways = extended
		}
	}
	return ways
}

// satisfyBranches returns the object changed as little as it takes to meet the node's branches: first by
// adding what a branch asks for, then also by dropping optional fields.
func (b *builder) satisfyBranches(fields map[string]any, n colpath.Node, name string) any {
	if b.exhausted() || passesBranches(fields, n) {
		return fields
	}
	optional := slices.DeleteFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool {
		return slices.Contains(n.Limits().Required, key) || n.HasImplicitField(key)
	})
	// Drop no optional field, then each one, then all but one, and at last all.
	drops := [][]string{nil}
	for i := range optional {
		drops = append(drops, optional[i:i+1])
	}
	for i := range optional {
		drops = append(drops, slices.Delete(slices.Clone(optional), i, i+1))
	}
	ways := choices(n.Limits())
	for _, drop := range append(drops, optional) {
		if !b.spend(1) {
			break
		}
		if hasSeveralChoices(fields, drop, n.Limits().OneOf) {
			continue
		}
		for _, way := range ways {
			if !b.spend(1) {
				break
			}
			attempt := runtime.DeepCopyJSON(fields)
			for _, key := range drop {
				delete(attempt, key)
			}
			for _, branch := range way {
				b.follow(attempt, n, branch, name)
			}
			if passesBranches(attempt, n) {
				return attempt
			}
		}
	}
	return fields
}

// follow returns the value changed to meet one branch.
func (b *builder) follow(value any, n colpath.Node, branch schema.NestedValueValidation, name string) any {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range branch.Required {
			if child, ok := n.Field(key); ok && value[key] == nil {
				value[key] = b.minimal(child, key, 0)
			}
		}
		for key, inner := range branch.Properties {
			if child, ok := n.Field(key); ok && value[key] != nil {
				value[key] = b.follow(value[key], child, inner, key)
			}
		}
		return value
	case []any:
		value = b.completeList(value, narrowed(n, branch), name)
		for i := range value {
			if item, _ := n.Item(); branch.Items != nil {
				value[i] = b.follow(value[i], item, *branch.Items, name)
			}
		}
		return value
	}
	if tighter := narrowed(n, branch); !accepts(tighter, value) {
		return scalar(tighter, n.Kind(), name, 0)
	}
	return value
}

// narrowed returns the node with a branch's limits in place of its own, and no branches.
func narrowed(n colpath.Node, branch schema.NestedValueValidation) colpath.Node {
	s, v := *n.Schema(), *n.Limits()
	v.AllOf = nil
	v.AnyOf = nil
	v.OneOf = nil
	v.Not = nil
	if len(branch.Enum) > 0 {
		v.Enum = branch.Enum
	}
	override(&v.Pattern, branch.Pattern)
	override(&v.Format, branch.Format)
	override(&v.Minimum, branch.Minimum)
	override(&v.Maximum, branch.Maximum)
	override(&v.MultipleOf, branch.MultipleOf)
	override(&v.MinLength, branch.MinLength)
	override(&v.MaxLength, branch.MaxLength)
	override(&v.MinItems, branch.MinItems)
	s.ValueValidation = &v
	return colpath.NodeOf(&s)
}

func override[T comparable](limit *T, with T) {
	var unset T
	if with != unset {
		*limit = with
	}
}

func withPattern(n colpath.Node, pattern string) colpath.Node {
	return narrowed(n, schema.NestedValueValidation{ValueValidation: schema.ValueValidation{Pattern: pattern}})
}

// hasSeveralChoices is a quick no, for the usual oneOf of required fields: what is left meets two branches already.
func hasSeveralChoices(fields map[string]any, drop []string, oneOf []schema.NestedValueValidation) bool {
	met := 0
	for _, branch := range oneOf {
		lacks := func(key string) bool { return fields[key] == nil || slices.Contains(drop, key) }
		if !slices.ContainsFunc(branch.Required, lacks) && isOnlyRequired(branch) {
			met++
		}
		if met > 1 {
			return true
		}
	}
	return false
}

func isOnlyRequired(branch schema.NestedValueValidation) bool {
	branch.Required = nil
	return len(branch.Properties) == 0 && branch.Items == nil && reflect.ValueOf(branch.ValueValidation).IsZero()
}
