package repo

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Role is what a folder of a repository is for, as far as its name tells. Later roles are further from the product.
type Role int

// The roles.
const (
	Product Role = iota
	Example
	Documentation
	PastRelease
	Test
	ThirdParty
)

// String words the role for a message.
func (r Role) String() string {
	return [...]string{"the product", "examples", "documentation", "a past release", "tests or tooling", "other projects' files"}[r]
}

var (
	roleOfWord = map[string]Role{
		"example": Example, "examples": Example, "sample": Example, "samples": Example, "demo": Example, "demos": Example,
		"tutorial": Example, "tutorials": Example, "quickstart": Example, "contrib": Example,
		"doc": Documentation, "docs": Documentation, "documentation": Documentation, "website": Documentation, "site": Documentation,
		"design": Documentation, "proposals": Documentation,
		"archive": PastRelease, "archived": PastRelease, "old": PastRelease, "previous": PastRelease, "deprecated": PastRelease,
		"test": Test, "tests": Test, "testing": Test, "testdata": Test, "e2e": Test, "fixtures": Test, "hack": Test,
		"mock": Test, "mocks": Test, "benchmark": Test, "benchmarks": Test,
		"vendor": ThirdParty, "vendored": ThirdParty, "thirdparty": ThirdParty, "3rdparty": ThirdParty,
	}
	// These names say something only when they are the whole name.
	roleOfName = map[string]Role{
		"third_party": ThirdParty, "third-party": ThirdParty, "node_modules": ThirdParty, "external": ThirdParty,
		"deps": ThirdParty, "dependencies": ThirdParty, "ci": Test, "legacy": PastRelease,
	}
	releaseNumber = regexp.MustCompile(`\d+\.\d+`)
)

// RoleOf returns the role of a folder, given by its path from the repository's root.
func RoleOf(dir string) Role { return roleOfPath(dir, roleOfFolder) }

// plainNames leave no doubt of what a folder is for. Any other name, such as load-test or contrib, may be an operator's.
var plainNames = strings.Fields("test tests testing testdata e2e e2e-tests fixtures hack example examples sample samples demo demos " +
	"tutorial tutorials doc docs website")

// PlainRoleOf is RoleOf by only the names that leave no doubt.
func PlainRoleOf(dir string) Role {
	return roleOfPath(dir, func(name string) Role {
		if slices.Contains(plainNames, name) || strings.HasPrefix(name, ".") {
			return roleOfFolder(name)
		}
		return Product
	})
}

func roleOfPath(dir string, roleOf func(name string) Role) Role {
	role := Product
	inAPI := false
	for name := range strings.SplitSeq(strings.ToLower(filepath.ToSlash(dir)), "/") {
		own := roleOf(name)
		// Under api or controllers, a folder is named after a group or a kind, which may be any word.
		if !inAPI || own == ThirdParty || slices.Contains([]string{"tests", "testing", "testdata", "e2e", "fixtures"}, name) {
			role = max(role, own)
		}
		inAPI = inAPI || slices.Contains([]string{"api", "apis", "controller", "controllers"}, name)
	}
	return role
}

func roleOfFolder(name string) Role {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' })
	switch {
	case len(words) == 0 || name == "." || name == "..":
		return Product
	case strings.HasPrefix(name, "."):
		return Test
	case releaseNumber.MatchString(name):
		return PastRelease
	case words[0] == "e2e" || words[0] == "test":
		return Test
	}
	// The last word says what a thing is: sample-operator is an operator, and operator-samples are samples.
	return max(roleOfName[name], roleOfWord[words[len(words)-1]])
}

// IsPastRelease reports whether the path of a file, from the repository's root, names a release or an archive.
func IsPastRelease(file string) bool {
	return releaseInName.MatchString(filepath.Base(file)) ||
		slices.ContainsFunc(Segments(strings.ToLower(filepath.Dir(file))), func(name string) bool { return roleOfFolder(name) == PastRelease })
}

var releaseInName = regexp.MustCompile(`(^|[-_.v])\d+\.\d+`)
