package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

const (
	// repeatsToFold is how many warnings of one rule are printed as one entry. Two take no more room in full.
	repeatsToFold = 3
	// namesInFold is how many of the others that entry names.
	namesInFold = 3
	// copiesToName is how many other files a finding names without -v.
	copiesToName = 10
)

// Findings returns findings as text, with the errors last. Excepted ones need -v.
func (o Options) Findings(findings []model.Finding) string {
	var b strings.Builder
	for _, ofRule := range ByUrgency(findings) {
		switch {
		case ofRule[0].Excepted && !o.Verbose:
		case o.Folds(ofRule):
			b.WriteString(o.Finding(ofRule[0]) + Indented(MoreLikeIt(ofRule), 4))
		default:
			for _, alike := range GroupBy(ofRule, explanation) {
				b.WriteString(o.explainedOnce(alike))
			}
		}
	}
	return b.String()
}

// Finding returns one finding as text.
func (o Options) Finding(f model.Finding) string { return o.explainedOnce([]model.Finding{f}) }

// ByUrgency groups findings by rule, and puts the most urgent group last.
func ByUrgency(findings []model.Finding) [][]model.Finding {
	groups := GroupBy(findings, func(f model.Finding) string { return fmt.Sprint(urgency(f), f.Rule) })
	slices.SortStableFunc(groups, func(a, b []model.Finding) int { return cmp.Compare(urgency(a[0]), urgency(b[0])) })
	return groups
}

func urgency(f model.Finding) int {
	switch {
	case f.Excepted:
		return 0
	case f.Severity == model.Error:
		return 3
	case f.Failing:
		return 2
	}
	return 1
}

// GroupBy puts the items with one key together, and keeps the order in which each key is first met.
func GroupBy[T any](items []T, keyOf func(T) string) [][]T {
	var groups [][]T
	indexes := map[string]int{}
	for _, item := range items {
		key := keyOf(item)
		i, isKnown := indexes[key]
		if !isKnown {
			i = len(groups)
			indexes[key] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// Folds reports whether a group of ByUrgency is printed as its first finding and a count. Errors never are.
func (o Options) Folds(ofRule []model.Finding) bool {
	return !o.Verbose && ofRule[0].Severity == model.Warning && len(ofRule) >= repeatsToFold
}

// MoreLikeIt counts and names the findings of a folded group after its first.
func MoreLikeIt(ofRule []model.Finding) string {
	var names []string
	for _, f := range ofRule[1:] {
		if f.Column == "" {
			names = append(names, f.Subject())
		} else {
			names = append(names, fmt.Sprintf("%s %q", f.Subject(), f.Column))
		}
	}
	return fmt.Sprintf("%d such warnings in all; -v lists them. The others: %s", len(ofRule), model.Some(names, namesInFold))
}

// explainedOnce lists findings that have the same fix, and then gives that fix.
func (o Options) explainedOnce(alike []model.Finding) string {
	var b strings.Builder
	shownExcerpt := ""
	for _, f := range alike {
		b.WriteString(o.headline(f))
		if f.Excepted {
			continue
		}
		if f.Excerpt != "" && f.Excerpt != shownExcerpt {
			b.WriteString("    " + o.Paint(Faint, EscapeCommands(fmt.Sprintf("%d | %s", f.Line, f.Excerpt))) + "\n")
		}
		shownExcerpt = f.Excerpt
		b.WriteString(Indented(alsoIn(f, o.Verbose), 4))
	}
	if len(alike) > 1 {
		fmt.Fprintf(&b, "  for each of these %d:\n", len(alike))
	}
	return b.String() + explanation(alike[0])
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
	return Indented("users see: "+f.Effect, 4) + Indented("fix: "+first, 4) + Indented(rest, 6)
}

// details returns the lines that follow a finding's summary in the formats for tools.
func details(f model.Finding) string {
	if f.Excepted {
		return "excepted: " + f.Reason
	}
	return strings.TrimSpace("users see: " + f.Effect + "\nfix: " + f.Fix + "\n" + alsoIn(f, false))
}

// alsoIn names the equal copies that have a finding too, or is empty.
func alsoIn(f model.Finding, all bool) string {
	var files []string
	for _, place := range f.Copies {
		files = append(files, place.Where())
	}
	if len(files) == 0 {
		return ""
	}
	limit := copiesToName
	if all {
		limit = len(files)
	}
	return "also in: " + model.Some(files, limit)
}
