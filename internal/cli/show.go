package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/schema/render"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show [INPUT...]", Short: "Print the tables as kubectl does"}
	var wide bool
	cmd.Flags().BoolVar(&wide, "wide", false, "print the columns of kubectl get -o wide too")
	out := addOutputs(cmd, map[string]func(io.Writer, *model.Report, report.Options) error{
		"text": func(w io.Writer, r *model.Report, opts report.Options) error { return showTables(w, r, opts, wide) },
		"wide": func(w io.Writer, r *model.Report, opts report.Options) error { return showTables(w, r, opts, true) },
		"json": report.Formats["json"],
	})
	cmd.Flags().BoolVarP(&out.verbose, "verbose", "v", false, "say under each table who fills its columns")
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// To ask for the tables is to ask for their values.
		flags.ShowValues = true
		result, err := flags.run(cmd, args)
		if err != nil {
			return err
		}
		warnOfGaps(cmd, result.Report)
		r, err := result.ReportWithFixes(cmd.Context())
		if err != nil {
			return err
		}
		return cmp.Or(out.write(cmd, r), result.Refusal())
	}
	return cmd
}

// warnOfGaps tells, beside a command's own output, what is missing from the tables that it worked on.
func warnOfGaps(cmd *cobra.Command, r *model.Report) {
	opts := report.Options{Color: wantsColor(cmd.ErrOrStderr()), ErrorFollows: true}
	for _, f := range r.Findings {
		if !f.Excepted && (f.Rule == rules.InvalidFixtureID || f.Rule == rules.BrokenTableID) {
			fmt.Fprint(cmd.ErrOrStderr(), opts.Finding(f))
		}
	}
	fmt.Fprint(cmd.ErrOrStderr(), opts.SkipsAndNotes(r))
}

func showTables(w io.Writer, r *model.Report, opts report.Options, wide bool) error {
	var parts []string
	tables := report.ReadTables(r)
	for i, t := range tables {
		title := "# " + t.Subject()
		if isCopy := func(j int) bool { return j >= 0 && j < len(tables) && tables[j].Subject() == t.Subject() }; isCopy(i-1) ||
			isCopy(i+1) {
			title += " in " + t.File
		}
		if n := len(slices.DeleteFunc(slices.Clone(t.Rows), func(r model.Row) bool { return r.Origin != model.OriginGenerated })); n > 0 {
			title += " (" + model.Count(n, "generated row") + ")"
		}
		if n := len(slices.DeleteFunc(slices.Clone(t.Rows), func(r model.Row) bool { return len(r.Completed) == 0 })); n > 0 {
			title += " (" + model.Count(n, "sample") + " completed with a generated status)"
		}
		part := opts.Paint(report.Bold, title) + "\n" + render.Table(t, wide)
		for _, c := range t.Columns {
			if opts.Verbose && (wide || !c.Wide) {
				part += report.Indented(strings.ToUpper(c.Name)+" is filled by "+c.FilledBy.String(), 2)
			}
		}
		parts = append(parts, part)
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}
