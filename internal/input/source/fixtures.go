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

// Fixtures are the objects in some files, and an account of what else was there.
type Fixtures struct {
	Objects []Fixture
	Skipped []model.Skip
	Notes   []string
}

// LoadFixtures reads the objects in files and folders.
func LoadFixtures(ctx context.Context, paths []string) (Fixtures, error) {
	if slices.Contains(paths, Stdin) {
		return Fixtures{}, model.Inputf("fixtures cannot come from standard input; name a file or a folder")
	}
	t, err := walk(ctx, paths, nil)
	if err != nil {
		return Fixtures{}, err
	}
	all := Fixtures{Notes: t.notes()}
	for _, e := range t.entries {
		if e.Skip != nil {
			all.Skipped = append(all.Skipped, *e.Skip)
		}
	}
	for _, f := range t.files {
		if !f.named && isDisguised(f.path) {
			continue
		}
		file, err := yamlfile.Read(f.path)
		if err == nil {
			err = all.Add(ctx, file)
		}
		if err != nil {
			return Fixtures{}, err
		}
	}
	if len(paths) > 0 && len(all.Objects) == 0 {
		all.Notes = append(all.Notes, "no fixture found in "+strings.Join(paths, ", "))
	}
	return all, nil
}

// Add reads the objects in one file.
func (all *Fixtures) Add(ctx context.Context, file *yamlfile.File) error {
	objects, err := file.AllObjects(ctx)
	if err != nil {
		return err
	}
	for _, o := range objects {
		at, apiVersion, kind := o.Part.At(o.Node.Line), yamlfile.Text(o.Node, "apiVersion"), yamlfile.Text(o.Node, "kind")
		if gv, err := schema.ParseGroupVersion(apiVersion); err != nil || gv.Empty() || kind == "" {
			why := at.Errorf("not used as a fixture: it needs an apiVersion and a kind")
			if apiVersion == "" && kind == "" {
				all.Notes = append(all.Notes, why.Error())
			} else {
				all.Skipped = append(all.Skipped, model.InputSkip(file.Name, model.Unreadable, why))
			}
			continue
		}
		encoded, err := o.Part.JSON(o.Node, nil)
		if err != nil {
			return err
		}
		object := &unstructured.Unstructured{}
		if err := json.Unmarshal(encoded, &object.Object); err != nil {
			return at.Errorf("%w", err)
		}
		all.Objects = append(all.Objects, Fixture{Unstructured: object, file: o.Part, node: o.Node})
	}
	return nil
}
