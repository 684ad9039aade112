package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// member is a file to put at the top of an archive.
type member struct {
	path string
	mode fs.FileMode
}

// epoch dates every member, so that equal builds give equal checksums.
var epoch = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

func tarball(members []member) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	w := tar.NewWriter(compressor)
	err := addAll(members, func(m member, size int) (io.Writer, error) {
		return w, w.WriteHeader(&tar.Header{Name: filepath.Base(m.path), Mode: int64(m.mode), Size: int64(size), ModTime: epoch})
	})
	err = errors.Join(err, w.Close(), compressor.Close())
	return out.Bytes(), err
}

func zipped(members []member) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := addAll(members, func(m member, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: filepath.Base(m.path), Method: zip.Deflate, Modified: epoch}
		header.SetMode(m.mode)
		return w.CreateHeader(header)
	})
	err = errors.Join(err, w.Close())
	return out.Bytes(), err
}

func addAll(members []member, open func(m member, size int) (io.Writer, error)) error {
	for _, m := range members {
		data, err := os.ReadFile(m.path)
		if err != nil {
			return err
		}
		w, err := open(m, len(data))
		if err != nil {
			return err
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return nil
}
