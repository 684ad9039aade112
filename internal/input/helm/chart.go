package helm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	kyaml "sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// ChartFile makes a folder a chart.
const ChartFile = "Chart.yaml"

var errNotChart = errors.New("not a packaged chart: it holds no " + ChartFile)

// chart is a Helm chart with its subcharts, as far as is needed to trace helm's output back to its files.
type chart struct {
	path string
	// charts holds the Chart.yaml of the chart, under "", and of each subchart, under its folder and a slash.
	charts map[string]chartMetadata
	// files are those that mention a CRD, keyed by their slash-separated path. A packaged subchart counts as a folder.
	files map[string]*yamlfile.File
	// readsFiles is set when a template uses .Files, and fetchesSchema when a schema of values has a remote part.
	readsFiles, fetchesSchema bool
	// ignore is the text of .helmignore.
	ignore string
	// copyTo is the folder into which the chart is written as it is read, if it is.
	copyTo string
	// unpacked counts what archives have given.
	unpacked int
}

type chartMetadata struct {
	Name         string
	Type         string
	KubeVersion  string
	Dependencies []dependency
}

type dependency struct{ Name, Alias, Condition string }

func readChart(ctx context.Context, path, copyTo string) (*chart, error) {
	c := &chart{path: path, copyTo: copyTo, charts: map[string]chartMetadata{}, files: map[string]*yamlfile.File{}}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return c, c.readFolder(ctx)
	}
	f, err := os.Open(path)
	if err != nil {
		return c, err
	}
	defer f.Close()
	return c, c.readArchive("", f, 0)
}

func (c *chart) readFolder(ctx context.Context) error {
	for _, f := range listing.Everything(ctx, c.path).Files {
		if err := c.readFile(filepath.ToSlash(repo.Relative(c.path, f.Path))); err != nil {
			return err
		}
	}
	return nil
}

// IsArchive reports whether a file of that name may be a packaged chart.
func IsArchive(name string) bool {
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz")
}

// maxNesting ends a chain of archives in archives.
const maxNesting = 16

func (c *chart) readFile(name string) error {
	f, err := os.Open(c.pathOf(name))
	if err != nil {
		return err
	}
	defer f.Close()
	return c.add(name, f, 0)
}

// otherDocument matches a reference that leads out of a schema, and a dialect that is not built in.
var otherDocument = regexp.MustCompile(`"\$(ref|dynamicRef|recursiveRef)"\s*:\s*"[^#]|"\$schema"\s*:\s*"https?:[\\/]+([^j\\/]|j[^s])`)

func (c *chart) add(name string, r io.Reader, depth int) error {
	dir, base := path.Split(name)
	if IsArchive(base) && path.Base(dir) == "charts" {
		return c.readArchive(name+"/", r, depth)
	}
	file, err := yamlfile.ReadFrom(c.pathOf(name), r)
	if err != nil {
		return err
	}
	switch {
	case base == ChartFile || base == "requirements.yaml":
		// What helm cannot read here, it will report.
		metadata := c.charts[dir]
		_ = kyaml.Unmarshal(file.Text, &metadata)
		c.charts[dir] = metadata
	case base == "values.schema.json":
		c.fetchesSchema = c.fetchesSchema || otherDocument.Match(file.Text)
		return nil
	case name == IgnoreFile:
		c.ignore = string(file.Text)
	case detect.MayDeclare(file.Text):
		c.files[name] = file
	}
	if IsTemplate(name) && bytes.Contains(file.Text, []byte(".Files")) {
		c.readsFiles = true
	}
	return c.copy(name, file.Text)
}

func (c *chart) copy(name string, text []byte) error {
	if c.copyTo == "" || !filepath.IsLocal(name) {
		return nil
	}
	// A packaged subchart becomes a folder, which helm would take for an archive if it kept its ending.
	to := filepath.Join(c.copyTo, strings.ReplaceAll(name, ".tgz/", "/"))
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	return os.WriteFile(to, text, 0o600)
}

// needsHelm reports whether only helm can tell which CRDs the chart installs.
func (c *chart) needsHelm() bool {
	for name := range c.files {
		// Any file can be printed, but only through .Files.
		if c.readsFiles {
			return true
		}
		isPlain := strings.HasPrefix(name, "crds/") && !MayIgnore(c.ignore, name)
		if !isPlain && isManifestOrTemplate(name) {
			return true
		}
	}
	return slices.ContainsFunc(c.charts[""].Dependencies, func(d dependency) bool {
		_, present := c.subchart("", d.Name)
		return !present
	})
}

