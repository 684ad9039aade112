package cli

import (
	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/pipeline"
)

const verboseUsage = "list every warning and note, the excepted findings, and each file that was read or left out"

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [INPUT...]",
		Short: "Find missing and broken columns",
		Example: `  colvet check
  colvet check config/crd/bases --fixtures config/samples
  colvet check . -o sarif=colvet.sarif
  colvet check --builtins
  colvet check --plane cluster --group example.com`,
	}
	out := addOutputs(cmd, report.Formats)
	cmd.Flags().BoolVarP(&out.verbose, "verbose", "v", false, verboseUsage)
	flags := addRunFlags(cmd)
	flags.addRuleFlag(cmd)
	var isConverted bool
	cmd.Flags().BoolVar(&isConverted, "converted", false, "check the tables that colvettest writes to standard input")
	_ = cmd.Flags().MarkHidden("converted")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		result, err := flags.run(cmd, args, func(req *pipeline.Request) error {
			if !isConverted {
				return nil
			}
			return req.JudgeConverted(cmd.InOrStdin())
		})
		if err != nil {
			return err
		}
		return writeVerdict(cmd, out, result)
	}
	return cmd
}

func writeVerdict(cmd *cobra.Command, out *outputs[*model.Report], result *pipeline.Result) error {
	r, err := result.ReportWithFixes(cmd.Context())
	if err != nil {
		return err
	}
	return verdict(out.write(cmd, r), r.Skipped, r.Failed())
}
