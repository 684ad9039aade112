package cli

import (
	"cmp"
	"fmt"
	"io"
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
	// Only some of the callers have -v.
	verbose, _ := cmd.Flags().GetBool("verbose")
	opts := report.Options{Color: wantsColor(cmd.ErrOrStderr()), ErrorFollows: true, Verbose: verbose}
	for _, f := range r.Findings {
		losesRows := f.Rule == rules.InvalidFixtureID || f.Rule == rules.BrokenTableID
		if losesRows && !f.Excepted {
			fmt.Fprint(cmd.ErrOrStderr(), opts.Finding(f))
		}
	}
	fmt.Fprint(cmd.ErrOrStderr(), opts.Notes(r)+opts.AllSkips(r.Skipped))
}

func showTables(w io.Writer, r *model.Report, opts report.Options, wide bool) error {
	tables := report.ReadTables(r)
	copies := map[string]int{}
	for _, t := range tables {
		copies[t.Subject()]++
	}
	var parts []string
	for _, t := range tables {
		title := "# " + t.Subject()
		if copies[t.Subject()] > 1 {
			title += " in " + t.File
		}
		part := opts.Paint(report.Bold, title+madeUpRows(t)) + "\n" + render.Table(t, wide)
		if opts.Verbose {
			part += whoFills(t, wide)
		}
		parts = append(parts, part)
	}
	_, err := io.WriteString(w, strings.Join(parts, "\n"))
	return err
}

// madeUpRows keeps a reader from taking colvet's own values for real ones.
func madeUpRows(t model.Table) string {
	var generated, completed int
	for _, row := range t.Rows {
		if row.Origin == model.OriginGenerated {
			generated++
		}
		if len(row.Completed) > 0 {
			completed++
		}
	}
	text := ""
	if generated > 0 {
		text += " (" + model.Count(generated, "generated row") + ")"
	}
	if completed > 0 {
		text += " (" + model.Count(completed, "sample") + " with a generated status)"
	}
	return text
}

func whoFills(t model.Table, wide bool) string {
	text := ""
	for _, c := range t.Columns {
		isShown := wide || !c.Wide
		if isShown && !c.IsNameOrAge() {
			text += report.Indented(strings.ToUpper(c.Name)+" is "+c.FilledBy.String(), 2)
		}
	}
	return text
}
