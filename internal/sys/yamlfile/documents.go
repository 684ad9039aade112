package yamlfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
)

// Limits on a document, far above what real manifests need.
const (
	maxDepth      = 200
	maxAliasNodes = 1_000_000
)

// Documents returns the root of each document that is not empty, as the YAML specification reads a stream.
// That is how colvet's own files are read. Manifests go through Parts.
func (f *File) Documents() ([]*yaml.Node, error) {
	if err := f.checkText(); err != nil {
		return nil, err
	}
	roots, _, err := f.parse(context.Background())
	return roots, err
}

func (f *File) parse(ctx context.Context) (roots []*yaml.Node, isJSON bool, err error) {
	roots, isJSON = f.parseJSON(ctx)
	if !isJSON {
		roots, err = f.parseYAML(ctx)
	}
	if err != nil {
		return nil, false, cmp.Or(model.Interrupted(ctx), err)
	}
	budget := cmp.Or(f.aliases, &expansion{})
	for _, root := range roots {
		if err := budget.spend(f, root, 0, nil); err != nil {
			return nil, false, err
		}
	}
	if !isJSON {
		f.renumber(roots)
	}
	return roots, isJSON, nil
}

// interruptible ends a long parse when the context does.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

func (f *File) parseYAML(ctx context.Context) ([]*yaml.Node, error) {
	text := f.Text
	// Files joined by cat keep their byte-order marks.
	if mark := []byte("\n\ufeff"); bytes.Contains(text, mark) {
		text = bytes.ReplaceAll(text, mark, []byte("\n"))
	}
	decoder := yaml.NewDecoder(interruptible{ctx, bytes.NewReader(text)})
	var roots []*yaml.Node
	for {
		var doc yaml.Node
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return roots, nil
		}
		if err != nil {
			return nil, f.syntaxError(err)
		}
		if len(doc.Content) == 1 && !IsNull(doc.Content[0]) {
			roots = append(roots, doc.Content[0])
		}
	}
}

var parserMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)$`)

func (f *File) syntaxError(err error) error {
	line := 1
	cause := err.Error()
	if m := parserMessage.FindStringSubmatch(cause); m != nil {
		cause = m[2]
		if n, err := strconv.Atoi(m[1]); err == nil {
			line = n
		}
	}
	if strings.Contains(cause, "exceeded max depth") {
		return f.tooDeep(line)
	}
	remedy := "check the indentation, quotes and brackets there"
	if strings.Contains(cause, "unknown anchor") {
		remedy = "define it earlier in the same document"
	}
	for _, known := range []struct {
		sign   *regexp.Regexp
		remedy string
	}{
		{regexp.MustCompile(`(?m)^<{7} `), "resolve the merge conflict"},
		{regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
		{regexp.MustCompile(`(?m)^ *(-|[\w./-]+:)?\x{a0}`), "use plain spaces, not no-break spaces"},
		{regexp.MustCompile(`(?m)^%(YAML|TAG) `), "remove the directive, which kubectl cannot read"},
		{regexp.MustCompile("(?m)^```"), "remove the Markdown code fence"},
		{regexp.MustCompile(`\A\s*(//|/\*)|(?m)[{,]\s*\n\s*(//|/\*)`), "remove the comment, or start it with #"},
	} {
		if at := known.sign.FindIndex(f.Text); at != nil {
			line = f.lineAt(at[1] - 1)
			remedy = known.remedy
			break
		}
	}
	return f.At(line).Errorf("not valid YAML: %s; %s", cause, remedy)
}

func (f *File) tooDeep(line int) error {
	return f.At(line).Errorf("nested deeper than the limit of %d levels; flatten it", maxDepth)
}

// expansion counts what aliases add to a file, without building it.
type expansion struct {
	nodes, bytes int
}

func (e *expansion) spend(f *File, n *yaml.Node, depth int, alias *yaml.Node) error {
	if depth > maxDepth {
		return f.tooDeep(n.Line)
	}
	if alias != nil {
		e.nodes++
		e.bytes += len(n.Value)
		if e.nodes > maxAliasNodes || e.bytes > MaxSize {
			return f.At(alias.Line).Errorf("aliases expand past the limit of %d values or %d MiB; write the values out", maxAliasNodes, MaxSize>>20)
		}
	}
	if n.Kind == yaml.AliasNode {
		if alias == nil {
			alias = n
		}
		return e.spend(f, n.Alias, depth+1, alias)
	}
	for _, child := range n.Content {
		if err := e.spend(f, child, depth+1, alias); err != nil {
			return err
		}
	}
	return nil
}
