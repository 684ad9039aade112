package colpath

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// Fit is how well a column's type shows the values at a path.
type Fit int

// The degrees of fit. Always includes what the schema cannot decide.
const (
	Always Fit = iota
	Lossy
	Never
)

// Fit judges a column type against all that the path reaches.
func (p *Path) Fit(columnType string) Fit {
	if len(p.Targets) == 0 {
		return Always
	}
	fit := p.Targets[0].fit(columnType)
	if slices.ContainsFunc(p.Targets, func(t Target) bool { return t.fit(columnType) != fit }) {
		return Lossy
	}
	return fit
}

// fit follows the server's table convertor.
func (n Node) fit(columnType string) Fit {
	kind := n.Kind()
	switch {
	case kind == Anything || columnType == "string":
		return Always
	case columnType == "boolean" && kind == Boolean:
		return Always
	case columnType == "date" && kind&String != 0 && n.allowsTime():
		if kind == String {
			return Always
		}
		return Lossy
	case columnType != "integer" && columnType != "number" || kind&(Integer|Number) == 0:
		return Never
	case kind&String != 0 || columnType == "integer" && kind == Number && !n.onlyWhole():
		return Lossy
	}
	return Always
}

func (n Node) onlyWhole() bool {
	limits := n.Limits()
	if step := limits.MultipleOf; step != nil && *step == math.Trunc(*step) {
		return true
	}
	for _, value := range limits.Enum {
		if number, ok := value.Object.(float64); ok && number != math.Trunc(number) {
			return false
		}
	}
	return len(limits.Enum) > 0
}

// ColumnType returns the column type that shows every value of the node.
func (n Node) ColumnType() string {
	switch n.Kind() {
	case Integer, Number, Boolean:
		return n.Schema().Type
	case String:
		if n.IsTime() && n.allowsTime() {
			return "date"
		}
	}
	return "string"
}

// IsTime reports whether the schema declares a date and time here.
func (n Node) IsTime() bool {
	format := n.Limits().Format
	return format == "date-time" || format == "datetime"
}

// LiesAhead reports whether the field's name or its description says that it holds a time still to come.
func (t Target) LiesAhead() bool {
	names := t.FieldNames()
	if len(names) == 0 {
		return false
	}
	name := names[len(names)-1]
	if len(names) > 1 && spell.WordsOf(name).Is("time timestamp date at") {
		name = names[len(names)-2]
	}
	words := spell.WordsOf(name)
	isDone := func(word string) bool {
		return strings.HasSuffix(word, "ed") && !spell.Words{word}.Has("scheduled planned expected estimated")
	}
	isPast := words.Has("last previous prev creation start since") || slices.ContainsFunc(words, isDone) && !words.Ends("by until")
	if isPast && !words.Has("next") {
		return false
	}
	// Later clauses tell of other times.
	if deadlineDescription.MatchString(firstClause.FindString(strings.ToLower(t.Schema().Description))) {
		return true
	}
	return words.Has("expires expire expiry expiration deadline next until due renewal upcoming") ||
		words.Has("not") && words.Has("after") || words.Has("valid") && words.Has("to till through")
}

var deadlineDescription = regexp.MustCompile(`\b(is|the) (the |a )?deadline\b|` +
	`\b(time|date|timestamp|when)\b[^.]*\b(will expire|expires|is due|will next)\b|\b(expiry|expiration) (time|date)`)

var firstClause = regexp.MustCompile(`^[^,.;]*`)
