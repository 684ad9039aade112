// Package exception reads, applies and edits the files that say why a finding may stand. Load turns files into entries.
// A Matcher marks the findings that they except, and tells which entries are stale. Add and Prune return edits of the files.
package exception

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/input/release"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Entry excepts one rule's findings on one resource. An empty Column, Versions or Fixture stands for any.
type Entry struct {
	Resource   string   `json:"resource"`
	Rule       string   `json:"rule"`
	Column     string   `json:"column"`
	Versions   []string `json:"versions"`
	Fixture    string   `json:"fixture,omitempty"`
	Reason     string   `json:"reason"`
	Kubernetes string   `json:"kubernetes,omitempty"`
	Issue      string   `json:"issue,omitempty"`
	Expires    string   `json:"expires,omitempty"`
	model.Position
	// Bundled entries come with colvet, so a user is never told to change them.
	Bundled bool `json:"-"`

	releases release.Range
	// node is the entry, and document the root of its document.
	node, document *yaml.Node
}

// Load reads the entries in files and folders. A missing path is empty, since git drops an empty folder.
// rules are the IDs that an entry may name.
func Load(paths, rules []string) ([]*Entry, error) {
	var entries []*Entry
	seen := map[string]bool{}
	for _, path := range paths {
		names, err := filesIn(path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			abs, _ := filepath.Abs(name)
			if seen[abs] {
				continue
			}
			seen[abs] = true
			file, err := yamlfile.Read(name)
			if err != nil {
				return nil, err
			}
			parsed, err := Parse(file, rules)
			if err != nil {
				return nil, err
			}
			entries = append(entries, parsed...)
		}
	}
	return entries, checkDuplicates(entries)
}

func filesIn(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, model.FileError(path, err)
	case !info.IsDir():
		return []string{path}, nil
	}
	var names []string
	err = filepath.WalkDir(path+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return model.FileError(name, err)
		}
		// Editors and macOS leave hidden files beside the real ones.
		if !entry.IsDir() && yamlfile.HasExtension(name) && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

var plainName = regexp.MustCompile(`^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$`)

// Parse reads the entries of one file. With nil rules, any rule is taken.
func Parse(file *yamlfile.File, rules []string) ([]*Entry, error) {
	docs, err := file.Documents()
	if err != nil {
		return nil, err
	}
	var entries []*Entry
	for _, doc := range docs {
		var resource string
		var list *yaml.Node
		if err := file.Strict(doc, yamlfile.Fields{"resource": &resource, "exceptions": &list}); err != nil {
			return nil, err
		}
		if resource = strings.TrimSpace(resource); !isResourceName(resource) {
			return nil, file.At(yamlfile.LineOf(doc,
				"resource")).Errorf("resource is %q; write plural.group in lower case, or \"*.group\" for a whole group", resource)
		}
		if list != nil && list.Kind != yaml.SequenceNode {
			return nil, file.At(list.Line).Errorf("exceptions must be a list; start each entry with a dash")
		}
		for _, node := range yamlfile.Items(list) {
			e := &Entry{Resource: resource, Position: file.At(node.Line), node: node, document: doc}
			if err := e.read(file, rules); err != nil {
				return nil, err
			}
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (e *Entry) read(file *yamlfile.File, rules []string) error {
	err := file.Strict(e.node, yamlfile.Fields{
		"rule": &e.Rule, "reason": &e.Reason, "column": &e.Column, "versions": &e.Versions,
		"fixture": &e.Fixture, "kubernetes": &e.Kubernetes, "issue": &e.Issue, "expires": &e.Expires,
	})
	if err != nil {
		return err
	}
	at := func(key string) model.Position { return file.At(yamlfile.LineOf(e.node, key)) }
	e.Reason = strings.TrimSpace(e.Reason)
	e.Versions = model.NonNil(e.Versions)
	switch {
	case rules != nil && !slices.Contains(rules, e.Rule):
		return at("rule").Errorf("%q is not a rule that can have an exception; %s", e.Rule, spell.Hint(e.Rule, rules))
	case e.Reason == "":
		return at("reason").Errorf("the exception for %s has no reason; say why the finding is accepted", e.Rule)
	case slices.ContainsFunc(e.Versions, func(v string) bool { return !plainName.MatchString(v) }):
		return at("versions").Errorf("versions must name versions such as v1, with no globs; leave it out to mean all")
	}
	if e.releases, err = release.ParseRange(e.Kubernetes); err != nil {
		return at("kubernetes").Errorf("%w", err)
	}
	if _, err := time.Parse(time.DateOnly, e.Expires); err != nil && e.Expires != "" {
		return at("expires").Errorf("expires is %q; write a date as YYYY-MM-DD", e.Expires)
	}
	return nil
}

// target is what an entry is about, versions aside.
type target struct{ resource, rule, column, fixture, kubernetes string }

func (e *Entry) target() target {
	return target{resource: e.Resource, rule: e.Rule, column: e.Column, fixture: e.Fixture, kubernetes: e.Kubernetes}
}

// Excepts reports whether the entry is about the finding, on any release.
func (e *Entry) Excepts(f model.Finding) bool {
	isAboutTable := e.coversResource(f.Resource) && e.coversVersion(f.Version)
	isAboutPart := isAnyOr(e.Column, f.Column) && isAnyOr(e.Fixture, f.Fixture)
	return e.Rule == f.Rule && isAboutTable && isAboutPart
}

// isAnyOr reports whether a field of an entry is empty, which stands for any value, or has this one.
func isAnyOr(field, value string) bool { return field == "" || field == value }

// coversVersion holds for any entry where the version is not known, as for a convertor of an internal type.
func (e *Entry) coversVersion(version string) bool {
	return len(e.Versions) == 0 || version == "" || slices.Contains(e.Versions, version)
}

// covers reports whether e excepts all that other does.
func (e *Entry) covers(other *Entry) bool {
	coversTables := e.coversResource(other.Resource) && e.coversVersions(other.Versions) && isAnyOr(e.Kubernetes, other.Kubernetes)
	coversPart := isAnyOr(e.Column, other.Column) && isAnyOr(e.Fixture, other.Fixture)
	return e.Rule == other.Rule && coversTables && coversPart
}

// coversVersions takes the versions of another entry, where none stands for all.
func (e *Entry) coversVersions(versions []string) bool {
	if len(versions) == 0 {
		return len(e.Versions) == 0
	}
	return !slices.ContainsFunc(versions, func(v string) bool { return !e.coversVersion(v) })
}

func checkDuplicates(entries []*Entry) error {
	byTarget := map[target][]*Entry{}
	for _, e := range entries {
		for _, earlier := range byTarget[e.target()] {
			if len(e.Versions) == 0 || slices.ContainsFunc(e.Versions, earlier.coversVersion) {
				return e.Errorf("duplicate exception for %s on %s, first at %s; remove one", e.Rule, e.Resource, earlier.Where())
			}
		}
		byTarget[e.target()] = append(byTarget[e.target()], e)
	}
	return nil
}

const anyOfGroup = "*."

func isResourceName(name string) bool {
	return plainName.MatchString(strings.TrimPrefix(name, anyOfGroup))
}

// GroupOf returns the name that stands for all resources of one's group. For the core group, no entry can have it.
func GroupOf(resource string) string {
	_, group, _ := strings.Cut(resource, ".")
	return anyOfGroup + group
}

func (e *Entry) coversResource(resource string) bool {
	return e.Resource == resource || e.Resource == GroupOf(resource)
}
