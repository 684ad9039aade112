package cli

import (
	"cmp"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/cli/scaffold"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/server/plane/embedded"
	"github.com/colvet/colvet/internal/sys/spell"
)

// stamp is the tag or commit that make builds colvet from.
var stamp string

const unknownVersion = "devel"

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && stamp == "" && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return cmp.Or(stamp, unknownVersion)
}

type versions struct {
	Colvet        string `json:"colvet"`
	Kubernetes    string `json:"kubernetes"`
	SchemaVersion int    `json:"schemaVersion"`
}

func versionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "version", Short: "Print the versions of colvet, its Kubernetes and its report", Args: cobra.NoArgs}
	out := addOutputs(cmd, map[string]func(io.Writer, versions, report.Options) error{
		"json": func(w io.Writer, v versions, _ report.Options) error { return report.JSON(w, v) },
		"text": func(w io.Writer, v versions, _ report.Options) error {
			_, err := fmt.Fprintf(w, "colvet %s\nKubernetes %s (embedded API server)\nreport schema %d\n", v.Colvet, v.Kubernetes, v.SchemaVersion)
			return err
		},
	})
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return out.write(cmd, versions{version(), embedded.Kubernetes, model.SchemaVersion})
	}
	return cmd
}

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "rules [ID]", Short: "List the rules, or explain one", Args: cobra.MaximumNArgs(1), ValidArgs: rules.IDs()}
	plain := func(format func([]*rules.Rule) string) func(io.Writer, []*rules.Rule, report.Options) error {
		return func(w io.Writer, chosen []*rules.Rule, _ report.Options) error {
			_, err := io.WriteString(w, format(chosen))
			return err
		}
	}
	out := addOutputs(cmd, map[string]func(io.Writer, []*rules.Rule, report.Options) error{
		"json":     func(w io.Writer, chosen []*rules.Rule, _ report.Options) error { return report.JSON(w, chosen) },
		"markdown": plain(report.RulesPage),
		"text":     plain(report.RulesText),
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return out.write(cmd, rules.All)
		}
		if rule := rules.Find(args[0]); rule != nil {
			return out.write(cmd, []*rules.Rule{rule})
		}
		return model.Inputf("unknown rule %q; %s", args[0], spell.Hint(args[0], rules.IDs()))
	}
	return cmd
}

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Set a repository up: config, test and Makefile targets",
		Long:  "Set the repository in the current folder up. Nothing that exists is overwritten.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			pin := strings.TrimSuffix(version(), "+dirty")
			if pin == unknownVersion {
				pin = "main"
			}
			done, err := scaffold.Init(cmd.Context(), pin)
			say(cmd.OutOrStdout(), "%s", strings.Join(done.Lines, "\n"))
			sayIgnored(cmd, done.Written)
			return err
		},
	}
}
