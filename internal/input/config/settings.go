package config

import (
	"cmp"

	"github.com/colvet/colvet/internal/model"
)

// DefaultWidth is the widest plain table that passes unless the config says otherwise.
const DefaultWidth = 120

// Settings are the parts of the config that rules read.
type Settings struct {
	Levels map[string]model.Severity
	Width  int
	Styles []Style
}

// WidthOrDefault returns the widest plain table that passes.
func (s Settings) WidthOrDefault() int { return cmp.Or(s.Width, DefaultWidth) }

// Style is the house style of one API group.
type Style struct {
	// Group is "" or "*" for every group that is not built in.
	Group string
	// Required columns must show without -o wide. Those in Order that exist must stand in that order.
	Required, Order []string
}
