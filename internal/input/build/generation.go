package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// Generation is one run of controller-gen that writes CRDs.
type Generation struct {
	// Sources are the folders of its Go packages, and Output the folder that it writes, where those are spelt out.
	Sources []string
	Output  string
	// Dir is the folder that it runs in.
	Dir string
	// IsSchemaPatch is set when it replaces only the schemas of CRDs that are otherwise written by hand.
	IsSchemaPatch bool
	// shallow are those of the sources that were named without /..., and so stand for one package.
	shallow []string
	// removed are the names of the YAML files that its recipe deletes.
	removed []string
}

// Reads reports whether it is run on the package in a folder. A variable in a path stands for any one folder.
func (g Generation) Reads(dir string) bool {
	return slices.ContainsFunc(g.Sources, func(source string) bool {
		folders := repo.Upward(dir)
		if slices.Contains(g.shallow, source) {
			folders = folders[:1]
		}
		pattern := variable.ReplaceAllString(repo.Absolute(source), "*")
		return slices.ContainsFunc(folders, func(folder string) bool {
			matches, _ := filepath.Match(pattern, folder)
			return matches || folder == repo.Absolute(source)
		})
	})
}

// Removes reports whether the recipe deletes an output file of that name again.
func (g Generation) Removes(name string) bool { return slices.Contains(g.removed, name) }

// crdGenerator matches the argument that makes controller-gen write whole CRDs: gen crd, gen crd:maxDescLen=0, OPTIONS=crd.
var crdGenerator = regexp.MustCompile(`(\s|^\w+[ :?+]*=)["']?crd(:\S*)?["']?(\s|$)`)

func generationIn(command string, at place) (Generation, bool) {
	locate := func(path string) string {
		return at.locate(strings.TrimSuffix(path, "..."))
	}
	g := Generation{Dir: at.current, IsSchemaPatch: strings.Contains(command, "schemapatch") && !crdGenerator.MatchString(command)}
	for _, m := range outputArgument.FindAllStringSubmatch(command, -1) {
		if g.Output == "" || strings.Contains(m[1], "crd") {
			g.Output = locate(m[2])
		}
	}
	for _, m := range sourcesArgument.FindAllStringSubmatch(command, -1) {
		for _, path := range pathsIn(m[1]) {
			g.Sources = append(g.Sources, locate(path))
			if !strings.HasSuffix(path, "...") {
				g.shallow = append(g.shallow, locate(path))
			}
		}
	}
	writesCRDs := g.IsSchemaPatch || strings.Contains(strings.ToLower(command), "crd")
	return g, writesCRDs && len(g.Sources) > 0
}

// pathsIn splits the forms that controller-gen takes: a;b and {a,b}.
func pathsIn(argument string) []string {
	argument = strings.Trim(argument, `"'`)
	if list, isList := strings.CutPrefix(argument, "{"); isList {
		argument = strings.TrimSuffix(list, "}")
	}
	return strings.FieldsFunc(argument, func(r rune) bool { return strings.ContainsRune(",;\"' \t", r) })
}

// Writing returns the generations whose output is the folder of the file.
func Writing(all []Generation, file string) []Generation {
	return slices.DeleteFunc(
		slices.Clone(all),
		func(g Generation) bool { return g.Output == "" || repo.Relative(g.Output, filepath.Dir(file)) != "." },
	)
}
