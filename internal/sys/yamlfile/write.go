package yamlfile

import (
	"encoding/json"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Indent puts spaces before each line of text.
func Indent(text string, spaces int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.Repeat(" ", spaces) + line)
	}
	return b.String()
}

// Scalar spells text as a one-line YAML value that reads back as the same text.
func Scalar(text string) string {
	encoded, err := yaml.Marshal(text)
	if line := strings.TrimSuffix(string(encoded), "\n"); err == nil && !lineBreak.MatchString(line) {
		return line
	}
	quoted, _ := json.Marshal(text)
	return strings.ReplaceAll(string(quoted), "\u0085", `\u0085`)
}

var lineBreak = regexp.MustCompile(`[\n\r\x{85}\x{2028}\x{2029}]`)
