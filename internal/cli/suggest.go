package cli

import (
	"errors"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/cure"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/schema/crd"
)

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "suggest [INPUT...]", Short: "Propose columns for resources that show only the default ones"}
	var write, force bool
	cmd.Flags().BoolVar(&write, "write", false, "add the columns to the Go markers and plain CRD files, changing no other line")
	cmd.Flags().BoolVar(&force, "force", false, "with --write, edit a generated file even if its source cannot be edited")
	out := addOutputs(cmd, map[string]func(io.Writer, report.Suggestions, report.Options) error{
		"text": report.SuggestionsText,
		"json": func(w io.Writer, s report.Suggestions, _ report.Options) error { return report.JSON(w, s) },
	})
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var settings config.Settings
		result, err := flags.run(cmd, args, func(req *pipeline.Request) error {
			if settings = req.Settings; write && (req.Plane == model.PlaneCluster || req.Etcd != "") {
				return model.Inputf("--write edits files, so it needs a plane that colvet starts")
			}
			return nil
		})
		if err != nil {
			return err
		}
		warnOfGaps(cmd, result.Report)
		all := report.Suggestions{SchemaVersion: model.SchemaVersion, Suggestions: []report.Suggestion{}}
		var refusals []error
		var edits cure.Edits
		for _, s := range result.Subjects {
			if s.Version == nil || !s.ShowsOnlyDefaults() {
				continue
			}
			columns := s.Suggest(settings)
			all.Suggestions = append(all.Suggestions, report.NewSuggestion(s, columns))
			if write && len(columns) > 0 {
				refusals = append(refusals, planColumns(&edits, s, suggest.Specs(columns), force))
			}
		}
		refusals = append(refusals, out.write(cmd, all), result.Refusal())
		for _, change := range edits.Changes() {
			written, err := edit.Apply(cmd.Context(), change)
			sayEdits(cmd.ErrOrStderr(), written)
			refusals = append(refusals, err)
		}
		return errors.Join(refusals...)
	}
	return cmd
}

// planColumns edits a CRD, its markers, and the copies that were equal to it, so that they stay so.
func planColumns(edits *cure.Edits, s *rules.Subject, columns []crd.Spec, force bool) error {
	// A later copy has no Go type, but its original's markers are edited too.
	hasSource := s.FromGo() || s.Original != nil && s.Controller != nil
	if s.Generated() && !hasSource && !force {
		return s.Version.Definition.Pos.Errorf("the file is generated, and the next generation would undo an edit; " +
			"add the columns to its source, or use --force")
	}
	edits.Add(s, s.Revised(rules.Offer{Columns: crd.Unchanged(s.Version.Specs()).Inserting(0, columns...)}, time.Now()))
	return cure.WhyNotEditable(s, true)
}
