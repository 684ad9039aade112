// Package build reads from a project's Makefiles and scripts how it runs controller-gen.
package build

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Generation is one run of controller-gen that writes CRDs.
type Generation struct {
	// Sources are the folders of its Go packages, and Output the folder that it writes, where those are spelt out.
	Sources []string
	Output  string
	// IsSchemaPatch is set when it replaces only the schemas of CRDs that are otherwise written by hand.
	IsSchemaPatch bool
	// shallow are those of the sources that were named without /..., and so stand for one package.
	shallow []string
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

var variable = regexp.MustCompile(`\$[({]?\w+[)}]?`)

// IsRecipe reports whether a file of that name may say how to build the project.
func IsRecipe(name string) bool {
	return slices.Contains([]string{"makefile", "gnumakefile", "justfile", "taskfile.yml", "taskfile.yaml"}, strings.ToLower(name)) ||
		slices.Contains([]string{".mk", ".sh", ".bash"}, filepath.Ext(name))
}

var (
	sourcesArgument = regexp.MustCompile(`\bpaths=["']?\{?([^\s"'}]+)`)
	outputArgument  = regexp.MustCompile(`\b(output:(?:crd:)?(?:dir|artifacts:config)|schemapatch:manifests)=["']?([^\s"']+)`)
	// rootVariable is a variable at the start of a path, which as a rule holds the project's folder.
	rootVariable = regexp.MustCompile(`^\$[({]?\w+[)}]?/`)
)

// Generations returns those that the listed files spell out.
func Generations(all *listing.Listing) []Generation {
	var found []Generation
	for _, f := range all.Files {
		if !IsRecipe(f.Name()) {
			continue
		}
		file, err := yamlfile.Read(f.Path)
		if err != nil || !bytes.Contains(file.Text, []byte("paths=")) {
			continue
		}
		// Make runs in its own folder, and a script as a rule in the project's.
		base := f.Dir().Path
		if filepath.Ext(f.Path) != "" {
			base = all.Root.Path
		}
		for command := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(string(file.Text))) {
			if g, ok := generationIn(command, base); ok {
				found = append(found, g)
			}
		}
	}
	return found
}

func generationIn(command, base string) (Generation, bool) {
	locate := func(path string) string {
		return filepath.Join(base, strings.TrimSuffix(rootVariable.ReplaceAllString(path, ""), "..."))
	}
	g := Generation{IsSchemaPatch: strings.Contains(command, "schemapatch")}
	for _, m := range outputArgument.FindAllStringSubmatch(command, -1) {
		if g.Output == "" || strings.Contains(m[1], "crd") {
			g.Output = locate(m[2])
		}
	}
	for _, m := range sourcesArgument.FindAllStringSubmatch(command, -1) {
		for _, path := range strings.FieldsFunc(m[1], func(r rune) bool { return r == ',' || r == ';' }) {
			g.Sources = append(g.Sources, locate(path))
			if !strings.HasSuffix(path, "...") {
				g.shallow = append(g.shallow, locate(path))
			}
		}
	}
	writesCRDs := g.IsSchemaPatch || strings.Contains(strings.ToLower(command), "crd")
	return g, writesCRDs && len(g.Sources) > 0 && !strings.HasPrefix(strings.TrimSpace(command), "#")
}

// Writing returns the generations whose output is the folder of the file.
func Writing(all []Generation, file string) []Generation {
	return slices.DeleteFunc(
		slices.Clone(all),
		func(g Generation) bool { return g.Output == "" || repo.Relative(g.Output, filepath.Dir(file)) != "." },
	)
}
