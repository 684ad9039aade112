package cli

import (
	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/output/report"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [INPUT...]",
		Short: "Boot a server, seed it, read every table and judge it",
		Example: `  colvet check config/crd/bases --fixtures config/samples
  colvet check . -o sarif=colvet.sarif
  colvet check --builtins
  colvet check --plane cluster --group example.com`,
	}
	out := addOutputs(cmd, report.Formats)
	cmd.Flags().BoolVarP(&out.verbose, "verbose", "v", false, "list excepted findings, and what became of each input, in the text report")
	flags := addRunFlags(cmd)
	flags.addRuleFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args)
		if err != nil {
			return err
		}
		return verdict(out.write(cmd, result.Report), result.Report.Skipped, result.Report.Failed())
	}
	return cmd
}
