package crd

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// InSchema omits what stands under openAPIV3Schema, which is nearly all of a CRD's bytes.
func InSchema(keys []string, _ *yaml.Node) bool {
	return len(keys) > 1 && keys[len(keys)-2] == "openAPIV3Schema"
}

// Outline returns all that can change a CRD's tables but for its schemas, in a form that can be compared.
func Outline(file *yamlfile.File, doc *yaml.Node) string {
	encoded, _ := file.JSON(doc, func(keys []string, value *yaml.Node) bool {
		// A transformer may add annotations where there were none, and they bear on no table.
		return InSchema(keys, value) || irrelevant(keys, value) || keys[len(keys)-1] == "annotations"
	})
	// Encoding it again sorts the keys.
	var value any
	_ = json.Unmarshal(encoded, &value)
	encoded, _ = json.Marshal(value)
	return string(encoded)
}
