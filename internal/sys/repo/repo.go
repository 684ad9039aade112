// Package repo answers questions about paths in a repository. Root takes a folder and returns the repository around it,
// Git returns a command to run there, and RoleOf tells from a folder's name whether it holds the product, examples or tests.
package repo

import (
	"os"
	"path/filepath"
	"strings"
)

// Exists reports whether there is anything at the path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Upward returns dir and its parents as absolute paths, ending at the repository's root or, outside
// one, at the root of the file system.
func Upward(dir string) []string {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	dirs := []string{dir}
	for !Exists(filepath.Join(dir, ".git")) && filepath.Dir(dir) != dir {
		dir = filepath.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// Root returns the root of the repository that holds dir, or "".
func Root(dir string) string {
	if dirs := Upward(dir); len(dirs) > 0 && Exists(filepath.Join(dirs[len(dirs)-1], ".git")) {
		return dirs[len(dirs)-1]
	}
	return ""
}

// Relative spells path from dir, or returns it as it is when no such spelling exists.
func Relative(dir, path string) string {
	// Asking for the current folder takes two system calls, and this is called for every file.
	if filepath.IsLocal(dir) && filepath.IsLocal(path) {
		if rel, err := filepath.Rel(dir, path); err == nil {
			return rel
		}
	}
	absDir, dirErr := filepath.Abs(dir)
	absPath, pathErr := filepath.Abs(path)
	if rel, err := filepath.Rel(absDir, absPath); err == nil && dirErr == nil && pathErr == nil {
		return rel
	}
	return path
}

// Absolute returns the path from the root of the file system.
func Absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// RealPath returns the absolute path with its symlinks followed, as far as it exists.
func RealPath(path string) string {
	abs := Absolute(path)
	if resolved, err := filepath.EvalSymlinks(abs); err == nil {
		return resolved
	}
	if parent := filepath.Dir(abs); parent != abs {
		return filepath.Join(RealPath(parent), filepath.Base(abs))
	}
	return abs
}

// Holds reports whether path is dir or lies under it.
func Holds(dir, path string) bool { return filepath.IsLocal(Relative(dir, path)) }

// Segments returns the names in a path.
func Segments(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}
