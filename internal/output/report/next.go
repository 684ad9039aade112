package report

import (
	"cmp"
	"slices"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
)

// nextStep is the end of check's last line.
func (o Options) nextStep(r *model.Report) string {
	orAccept := ", or accept them with " + o.command("colvet exceptions add --reason TEXT")
	if step := o.NextStep(r.Findings, r.Skipped, orAccept); step != "" {
		return step
	}
	if unknownColumns(r) > 0 {
		return "Nothing to fix; " + o.command("colvet show -v") + " says more about each column"
	}
	return "Nothing to fix"
}

// NextStep names the one thing to do about the findings and skips: about those that fail the run, if any does.
// It is empty if nothing needs doing. orElse follows the advice to fix findings by hand.
func (o Options) NextStep(findings []model.Finding, skips []model.Skip, orElse string) string {
	open := slices.DeleteFunc(slices.Clone(findings), func(f model.Finding) bool { return f.Excepted })
	failing := slices.DeleteFunc(slices.Clone(open), func(f model.Finding) bool { return !f.Failing })
	switch {
	case slices.ContainsFunc(skips, model.Skip.EndsRun):
		return "Next: correct or exclude the input that could not be checked"
	case len(failing) > 0:
		return "Next: " + cmp.Or(o.fixStep(failing, open), o.updateStep(failing), "fix the findings above"+orElse)
	case slices.ContainsFunc(skips, func(s model.Skip) bool { return s.Failing }):
		return `Next: see the last "skipped" line above`
	case len(open) == 0:
		return ""
	}
	return "Next: " + cmp.Or(o.fixStep(open, open), "look over the warnings, which do not fail the run")
}

// updateStep is the command that ends all of the findings, where they are only about colvet's own files.
func (o Options) updateStep(failing []model.Finding) string {
	allOf := func(rule string) bool {
		return !slices.ContainsFunc(failing, func(f model.Finding) bool { return f.Rule != rule })
	}
	switch {
	case allOf(rules.SnapshotDriftID):
		return "if the change is intended, run " + o.command("colvet snapshot")
	case allOf(rules.StaleExceptionID):
		return "run " + o.command("colvet exceptions prune")
	}
	return ""
}

// fixStep is the run of colvet fix that ends one of the wanted findings, with a count of all that it ends. A safe run comes first.
func (o Options) fixStep(wanted, all []model.Finding) string {
	safe, unsafe := countEndedBy(all, model.SafeRun), countEndedBy(all, model.UnsafeRun)
	switch {
	case countEndedBy(wanted, model.SafeRun) > 0:
		return "run " + o.command("colvet fix") + " to fix " + model.Count(safe, "finding")
	case countEndedBy(wanted, model.UnsafeRun) > 0:
		return "run " + o.command("colvet fix --unsafe --diff") + " to review fixes for " + model.Count(safe+unsafe, "finding")
	}
	return ""
}

func countEndedBy(findings []model.Finding, run model.FixRun) int {
	count := 0
	for _, f := range findings {
		if f.EndedBy == run {
			count++
		}
	}
	return count
}

// command keeps a reader from running a bare command, which would look at other files than this run did.
func (o Options) command(text string) string {
	if o.HasInputs {
		return text + " on the same inputs"
	}
	return text
}
