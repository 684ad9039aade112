package source

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/framework"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// parsedPart is what one part of a file declares, and where that part stood.
type parsedPart struct {
	documents  []document
	lineOffset int
	outline    []byte
}

// parsePart parses equal text once: a repository holds each CRD in bundles, charts and tests too.
func (r *reader) parsePart(ctx context.Context, part *yamlfile.File) parsedPart {
	var own bool
	first := r.parts.Get(sha256.Sum256(bytes.TrimRight(part.Text, "\r\n")), func() parsedPart {
		own = true
		return r.decodePart(ctx, part)
	})
	// An error has its place in its words.
	if !own && slices.ContainsFunc(first.documents, func(doc document) bool { return doc.err != nil }) {
		first = r.decodePart(ctx, part)
	}
	here := parsedPart{outline: first.outline}
	shift := part.LineOffset - first.lineOffset
	for _, doc := range first.documents {
		doc.pos = model.Position{File: part.Name, Line: doc.pos.Line + shift}
		doc.definitions = slices.Clone(doc.definitions)
		for i, d := range doc.definitions {
			doc.definitions[i] = d.CopyAt(part.Name, shift)
		}
		here.documents = append(here.documents, doc)
	}
	return here
}

func (r *reader) decodePart(ctx context.Context, part *yamlfile.File) parsedPart {
	parsed := parsedPart{lineOffset: part.LineOffset}
	nodes, err := part.Objects(ctx)
	if err != nil {
		parsed.documents = []document{{pos: part.At(1), err: err, cause: model.Refused}}
	}
	for i, node := range nodes {
		if ctx.Err() != nil {
			break
		}
		if doc, ok := r.decodeObject(part, node); ok {
			for _, d := range doc.definitions {
				d.SetObjectIndex(i)
			}
			parsed.documents = append(parsed.documents, doc)
		}
	}
	if r.forKustomize {
		parsed.outline = r.forKustomizeOf(ctx, part, nodes, parsed.documents)
	}
	return parsed
}

// decodeObject returns false for an object that declares nothing.
func (r *reader) decodeObject(part *yamlfile.File, node *yaml.Node) (document, bool) {
	doc := document{pos: part.At(node.Line)}
	if decoder := framework.For(yamlfile.Text(node, "apiVersion"), yamlfile.Text(node, "kind")); decoder != nil {
		return derive(decoder, part, node), true
	}
	if !crd.Claims(node) {
		doc.cause = model.Unreadable
		doc.err = doc.pos.Errorf("holds a CRD inside another value, or one with no apiVersion and kind; " +
			"give it a document of its own to have it checked")
		return doc, embedsCRD(node)
	}
	doc.declares, doc.isPatch = crd.Named(node), crd.IsPatch(node)
	d, err := r.decoder.Decode(part, node)
	if err != nil {
		doc.err, doc.cause = err, model.Refused
		return doc, true
	}
	doc.definitions = []*crd.Definition{d}
	return doc, true
}

func derive(decoder framework.Decoder, part *yamlfile.File, node *yaml.Node) document {
	doc := document{pos: part.At(node.Line), isDerived: true}
	doc.definitions, doc.err = crd.Derive(decoder, part, node)
	if doc.err != nil {
		doc.cause = model.Refused
	} else {
		doc.declares = doc.definitions[0].Resource()
	}
	return doc
}
