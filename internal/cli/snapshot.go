package cli

import (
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
		written, removed, err := result.Golden.Update()
		for _, path := range written {
			say(cmd.OutOrStdout(), "wrote %s", path)
		}
		for _, path := range removed {
			say(cmd.OutOrStdout(), "removed %s", path)
		}
		if err == nil && len(written)+len(removed) == 0 {
			say(cmd.OutOrStdout(), "the golden tables are up to date")
		}
		return err
	}
	return cmd
}
