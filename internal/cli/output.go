package cli

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/edit"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/report"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

// outputs is the repeatable -o flag of a command whose result is a T.
type outputs[T any] struct {
	formats map[string]func(io.Writer, T, report.Options) error
	specs   []string
	verbose bool
}

// destination is one -o. An empty file is standard output.
type destination struct{ format, file string }

// clashesWith reports whether the two would spoil each other. Formats for people may share standard output.
func (d destination) clashesWith(other destination) bool {
	if !isSameFile(d.file, other.file) {
		return false
	}
	return d.file != "" || slices.Contains(exclusive, d.format) || slices.Contains(exclusive, other.format)
}

// exclusive formats are documents, which nothing else may share a stream with.
var exclusive = []string{"json", "junit", "sarif", "codequality"}

func addOutputs[T any](cmd *cobra.Command, formats map[string]func(io.Writer, T, report.Options) error) *outputs[T] {
	o := &outputs[T]{formats: formats}
	names := slices.Sorted(maps.Keys(formats))
	cmd.Flags().StringArrayVarP(&o.specs, "output", "o", nil, "`FORMAT[=FILE]`, one of "+strings.Join(names, ", ")+"; repeats (default text)")
	complete(cmd, "output", names...)
	// A bad format should not cost a whole run.
	cmd.PreRunE = func(*cobra.Command, []string) error {
		_, err := o.destinations()
		return err
	}
	return o
}

func (o *outputs[T]) destinations() ([]destination, error) {
	var all []destination
	for _, spec := range o.specs {
		format, file, hasFile := strings.Cut(spec, "=")
		switch {
		case o.formats[format] == nil:
			return nil, model.Inputf("unknown output format %q; %s", format, spell.Hint(format, slices.Sorted(maps.Keys(o.formats))))
		case hasFile && file == "":
			return nil, model.Inputf("-o %s names no file", spec)
		case meansStdout(file):
			file = ""
		}
		next := destination{format: format, file: file}
		for _, earlier := range all {
			if next.clashesWith(earlier) {
				return nil, model.Inputf("-o %s and -o %s both write to %s; give one a file of its own, as FORMAT=FILE", earlier.format,
					format, cmp.Or(file, "standard output"))
			}
		}
		all = append(all, next)
	}
	if !slices.ContainsFunc(all, func(d destination) bool { return d.file == "" }) {
		all = append(all, destination{format: "text"})
	}
	return all, nil
}

// spare refuses an output that would replace one of the files.
func (o *outputs[T]) spare(files ...string) error {
	destinations, err := o.destinations()
	for _, d := range destinations {
		if d.file != "" && slices.ContainsFunc(files, func(file string) bool { return isSameFile(file, d.file) }) {
			return model.Inputf("-o %s=%s would replace the file of --base or --save; give it a file of its own", d.format, d.file)
		}
	}
	return err
}

// write writes every output, even if one of them fails.
func (o *outputs[T]) write(cmd *cobra.Command, result T) error {
	destinations, failure := o.destinations()
	for _, d := range destinations {
		opts := report.Options{Verbose: o.verbose, Version: version(), Root: cmp.Or(repo.Root("."), ".")}
		opts.Color = d.file == "" && wantsColor(cmd.OutOrStdout())
		opts.ErrorFollows = d.file == ""
		opts.HasInputs = cmd.Flags().NArg() > 0
		var out bytes.Buffer
		err := o.formats[d.format](&out, result, opts)
		if err == nil {
			err = deliver(cmd.Context(), cmd.OutOrStdout(), d.file, out.Bytes())
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

func deliver(ctx context.Context, stdout io.Writer, file string, data []byte) error {
	if file == "" {
		_, err := stdout.Write(data)
		return err
	}
	if isStream(file, os.Stderr) {
		_, err := os.Stderr.Write(data)
		return err
	}
	if !isAppendOnly(file) {
		return edit.WriteReport(ctx, file, data)
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return model.FileError(file, err)
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Close())
}

// isAppendOnly tells a pipe, a device or an open descriptor, none of which can be replaced.
func isAppendOnly(file string) bool {
	info, err := os.Stat(file)
	if err != nil || info.IsDir() {
		return false
	}
	isDescriptor := strings.HasPrefix(file, "/dev/fd/") || strings.HasPrefix(file, "/proc/")
	return isDescriptor || !info.Mode().IsRegular()
}

// meansStdout is false for a file that both streams go to, such as a terminal, since the user may have meant standard error.
func meansStdout(file string) bool {
	if file == "-" || file == "/dev/stdout" {
		return true
	}
	return isStream(file, os.Stdout) && !isStream(file, os.Stderr)
}

// isStream reports whether the file is where the stream goes already. Any number of writers may share the null device.
func isStream(file string, stream *os.File) bool {
	info, err := os.Stat(file)
	streamInfo, streamErr := stream.Stat()
	return err == nil && streamErr == nil && file != os.DevNull && os.SameFile(info, streamInfo)
}

func isSameFile(a, b string) bool {
	switch {
	case a == os.DevNull:
		return false
	case a == "", b == "":
		return a == b
	case repo.RealPath(a) == repo.RealPath(b):
		return true
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
