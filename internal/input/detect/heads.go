package detect

import (
	"bytes"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/framework"
)

// Head is what can be told of a CRD without parsing it, as is needed for a template and quick for any file.
type Head struct {
	Line int
	// Resource is empty if the name is computed, or is not written as generators write it.
	Resource model.Resource
	// Generated is set when it has controller-gen's annotation, and Whole when it is more than a patch.
	Generated, Whole bool
	HasColumns       bool
	// IsDerived is set for a framework's document, whose resource only decoding tells.
	IsDerived bool
}

var (
	crdKindLine = regexp.MustCompile(`^["']?kind["']?:\s*["']?(\w+)["']?\s*(#.*)?$`)
	crdNameLine = regexp.MustCompile(`^["']?name["']?:\s*["']?([a-z0-9-]+\.[a-z0-9.-]+\.[a-z0-9-]+)["']?\s*(#.*)?$`)
	kindLine    = regexp.MustCompile(`^kind:\s*["']?([A-Z]\w*)`)
)

// Heads returns the CRDs that stand at the top level of a YAML text.
func Heads(text []byte) []Head {
	// Lines with more than this many spaces in front are passed over, which is all but a few in a thousand.
	const deepest = 8
	var heads []Head
	var current Head
	var section []byte
	var hasAPIVersion bool
	finish := func() {
		if current.IsDerived {
			current.Resource = model.Resource{}
		}
		if current.Line > 0 {
			heads = append(heads, current)
		}
		current = Head{}
		section = nil
		hasAPIVersion = false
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
		case bytes.HasPrefix(line, []byte("apiVersion:")):
			// The branches of a template need no separator between them.
			if hasAPIVersion && current.Whole {
				finish()
			}
			hasAPIVersion = true
		case indent == 0 && crdKindLine.Match(content):
			kind := string(crdKindLine.FindSubmatch(content)[1])
			current.IsDerived = slices.ContainsFunc(framework.All, func(d framework.Decoder) bool { return d.Kind().Kind == kind })
			if kind == crd.Kind || current.IsDerived {
				current.Line = number
			}
		case bytes.HasPrefix(content, []byte("plural:")) || bytes.HasPrefix(content, []byte("names:")):
			current.Whole = true
		case bytes.HasSuffix(content, []byte(crd.ColumnsKey+":")):
			current.HasColumns = true
		case indent == 0 && bytes.HasSuffix(content, []byte(":")):
			section = content
		case string(section) == "metadata:" && indent > 0:
			if m := crdNameLine.FindSubmatch(content); m != nil && current.Resource.Resource == "" {
				current.Resource.GroupResource = schema.ParseGroupResource(string(m[1]))
			}
			current.Generated = current.Generated || bytes.HasPrefix(content, []byte("controller-gen.kubebuilder.io/version"))
		case current.Resource.Kind == "" && bytes.HasPrefix(content, []byte("kind:")):
			if m := kindLine.FindSubmatch(content); m != nil {
				current.Resource.Kind = string(m[1])
			}
		}
	}
	finish()
	return heads
}
