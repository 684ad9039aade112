package gotypes

import (
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/decode"
)

// specMarker is a marker of controller-gen's that changes a CRD's spec.
type specMarker interface {
	ApplyToCRD(spec *apiextensionsv1.CustomResourceDefinitionSpec, version string) error
}

// Definition returns the CRD that controller-gen would make of a kind's types, with the columns whose markers it can read.
// If the kind has other versions in a file, it takes its names from there.
func Definition(versions []*Type, inFile *crd.Definition) (*crd.Definition, error) {
	d, problems := decode.Made(manifestOf(versions, inFile, true))
	if len(problems) > 0 {
		// A default or a list's key may rest on a part that is not at hand.
		d, problems = decode.Made(manifestOf(versions, inFile, false))
	}
	if len(problems) > 0 {
		return nil, versions[0].Pos.Errorf("a server would refuse the CRD of %s: %s", versions[0].Kind.Kind, crd.Summarize(problems))
	}
	d.Pos = versions[0].Pos
	d.Generated = true
	d.FromMarkers = true
	for _, t := range versions {
		v := d.Version(t.Kind.Version)
		if v == nil {
			continue
		}
		v.Pos = t.Pos
		for i := range v.Columns {
			v.Columns[i].Place = crd.PlaceAt(t.Markers[i].Pos)
		}
	}
	return d, nil
}

func manifestOf(versions []*Type, inFile *crd.Definition, withLimits bool) *apiextensionsv1.CustomResourceDefinition {
	kind := versions[0].Kind
	spec := apiextensionsv1.CustomResourceDefinitionSpec{
		Group: kind.Group, Scope: apiextensionsv1.NamespaceScoped,
		Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: kind.Kind, Plural: PluralOf(kind.Kind)},
	}
	for _, t := range versions {
		root := schemaReader{withLimits: withLimits}.ofRoot(t)
		spec.Versions = append(spec.Versions, apiextensionsv1.CustomResourceDefinitionVersion{
			Name: t.Kind.Version, Served: true, Schema: &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: &root},
		})
		for _, found := range t.Shape.comments.values(markers.DescribesType) {
			if _, isSkip := found.value.(crdmarkers.SkipVersion); isSkip {
				spec.Versions[len(spec.Versions)-1].Served = false
			} else if m, ok := found.value.(specMarker); ok {
				_ = m.ApplyToCRD(&spec, t.Kind.Version)
			}
		}
		last := &spec.Versions[len(spec.Versions)-1]
		// The columns come from t.Markers alone, which lacks those that a server would refuse.
		last.AdditionalPrinterColumns = nil
		last.SelectableFields = nil
		for _, m := range t.Markers {
			last.AdditionalPrinterColumns = append(last.AdditionalPrinterColumns, m.Spec)
		}
	}
	// The storage version may be in a package that was not named.
	stored := max(0, slices.IndexFunc(spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return v.Storage }))
	for i := range spec.Versions {
		spec.Versions[i].Storage = i == stored
	}
	if inFile != nil {
		spec.Names = inFile.Names
	}
	object := &apiextensionsv1.CustomResourceDefinition{Spec: spec}
	object.Name = spec.Names.Plural + "." + spec.Group
	return object
}

// AsGenerated returns the version that regenerating would give, or nil if that cannot be told.
func (t *Type) AsGenerated() *crd.Version { return t.asGenerated() }

func (t *Type) generate() *crd.Version {
	bare := *t
	bare.Markers = nil
	d, err := Definition([]*Type{&bare}, nil)
	if err != nil {
		return nil
	}
	return d.Version(t.Kind.Version)
}
