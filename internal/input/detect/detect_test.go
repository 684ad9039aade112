package detect

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
)

func TestMayDeclare(t *testing.T) {
	for text, want := range map[string]bool{
		"kind: CustomResourceDefinition":      true,
		`{"kind":"CustomResourceDefinition"}`: true,
		"apiVersion: apiextensions.k8s.io/v1": true,
		"kind: CompositeResourceDefinition":   true,
		"k\x00ind: CustomResourceDefinition":  true,
		"# a CustomResourceDefinition":        false,
		"apiGroups: [apiextensions.k8s.io]":   false,
	} {
		assert.Equal(t, want, MayDeclare([]byte(text)), text)
	}
}

func TestHeads(t *testing.T) {
	heads := Heads([]byte("{{ if .Values.on }}\nkind: CustomResourceDefinition\nmetadata:\n  name: ovens.example.com\nspec:\n  names:\n    kind: Oven\n" +
		"---\nkind: Service\n---\nkind: CustomResourceDefinition\nmetadata:\n  name: {{ .Values.name }}\n"))
	oven := model.Resource{GroupResource: schema.GroupResource{Group: "example.com", Resource: "ovens"}, Kind: "Oven"}
	assert.Equal(t, []Head{{Line: 2, Resource: oven, Whole: true}, {Line: 11}}, heads)
}
