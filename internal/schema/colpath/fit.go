package colpath

import (
	"math"
	"slices"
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
	isNumericColumn := columnType == "integer" || columnType == "number"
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
	case !isNumericColumn || kind&(Integer|Number) == 0:
		return Never
	case kind&String != 0:
		// An int-or-string is blank while it holds text.
		return Lossy
	case columnType == "integer" && kind == Number && !n.onlyWhole():
		// The fraction is cut off.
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
