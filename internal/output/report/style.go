package report

import (
	"strings"

	"github.com/colvet/colvet/internal/schema/render"
)

// Style is a terminal's graphic rendition.
type Style string

// The styles that reports use.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// Paint returns one line of text, made safe, in the style if colour is on.
func (o Options) Paint(style Style, text string) string {
	if !o.Color {
		return render.Safe(text)
	}
	return "\x1b[" + string(style) + "m" + render.Safe(text) + "\x1b[0m"
}

// Indented returns lines of text, made safe and indented.
func Indented(text string, spaces int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		line = EscapeCommands(render.Safe(strings.TrimSuffix(line, "\n")))
		b.WriteString(strings.TrimRight(strings.Repeat(" ", spaces)+line, " ") + "\n")
	}
	return b.String()
}

// EscapeCommands keeps text from being taken for a command by a CI runner that reads the log: one that starts
// with ::, or holds ##[ anywhere.
func EscapeCommands(line string) string {
	if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " "), "::"); ok {
		line = `\::` + rest
	}
	return strings.ReplaceAll(line, "##[", `##\[`)
}
