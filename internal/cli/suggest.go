package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
)

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "suggest [INPUT...]", Short: "Suggest columns for resources that have none, or none for their status"}
	var write, force bool
	cmd.Flags().BoolVar(&write, "write", false, "add the columns to the Go markers and plain CRD files, changing no other line")
	cmd.Flags().BoolVar(&force, "force", false, "with --write, edit a generated file even if its source cannot be edited")
	out := addOutputs(cmd, map[string]func(io.Writer, report.Suggestions, report.Options) error{
		"text": report.SuggestionsText,
		"json": func(w io.Writer, s report.Suggestions, _ report.Options) error { return report.JSON(w, s) },
	})
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args, func(req *pipeline.Request) error {
			if write && !req.StartsServer() {
				return model.Inputf("--write edits files, so it cannot work on a server of yours")
			}
			return nil
		})
		if err != nil {
			return err
		}
		warnOfGaps(cmd, result.Report)
		all := report.Suggestions{SchemaVersion: model.SchemaVersion, Suggestions: []report.Suggestion{}, AreBeingWritten: write}
		for _, s := range result.Subjects {
			if columns := s.Suggest(result.Request.Settings); len(columns) > 0 || s.NeedsColumns() {
				all.Suggestions = append(all.Suggestions, report.NewSuggestion(s, columns))
			}
		}
		err = errors.Join(out.write(cmd, all), result.Refusal())
		if !write {
			return err
		}
		plan, refused := result.Fixes.PlanSuggestions(force)
		plan.NameUnreadCopies(result.Project.Entries)
		return errors.Join(refused, err, applyPlan(cmd, result, plan))
	}
	return cmd
}
