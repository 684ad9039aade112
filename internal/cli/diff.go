package cli

import (
	"bytes"
	"cmp"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/diff"
	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/output/report"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff --base BASE [INPUT...]",
		Short: "Show what a change does to the tables, and fail only on new problems",
		Example: `  colvet diff --base origin/main
  colvet diff --base old/crds new/crds -o markdown
  colvet diff --base last-night.json --plane cluster`,
	}
	var base, save string
	var forbidExceptions bool
	cmd.Flags().StringVar(&base, "base", "", "what to compare with: a git `ref` (its merge base with HEAD), a folder, or a saved report")
	cmd.Flags().BoolVar(&forbidExceptions, "no-new-exceptions", false, "fail if the change adds or widens an exception, or weakens the config")
	cmd.Flags().StringVar(&save, "save", "", "`file` to save this run's report in, as the base of a later diff")
	out := addOutputs(cmd, diffs.Formats)
	cmd.Flags().BoolVarP(&out.verbose, "verbose", "v", false, "list every warning and note")
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if base == "" {
			return model.Inputf("diff needs --base, a git ref such as origin/main, a folder, or a saved report")
		}
		if err := out.spare(base, save); err != nil {
			return err
		}
		req, done, err := flags.request(cmd, args)
		if err != nil {
			return err
		}
		d, err := diff.Run(cmd.Context(), req, base, save, forbidExceptions)
		done()
		if d == nil {
			return err
		}
		return verdict(cmp.Or(out.write(cmd, d), saveReport(cmd, save, d.ToSave), err), d.Skipped, d.Failed)
	}
	return cmd
}

func saveReport(cmd *cobra.Command, file string, r *model.Report) error {
	if file == "" {
		return nil
	}
	var encoded bytes.Buffer
	if err := report.JSON(&encoded, r); err != nil {
		return err
	}
	if err := edit.WriteReport(cmd.Context(), file, encoded.Bytes()); err != nil {
		return err
	}
	sayIgnored(cmd, []string{file})
	return nil
}
