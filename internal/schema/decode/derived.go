package decode

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/framework"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// ErrNotDerived means that the framework's library failed. That may be another version than the user's controller.
var ErrNotDerived = errors.New("no CRD can be made")

// Derive returns the CRDs that a framework makes of a document, located at the author's lines.
func Derive(decoder framework.Decoder, file *yamlfile.File, doc *yaml.Node) ([]*crd.Definition, error) {
	at := file.At(yamlfile.LineOf(doc, "metadata.name"))
	kind := decoder.Kind().Kind
	// kro's spec.resources are templates of other objects, and have no part in the CRD.
	manifest, err := file.JSON(doc, func(keys []string, _ *yaml.Node) bool { return slices.Equal(keys, []string{"spec", "resources"}) })
	if err != nil {
		return nil, err
	}
	objects, err := parallel.Guard(func() ([]*apiextensionsv1.CustomResourceDefinition, error) { return decoder.Derive(manifest) })
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, at.Errorf("%w of this %s: %s; correct it", ErrNotDerived, kind, cause)
	}
	var definitions []*crd.Definition
	for _, object := range objects {
		d, problems := Made(object)
		if len(problems) > 0 {
			return nil, file.At(yamlfile.LineOf(doc, problems[0].Field)).Errorf("a server would refuse the CRD made of this %s: %s", kind,
				crd.Summarize(problems))
		}
		d.Pos = at
		d.Framework = kind
		for i, written := range object.Spec.Versions {
			if v := d.Version(written.Name); v != nil {
				v.LocateIn(file, doc, decoder.Holder(i))
			}
		}
		definitions = append(definitions, d)
	}
	judgeSharedColumnsOnce(definitions)
	return definitions, nil
}

// Made admits a CRD that a program has made, and no file holds.
func Made(object *apiextensionsv1.CustomResourceDefinition) (*crd.Definition, []crd.Problem) {
	object.ObjectMeta = metav1.ObjectMeta{Name: object.Name}
	object.Spec.Conversion = nil
	if apihelpers.IsProtectedCommunityGroup(object.Spec.Group) {
		object.Annotations = map[string]string{apiextensionsv1.KubeAPIApprovedAnnotation: "unapproved, made by a framework"}
	}
	manifest, err := json.Marshal(object)
	if err != nil {
		return nil, []crd.Problem{{Message: err.Error()}}
	}
	return admit(object, manifest)
}

// judgeSharedColumnsOnce leaves each of the author's columns to the first CRD where its path is alive. So it is
// dead only if it is dead in all, and gives one finding.
func judgeSharedColumnsOnce(definitions []*crd.Definition) {
	for v, first := range definitions[0].Versions {
		for c := range first.Layout.Items() {
			judge := max(0, slices.IndexFunc(definitions, func(d *crd.Definition) bool { return d.Versions[v].Columns[c].Path.Dead == "" }))
			for i, d := range definitions {
				d.Versions[v].Columns[c].Exempt = i != judge
			}
		}
	}
}
