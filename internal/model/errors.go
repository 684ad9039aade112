package model

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
)

// Every error of a run matches one of these with errors.Is.
var (
	// ErrInput means bad options, config or input, or nothing to check.
	ErrInput = errors.New("bad input")
	// ErrNoVerdict means that the server did not boot, could not be reached, or timed out.
	ErrNoVerdict = errors.New("no verdict")
)

type classified struct {
	error
	class error
}

func (c classified) Unwrap() []error { return []error{c.error, c.class} }

// Inputf returns an error that matches ErrInput.
func Inputf(format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), ErrInput}
}

// NoVerdictf returns an error that matches ErrNoVerdict.
func NoVerdictf(format string, args ...any) error {
	return classified{fmt.Errorf(format, args...), ErrNoVerdict}
}

// Interrupted returns why the context has ended, as an error that matches ErrNoVerdict, or nil if it has not.
func Interrupted(ctx context.Context) error {
	if ctx.Err() != nil {
		return NoVerdictf("%w", context.Cause(ctx))
	}
	return nil
}

// Errorf returns an input error that starts with the position.
func (p Position) Errorf(format string, args ...any) error {
	return Inputf("%s: %w", p.Where(), fmt.Errorf(format, args...))
}

// FileError words a failed file operation as an input error, naming the path once.
func FileError(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return Inputf("%s: %w; check the path", path, fs.ErrNotExist)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Inputf("%s: %w", path, err)
}
