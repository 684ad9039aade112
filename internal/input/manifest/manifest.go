// Package manifest reads YAML and JSON into the documents that declare resources. Reader.Read takes a file and returns its
// Manifest: for each document, the CRDs or the reason for having none. Reader.Trace does the same for what a Renderer
// prints, and points each CRD back at the files that it was made from.
package manifest

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Stdin is the input that stands for standard input.
const Stdin = "-"

// Reader reads the files of one run, and equal content only once. It is safe for concurrent use.
type Reader struct {
	Stdin io.Reader
	// ForKustomize is set when manifests are to be kept in the form that kustomize is given.
	ForKustomize bool
	decoder      decode.Decoder
	schemas      schemaStore
	manifests    parallel.Memo[string, *Manifest]
	parts        parallel.Memo[yamlfile.Digest, parsedPart]
}

const stdinName = "<stdin>"

// Read reads a file once, by whatever path it is reached. One that the user named is parsed whatever it looks like.
func (r *Reader) Read(ctx context.Context, f listing.File, isNamed bool) *Manifest {
	return r.manifests.Get(f.Real, func() *Manifest {
		file, err := r.open(ctx, f.Path)
		switch {
		case err != nil:
			return &Manifest{Err: err, Certain: detect.StartsLikeCRD(f.Path)}
		case !isNamed && !detect.MayDeclare(file.Text) && !detect.HasCRDBody(file.Text):
			return &Manifest{Unrelated: true}
		}
		return r.Parse(ctx, file)
	})
}

func (r *Reader) open(ctx context.Context, path string) (*yamlfile.File, error) {
	switch {
	case path != Stdin:
		return yamlfile.Read(path)
	case r.Stdin == nil:
		return nil, model.Inputf("the input - needs a standard input to read")
	}
	// A read cannot be interrupted, so this is the one piece of work that a run does not wait for.
	return parallel.Await(ctx, 0, func() (*yamlfile.File, error) { return yamlfile.ReadFrom(stdinName, r.Stdin) })
}

// Parse reads a text. A template gives an error that says so, unless its tables are written out.
func (r *Reader) Parse(ctx context.Context, file *yamlfile.File) *Manifest {
	if documents := r.LiteralTables(ctx, file); documents != nil {
		return &Manifest{Documents: documents, HasLiteralTables: true, Bodies: file.Digest()}
	}
	m := r.parseParts(ctx, file)
	if line := r.templateLine(ctx, file, m.firstError()); line > 0 {
		return &Manifest{Err: file.At(line).Errorf("this is a template; name its Helm chart, or pipe what it renders to colvet check -")}
	}
	return m
}

// parseParts reads a text as it is.
func (r *Reader) parseParts(ctx context.Context, file *yamlfile.File) *Manifest {
	parts, err := file.Parts()
	m := &Manifest{Err: err, Certain: detect.MayHoldCRD(file.Text), Bodies: file.Digest()}
	header := crd.HeaderOf(file)
	for _, part := range parts {
		parsed := r.parsePart(ctx, part)
		for _, doc := range parsed.Documents {
			for _, d := range doc.Definitions {
				d.ReadFrom(m.Bodies, header)
			}
			m.Documents = append(m.Documents, doc)
		}
		if r.ForKustomize {
			m.Outline = append(append(m.Outline, "---\n"...), parsed.outline...)
		}
	}
	return m
}

func (m *Manifest) firstError() error {
	for _, doc := range m.Documents {
		if doc.Cause == model.Refused {
			return doc.Err
		}
	}
	return m.Err
}

// LiteralTables returns all the CRDs of a template whose actions cannot change a table, or else nil.
func (r *Reader) LiteralTables(ctx context.Context, file *yamlfile.File) []Document {
	if !detect.HasAction(file.Text) || !detect.HasLiteralTables(file) {
		return nil
	}
	documents, heads := r.ParseLiteral(ctx, file), detect.Heads(file.Text)
	isSame := func(doc Document, h detect.Head) bool { return doc.Declares.GroupResource == h.Resource.GroupResource }
	if len(documents) == 0 || !slices.EqualFunc(documents, heads, isSame) {
		return nil
	}
	return documents
}

// ParseLiteral reads a file that may be a template. Of one that is, it returns the CRDs that stand without their
// actions: they tell where the rendered columns are written.
func (r *Reader) ParseLiteral(ctx context.Context, file *yamlfile.File) []Document {
	if !detect.HasAction(file.Text) {
		return r.parseParts(ctx, file).Documents
	}
	documents := slices.DeleteFunc(r.parseParts(ctx, file.Literal()).Documents, func(doc Document) bool { return doc.Err != nil })
	for _, doc := range documents {
		for _, d := range doc.Definitions {
			d.ReadFromTemplate(file.Digest())
		}
	}
	return documents
}

// templateLine returns the line of a template action if one explains why the file could not be read.
func (r *Reader) templateLine(ctx context.Context, file *yamlfile.File, err error) int {
	if err == nil {
		return 0
	}
	line, text := detect.FirstAction(file.Text)
	// If the file fails just the same without its braces, they were only text. At the start of a line they never are.
	if line > 0 && !bytes.HasPrefix(text, []byte("{{")) {
		plain := yamlfile.New(file.Name, bytes.ReplaceAll(file.Text, []byte("{{"), []byte("((")))
		if again := r.parseParts(ctx, plain).firstError(); again != nil && again.Error() == err.Error() {
			return 0
		}
	}
	return line
}

// Manifest is what one YAML or JSON file declares.
type Manifest struct {
	Documents []Document
	// Err says why the file as a whole was not read. It is Certain if the file plainly holds a CRD that is at fault.
	Err     error
	Certain bool
	// HasLiteralTables is set for a template whose actions cannot change a table. The documents are what stands between them.
	HasLiteralTables bool
	// Unrelated is set when it shows no sign of a CRD, and so was not parsed.
	Unrelated bool
	// Outline is the text with its CRDs' schemas left out, and Bodies a digest of the whole.
	Outline []byte
	Bodies  yamlfile.Digest
}

// Document is one that may declare a resource. It has definitions, or an error, or is a patch.
type Document struct {
	Pos         model.Position
	Declares    model.Resource
	Definitions []*crd.Definition
	Err         error
	Cause       model.Cause
	IsPatch     bool
	// IsDerived is set for a framework's document.
	IsDerived bool
	// IsLookalike is set for an empty CRD, and for something like a CRD inside another value.
	IsLookalike bool
	// Fingerprint is that of its outline, if it has one.
	Fingerprint string
}