// IgnoreFile lists what is no part of a chart.
const IgnoreFile = ".helmignore"

// MayIgnore reports whether the text of an IgnoreFile may leave a file out. Only helm can tell for certain.
func MayIgnore(patterns, name string) bool {
	for line := range strings.Lines(patterns) {
		pattern := strings.Trim(strings.TrimSpace(line), "/")
		for part := name; part != "." && pattern != ""; part = path.Dir(part) {
			matchesWhole, _ := path.Match(pattern, part)
			matchesName, _ := path.Match(pattern, path.Base(part))
			if matchesWhole || matchesName || pattern[0] == '!' {
				return true
			}
		}
	}
	return false
}

func (c *chart) readArchive(prefix string, r io.Reader, depth int) error {
	unzipped, err := gzip.NewReader(r)
	if err != nil || depth > maxNesting {
		return errNotChart
	}
	archive := tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		if err == nil {
			err = c.addEntry(prefix, header, archive, depth)
		}
		switch _, isChart := c.charts[prefix]; {
		case err == nil && c.unpacked <= yamlfile.MaxSize:
			// On to the next entry.
		case !isChart:
			return errNotChart
		case err == nil:
			return errors.New("it unpacks to more than the limit of 64 MiB")
		case errors.Is(err, io.EOF):
			return nil
		default:
			return err
		}
	}
}

// addEntry counts an entry of an archive, and reads it if it is a file and the limit is not yet passed.
func (c *chart) addEntry(prefix string, header *tar.Header, content io.Reader, depth int) error {
	// The header counts too, or an archive of countless empty files would never reach the limit.
	const headerSize = 512
	c.unpacked += int(min(header.Size, yamlfile.MaxSize)) + headerSize
	if header.Typeflag != tar.TypeReg || c.unpacked > yamlfile.MaxSize {
		return nil
	}
	// A packaged chart has all its files in one folder, named after it.
	_, name, _ := strings.Cut(strings.TrimPrefix(header.Name, "./"), "/")
	return c.add(prefix+name, content, depth+1)
}

func (c *chart) pathOf(name string) string { return filepath.Join(c.path, filepath.FromSlash(name)) }

// IsTemplate reports whether a path in a chart, with slashes, lies among templates.
func IsTemplate(name string) bool { return strings.Contains("/"+name, "/templates/") }

func isManifestOrTemplate(name string) bool { return yamlfile.HasExtension(name) || IsTemplate(name) }

// isInstalledAsIs reports whether the file is in the crds folder of the chart or of a subchart.
func (c *chart) isInstalledAsIs(name string) bool {
	for prefix := range c.charts {
		if strings.HasPrefix(name, prefix+"crds/") {
			return true
		}
	}
	return false
}

// subchart returns the folder of the subchart that helm calls by that name, or false if it is not there.
func (c *chart) subchart(parent, name string) (string, bool) {
	for _, d := range c.charts[parent].Dependencies {
		if d.Alias == name {
			name = d.Name
			break
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(c.charts)) {
		folder, isUnder := strings.CutPrefix(prefix, parent+"charts/")
		if isUnder && strings.Count(folder, "/") == 1 && c.charts[prefix].Name == name {
			return prefix, true
		}
	}
	return "", false
}

// resolve turns the path that helm prints, in which subcharts go by name or alias, into a key of files.
func (c *chart) resolve(printed string) string {
	prefix := ""
	for {
		rest, inSubchart := strings.CutPrefix(printed, "charts/")
		name, rest, _ := strings.Cut(rest, "/")
		subchart, ok := c.subchart(prefix, name)
		if !inSubchart || !ok {
			return prefix + printed
		}
		prefix, printed = subchart, rest
	}
}

// isPackagedAndPlain holds for an archive whose CRDs have no template action, and so do not need helm. A repository
// may hold a hundred past releases of a chart.
func (c *chart) isPackagedAndPlain() bool {
	for name, file := range c.files {
		if !isManifestOrTemplate(name) || strings.HasPrefix(name, "crds/") {
			continue
		}
		isPrinted := strings.HasPrefix(name, "templates/") && yamlfile.HasExtension(name) && !strings.HasPrefix(path.Base(name), "_")
		if !isPrinted || bytes.Contains(file.Text, []byte("{{")) {
			return false
		}
	}
	return IsArchive(c.path) && !c.readsFiles && len(c.charts[""].Dependencies) == 0
}
