package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/spell"
)

func exceptionsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "exceptions", Short: "Accept today's errors, or delete exceptions that are no longer needed", Args: cobra.NoArgs, RunE: needsCommand,
	}
	cmd.AddCommand(addCommand(), pruneCommand())
	return cmd
}

func addCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add [INPUT...] --reason TEXT",
		Short: "Add an exception for each finding that fails today, so that only new ones fail",
		Long:  "Add an exception for each finding that fails today. They go in .colvet/exceptions, or the first --exceptions path.",
	}
	var reason, expires string
	var only []string
	cmd.Flags().StringVar(&reason, "reason", "", "why the findings are accepted")
	cmd.Flags().StringVar(&expires, "expires", "", "`date` after which the entries are reported, as YYYY-MM-DD")
	cmd.Flags().StringArrayVar(&only, "rule", nil, "only this `rule`'s findings, warnings too; repeats")
	complete(cmd, "rule", rules.Exceptable()...)
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if strings.TrimSpace(reason) == "" {
			return model.Inputf("an exception needs a --reason")
		}
		if _, err := time.Parse(time.DateOnly, expires); err != nil && expires != "" {
			return model.Inputf("--expires is %q; write a date as YYYY-MM-DD", expires)
		}
		for _, id := range only {
			if !slices.Contains(rules.Exceptable(), id) {
				return model.Inputf("%q is not a rule that can have an exception; %s", id, spell.Hint(id, rules.Exceptable()))
			}
		}
		result, err := flags.run(cmd, args)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(result.Report.Findings, lacksSnapshot) {
			say(cmd.ErrOrStderr(), "a missing snapshot gets no exception; run colvet snapshot")
		}
		entries := exception.For(toExcept(result.Report.Findings, only), result.Request.Resources, reason, expires)
		changes, err := exception.Add(result.Request.Exceptions[0], entries)
		if err != nil {
			return err
		}
		summary := "added " + model.Count(len(entries), "exception")
		if len(entries) == 0 && len(only) == 0 {
			summary += "; to accept a warning, give its --rule"
		}
		return editExceptions(cmd, result, changes, summary)
	}
	return cmd
}

// toExcept returns the findings of the rules that were named, or else those that fail.
func toExcept(findings []model.Finding, onlyRules []string) []model.Finding {
	var chosen []model.Finding
	for _, f := range findings {
		isWanted := f.Failing
		if len(onlyRules) > 0 {
			isWanted = slices.Contains(onlyRules, f.Rule)
		}
		isAllowed := slices.Contains(rules.Exceptable(), f.Rule) && !lacksSnapshot(f)
		if isWanted && isAllowed && !f.Excepted {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// lacksSnapshot tells the finding whose exception would hide every later change of the table.
func lacksSnapshot(f model.Finding) bool { return f.Data.GoldenMissing && !f.Excepted }

func pruneCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "prune [INPUT...]", Short: "Delete the exceptions that are no longer needed"}
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args)
		if err != nil {
			return err
		}
		return editExceptions(cmd, result, exception.Prune(result.Stale), "pruned "+model.Count(len(result.Stale), "stale exception"))
	}
	return cmd
}

func editExceptions(cmd *cobra.Command, result *pipeline.Result, changes []edit.Change, summary string) error {
	fmt.Fprint(cmd.ErrOrStderr(), report.Options{ErrorFollows: true}.AllSkips(result.Report.Skipped))
	edits, err := applyEdits(cmd, result, changes)
	sayEdits(cmd, cmd.OutOrStdout(), edits)
	if err != nil {
		return err
	}
	say(cmd.OutOrStdout(), "%s", summary)
	return result.Refusal()
}
