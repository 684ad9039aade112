package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func snapshotCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "snapshot [INPUT...] --snapshots DIR",
		Short: "Save the tables as text files, for check to compare with",
	}
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args, func(req *pipeline.Request) error {
			if req.Snapshots == "" {
				return model.Inputf("snapshot needs a folder: give --snapshots .colvet/snapshots, or set snapshots in %s", config.Name)
			}
			return nil
		})
		if err != nil {
			return err
		}
		warnOfGaps(cmd, result.Report)
		edits, err := applyEdits(cmd, result, result.Golden.Changes())
		sayEdits(cmd, cmd.OutOrStdout(), edits)
		if err := cmp.Or(err, result.Refusal()); err != nil {
			return err
		}
		if len(edits.Written)+len(edits.Removed) == 0 {
			say(cmd.OutOrStdout(), "the snapshots are up to date")
		}
		say(cmd.OutOrStdout(), "%s", howToCompare(result.Request))
		return nil
	}
	return cmd
}

// howToCompare says what makes check use the snapshots. It reads only the folder that its flag or the config names.
func howToCompare(req *pipeline.Request) string {
	configured := req.ConfigFile.Snapshots
	if configured != "" && repo.Absolute(configured) == repo.Absolute(req.Snapshots) {
		return "colvet check fails when a table differs from these files, so keep them in git"
	}
	configPath := cmp.Or(req.ConfigPath, filepath.Join(req.Root, config.Name))
	folder := filepath.ToSlash(repo.Relative(filepath.Dir(configPath), req.Snapshots))
	return fmt.Sprintf("Next: to have colvet check compare with these files, give it the same --snapshots, or put this line in %s:\n  snapshots: %s",
		configPath, yamlfile.Scalar(folder))
}
