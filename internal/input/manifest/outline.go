package manifest

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/schema/decode"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// An outline is a CRD with a placeholder for each schema. Schemas are nearly all of a CRD's bytes, and kustomize
// converts the whole document for every patch.

const (
	// SchemaKey is the key of a CRD version's schema.
	SchemaKey      = "openAPIV3Schema"
	placeholderKey = "x-colvet-schema"
)

var placeholder = regexp.MustCompile(`\{"` + placeholderKey + `":"(\w+)-(\d+)"\}`)

// schemaStore can give back the schemas that were taken out. It keeps only their text, which is far smaller than
// their nodes.
type schemaStore struct {
	parts   sync.Map
	schemas parallel.Memo[string, [][]byte]
}

// withoutSchemas returns the document as JSON with its schemas emptied, and those schemas in order.
func withoutSchemas(part *yamlfile.File, doc *yaml.Node) (text []byte, schemas []*yaml.Node, err error) {
	text, err = part.JSON(doc, func(keys []string, value *yaml.Node) bool {
		if len(keys) > 1 && keys[len(keys)-2] == SchemaKey {
			return true
		}
		if keys[len(keys)-1] == SchemaKey {
			schemas = append(schemas, value)
		}
		return false
	})
	return text, schemas, err
}

// outline returns the outline of a part that is one CRD, or nil.
func (s *schemaStore) outline(part *yamlfile.File, doc *yaml.Node) []byte {
	text, schemas, err := withoutSchemas(part, doc)
	emptied := []byte(`"` + SchemaKey + `":{}`)
	if err != nil || bytes.Count(text, emptied) != len(schemas) {
		return nil
	}
	id := fmt.Sprintf("%x", part.Digest())
	s.parts.Store(id, part)
	for i := range schemas {
		text = bytes.Replace(text, emptied, fmt.Appendf(nil, `%q:{%q:"%s-%d"}`, SchemaKey, placeholderKey, id, i), 1)
	}
	return text
}

// WithSchemas returns JSON with the schemas put back. It returns false if a patch has written into a placeholder.
func (r *Reader) WithSchemas(ctx context.Context, text []byte) ([]byte, bool) {
	text = placeholder.ReplaceAllFunc(text, func(found []byte) []byte {
		m := placeholder.FindSubmatch(found)
		index, _ := strconv.Atoi(string(m[2]))
		if schemas := r.schemas.schemasOf(ctx, string(m[1])); index < len(schemas) {
			return schemas[index]
		}
		return found
	})
	return text, !bytes.Contains(text, []byte(placeholderKey))
}

func (s *schemaStore) schemasOf(ctx context.Context, id string) [][]byte {
	return s.schemas.Get(id, func() (encoded [][]byte) {
		stored, ok := s.parts.Load(id)
		if !ok {
			return nil
		}
		part := stored.(*yamlfile.File)
		nodes, err := part.Objects(ctx)
		if err != nil {
			return nil
		}
		_, schemas, _ := withoutSchemas(part, nodes[0])
		for _, schema := range schemas {
			text, _ := part.JSON(schema, nil)
			encoded = append(encoded, text)
		}
		return encoded
	})
}

// forKustomizeOf returns a part as kustomize is first given it: a lone sound CRD as its outline, all else as it is.
// It also gives each CRD the fingerprint that it has in that form.
func (r *Reader) forKustomizeOf(ctx context.Context, part *yamlfile.File, nodes []*yaml.Node, documents []Document) []byte {
	isAlone := len(nodes) == 1 && len(documents) == 1
	if isAlone && len(documents[0].Definitions) > 0 && !documents[0].IsDerived {
		short := yamlfile.New(part.Name, r.schemas.outline(part, nodes[0]))
		if outlined, _ := short.Objects(ctx); len(outlined) == 1 {
			documents[0].Fingerprint = decode.Fingerprint(short, outlined[0])
			return append(short.Text, '\n')
		}
	}
	return append(bytes.Clone(part.Text), '\n')
}
