package source

import (
	"context"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Fixture is an object read from a file.
type Fixture struct {
	*unstructured.Unstructured
	file *yamlfile.File
	node *yaml.Node
}

// At returns the position of a field of the object, or of as much of its path as exists.
func (f Fixture) At(fieldPath string) model.Position {
	return f.file.At(yamlfile.LineOf(f.node, fieldPath))
}

// LoadFixtures reads the objects in files and folders. The notes name documents that are no objects.
func LoadFixtures(ctx context.Context, paths []string) (fixtures []Fixture, notes []string, err error) {
	if slices.Contains(paths, Stdin) {
		return nil, nil, model.Inputf("fixtures cannot come from standard input; name a file or a folder")
	}
	tree, err := walk(ctx, paths, nil)
	if err != nil {
		return nil, nil, err
	}
	notes = tree.notes()
	for _, skip := range tree.unreadable {
		notes = append(notes, skip.Resource+": "+skip.Reason)
	}
	seen := map[string]bool{}
	for _, e := range tree.files {
		if seen[realPath(e.path)] || !e.named && isDisguised(e.path) {
			continue
		}
		seen[realPath(e.path)] = true
		file, err := yamlfile.Read(e.path)
		if err != nil {
			return nil, nil, err
		}
		objects, left, err := FixturesIn(file)
		if err != nil {
			return nil, nil, err
		}
		fixtures, notes = append(fixtures, objects...), append(notes, left...)
	}
	if len(paths) > 0 && len(fixtures) == 0 {
		notes = append(notes, "no fixture found in "+strings.Join(paths, ", "))
	}
	return fixtures, notes, nil
}

// FixturesIn reads the objects in one file.
func FixturesIn(file *yamlfile.File) (fixtures []Fixture, notes []string, err error) {
	docs, err := file.Objects()
	if err != nil {
		return nil, nil, err
	}
	for _, doc := range docs {
		gv, err := schema.ParseGroupVersion(yamlfile.Text(doc, "apiVersion"))
		if err != nil || gv.Empty() || yamlfile.Text(doc, "kind") == "" {
			notes = append(notes, file.At(doc.Line).Where()+": not used as a fixture: it needs an apiVersion and a kind")
			continue
		}
		encoded, err := file.JSON(doc, nil)
		if err != nil {
			return nil, nil, err
		}
		object := &unstructured.Unstructured{}
		if err := json.Unmarshal(encoded, &object.Object); err != nil {
			return nil, nil, file.At(doc.Line).Errorf("%w", err)
		}
		fixtures = append(fixtures, Fixture{Unstructured: object, file: file, node: doc})
	}
	return fixtures, notes, nil
}
