// Package config finds and reads .colvet.yaml. Find turns a folder into the file's path, and Load that path into a Config.
// It also knows what holds where the config says nothing: the default width, and the usual places of CRDs and exceptions.
package config

import (
	"cmp"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// The names of the config file. Name is the one that colvet writes.
const (
	Name      = ".colvet.yaml"
	OtherName = ".colvet.yml"
)

// Config is a config file. Its paths are spelt so that they work from the current folder.
type Config struct {
	// Path is "" if there is no file.
	Path                                            string
	Inputs, Excludes, Fixtures, Exceptions, GoTypes []string
	HelmValues, HelmSet                             []string
	Snapshots                                       string
	FailOn                                          model.Severity
	Settings
}

// Dir is the folder that the config's paths start from.
func (c *Config) Dir() string { return filepath.Dir(c.Path) }

// Find returns the config file in a folder or the nearest one above it in the repository, or "".
func Find(from string) (string, error) {
	for _, dir := range repo.Upward(from) {
		if path, err := In(repo.Relative(".", dir)); path != "" || err != nil {
			return path, err
		}
	}
	return "", nil
}

// In returns the config file in dir, or "".
func In(dir string) (string, error) {
	found := slices.DeleteFunc([]string{
		filepath.Join(dir, Name), filepath.Join(dir, OtherName),
	}, func(path string) bool { return !repo.Exists(path) })
	if len(found) > 1 {
		return "", model.Inputf("both %s and %s exist; remove one", found[0], found[1])
	}
	return cmp.Or(found...), nil
}

// Load reads the file at path. An empty path gives the empty config. It may set the levels of ruleIDs.
func Load(path string, ruleIDs []string) (*Config, error) {
	c := &Config{Path: path}
	if path == "" {
		return c, nil
	}
	file, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	docs, err := file.Documents()
	switch {
	case err != nil:
		return nil, err
	case len(docs) > 1:
		return nil, file.At(docs[1].Line).Errorf("a second document; the config is one, so remove the --- above")
	case len(docs) == 1:
		if err := c.read(file, docs[0], ruleIDs); err != nil {
			return nil, err
		}
	}
	for _, paths := range [][]string{c.Inputs, c.Fixtures, c.Exceptions, c.GoTypes, c.HelmValues} {
		for i := range paths {
			paths[i] = c.resolve(paths[i])
		}
	}
	if c.Snapshots != "" {
		c.Snapshots = c.resolve(c.Snapshots)
	}
	return c, nil
}

func (c *Config) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir(), path)
}

func (c *Config) read(file *yamlfile.File, doc *yaml.Node, ruleIDs []string) error {
	var levels, styles, helm *yaml.Node
	var failOn string
	err := file.Strict(doc, yamlfile.Fields{
		"inputs": &c.Inputs, "excludes": &c.Excludes, "fixtures": &c.Fixtures, "exceptions": &c.Exceptions,
		"snapshots": &c.Snapshots, "goTypes": &c.GoTypes, "helm": &helm,
		"failOn": &failOn, "rules": &levels, "width": &c.Width, "houseStyle": &styles,
	})
	if err != nil {
		return err
	}
	c.FailOn = model.Severity(failOn)
	if failOn != "" && c.FailOn != model.Error && c.FailOn != model.Warning {
		return file.At(yamlfile.LineOf(doc, "failOn")).Errorf("failOn is %q; use error or warning", failOn)
	}
	if c.Width <= 0 && !yamlfile.IsNull(yamlfile.Get(doc, "width")) {
		return file.At(yamlfile.LineOf(doc, "width")).Errorf("width must be above 0; to have no limit, turn too-wide off under rules")
	}
	if helm != nil {
		if err := file.Strict(helm, yamlfile.Fields{"values": &c.HelmValues, "set": &c.HelmSet}); err != nil {
			return err
		}
	}
	if err := c.readLevels(file, levels, ruleIDs); err != nil {
		return err
	}
	return c.readStyles(file, styles)
}

func (c *Config) readLevels(file *yamlfile.File, levels *yaml.Node, ruleIDs []string) error {
	if levels != nil && levels.Kind != yaml.MappingNode {
		return file.At(levels.Line).Errorf("rules must map rule IDs to levels, as in missing-age: error")
	}
	c.Levels = map[string]model.Severity{}
	for key, value := range yamlfile.StandardEntries(levels) {
		level := model.Severity(value.Value)
		// A YAML 1.1 tool reads off as false, and writes it back so.
		if value.Value == "false" {
			level = model.Off
		}
		at := file.At(key.Line)
		switch {
		case !slices.Contains(ruleIDs, key.Value):
			return at.Errorf("unknown rule %q; %s", key.Value, spell.Hint(key.Value, ruleIDs))
		case c.Levels[key.Value] != "":
			return at.Errorf("rule %s is set twice; remove one", key.Value)
		case level != model.Error && level != model.Warning && level != model.Off:
			return at.Errorf("the level of %s must be error, warning or off; to turn it off for one resource, add an exception", key.Value)
		}
		c.Levels[key.Value] = level
	}
	return nil
}

func (c *Config) readStyles(file *yamlfile.File, styles *yaml.Node) error {
	if styles != nil && styles.Kind != yaml.SequenceNode {
		return file.At(styles.Line).Errorf("houseStyle must be a list, as in - {group: example.com, required: [Ready], order: [Ready, Age]}")
	}
	for _, node := range yamlfile.Items(styles) {
		var style Style
		if err := file.Strict(node, yamlfile.Fields{"group": &style.Group, "required": &style.Required, "order": &style.Order}); err != nil {
			return err
		}
		c.Styles = append(c.Styles, style)
	}
	return nil
}

// Moved returns the config with each of its paths corrected.
func (c *Config) Moved(move func(path string) string) *Config {
	moved := *c
	for _, paths := range []*[]string{&moved.Inputs, &moved.Fixtures, &moved.Exceptions, &moved.GoTypes, &moved.HelmValues} {
		*paths = slices.Clone(*paths)
		for i, path := range *paths {
			(*paths)[i] = move(path)
		}
	}
	for _, path := range []*string{&moved.Path, &moved.Snapshots} {
		if *path != "" {
			*path = move(*path)
		}
	}
	return &moved
}
