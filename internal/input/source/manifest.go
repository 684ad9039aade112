package source

import (
	"bytes"
	"context"
	"errors"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const stdinName = "<stdin>"

// manifest is what one YAML or JSON file declares.
type manifest struct {
	documents []document
	// err says why the file as a whole was not read. It is certain if the file plainly holds a CRD that is at fault.
	err     error
	certain bool
	// unrelated is set when it shows no sign of a CRD, and so was not parsed.
	unrelated bool
	// outline is the text with its CRDs' schemas left out, and bodies a digest of the whole.
	outline []byte
	bodies  yamlfile.Digest
}

// document is one that may declare a resource. It has definitions, or an error, or is a patch.
type document struct {
	pos         model.Position
	declares    model.Resource
	definitions []*crd.Definition
	err         error
	cause       model.Cause
	isPatch     bool
	// isDerived is set for a framework's document.
	isDerived bool
	// applied is set on a patch that a kustomization names.
	applied bool
	// essence is that of its outline, if it has one.
	essence string
}

// manifestAt reads a file once, by whatever path it is reached.
func (r *reader) manifestAt(ctx context.Context, f found) *manifest {
	return r.manifests.Get(f.real, func() *manifest {
		file, err := r.open(ctx, f.path)
		switch {
		case err != nil:
			return &manifest{err: err, certain: startsLikeCRD(f.path)}
		case !f.named && !mentionsCRD(file.Text) && !resemblesCRD(file.Text):
			return &manifest{unrelated: true}
		}
		return r.parse(ctx, file)
	})
}

func (r *reader) open(ctx context.Context, path string) (*yamlfile.File, error) {
	switch {
	case path != Stdin:
		return yamlfile.Read(path)
	case r.Stdin == nil:
		return nil, model.Inputf("the input - needs a standard input to read")
	}
	// A read cannot be interrupted, so this is the one piece of work that a run does not wait for.
	return parallel.Await(ctx, 0, func() (*yamlfile.File, error) { return yamlfile.ReadFrom(stdinName, r.Stdin) })
}

func (r *reader) parse(ctx context.Context, file *yamlfile.File) *manifest {
	m := r.parseParts(ctx, file)
	if line := r.templateLine(ctx, file, m.firstError()); line > 0 {
		return &manifest{err: file.At(line).Errorf("this is a template; name its Helm chart, or pipe what it renders to colvet check -")}
	}
	return m
}

func (r *reader) parseParts(ctx context.Context, file *yamlfile.File) *manifest {
	parts, err := file.Parts()
	m := &manifest{err: err, certain: mentionsPlainCRD(file.Text), bodies: file.Digest()}
	header := crd.HeaderOf(file)
	for _, part := range parts {
		parsed := r.parsePart(ctx, part)
		for _, doc := range parsed.documents {
			for _, d := range doc.definitions {
				d.ReadFrom(m.bodies, header)
			}
			m.documents = append(m.documents, doc)
		}
		if r.forKustomize {
			m.outline = append(append(m.outline, "---\n"...), parsed.outline...)
		}
	}
	return m
}

func (m *manifest) firstError() error {
	for _, doc := range m.documents {
		if doc.cause == model.Refused {
			return doc.err
		}
	}
	return m.err
}

// templateLine returns the line of a template action if one explains why the file could not be read.
func (r *reader) templateLine(ctx context.Context, file *yamlfile.File, err error) int {
	if err == nil {
		return 0
	}
	line, text := firstAction(file.Text)
	// If the file fails just the same without its braces, they were only text. At the start of a line they never are.
	if line > 0 && !bytes.HasPrefix(text, []byte("{{")) {
		plain := yamlfile.New(file.Name, bytes.ReplaceAll(file.Text, []byte("{{"), []byte("((")))
		if again := r.parseParts(ctx, plain).firstError(); again != nil && again.Error() == err.Error() {
			return 0
		}
	}
	return line
}

// haul says what a file's documents come to. What a kustomization has used is not judged on its own.
func (m *manifest) haul(f found, used usedFiles) haul {
	switch {
	case m.unrelated:
		return haul{}
	case !f.named && isDisguised(f.path):
		return haul{
			entries: []Entry{f.unreadable(errors.New("may hold a CRD, but is not named as YAML or JSON; name it as an input to check it"))},
		}
	case m.err != nil:
		f.named = f.named || m.certain
		return haul{entries: []Entry{f.unreadable(m.err)}}
	}
	var h haul
	for _, doc := range m.documents {
		switch {
		case !f.named && used.patches[f.real]:
			doc.applied = true
			h.patches = append(h.patches, doc)
		case !f.named && used.rendered[doc.pos]:
		case !f.named && doc.isPatch:
			h.patches = append(h.patches, doc)
		case doc.isDerived && !f.named:
			h.met = append(h.met, doc)
		case doc.cause == model.Refused && !f.named && !m.certain:
			h.entries = append(h.entries, unread(doc.pos, doc.declares, model.Unreadable, doc.err))
		case doc.err != nil:
			h.entries = append(h.entries, unread(doc.pos, doc.declares, doc.cause, doc.err))
		default:
			h.definitions = append(h.definitions, doc.definitions...)
		}
	}
	return h
}
