package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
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

// Verdict returns PASS or FAIL in its colour.
func (o Options) Verdict(failed bool) string {
	if failed {
		return o.Paint(Red, verdict(failed))
	}
	return o.Paint(Green, verdict(failed))
}

// text writes the report for a person at a terminal.
func text(w io.Writer, r *model.Report, opts Options) error {
	var b strings.Builder
	if counts := countsByGroup(r.Findings); counts != "" {
		b.WriteString(Indented(counts, 0) + "\n")
	}
	b.WriteString(opts.Findings(slices.DeleteFunc(slices.Clone(r.Findings), func(f model.Finding) bool {
		return f.Excepted && !opts.Verbose
	})))
	if b.Len() > 0 {
		b.WriteString("\n")
	}
	if opts.Verbose {
		b.WriteString(opts.inventory(r))
	}
	b.WriteString(opts.SkipsAndNotes(r) + Indented(Fixable(r.Findings), 0))
	fmt.Fprintf(&b, "%s: %s\n", opts.Verdict(r.Failed()), render.Safe(tally(r)))
	_, err := io.WriteString(w, b.String())
	return err
}

// Findings returns findings as text. Those with the same fix stand together, and it is given once.
func (o Options) Findings(findings []model.Finding) string {
	var b strings.Builder
	for _, alike := range withSameFix(findings) {
		for i, f := range alike {
			b.WriteString(o.headline(f))
			if f.Excerpt != "" && !f.Excepted && (i == 0 || f.Excerpt != alike[i-1].Excerpt) {
				b.WriteString("    " + o.Paint(Faint, EscapeCommands(fmt.Sprintf("%d | %s", f.Line, f.Excerpt))) + "\n")
			}
			if !f.Excepted {
				b.WriteString(Indented(alsoIn(f, o.Verbose), 4))
			}
		}
		b.WriteString(explanation(alike[0]))
	}
	return b.String()
}

// Finding returns one finding as text.
func (o Options) Finding(f model.Finding) string { return o.Findings([]model.Finding{f}) }

func withSameFix(findings []model.Finding) [][]model.Finding {
	var groups [][]model.Finding
	indexes := map[string]int{}
	for _, f := range findings {
		key := f.Rule + explanation(f)
		if i, ok := indexes[key]; ok {
			groups[i] = append(groups[i], f)
		} else {
			indexes[key] = len(groups)
			groups = append(groups, []model.Finding{f})
		}
	}
	return groups
}

func (o Options) headline(f model.Finding) string {
	var b strings.Builder
	if f.File != "" {
		where := f.Where()
		// Editors read Go's own form.
		if f.Col > 0 && strings.HasSuffix(f.File, ".go") {
			where += fmt.Sprintf(":%d", f.Col)
		}
		b.WriteString(o.Paint(Bold, where) + ": ")
	}
	switch {
	case f.Excepted:
		b.WriteString(o.Paint(Faint, "excepted"))
	case f.Severity == model.Error:
		b.WriteString(o.Paint(Red, string(f.Severity)))
	default:
		b.WriteString(o.Paint(Yellow, string(f.Severity)))
	}
	fmt.Fprintf(&b, ": %s %s\n", EscapeCommands(render.Safe(f.Summary())), o.Paint(Faint, "("+f.Rule+")"))
	return b.String()
}

func explanation(f model.Finding) string {
	if f.Excepted {
		return Indented("reason: "+f.Reason, 4)
	}
	first, rest, _ := strings.Cut(f.Fix, "\n")
	return Indented("fix: "+first, 4) + Indented(rest, 6) + Indented("users see: "+f.Effect, 4)
}

// SkipsAndNotes returns the skips and the notes as text.
func (o Options) SkipsAndNotes(r *model.Report) string {
	var b strings.Builder
	for _, s := range r.Skipped {
		if s.EndsRun() && o.ErrorFollows {
			continue
		}
		fmt.Fprintf(&b, "%s: %s\n", o.Paint(Yellow, s.Label()), EscapeCommands(render.Safe(s.Sentence())))
	}
	for _, note := range r.Notes {
		b.WriteString(o.Paint(Faint, EscapeCommands("note: "+note)) + "\n")
	}
	return b.String()
}

// Indented returns lines of text, made safe and indented.
func Indented(text string, spaces int) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimRight(strings.Repeat(" ", spaces)+EscapeCommands(render.Safe(strings.TrimSuffix(line, "\n"))), " ") + "\n")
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

// inventory lists what became of each input, less the skips, which follow it.
func (o Options) inventory(r *model.Report) string {
	var b strings.Builder
	for _, in := range r.Inventory {
		if in.Outcome != model.OutcomeSkipped && in.Outcome != model.OutcomeRefused {
			parts := slices.DeleteFunc([]string{
				string(in.Outcome), in.Where(), in.Resource, in.Reason,
			}, func(part string) bool { return part == "" })
			b.WriteString(o.Paint(Faint, EscapeCommands(strings.Join(parts, ": "))) + "\n")
		}
	}
	return b.String()
}
