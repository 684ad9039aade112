package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/input/manifest"
	"github.com/colvet/colvet/internal/judge/fix"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
)

func fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix [INPUT...]",
		Short: "Apply the fixes, then check again",
		Long: `Apply the safe fixes to the Go markers, or to a CRD that is written by hand, and update the
generated CRDs and their copies to match. Then check again, and exit as check does.`,
		Example: `  colvet fix
  colvet fix --unsafe --diff`,
	}
	var withUnsafe, onlyDiff bool
	cmd.Flags().BoolVar(&withUnsafe, "unsafe", false, "also apply the fixes that need review: guesses, and new or removed columns")
	cmd.Flags().BoolVar(&onlyDiff, "diff", false, "print a diff that git apply takes, and write nothing")
	out := addOutputs(cmd, report.Formats)
	cmd.Flags().BoolVarP(&out.verbose, "verbose", "v", false, verboseUsage)
	flags := addRunFlags(cmd)
	flags.addRuleFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args, func(r *pipeline.Request) error {
			if !r.StartsServer() || slices.Contains(r.Inputs, manifest.Stdin) {
				return model.Inputf("fix edits files, so it cannot work on standard input or on a server of yours")
			}
			return nil
		})
		if err != nil {
			return err
		}
		plan, err := result.Fixes.Plan(cmd.Context(), withUnsafe)
		if err != nil {
			return err
		}
		plan.NameUnreadCopies(result.Project.Entries)
		if onlyDiff {
			sayLeft(cmd, plan)
			return verdict(printDiff(cmd.OutOrStdout(), plan.Changes()), result.Report.Skipped, result.Report.Failed())
		}
		if err := applyPlan(cmd, result, plan); err != nil {
			return err
		}
		if len(plan.Steps) > 0 {
			if result, err = pipeline.Run(cmd.Context(), result.Request); err != nil {
				return err
			}
		}
		return writeVerdict(cmd, out, result)
	}
	return cmd
}

// applyPlan makes the edits, and says what it did and what it left.
func applyPlan(cmd *cobra.Command, result *pipeline.Result, plan *fix.Plan) error {
	sayLeft(cmd, plan)
	edits, err := applyEdits(cmd, result, plan.Changes())
	if err == nil {
		for _, step := range plan.Steps {
			say(cmd.ErrOrStderr(), "%s: %s", step.Subject, step.Title)
		}
	}
	sayEdits(cmd, cmd.ErrOrStderr(), edits)
	return err
}

func sayLeft(cmd *cobra.Command, plan *fix.Plan) {
	for _, note := range plan.Notes {
		say(cmd.ErrOrStderr(), "note: %s", note)
	}
	for _, reason := range plan.Left {
		say(cmd.ErrOrStderr(), "not fixed: %s", reason)
	}
}

// printDiff spells paths from the repository's root, as git does.
func printDiff(w io.Writer, changes []edit.Change) error {
	root := repo.RealPath(cmp.Or(repo.Root("."), "."))
	var b strings.Builder
	for _, change := range changes {
		outcome, err := edit.Preview(change)
		if err != nil {
			return err
		}
		path := filepath.ToSlash(repo.Relative(root, repo.RealPath(change.Path)))
		from, to := quotedForGit("a/"+path), quotedForGit("b/"+path)
		if hunks := udiff.Unified(from, to, string(outcome.Before), string(outcome.After)); hunks != "" {
			fmt.Fprintf(&b, "diff --git %s %s\n%s", from, to, hunks)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func quotedForGit(path string) string {
	if strings.ContainsAny(path, " \t\n\"\\") {
		return strconv.Quote(path)
	}
	return path
}
