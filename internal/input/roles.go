package input

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/input/detect"
	"github.com/colvet/colvet/internal/input/source"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// rolesWithoutStatus returns, by resource, the controller's role if that may change its objects where nothing in the project names
// its status subresource or grants everything. The server then refuses each write of the status.
func (l *loader) rolesWithoutStatus(p *Project) map[string]model.Position {
	// Go source can hold a role too, or the marker that one is generated from.
	inGo := sync.OnceValue(func() []byte { return l.goTree.LinesWith("/status") })
	saved := slices.DeleteFunc(slices.Clone(p.Definitions), func(d *crd.Definition) bool {
		kind := p.Controller.For(schema.GroupKind{Group: d.Group, Kind: d.Names.Kind})
		isSaved := kind != nil && kind.BySubresource.Pos.File != ""
		return !isSaved || bytes.Contains(inGo(), []byte(d.Names.Plural+"/status"))
	})
	if len(saved) == 0 {
		return nil
	}
	var files []*yamlfile.File
	for _, root := range p.roots {
		for _, f := range l.Lister.Own(l.ctx, root).Files {
			if !source.IsInputName(f.Name()) && filepath.Ext(f.Path) != ".tpl" && filepath.Ext(f.Path) != ".libsonnet" {
				continue
			}
			file, err := yamlfile.Read(f.Path)
			if err != nil || !mentions(file, "apiGroups", "roleRef", "serviceAccountName") {
				continue
			}
			if mentions(file, "*/status", "}}/status", "%s/status", "name: cluster-admin") {
				return nil
			}
			// A CRD's schema may have those words too, and is long.
			if !detect.MayDeclare(file.Text) || mentions(file, "rbac.authorization.k8s.io/v1", "kind: Deployment") {
				files = append(files, file)
			}
		}
	}
	roles := map[string]model.Position{}
	for _, d := range saved {
		if at, ok := l.roleWithoutStatus(d, files); ok {
			roles[d.Name] = at
		}
	}
	return roles
}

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
				grants := func(key string, values ...string) bool {
					return slices.ContainsFunc(yamlfile.Items(rule, key), func(item *yaml.Node) bool { return slices.Contains(values, item.Value) })
				}
				switch {
				case !grants("apiGroups", d.Group, "*") || !grants("verbs", "update", "patch", "*"):
				case grants("resources", "*"):
					return role, false
				case grants("resources", d.Names.Plural) && grants("verbs", "watch", "*") && !found && l.isControllersRole(file, o, files):
					role, found = o.Part.At(rule.Line), true
				}
			}
		}
	}
	return role, found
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
