// Package operators draws small Kubernetes operators at random, and runs them to see which columns they fill.
//
// Each column is written through a chain of everyday Go, or has only a decoy. The links of a chain are idioms:
// templates in tables, each with a weight. No idiom branches on anything that a run could change, so one run
// gives the whole truth.
package operators

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const (
	programModule = "example.com/drawn"
	group         = "drawn.example.com"
)

// Operator is a small Go project with two kinds.
type Operator struct {
	// Name is the last element of its module's path.
	Name    string
	Columns []*Column

	kinds []*kind
	// files holds its Go source, by path.
	files map[string]string
}

// Column is a printed column of one kind.
type Column struct {
	Kind, Name, JSONPath string
	// Idioms names the links of the column's chain, or those of its decoy.
	Idioms []string
	// MeantToShow is what the generator intended. It is for checking the generator; the truth comes from Run.
	MeantToShow bool
}

// Subject names the table that has the column, as a report does.
func (c *Column) Subject() string { return strings.ToLower(c.Kind) + "s." + group + "/v1" }

// Draw returns an operator that depends only on the seed and the index.
func Draw(seed uint64, index int) (*Operator, error) {
	d := newDrawer(rand.New(rand.NewPCG(seed, uint64(index))))
	operator := &Operator{Name: fmt.Sprintf("op%03d", index), kinds: d.kinds}
	operator.Columns = d.planColumns()
	d.declareReconcilers()
	d.declareAPI()
	d.declareMain()
	files, err := d.source.render(operator.module())
	if err != nil {
		return nil, fmt.Errorf("seed %d, %s: %w", seed, operator.Name, err)
	}
	operator.files = files
	return operator, nil
}

func (o *Operator) module() string { return programModule + "/" + o.Name }

// Write makes dir a project that holds the operator alone.
func (o *Operator) Write(dir string) error {
	files := maps.Clone(o.files)
	delete(files, entryFile.path())
	files["go.mod"] = fmt.Sprintf(goMod, o.module())
	return writeFiles(dir, files)
}

// goMod is only ever read. Run builds with the versions of this repository.
const goMod = `module %s

go 1.26.0

require (
	k8s.io/api v0.37.2
	k8s.io/apimachinery v0.37.2
	k8s.io/client-go v0.37.2
	sigs.k8s.io/controller-runtime v0.25.3
)
`

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// variant returns the operator with other source, in a module of its own.
func (o *Operator) variant(suffix string, files map[string]string) *Operator {
	changed := &Operator{Name: o.Name + suffix, Columns: o.Columns, kinds: o.kinds, files: map[string]string{}}
	for name, text := range files {
		changed.files[name] = strings.ReplaceAll(text, o.module()+"/", changed.module()+"/")
	}
	return changed
}
