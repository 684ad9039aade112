// Package parallel runs independent pieces of work with results that do not depend on timing.
// Map takes items and a function, and returns the results in the items' order. A panic in the work comes back as an error.
package parallel

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/colvet/colvet/internal/model"
)

// Map calls work on each item, on at most workers goroutines. It returns the results in order, or the
// error of the earliest item that failed.
func Map[T, R any](ctx context.Context, workers int, items []T, work func(T) (R, error)) ([]R, error) {
	results := make([]R, len(items))
	errs := make([]error, len(items))
	// The group's context ends at the first error. Earlier items have all started by then.
	group, stopped := errgroup.WithContext(ctx)
	// A goroutine for each item would grow a new stack each time, and most items are small.
	var taken atomic.Int64
	workThrough := func() error {
		for stopped.Err() == nil {
			i := int(taken.Add(1)) - 1
			if i >= len(items) {
				break
			}
			results[i], errs[i] = Guard(func() (R, error) { return work(items[i]) })
			if errs[i] != nil {
				return errs[i]
			}
		}
		return nil
	}
	for range min(workers, len(items)) {
		group.Go(workThrough)
	}
	_ = group.Wait()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	for _, err := range errs {
		if err != nil {
			return nil, err
		}
	}
	return results, nil
}

// Await runs work on a goroutine of its own, but waits only so long for it once the context has ended.
func Await[R any](ctx context.Context, timeout time.Duration, work func() (R, error)) (R, error) {
	type outcome struct {
		result R
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		// This also covers work that ends its goroutine, as t.FailNow does.
		o := outcome{err: errors.New("the work was abandoned")}
		defer func() { done <- o }()
		o.result, o.err = Guard(work)
	}()
	var o outcome
	select {
	case o = <-done:
	case <-ctx.Done():
		select {
		case o = <-done:
		case <-time.After(timeout):
			o.err = context.Cause(ctx)
		}
	}
	return o.result, o.err
}

// Guard turns a panic into an error, so that servers are stopped and a caller's process lives on.
func Guard[R any](work func() (R, error)) (result R, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = model.NoVerdictf("internal error, please report it: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}

// Start runs work on a goroutine of its own. The function that it returns waits for the result.
func Start[R any](work func() (R, error)) (wait func() (R, error)) {
	var result R
	var err error
	var running sync.WaitGroup
	running.Go(func() { result, err = Guard(work) })
	return func() (R, error) {
		running.Wait()
		return result, err
	}
}
