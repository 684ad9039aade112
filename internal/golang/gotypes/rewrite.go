package gotypes

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/colvet/colvet/internal/schema/crd"
)

// RewriteMarker returns a comment that gives the column, and keeps as much as it can of the old one's spelling.
func RewriteMarker(old string, c crd.Spec) string {
	gives := func(comment string) (crd.Spec, bool) {
		spec, isMarker, err := parseMarker(strings.TrimSpace(strings.TrimPrefix(comment, "//")))
		return spec, isMarker && err == nil
	}
	if m := markerLike.FindStringSubmatch(strings.TrimSpace(strings.TrimPrefix(old, "//"))); m != nil {
		if _, ok := gives(old); !ok {
			old = "// +" + markerName + ":" + m[2]
		}
	}
	was, _ := gives(old)
	if was.Name != c.Name {
		old = withArgument(old, "name", c.Name)
	}
	if was.Type != c.Type {
		old = withArgument(old, "type", c.Type)
	}
	if was.JSONPath != c.JSONPath {
		old = withArgument(old, "JSONPath", c.JSONPath)
	}
	if was.Priority != c.Priority {
		old = priorityArgument.ReplaceAllString(old, "")
		if c.Priority != 0 {
			old += fmt.Sprintf(",priority=%d", c.Priority)
		}
	}
	if now, ok := gives(old); ok && now == c {
		return old
	}
	return FormatMarker(c)
}

var (
	priorityArgument = regexp.MustCompile(`,\s*priority=\d+`)
	bareValue        = regexp.MustCompile(`^[\w.]+$`)
)

// withArgument replaces one argument's value, and keeps its kind of quotes.
func withArgument(comment, key, value string) string {
	at := regexp.MustCompile(`[:,]\s*` + key + "=(\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|[^,]*)").FindStringSubmatchIndex(comment)
	if at == nil {
		return comment
	}
	switch old := comment[at[2]:at[3]]; {
	case strings.HasPrefix(old, `"`):
		value = strconv.Quote(value)
	case strings.HasPrefix(old, "`") || !bareValue.MatchString(value):
		value = "`" + value + "`"
	}
	return comment[:at[2]] + value + comment[at[3]:]
}

// Generates reports whether controller-gen would read just these markers on the type of that name in a file.
func Generates(text []byte, typeName string, wanted []Marker) bool {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	var columns []crd.Spec
	for node, comments := range attached(file) {
		if spec, isType := node.(*ast.TypeSpec); !isType || spec.Name.Name != typeName {
			continue
		}
		for _, comment := range comments {
			if column, isMarker, err := parseMarker(textOf(comment)); isMarker && err == nil {
				columns = append(columns, column)
			}
		}
	}
	return slices.EqualFunc(columns, wanted, func(c crd.Spec, m Marker) bool { return c == m.Spec })
}
