package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/schema/validate"
)

func fixtureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fixture [INPUT...] --resource NAME",
		Short: "Print a generated object for each served version",
		Long: "Print an object that a server accepts, CEL rules included. If a rule cannot be met,\nthe nearest object is printed, " +
			"the rule is named, and the exit code is 1.",
	}
	flags := addRunFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		req, done, err := flags.request(cmd, args)
		if err != nil {
			return err
		}
		ctx := cmd.Context()
		definitions, err := pipeline.Definitions(ctx, req)
		done()
		if err != nil {
			return err
		}
		var documents []string
		var failure error
		for _, d := range definitions {
			for _, v := range d.Versions {
				object, problems := generate.Fixture(ctx, v, validate.For(v))
				text, err := yaml.Marshal(object)
				if err = cmp.Or(context.Cause(ctx), err); err != nil {
					return model.NoVerdictf("%w", err)
				}
				if len(problems) > 0 {
					failure = errFailed
					say(cmd.ErrOrStderr(), "colvet: %s: the object does not pass validation: %s", model.Subject(d.Name, v.Name), crd.Summarize(problems))
					text = fmt.Appendf(nil, "# A server refuses this object: %s\n%s", render.Safe(crd.Summarize(problems)), text)
				}
				documents = append(documents, string(text))
			}
		}
		if len(documents) == 0 {
			return model.Inputf("nothing to generate from: fixture needs a CRD with a served version among its inputs")
		}
		_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(documents, "---\n"))
		return cmp.Or(err, failure)
	}
	return cmd
}
