package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
)

func snapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot [INPUT...] --snapshots DIR",
		Short: "Write golden tables, which check --snapshots compares",
	}
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args, func(req *pipeline.Request) error {
			if req.Snapshots == "" {
				return model.Inputf("snapshot needs a folder: give --snapshots, or set snapshots in the config")
			}
			return nil
		})
		if err != nil {
			return err
		}
		warnOfGaps(cmd, result.Report)
		edits, err := applyEdits(cmd, result, result.Golden.Changes())
		sayEdits(cmd, cmd.OutOrStdout(), edits)
		if err = cmp.Or(err, result.Refusal()); err == nil && len(edits.Written)+len(edits.Removed) == 0 {
			say(cmd.OutOrStdout(), "the golden tables are up to date")
		}
		return err
	}
	return cmd
}
