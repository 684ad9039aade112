// Package yamlfile is the one place where bytes become YAML or JSON documents, with positions and limits.
// Read and New give a File. Its AllObjects returns the nodes of a manifest as kubectl reads them, and its Documents
// those of colvet's own files. Get, Text and Items look into a node, and JSON converts one.
package yamlfile

import (
	"bytes"
	"crypto/sha256"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/colvet/colvet/internal/model"
)

// MaxSize is the largest file that is read.
const MaxSize = 64 << 20

// File is the text of a file, or of one of its parts, in UTF-8.
type File struct {
	Name string
	Text []byte
	// LineOffset is how many lines of the file stand before a part. The lines of its nodes start from there.
	LineOffset int
	// aliases is shared by the parts of a file.
	aliases *expansion
}

// HasExtension reports whether the name ends as YAML or JSON files do.
func HasExtension(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name)))
}

// Read reads the file at path.
func Read(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, model.FileError(path, err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, model.FileError(path, err)
	}
	return read(path, f, info.Size())
}

// ReadFrom reads a stream that reports will call name.
func ReadFrom(name string, r io.Reader) (*File, error) { return read(name, r, 0) }

// buffers hold a file's bytes until New has copied them.
var buffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

func read(name string, r io.Reader, size int64) (*File, error) {
	if size <= MaxSize {
		buf := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(buf)
		buf.Reset()
		buf.Grow(int(size) + bytes.MinRead)
		if _, err := buf.ReadFrom(io.LimitReader(r, MaxSize+1)); err != nil {
			return nil, model.FileError(name, err)
		}
		if buf.Len() <= MaxSize {
			return New(name, buf.Bytes()), nil
		}
	}
	return nil, model.Inputf("%s: larger than the limit of %d MiB; split it into several files", name, MaxSize>>20)
}

// New decodes data by its byte-order mark, if it has one. The text is a copy.
func New(name string, data []byte) *File {
	// This decoder replaces what it cannot read, and so never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return &File{Name: name, Text: text}
}

// Digest tells one content from another.
type Digest [sha256.Size]byte

// Digest returns the digest of the text.
func (f *File) Digest() Digest { return sha256.Sum256(f.Text) }

// Lines returns the text's lines with their endings. Line n is at index n-1.
func (f *File) Lines() []string { return slices.Collect(strings.Lines(string(f.Text))) }

// At returns the position of a line of the file.
func (f *File) At(line int) model.Position {
	return model.Position{File: f.Name, Line: f.LineOffset + line}
}

func (f *File) lineAt(offset int) int {
	return 1 + bytes.Count(f.Text[:min(offset, len(f.Text))], []byte("\n"))
}

// checkText gives a line and a cause where the YAML parser gives neither.
func (f *File) checkText() error {
	if i := bytes.IndexByte(f.Text, 0); i >= 0 {
		return f.At(f.lineAt(i)).Errorf("holds a NUL byte, as UTF-16 without a byte-order mark does; save it as UTF-8")
	}
	if utf8.Valid(f.Text) {
		return nil
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(f.Text[i:])
		if r == utf8.RuneError && size == 1 {
			return f.At(f.lineAt(i)).Errorf("byte %#x is not UTF-8; save the file as UTF-8", f.Text[i])
		}
		i += size
	}
}
