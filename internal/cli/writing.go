package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// applyEdits clears what a killed run left in the project, and then makes the changes.
func applyEdits(cmd *cobra.Command, result *pipeline.Result, changes []edit.Change) (edit.Result, error) {
	files := result.Project.AllFiles(cmd.Context())
	for _, dir := range slices.Concat(result.Request.Exceptions, []string{result.Request.Snapshots}) {
		if dir == "" {
			continue
		}
		for _, f := range listing.Everything(cmd.Context(), dir).Files {
			files = append(files, f.Path)
		}
	}
	if err := edit.RemoveLeftovers(cmd.Context(), files); err != nil {
		return edit.Result{}, err
	}
	return edit.Apply(cmd.Context(), changes...)
}

func sayEdits(cmd *cobra.Command, w io.Writer, result edit.Result) {
	for _, file := range result.Written {
		say(w, "wrote %s", file)
	}
	for _, file := range result.Removed {
		say(w, "removed %s", file)
	}
	sayIgnored(cmd, result.Written)
}

// sayIgnored warns of files that would pass the check here and be missing in CI.
func sayIgnored(cmd *cobra.Command, written []string) {
	if ignored := repo.Ignored(cmd.Context(), written); len(ignored) > 0 {
		say(cmd.ErrOrStderr(), "note: git ignores %s, so a commit will lack that; if CI needs it, use git add --force", model.Some(ignored, 3))
	}
}
