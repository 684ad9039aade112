package cli

import (
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "suggest [INPUT...]", Short: "Propose columns for resources that show only the default ones"}
	var write, force bool
	cmd.Flags().BoolVar(&write, "write", false, "add the columns to plain CRD files, changing no other line")
	cmd.Flags().BoolVar(&force, "force", false, "with --write, edit generated files too")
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
		byFile := map[string][]edit.ColumnEdit{}
		for _, s := range result.Subjects {
			if s.Version == nil || !s.ShowsOnlyDefaults() {
				continue
			}
			columns := s.Suggest(settings)
			all.Suggestions = append(all.Suggestions, report.NewSuggestion(s, columns))
			if write && len(columns) > 0 {
				refusals = append(refusals, planColumns(byFile, s, suggest.Specs(columns), force))
			}
		}
		refusals = append(refusals, out.write(cmd, all), result.Refusal())
		for _, file := range slices.Sorted(maps.Keys(byFile)) {
			edits, err := edit.Apply(cmd.Context(), edit.Columns(byFile[file]))
			sayEdits(cmd.ErrOrStderr(), edits)
			refusals = append(refusals, err)
		}
		return errors.Join(refusals...)
	}
	return cmd
}

// planColumns edits a CRD and the copies that were equal to it, so that they stay so.
func planColumns(byFile map[string][]edit.ColumnEdit, s *rules.Subject, columns []crd.Spec, force bool) error {
	if s.Generated() && !force {
		return s.Version.Definition.Pos.Errorf("the file is generated, and the next generation would undo an edit; add the markers to the Go type, or use --force")
	}
	var refusals []error
	for _, d := range append([]*crd.Definition{s.Version.Definition}, s.Version.Definition.Copies...) {
		v := d.Version(s.Version.Name)
		if v.Layout == nil || d.Legacy || !repo.Exists(v.Layout.File) {
			refusals = append(refusals, d.Pos.Errorf("%s is not a v1 CRD in a plain file, so it cannot be edited; add the columns to its source", d.Name))
			continue
		}
		byFile[v.Layout.File] = append(byFile[v.Layout.File], edit.ColumnEdit{Layout: v.Layout, Old: v.Specs(), New: crd.Unchanged(v.Specs()).Inserting(0, columns...)})
	}
	return errors.Join(refusals...)
}
