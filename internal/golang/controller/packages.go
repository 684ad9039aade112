package controller

import (
	"bytes"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// checkedPackages type-checks the project's packages that import its API, and in the others the functions that speak of
// conditions or patches. A folder's name plays a part only where no program imports the package.
func checkedPackages(program *gotypes.Program, kinds []*Kind) []*gotypes.Package {
	if !slices.ContainsFunc(kinds, (*Kind).hasStatus) {
		return nil
	}
	mayWrite := func(text []byte) bool {
		return bytes.Contains(text, []byte("Condition")) || bytes.Contains(text, []byte(`"status"`))
	}
	var apis []*gotypes.Package
	for _, k := range kinds {
		for _, t := range k.versions {
			apis = append(apis, t.Package)
		}
	}
	reachesAPI := program.Reaching(append(apis, program.Checked...))
	isRead := func(pkg *gotypes.Package) bool {
		return !pkg.IsClient() && !pkg.IsVendored() && (program.IsProduct(pkg) || slices.Contains(apis, pkg))
	}
	program.KeepBody = func(pkg *gotypes.Package, text []byte) bool {
		return isRead(pkg) && (reachesAPI[pkg] || mayWrite(text))
	}
	for _, pkg := range program.Packages {
		isHelper := func() bool {
			return pkg.Mentions("Condition{") || pkg.Mentions(`"status"`) && (pkg.Mentions("nstructured") || pkg.Mentions("Patch("))
		}
		if isRead(pkg) && (reachesAPI[pkg] || isHelper()) {
			program.Check(pkg)
		}
	}
	return slices.DeleteFunc(slices.Clone(program.Checked), func(pkg *gotypes.Package) bool { return !isRead(pkg) })
}

func (k *Kind) hasStatus() bool {
	return slices.ContainsFunc(k.versions, func(t *gotypes.Type) bool { return t.Follow([]string{"status"}).Whole })
}
