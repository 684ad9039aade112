package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

// text writes the report for a person at a terminal, who sees its end first. So what fails the run comes last.
func text(w io.Writer, r *model.Report, opts Options) error {
	parts := []string{
		Indented(countsByGroup(r.Findings), 0),
		opts.inventory(r) + opts.Notes(r) + opts.Skips(r.Skipped, false),
		opts.Findings(r.Findings) + opts.Skips(r.Skipped, true),
		opts.LastLine(r.Failed(), tally(r), opts.nextStep(r)),
	}
	_, err := io.WriteString(w, strings.Join(nonEmpty(parts...), "\n"))
	return err
}

func nonEmpty(texts ...string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// LastLine gives the verdict, what it rests on, and what to do next.
func (o Options) LastLine(failed bool, tally, next string) string {
	style := Green
	if failed {
		style = Red
	}
	return fmt.Sprintf("%s: %s. %s\n", o.Paint(style, Verdict(failed)), render.Safe(tally), next)
}

// Skips returns as text the skips that fail the run, or else those that do not.
func (o Options) Skips(skips []model.Skip, failing bool) string {
	var b strings.Builder
	for _, s := range skips {
		isToldLater := s.EndsRun() && o.ErrorFollows
		if s.Failing == failing && !isToldLater {
			fmt.Fprintf(&b, "%s: %s\n", o.Paint(Yellow, s.Label()), EscapeCommands(render.Safe(s.Sentence())))
		}
	}
	return b.String()
}

// AllSkips returns every skip as text, the failing ones last.
func (o Options) AllSkips(skips []model.Skip) string {
	return o.Skips(skips, false) + o.Skips(skips, true)
}

// Notes returns the notes as text.
func (o Options) Notes(r *model.Report) string {
	var b strings.Builder
	for _, note := range r.NotesToShow(o.Verbose) {
		b.WriteString(o.Paint(Faint, EscapeCommands("note: "+note)) + "\n")
	}
	return b.String()
}

// inventory lists, for -v, what became of each input. The skips are left to Skips.
func (o Options) inventory(r *model.Report) string {
	if !o.Verbose {
		return ""
	}
	var b strings.Builder
	for _, in := range r.Inventory {
		if in.Outcome != model.OutcomeSkipped && in.Outcome != model.OutcomeRefused {
			line := strings.Join(nonEmpty(string(in.Outcome), in.Where(), in.Resource, in.Reason), ": ")
			b.WriteString(o.Paint(Faint, EscapeCommands(line)) + "\n")
		}
	}
	return b.String()
}
