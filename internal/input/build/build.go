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

// IsRecipe reports whether a file of that name may say how to build the project.
func IsRecipe(name string) bool {
	return slices.Contains([]string{"makefile", "gnumakefile", "justfile", "taskfile.yml", "taskfile.yaml"}, strings.ToLower(name)) ||
		slices.Contains([]string{".mk", ".sh", ".bash"}, filepath.Ext(name))
}

var (
	sourcesArgument = regexp.MustCompile(`\bpaths=("[^"]*"|'[^']*'|\S+)`)
	changeOfFolder  = regexp.MustCompile(`(?:^|[\s(@])cd +([^\s;&]+)`)
	removal         = regexp.MustCompile(`\brm\s.*`)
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
		found = append(found, generationsIn(string(file.Text), base, f.Dir().Path)...)
	}
	return withoutThoseForTests(found, all.Root.Path)
}

// withoutThoseForTests drops the runs that write into a folder of tests or tooling, if another writes into the product.
func withoutThoseForTests(all []Generation, root string) []Generation {
	writesTo := func(role repo.Role) func(Generation) bool {
		return func(g Generation) bool {
			return g.Output != "" && repo.PlainRoleOf(repo.Relative(root, g.Output)) == role
		}
	}
	if !slices.ContainsFunc(all, writesTo(repo.Product)) {
		return all
	}
	return slices.DeleteFunc(all, writesTo(repo.Test))
}

// generationsIn reads a recipe that starts in base and lies in home.
func generationsIn(recipe, base, home string) []Generation {
	recipe = strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(recipe)
	var removed []string
	for _, command := range removal.FindAllString(recipe, -1) {
		for argument := range strings.FieldsSeq(command) {
			if name := filepath.Base(strings.Trim(argument, `"';`)); yamlfile.HasExtension(name) {
				removed = append(removed, name)
			}
		}
	}
	var found []Generation
	known := variablesIn(recipe)
	dir := base
	for command := range strings.Lines(recipe) {
		if !strings.Contains(command, "paths=") && !strings.Contains(command, "cd ") {
			continue
		}
		// Make gives each line a shell of its own.
		if strings.HasPrefix(command, "\t") && base == home {
			dir = base
		}
		command = known.expand(command)
		if m := changeOfFolder.FindStringSubmatch(command); m != nil {
			dir = folderAfter(m[1], base, dir, home)
		}
		if g, ok := generationIn(command, dir); ok {
			g.removed = removed
			found = append(found, g)
		}
	}
	return found
}

// folderAfter returns where cd leads. One whose way cannot be told goes to the base, as most do.
func folderAfter(argument, base, current, home string) string {
	path := rootVariable.ReplaceAllString(strings.ReplaceAll(argument, `"`, ""), "")
	for _, from := range []string{current, base, home} {
		if to := filepath.Join(from, path); repo.Holds(base, to) && repo.Exists(to) {
			return to
		}
	}
	return base
}

func generationIn(command, base string) (Generation, bool) {
	locate := func(path string) string {
		return filepath.Join(base, strings.TrimSuffix(rootVariable.ReplaceAllString(path, ""), "..."))
	}
	g := Generation{Dir: base, IsSchemaPatch: strings.Contains(command, "schemapatch")}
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
	return g, writesCRDs && len(g.Sources) > 0 && !strings.HasPrefix(strings.TrimSpace(command), "#")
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
