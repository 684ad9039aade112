// Package cli is the command line: arguments in; reports, edits and an exit code out. Main is the entry point.
// Each command has a file, which turns its flags into a pipeline.Request, runs that, and writes the result.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
)

// The exit codes.
const (
	exitPass      = 0
	exitFindings  = 1
	exitBadInput  = 2
	exitNoVerdict = 3
)

// errFailed ends a command whose report has said all there is to say.
var errFailed = errors.New("failed")

// Main runs the command line of this process and returns its exit code.
func Main() int {
	klog.SetLogger(logr.Discard())
	tuneCollector()
	// The context lasts as long as the process: ending it would start the backstop, which could overrule the verdict.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	processBackstop.watch(ctx)
	root := newRoot()
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl colvet"}
	}
	return exitCode(root.ExecuteContext(ctx), os.Stderr)
}

func exitCode(err error, stderr io.Writer) int {
	switch {
	case err == nil:
		return exitPass
	case errors.Is(err, errFailed):
		return exitFindings
	}
	fmt.Fprint(stderr, report.Indented("colvet: "+err.Error(), 0))
	if errors.Is(err, model.ErrNoVerdict) {
		return exitNoVerdict
	}
	return exitBadInput
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "colvet",
		Short: "Check what kubectl get prints for your Kubernetes resources",
		Long: `colvet finds the columns of kubectl get that are missing, broken or never filled.
It needs no cluster: it starts an API server of its own. Begin with colvet check.

An INPUT is a file, a folder, a Helm chart, a kustomization, Go source such as ./...,
or - for standard input. With none, .colvet.yaml decides, or else colvet looks
through the repository for the project's own API.

Errors fail a run, and warnings do not. Exit codes: 0 passed, 1 failed, 2 bad input or
nothing to check, 3 the run could not finish.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          needsCommand,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return model.Inputf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(checkCommand(), fixCommand(), showCommand(), diffCommand(), snapshotCommand(), suggestCommand(), fixtureCommand(),
		exceptionsCommand(), rulesCommand(), initCommand(), versionCommand())
	return root
}

// needsCommand keeps a script that lost its command from passing.
func needsCommand(cmd *cobra.Command, _ []string) error {
	cmd.SetOut(cmd.ErrOrStderr())
	_ = cmd.Help()
	return model.Inputf("name a command")
}

func say(w io.Writer, format string, args ...any) {
	fmt.Fprint(w, report.Indented(fmt.Sprintf(format, args...), 0))
}

// verdict is how a command ends once its report is written.
func verdict(writeErr error, skips []model.Skip, failed bool) error {
	if err := cmp.Or(model.Refusal(skips), writeErr); err != nil {
		return err
	}
	if failed {
		return errFailed
	}
	return nil
}
