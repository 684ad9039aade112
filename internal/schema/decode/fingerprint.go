package decode

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// Fingerprint returns all that can change a CRD's tables, in a form that can be compared.
func Fingerprint(file *yamlfile.File, doc *yaml.Node) string {
	encoded, _ := file.JSON(doc, func(keys []string, value *yaml.Node) bool {
		// A transformer may add annotations where there were none, and they bear on no table.
		return irrelevant(keys, value) || keys[len(keys)-1] == "annotations"
	})
	// Encoding it again sorts the keys.
	var value any
	_ = json.Unmarshal(encoded, &value)
	encoded, _ = json.Marshal(value)
	return string(encoded)
}
