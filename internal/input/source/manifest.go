package source

import (
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const stdinName = "<stdin>"

var (
	crdSign = regexp.MustCompile(`(kind["']?\s*:\s*["']?CustomResourceDefinition|apiVersion["']?\s*:\s*["']?apiextensions\.k8s\.io/)`)
	// templateAction matches a {{ that opens a line or a value, as one inside a description does not.
	templateAction = regexp.MustCompile(`(?m)^\s*(-\s+)?([\w./"'-]+:\s+)?\{\{`)
)

// mentionsCRD is the cheap test that spares parsing a repository's other YAML.
func mentionsCRD(text []byte) bool {
	if bytes.IndexByte(text, 0) >= 0 {
		// UTF-16 with no byte-order mark must reach the reader, which names the cause.
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	return (bytes.Contains(text, []byte(crd.Kind)) || bytes.Contains(text, []byte("apiextensions.k8s.io/"))) && crdSign.Match(text)
}

func readManifest(e entry, stdin io.Reader) (Found, error) {
	file, err := open(e.path, stdin)
	switch {
	case err != nil && (e.named || startsLikeCRD(e.path)):
		return Found{}, err
	case err != nil:
		return skipped(e.path, err), nil
	case !e.named && !mentionsCRD(file.Text):
		return Found{unrelated: []string{e.path}}, nil
	case !e.named && isDisguised(e.path):
		return skipped(e.path, errors.New("may hold a CRD, but is not named as YAML or JSON; name it as an input to check it")), nil
	}
	found, err := definitionsIn(file, e.named)
	if at := templateLine(file, err); at > 0 {
		err = file.At(at).Errorf("this is a template; name its Helm chart, or pipe what it renders to colvet check -")
		if !e.named {
			return skipped(e.path, err), nil
		}
	}
	return found, err
}

// templateLine returns the line of a template action if one explains why the file could not be read.
func templateLine(file *yamlfile.File, err error) int {
	if err == nil || !bytes.Contains(file.Text, []byte("{{")) {
		return 0
	}
	at := templateAction.FindIndex(file.Text)
	if at == nil {
		return 0
	}
	// If the file fails just the same without its braces, they were only text.
	plain := yamlfile.New(file.Name, bytes.ReplaceAll(file.Text, []byte("{{"), []byte("((")))
	if _, again := definitionsIn(plain, true); again != nil && again.Error() == err.Error() {
		return 0
	}
	return 1 + bytes.Count(file.Text[:at[1]], []byte("\n"))
}

func open(path string, stdin io.Reader) (*yamlfile.File, error) {
	if path != Stdin {
		return yamlfile.Read(path)
	}
	if stdin == nil {
		return nil, model.Inputf("the input - needs a standard input to read")
	}
	return yamlfile.ReadFrom(stdinName, stdin)
}

// startsLikeCRD looks at the start of a file that is too large to read.
func startsLikeCRD(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return mentionsCRD(head)
}

func definitionsIn(file *yamlfile.File, named bool) (Found, error) {
	docs, err := file.Objects()
	if err != nil {
		return Found{}, err
	}
	var found Found
	for _, doc := range docs {
		where := file.At(doc.Line).Where()
		switch {
		case !crd.Claims(doc):
			if embedsCRD(doc) {
				found.Notes = append(found.Notes, where+": holds a CRD inside another value, which was not checked")
			}
		case !named && crd.IsFragment(doc):
			found.Notes = append(found.Notes, where+": not checked: a CRD with no group and no kind, as a kustomize patch is")
		default:
			d, err := crd.Decode(file, doc)
			if err != nil {
				return Found{}, err
			}
			found.Definitions = append(found.Definitions, d)
		}
	}
	return found, nil
}

// embedsCRD looks for a CRD in a list, a wrapper object or a ConfigMap's text.
func embedsCRD(n *yaml.Node) bool {
	if n.Kind == yaml.ScalarNode {
		text := []byte(n.Value)
		return mentionsCRD(text) && bytes.Contains(text, []byte("plural"))
	}
	if yamlfile.Get(n, "spec", "names", "plural") != nil && yamlfile.Get(n, "spec", "group") != nil {
		return true
	}
	for _, child := range n.Content {
		if embedsCRD(child) {
			return true
		}
	}
	return false
}

func readObjects(path string) (*yamlfile.File, []*yaml.Node, error) {
	file, err := yamlfile.Read(path)
	if err != nil {
		return nil, nil, err
	}
	docs, err := file.Objects()
	return file, docs, err
}
