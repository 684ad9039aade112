// Package apis draws API packages at random, to be read by both colvet and controller-gen.
package apis

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// OpenKey starts the key of each field that colvet may leave open. Everywhere else it must agree with controller-gen.
const OpenKey = "open"

// API is a drawn group, with one or two versions and a package of shared types.
type API struct {
	Name, Group string
	// Files holds the source by its path within the API's folder. Each kind has a line that WithColumns fills in.
	Files map[string]string
	// Keys are all the names that its fields have in Go or in a tag, whether or not a schema has them.
	Keys []string

	module string
	random *rand.Rand
	serial int
}

// Draw returns the same API for the same seed and index. Its packages lie in a folder of the module, under its name.
func Draw(seed uint64, index int, module string) *API {
	name := fmt.Sprint("api", index)
	a := &API{Name: name, Group: name + ".example.com", Files: map[string]string{}, module: module, random: rand.New(rand.NewPCG(seed, uint64(index)))}
	shared := a.newPackage("shared", nil)
	for range 3 {
		shared.exported = append(shared.exported, shared.named(2))
	}
	shared.write("")
	versions := []string{"v1", "v2beta1"}[:1+a.random.IntN(2)]
	for _, version := range versions {
		a.drawVersion(version, shared)
	}
	return a
}

// WithColumns returns a file with the markers that a function gives for each kind and version.
func WithColumns(text string, markersOf func(version, kind string) []string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		var version, kind string
		if _, err := fmt.Sscanf(line, columnsLine, &version, &kind); err != nil {
			b.WriteString(line)
			continue
		}
		b.WriteString(strings.Join(append([]string{"// Its columns:"}, markersOf(version, kind)...), "\n") + "\n")
	}
	return b.String()
}

const columnsLine = "// COLUMNS %s %s\n"

func (a *API) oneIn(n int) bool { return a.random.IntN(n) == 0 }

func pick[T any](a *API, choices ...T) T { return choices[a.random.IntN(len(choices))] }

func (a *API) fresh(prefix string) string {
	a.serial++
	return fmt.Sprint(prefix, a.serial)
}

func (a *API) newKey(prefix string) string {
	key := a.fresh(prefix)
	a.Keys = append(a.Keys, key)
	return key
}
