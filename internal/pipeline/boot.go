package pipeline

import (
	"cmp"
	"context"
	"errors"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// booting is a server that may not be ready yet. Either abandon or observe must be called, and stops it.
type booting struct {
	wait   func() (server.Reader, error)
	cancel context.CancelCauseFunc
}

func boot(ctx context.Context, fail context.CancelCauseFunc, opts server.Options) booting {
	wait := parallel.Start(func() (server.Reader, error) { return server.Open(ctx, fail, opts) })
	return booting{wait: wait, cancel: fail}
}

// abandon stops the server of a run that ended before it was needed, and returns the run's error.
func (b booting) abandon(ctx context.Context, err error) error {
	err = cmp.Or(context.Cause(ctx), err)
	b.cancel(nil)
	reader, bootErr := b.wait()
	if bootErr == nil {
		reader.Stop()
	}
	return classify(err, bootErr, "")
}

func (b booting) observe(ctx context.Context, plan server.Plan) (*server.Observation, error) {
	reader, bootErr := b.wait()
	if bootErr != nil {
		return nil, classify(cmp.Or(context.Cause(ctx), bootErr), bootErr, "")
	}
	observed, err := parallel.Guard(func() (*server.Observation, error) { return reader.Observe(ctx, plan) })
	err = cmp.Or(context.Cause(ctx), err)
	return observed, classify(err, nil, reader.Stop())
}

// classify makes every error an input error or no verdict.
func classify(err, bootErr error, log string) error {
	switch {
	case err == nil || errors.Is(err, model.ErrInput):
		return err
	case errors.Is(bootErr, err):
		// The boot's own error has the log.
		return bootErr
	}
	return model.NoVerdictf("%w%s", err, log)
}

func (b booting) release(ctx context.Context) (string, error) {
	reader, err := b.wait()
	if err != nil {
		return "", err
	}
	return reader.Release(ctx)
}
