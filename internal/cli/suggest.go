package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/atomicfile"
)

func suggestCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "suggest [INPUT...]", Short: "Propose columns for resources that show only the default ones"}
	var write bool
	var editor suggest.Editor
	cmd.Flags().BoolVar(&write, "write", false, "add the columns to plain CRD files, changing no other line")
	cmd.Flags().BoolVar(&editor.Force, "force", false, "with --write, edit generated files too")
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
		for _, s := range result.Subjects {
			if s.Version == nil || !s.ShowsOnlyDefaults() {
				continue
			}
			columns := s.Suggest(settings)
			all.Suggestions = append(all.Suggestions, report.NewSuggestion(s, columns))
			if write && len(columns) > 0 {
				refusals = append(refusals, addToCopies(&editor, s.Version, suggest.Specs(columns)))
			}
		}
		if err := errors.Join(out.write(cmd, all), save(cmd, &editor)); err != nil {
			return err
		}
		return errors.Join(refusals...)
	}
	return cmd
}

// addToCopies edits a CRD and the copies that were equal to it, so that they stay so.
func addToCopies(editor *suggest.Editor, v *crd.Version, columns []crd.Spec) error {
	if err := editor.Add(v, columns); err != nil {
		return err
	}
	var refusals []error
	for _, twin := range v.Definition.Copies {
		refusals = append(refusals, editor.Add(twin.Version(v.Name), columns))
	}
	return errors.Join(refusals...)
}

func save(cmd *cobra.Command, editor *suggest.Editor) error {
	for _, file := range editor.Files {
		data, err := file.Bytes()
		if err == nil {
			err = atomicfile.Write(file.Name, data)
		}
		if err != nil {
			return err
		}
		say(cmd.ErrOrStderr(), "wrote %s", file.Name)
	}
	return nil
}
