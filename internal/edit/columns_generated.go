package edit

import (
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

const subresourcesKey = "subresources"

// gainsSubresources holds where controller-gen would add an empty entry, as it does with a version's first column.
func (e ColumnEdit) gainsSubresources() bool {
	holder := e.Layout.Holder
	isGenerated := e.FromMarkers && e.Layout.Sorted && !isFlow(holder)
	getsFirstColumn := len(e.Layout.Items()) == 0 && len(e.written()) > 0
	// The entry goes after storage.
	hasPlaceForIt := yamlfile.Get(holder, "storage") != nil && yamlfile.Get(holder, subresourcesKey) == nil
	return isGenerated && getsFirstColumn && hasPlaceForIt
}

// losesSubresources holds where controller-gen would drop that empty entry with the last column.
func (e ColumnEdit) losesSubresources() bool {
	entry := yamlfile.Get(e.Layout.Holder, subresourcesKey)
	isGenerated := e.FromMarkers && !isFlow(e.Layout.Holder)
	hasEmptyEntry := entry != nil && len(entry.Content) == 0
	return isGenerated && hasEmptyEntry && len(e.written()) == 0
}

func (e ColumnEdit) spliceSubresources(t yamlText) {
	switch {
	case e.gainsSubresources():
		key, _ := yamlfile.Entry(e.Layout.Holder, "storage")
		t.ReplaceLines(t.lineOf(key)+1, t.lineOf(key)+1, yamlfile.Indent(subresourcesKey+": {}\n", key.Column-1))
	case e.losesSubresources():
		key, _ := yamlfile.Entry(e.Layout.Holder, subresourcesKey)
		t.removeEntry(key, t.lineOf(key)+1)
	}
}

// generatedValue spells a column's value with controller-gen's encoder, at the depth where it stands in a CRD, since
// that decides where a long one is folded. Further lines are indented from the key.
func generatedValue(f field) string {
	const depth = 6
	type list = []any
	type object = map[string]any
	text, _ := yaml.Marshal(object{"spec": object{"versions": list{object{crd.ColumnsKey: list{object{f.key: f.value}}}}}})
	_, value, _ := strings.Cut(strings.TrimSuffix(string(text), "\n"), "- "+f.key+": ")
	return strings.ReplaceAll(value, "\n"+strings.Repeat(" ", depth), "\n")
}

// spell returns a field's value in block YAML, for a key that is indented so far.
func (e ColumnEdit) spell(f field, indent int) string {
	// A tool that indents the lists has written the file anew, and has not folded its lines.
	if !e.Layout.Sorted || e.Layout.ListIndent > 0 {
		return blockValue(f.value)
	}
	return lineStart.ReplaceAllString(generatedValue(f), "\n"+strings.Repeat(" ", indent)+"$1")
}

var lineStart = regexp.MustCompile(`\n(.)`)
