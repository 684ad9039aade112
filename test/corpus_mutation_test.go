//go:build corpus

package test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/schema/validate"
)

// mutant is a column that was broken on purpose. Whether it can still be filled is decided by the server's
// pruning, validation and table convertor, with no help from the path walker.
type mutant struct {
	crd.Spec
	fillable bool
}

// undecided are the mutants that type-mismatch leaves by its definition: no pattern, enum or format of the
// field itself rules a time out. They count as misses.
var undecided = map[string]string{
	".spec.package as date":              "only a CEL rule refuses a time",
	".status.addresses[*].value as date": "whether a time is refused depends on the address's type",
}

func TestCorpusMutantsAreCaught(t *testing.T) {
	t.Parallel()
	var all, broken, caught int
	for _, dir := range inCorpus(t, "corpus/*/crds") {
		mutated, mutants := t.TempDir(), map[string]mutant{}
		for _, d := range definitionsIn(t, dir) {
			manifest, err := d.Manifest()
			require.NoError(t, err)
			for i, written := range manifest.Spec.Versions {
				var columns []crd.Spec
				for _, m := range mutantsOf(t, d.Version(written.Name)) {
					m.Name = fmt.Sprintf("%s/%s %d", d.Name, written.Name, len(columns))
					columns, mutants[m.Name] = append(columns, m.Spec), m
				}
				manifest.Spec.Versions[i].AdditionalPrinterColumns = columns
			}
			text, err := json.Marshal(manifest)
			require.NoError(t, err)
			write(t, filepath.Join(mutated, d.Name+".json"), string(text))
		}

		failing := map[string]bool{}
		for _, f := range verdict(t, mutated).Findings {
			failing[f.Column] = failing[f.Column] || f.Failing
		}
		for name, m := range mutants {
			if why := undecided[m.JSONPath+" as "+m.Type]; why != "" && !m.fillable && !failing[name] {
				t.Logf("missed in %s: %s as %s: %s", name, m.JSONPath, m.Type, why)
			} else {
				assert.Equal(t, !m.fillable, failing[name], "%s: %s as %s", name, m.JSONPath, m.Type)
			}
			if all++; !m.fillable {
				if broken++; failing[name] {
					caught++
				}
			}
		}
	}
	t.Logf("of %d mutants, %d can no longer be filled, and %d of those are caught", all, broken, caught)
	assert.Positive(t, broken)
}

func mutantsOf(t *testing.T, v *crd.Version) []mutant {
	if v == nil {
		return nil
	}
	var mutants []mutant
	for _, c := range v.Specs() {
		row := generate.Rows(v.WithColumns([]crd.Spec{c}), nil, nil, time.Now())[0]
		witness := generate.AsStored(&unstructured.Unstructured{Object: row}, v.Definition.Namespaced, "2024-01-15T09:30:00Z").Object
		witness["metadata"].(map[string]any)["generation"] = int64(1)
		require.True(t, shows(c, witness), "%s: %s", v.Definition.Name, c.JSONPath)
		mutants = slices.Concat(mutants, misspelt(v, c, witness), retyped(t, v, c, witness))
	}
	return mutants
}

func shows(c crd.Spec, object map[string]any) bool {
	cell := tables.Cell(c, object)
	return cell != "" && cell != "<invalid>"
}

var fieldName = regexp.MustCompile(`"[^"]*"|'[^']*'|\.((?:\\\.|[\w/-])+)`)

// misspelt changes each field of the path in turn, and stores the value under the new name too.
func misspelt(v *crd.Version, c crd.Spec, witness map[string]any) []mutant {
	var mutants []mutant
	for _, at := range fieldName.FindAllStringSubmatchIndex(c.JSONPath, -1) {
		if at[2] < 0 {
			continue
		}
		m, key := c, strings.ReplaceAll(c.JSONPath[at[2]:at[3]], `\`, "")
		m.JSONPath = c.JSONPath[:at[3]] + "z" + c.JSONPath[at[3]:]
		object := runtime.DeepCopyJSON(witness)
		for _, p := range placesIn(object) {
			if fields, ok := p.value.(map[string]any); ok && fields[key] != nil {
				fields[key+"z"] = runtime.DeepCopyJSONValue(fields[key])
			}
		}
		pruning.Prune(object, v.Root.Schema(), true)
		_ = objectmeta.Coerce(nil, object, v.Root.Schema(), true, true)
		mutants = append(mutants, mutant{m, shows(m, object)})
	}
	return mutants
}

// retyped gives the column each other type, and stores a value of each type where the column reads.
func retyped(t *testing.T, v *crd.Version, c crd.Spec, witness map[string]any) []mutant {
	asText := crd.Spec{Type: "string", JSONPath: c.JSONPath}
	objects, known := []map[string]any{witness}, validate.For(v)(t.Context(), witness)
	for _, p := range placesIn(witness)[1:] {
		if p.set("marked"); tables.Cell(asText, witness) == "marked" {
			for _, value := range []any{int64(1), 1.5, true, "2024-01-15T09:30:00Z"} {
				p.set(value)
				if !slices.ContainsFunc(validate.For(v)(t.Context(), witness), func(problem crd.Problem) bool { return !slices.Contains(known, problem) }) {
					objects = append(objects, runtime.DeepCopyJSON(witness))
				}
			}
		}
		p.set(p.value)
	}
	var mutants []mutant
	for _, other := range []string{"string", "integer", "number", "boolean", "date"} {
		if m := (crd.Spec{Type: other, JSONPath: c.JSONPath}); other != c.Type {
			mutants = append(mutants, mutant{m, slices.ContainsFunc(objects, func(object map[string]any) bool { return shows(m, object) })})
		}
	}
	return mutants
}

type place struct {
	value any
	set   func(any)
}

// placesIn lists a value and all that lies under it.
func placesIn(value any) []place {
	places := []place{{value: value}}
	add := func(child any, set func(any)) {
		under := placesIn(child)
		under[0].set = set
		places = append(places, under...)
	}
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			add(child, func(v any) { value[key] = v })
		}
	case []any:
		for i, child := range value {
			add(child, func(v any) { value[i] = v })
		}
	}
	return places
}
