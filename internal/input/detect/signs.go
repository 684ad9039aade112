package detect

import (
	"bytes"
	"io"
	"os"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/framework"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

var (
	crdSign = regexp.MustCompile(`kind["']?\s*:\s*["']?CustomResourceDefinition|apiVersion["']?\s*:\s*["']?apiextensions\.k8s\.io/`)
	// templateAction matches a {{ that opens a line or a value, as one inside a description does not.
	templateAction = regexp.MustCompile(`(?m)^\s*(-\s+)?([\w./"'-]+:\s+)?\{\{`)
)

var kindSign = regexp.MustCompile(`kind["']?\s*:\s*["']?\w+$`)

// MayDeclare is the cheap test that spares parsing a repository's other YAML.
func MayDeclare(text []byte) bool {
	return MayHoldCRD(text) || slices.ContainsFunc(framework.All, func(d framework.Decoder) bool {
		return matchesNear(kindSign, text, d.Kind().Kind)
	})
}

// MayHoldCRD is MayDeclare without the frameworks.
func MayHoldCRD(text []byte) bool {
	if bytes.IndexByte(text, 0) >= 0 {
		// UTF-16 with no byte-order mark must reach the reader, which names the cause.
		text = bytes.ReplaceAll(text, []byte{0}, nil)
	}
	return matchesNear(crdSign, text, crd.Kind) || matchesNear(crdSign, text, "apiextensions.k8s.io/")
}

// matchesNear tries a pattern only around a word that any match holds, since searching for a word is far quicker.
func matchesNear(pattern *regexp.Regexp, text []byte, word string) bool {
	// lead is how many bytes before the word a match may start.
	const lead = 80
	for from := 0; ; {
		i := bytes.Index(text[from:], []byte(word))
		if i < 0 {
			return false
		}
		end := from + i + len(word)
		if pattern.Match(text[max(0, from+i-lead):end]) {
			return true
		}
		from = end
	}
}

// HasCRDBody holds for text with the body of a CRD, as is left of one that has lost its first lines.
func HasCRDBody(text []byte) bool {
	return bytes.Contains(text, []byte("openAPIV3Schema")) && bytes.Contains(text, []byte("plural"))
}

// StartsLikeCRD looks at the start of a file that is too large to read.
func StartsLikeCRD(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	head, _ := io.ReadAll(io.LimitReader(f, 1<<20))
	return MayDeclare(head)
}

// Embeds looks for a CRD in a list, a wrapper object or a ConfigMap's text.
func Embeds(n *yaml.Node) bool {
	if n.Kind == yaml.ScalarNode {
		text := []byte(n.Value)
		return MayDeclare(text) && bytes.Contains(text, []byte("plural"))
	}
	if yamlfile.Text(n, "names", "plural") != "" && yamlfile.Text(n, "group") != "" {
		return true
	}
	for _, child := range n.Content {
		if Embeds(child) {
			return true
		}
	}
	return false
}

// FirstAction returns the first line with a template action and its number, or 0.
func FirstAction(text []byte) (int, []byte) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if bytes.Contains(line, []byte("{{")) && templateAction.Match(line) {
			return number, line
		}
	}
	return 0, nil
}

// HasAction reports whether the text is a template.
func HasAction(text []byte) bool {
	line, _ := FirstAction(text)
	return line > 0
}
