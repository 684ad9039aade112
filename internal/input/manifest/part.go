package manifest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/schema/framework"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// parsedPart is what one part of a file declares, and where that part stood.
type parsedPart struct {
	Documents  []Document
	lineOffset int
	outline    []byte
}

// parsePart parses equal text once: a repository holds each CRD in bundles, charts and tests too.
func (r *Reader) parsePart(ctx context.Context, part *yamlfile.File) parsedPart {
	var own bool
	first := r.parts.Get(sha256.Sum256(bytes.TrimRight(part.Text, "\r\n")), func() parsedPart {
		own = true
		return r.decodePart(ctx, part)
	})
	// An error's text names the file and the line, so a copy cannot share it.
	if !own && slices.ContainsFunc(first.Documents, func(doc Document) bool { return doc.Err != nil }) {
		first = r.decodePart(ctx, part)
	}
	here := parsedPart{outline: first.outline}
	shift := part.LineOffset - first.lineOffset
	for _, doc := range first.Documents {
		doc.Pos = model.Position{File: part.Name, Line: doc.Pos.Line + shift}
		doc.Definitions = slices.Clone(doc.Definitions)
		for i, d := range doc.Definitions {
			doc.Definitions[i] = d.CopyAt(part.Name, shift)
		}
		here.Documents = append(here.Documents, doc)
	}
	return here
}

func (r *Reader) decodePart(ctx context.Context, part *yamlfile.File) parsedPart {
	parsed := parsedPart{lineOffset: part.LineOffset}
	nodes, err := part.Objects(ctx)
	if err != nil {
		parsed.Documents = []Document{{Pos: part.At(1), Err: err, Cause: model.Refused}}
	}
	for i, node := range nodes {
		if ctx.Err() != nil {
			break
		}
		if doc, ok := r.decodeObject(part, node); ok {
			for _, d := range doc.Definitions {
				d.SetObjectIndex(i)
			}
			parsed.Documents = append(parsed.Documents, doc)
		}
	}
	if r.ForKustomize {
		parsed.outline = r.forKustomizeOf(ctx, part, nodes, parsed.Documents)
	}
	return parsed
}

// decodeObject returns false for an object that declares nothing.
func (r *Reader) decodeObject(part *yamlfile.File, node *yaml.Node) (Document, bool) {
	doc := Document{Pos: part.At(node.Line)}
	if decoder := framework.For(yamlfile.Text(node, "apiVersion"), yamlfile.Text(node, "kind")); decoder != nil {
		return derive(decoder, part, node), true
	}
	if !detect.IsDefinition(node) {
		doc.IsLookalike = true
		doc.Cause = model.Unreadable
		doc.Err = doc.Pos.Errorf("holds a CRD inside another value, or one with no apiVersion and kind; " +
			"give it a document of its own to have it checked")
		return doc, detect.Embeds(node)
	}
	if detect.IsEmpty(node) {
		doc.IsLookalike = true
		doc.Cause = model.Unreadable
		doc.Err = doc.Pos.Errorf("an empty CRD, which defines nothing; delete it")
		return doc, true
	}
	doc.Declares = detect.Named(node)
	doc.IsPatch = detect.IsPatch(node)
	d, err := r.decoder.Decode(part, node)
	if err != nil {
		doc.Err = err
		doc.Cause = model.Refused
		return doc, true
	}
	doc.Definitions = []*crd.Definition{d}
	return doc, true
}

func derive(decoder framework.Decoder, part *yamlfile.File, node *yaml.Node) Document {
	doc := Document{Pos: part.At(node.Line), IsDerived: true}
	doc.Definitions, doc.Err = decode.Derive(decoder, part, node)
	if doc.Err != nil {
		doc.Cause = model.Refused
	} else {
		doc.Declares = doc.Definitions[0].Resource()
	}
	return doc
}
