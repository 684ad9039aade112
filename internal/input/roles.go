package input

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// rolesWithoutStatus returns, by resource, the controller's role if it may update widgets but not widgets/status. The server
// then refuses each write of the status. A project that names widgets/status anywhere, or grants everything, passes.
func (l *loader) rolesWithoutStatus(p *Project) map[string]model.Position {
	// Go source can hold a role too, or the marker that one is generated from.
	inGo := sync.OnceValue(func() []byte { return l.goTree.LinesWith("/status") })
	saved := slices.DeleteFunc(slices.Clone(p.Definitions), func(d *crd.Definition) bool {
		kind := p.Controller.For(kindOf(d))
		isSaved := kind != nil && kind.BySubresource.Pos.File != ""
		return !isSaved || bytes.Contains(inGo(), []byte(d.Names.Plural+"/status"))
	})
	if len(saved) == 0 {
		return nil
	}
	files, mayGrantAll := l.accessFiles(p.roots)
	if mayGrantAll {
		return nil
	}
	roles := map[string]model.Position{}
	for _, d := range saved {
		if at, ok := l.roleWithoutStatus(d, files); ok {
			roles[d.Name] = at
		}
	}
	return roles
}

// accessFiles returns the files that may hold a role, a binding or a Deployment. It stops at one that may grant the
// status of every resource, by a wildcard, a template or cluster-admin.
func (l *loader) accessFiles(roots []string) (files []*yamlfile.File, mayGrantAll bool) {
	for _, root := range roots {
		for _, f := range l.Lister.Own(l.ctx, root).Files {
			if !source.IsInputName(f.Name()) && filepath.Ext(f.Path) != ".tpl" && filepath.Ext(f.Path) != ".libsonnet" {
				continue
			}
			file, err := yamlfile.Read(f.Path)
			if err != nil || !mentions(file, "apiGroups", "roleRef", "serviceAccountName") {
				continue
			}
			if mentions(file, "*/status", "}}/status", "%s/status", "name: cluster-admin") {
				return nil, true
			}
			// A CRD's schema may have those words too, and is long.
			if !detect.MayDeclare(file.Text) || mentions(file, "rbac.authorization.k8s.io/v1", "kind: Deployment") {
				files = append(files, file)
			}
		}
	}
	return files, false
}

// roleWithoutStatus returns the first rule of the controller's that lets it watch and change the resource. It finds none
// if a file may grant the status too.
func (l *loader) roleWithoutStatus(d *crd.Definition, files []*yamlfile.File) (role model.Position, found bool) {
	for _, file := range files {
		if mentions(file, d.Names.Plural+"/status") {
			return role, false
		}
	}
	for _, file := range files {
		if !mentions(file, d.Group, "*") || detect.MayDeclare(file.Text) {
			continue
		}
		objects, err := file.Literal().AllObjects(l.ctx)
		if err != nil && mentions(file, d.Group) {
			return role, false
		}
		for _, o := range objects {
			for _, rule := range yamlfile.Items(o.Node, "rules") {
				if !grants(rule, "apiGroups", d.Group, "*") || !grants(rule, "verbs", "update", "patch", "*") {
					continue
				}
				// A wildcard covers subresources too.
				if grants(rule, "resources", "*") {
					return role, false
				}
				watches := grants(rule, "resources", d.Names.Plural) && grants(rule, "verbs", "watch", "*")
				if watches && !found && l.isControllersRole(file, o, files) {
					role = o.Part.At(rule.Line)
					found = true
				}
			}
		}
	}
	return role, found
}

// grants reports whether one of a rule's lists, such as verbs, has any of the values.
func grants(rule *yaml.Node, list string, values ...string) bool {
	return slices.ContainsFunc(yamlfile.Items(rule, list), func(item *yaml.Node) bool { return slices.Contains(values, item.Value) })
}

// isControllersRole holds for the role that kubebuilder generates from a controller's markers, and for one that is bound
// to the account of a Deployment.
func (l *loader) isControllersRole(file *yamlfile.File, role yamlfile.Object, files []*yamlfile.File) bool {
	if strings.HasSuffix("/"+filepath.ToSlash(file.Name), "/config/rbac/role.yaml") {
		return true
	}
	var bound, running []string
	for _, other := range files {
		objects, _ := other.Literal().AllObjects(l.ctx)
		for _, o := range objects {
			if yamlfile.Text(o.Node, "kind") == "Deployment" {
				running = append(running, yamlfile.Text(o.Node, "spec", "template", "spec", "serviceAccountName"))
			}
			if yamlfile.Text(o.Node, "roleRef", "name") != yamlfile.Text(role.Node, "metadata", "name") {
				continue
			}
			for _, subject := range yamlfile.Items(o.Node, "subjects") {
				bound = append(bound, yamlfile.Text(subject, "name"))
			}
		}
	}
	return slices.ContainsFunc(bound, func(account string) bool { return account != "" && slices.Contains(running, account) })
}

func mentions(file *yamlfile.File, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(file.Text, []byte(text)) })
}
