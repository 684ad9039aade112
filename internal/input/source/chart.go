package source

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const chartFile = "Chart.yaml"

var errNotChart = errors.New("not a packaged chart: it holds no " + chartFile)

// chart holds those files of a Helm chart that mention a CRD, to trace helm's output back to them.
type chart struct {
	path string
	// files are keyed by their slash-separated path in the chart.
	files           map[string]*yamlfile.File
	hasDependencies bool
}

func readChart(path string) (*chart, error) {
	c := &chart{path: path, files: map[string]*yamlfile.File{}}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return c, c.readArchive()
	}
	folder := os.DirFS(path)
	return c, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		}
		if info, statErr := fs.Stat(folder, name); err != nil || statErr != nil || !info.Mode().IsRegular() {
			return err
		}
		f, err := folder.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		return c.add(name, f)
	})
}

func (c *chart) readArchive() error {
	f, err := os.Open(c.path)
	if err != nil {
		return err
	}
	defer f.Close()
	unzipped, err := gzip.NewReader(f)
	if err != nil {
		return errNotChart
	}
	limited := &io.LimitedReader{R: unzipped, N: yamlfile.MaxSize}
	archive, isChart := tar.NewReader(limited), false
	for {
		header, err := archive.Next()
		if err == nil && header.Typeflag == tar.TypeReg {
			_, name, _ := strings.Cut(strings.TrimPrefix(header.Name, "./"), "/")
			isChart = isChart || name == chartFile
			err = c.add(name, archive)
		}
		switch {
		case err == nil:
		case !isChart:
			return errNotChart
		case limited.N == 0:
			return errors.New("it unpacks to more than the limit of 64 MiB")
		case errors.Is(err, io.EOF):
			return nil
		default:
			return err
		}
	}
}

func (c *chart) add(name string, r io.Reader) error {
	c.hasDependencies = c.hasDependencies || isArchive(name)
	if !yamlfile.HasExtension(name) && filepath.Ext(name) != ".tpl" {
		return nil
	}
	file, err := yamlfile.ReadFrom(c.pathOf(name), r)
	if err != nil {
		return err
	}
	c.hasDependencies = c.hasDependencies || name == chartFile && strings.Contains(string(file.Text), "dependencies:")
	if mentionsCRD(file.Text) {
		c.files[name] = file
	}
	return nil
}

func (c *chart) pathOf(name string) string {
	return filepath.Join(c.path, filepath.FromSlash(name))
}

func (c *chart) mayHoldCRDs() bool { return len(c.files) > 0 || c.hasDependencies }

// origins returns the files that a part of the output may come from: the one that helm names if it
// mentions a CRD, else any other, since that one must have included it.
func (c *chart) origins(name string) []origin {
	names := []string{name}
	if c.files[name] == nil {
		names = slices.Sorted(maps.Keys(c.files))
	}
	var origins []origin
	for _, name := range names {
		docs, _ := c.files[name].Objects()
		if strings.Contains("/"+name, "/templates/") && templateAction.Match(c.files[name].Text) {
			docs = nil
		}
		origins = append(origins, newOrigin(c.files[name], docs))
	}
	return origins
}
