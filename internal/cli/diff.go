package cli

import (
	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/diff"
	"github.com/colvet/colvet/internal/model"
)

func diffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff --base REF_OR_DIR [INPUT...]",
		Short: "Show what a change does to the tables, and fail only on what it brings in",
		Example: `  colvet diff --base origin/main
  colvet diff --base old/crds new/crds -o markdown`,
	}
	var base string
	var forbidExceptions bool
	cmd.Flags().StringVar(&base, "base", "", "a git `ref`, meaning its merge base with HEAD, or a folder")
	cmd.Flags().BoolVar(&forbidExceptions, "no-new-exceptions", false, "fail if the change adds or widens an exception")
	out := addOutputs(cmd, diff.Formats)
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if base == "" {
			return model.Inputf("diff needs --base, a git ref such as origin/main or a folder")
		}
		req, done, err := flags.request(cmd, args)
		if err != nil {
			return err
		}
		d, err := diff.Run(cmd.Context(), req, base, forbidExceptions)
		if done(); err != nil {
			return err
		}
		return verdict(out.write(cmd, d), d.Skipped, d.Failed)
	}
	return cmd
}
