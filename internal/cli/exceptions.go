package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

func exceptionsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "exceptions", Short: "Add exceptions for today's errors, or prune stale ones", Args: cobra.NoArgs, RunE: needsCommand}
	cmd.AddCommand(addCommand(), pruneCommand())
	return cmd
}

func addCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add [INPUT...] --reason TEXT",
		Short: "Except today's failing findings, so that only new ones fail",
		Long:  "Except today's failing findings. Entries go to the first --exceptions path.",
	}
	var reason string
	var only []string
	cmd.Flags().StringVar(&reason, "reason", "", "why the findings may stand")
	cmd.Flags().StringArrayVar(&only, "rule", nil, "only this `rule`'s findings, warnings too; repeats")
	complete(cmd, "rule", rules.Exceptable()...)
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if strings.TrimSpace(reason) == "" {
			return model.Inputf("an exception needs a --reason")
		}
		for _, id := range only {
			if !slices.Contains(rules.Exceptable(), id) {
				return model.Inputf("%q is not a rule that can be excepted; %s", id, spell.Hint(id, rules.Exceptable()))
			}
		}
		var target string
		result, err := flags.run(cmd, args, func(req *pipeline.Request) error {
			target = req.Exceptions[0]
			return nil
		})
		if err != nil {
			return err
		}
		entries := exception.For(slices.DeleteFunc(result.Report.Findings, func(f model.Finding) bool {
			chosen := f.Failing && len(only) == 0 || slices.Contains(only, f.Rule)
			return f.Excepted || !chosen || !slices.Contains(rules.Exceptable(), f.Rule)
		}), reason)
		files, err := exception.Add(target, entries)
		return sayEdits(cmd, files, "added "+model.Count(len(entries), "exception"), err)
	}
	return cmd
}

func pruneCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "prune [INPUT...]", Short: "Delete stale exceptions, and nothing else"}
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args)
		if err != nil {
			return err
		}
		files, err := exception.Prune(result.Stale)
		return sayEdits(cmd, files, "pruned "+model.Count(len(result.Stale), "stale exception"), err)
	}
	return cmd
}

func sayEdits(cmd *cobra.Command, files []string, summary string, err error) error {
	for _, file := range files {
		if repo.Exists(file) {
			say(cmd.OutOrStdout(), "wrote %s", file)
		} else {
			say(cmd.OutOrStdout(), "removed %s", file)
		}
	}
	if err == nil {
		say(cmd.OutOrStdout(), "%s", summary)
	}
	return err
}
