package source

import (
	"bytes"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/framework"
)

// head is what can be told of a CRD without parsing it, as is needed for a template and quick for any file.
type head struct {
	line int
	// resource is empty if the name is computed, or is not written as generators write it.
	resource model.Resource
	// generated is set when it has controller-gen's annotation, and whole when it is more than a patch.
	generated, whole bool
	// isDerived is set for a framework's document, whose resource only decoding tells.
	isDerived bool
}

var (
	crdKindLine = regexp.MustCompile(`^["']?kind["']?:\s*["']?(\w+)["']?\s*(#.*)?$`)
	crdNameLine = regexp.MustCompile(`^["']?name["']?:\s*["']?([a-z0-9-]+\.[a-z0-9.-]+\.[a-z0-9-]+)["']?\s*(#.*)?$`)
	kindLine    = regexp.MustCompile(`^kind:\s*["']?([A-Z]\w*)`)
)

// headsIn returns the CRDs that stand at the top level of a YAML text.
func headsIn(text []byte) []head {
	// Only the first two levels are looked at, which is all but a few lines in a thousand.
	const deepest = 8
	var heads []head
	var current head
	var section []byte
	finish := func() {
		if current.isDerived {
			current.resource = model.Resource{}
		}
		if current.line > 0 {
			heads = append(heads, current)
		}
		current, section = head{}, nil
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		trimmed := bytes.TrimLeft(line[:min(len(line), deepest+1)], " ")
		if len(trimmed) == 0 {
			continue
		}
		indent := min(len(line), deepest+1) - len(trimmed)
		switch content := bytes.TrimSpace(line); {
		case bytes.HasPrefix(line, []byte("---")):
			finish()
		case indent == 0 && crdKindLine.Match(content):
			kind := string(crdKindLine.FindSubmatch(content)[1])
			current.isDerived = slices.ContainsFunc(framework.All, func(d framework.Decoder) bool { return d.Kind().Kind == kind })
			if kind == crd.Kind || current.isDerived {
				current.line = number
			}
		case bytes.HasPrefix(content, []byte("plural:")) || bytes.HasPrefix(content, []byte("names:")):
			current.whole = true
		case indent == 0 && bytes.HasSuffix(content, []byte(":")):
			section = content
		case string(section) == "metadata:" && indent > 0:
			if m := crdNameLine.FindSubmatch(content); m != nil && current.resource.Resource == "" {
				current.resource.GroupResource = schema.ParseGroupResource(string(m[1]))
			}
			current.generated = current.generated || bytes.HasPrefix(content, []byte("controller-gen.kubebuilder.io/version"))
		case current.resource.Kind == "" && bytes.HasPrefix(content, []byte("kind:")):
			if m := kindLine.FindSubmatch(content); m != nil {
				current.resource.Kind = string(m[1])
			}
		}
	}
	finish()
	return heads
}
