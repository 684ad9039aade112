// Package build reads a project's Makefiles and scripts as text, and runs nothing. Read takes the listed files and returns
// Recipes: where controller-gen reads and writes, which files are copied where, and which kubectl applies.
package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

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

// Recipes is what a project's Makefiles and scripts do.
type Recipes struct {
	Generations []Generation
	Copyings    []Copying
	// installed holds the patterns of what kubectl is told to apply.
	installed []string
}

// Read returns what the listed files spell out.
func Read(all *listing.Listing) Recipes {
	var found Recipes
	for _, f := range all.Files {
		if !IsRecipe(f.Name()) {
			continue
		}
		file, err := yamlfile.Read(f.Path)
		if err != nil {
			continue
		}
		// Make runs in its own folder, and a script as a rule in the project's.
		base := f.Dir().Path
		if filepath.Ext(f.Path) != "" {
			base = all.Root.Path
		}
		found.read(string(file.Text), base, f.Dir().Path)
	}
	found.Generations = withoutThoseForTests(found.Generations, all.Root.Path)
	return found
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

// normalizer joins continued lines, and spells the current folder as a variable.
var normalizer = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "$(shell pwd)", "$(CURDIR)")

// commandSigns spare reading most lines: one that has none of them runs no command that is read here.
var commandSigns = []string{"paths=", "PATHS", "cd ", "cp ", "rsync ", "CP", " apply ", " create "}

// read adds a recipe that starts in base and lies in home.
func (r *Recipes) read(recipe, base, home string) {
	recipe = normalizer.Replace(recipe)
	known := sync.OnceValue(func() variables { return variablesIn(recipe) })
	dir := base
	for command := range strings.Lines(recipe) {
		isSign := func(sign string) bool { return strings.Contains(command, sign) }
		if !slices.ContainsFunc(commandSigns, isSign) || strings.HasPrefix(strings.TrimSpace(command), "#") {
			continue
		}
		// Make gives each line a shell of its own.
		if strings.HasPrefix(command, "\t") && base == home {
			dir = base
		}
		command = known().expand(command)
		if m := changeOfFolder.FindStringSubmatch(command); m != nil {
			dir = folderAfter(m[1], base, dir, home)
		}
		at := place{base: base, current: dir}
		if g, ok := generationIn(command, at); ok {
			g.removed = removedIn(recipe)
			r.Generations = append(r.Generations, g)
		}
		r.Copyings = append(r.Copyings, copyingsIn(command, at)...)
		r.installed = append(r.installed, installedBy(command, at)...)
	}
}

func removedIn(recipe string) []string {
	var removed []string
	for _, command := range removal.FindAllString(recipe, -1) {
		for argument := range strings.FieldsSeq(command) {
			if name := filepath.Base(strings.Trim(argument, `"';`)); yamlfile.HasExtension(name) {
				removed = append(removed, name)
			}
		}
	}
	return removed
}

// place is where a command runs: the folder that its recipe starts in, and the one that it has gone to.
type place struct{ base, current string }

func (p place) locate(path string) string {
	if rest := rootVariable.ReplaceAllString(path, ""); rest != path {
		return filepath.Join(p.base, rest)
	}
	return filepath.Join(p.current, path)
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
