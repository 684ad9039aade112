package apis

import (
	"fmt"
	"strings"
)

// goPackage is a package that is being drawn.
type goPackage struct {
	*API
	dir, name string
	// meta is how it refers to metav1.
	meta         string
	declarations []string
	shared       *goPackage
	// exported are the types of a shared package that the versions may use.
	exported []string
}

func (a *API) newPackage(dir string, shared *goPackage) *goPackage {
	return &goPackage{API: a, dir: dir, name: dir, meta: pick(a, "metav1", "metav1", "meta", "v1"), shared: shared}
}

func (a *API) drawVersion(version string, shared *goPackage) {
	p := a.newPackage(version, shared)
	markers := []string{"+groupName=" + a.Group}
	if a.oneIn(4) {
		p.name = "types"
		markers = append(markers, "+versionName="+version)
	}
	if a.oneIn(4) {
		markers = append(markers, "+kubebuilder:validation:Optional")
	}
	isLater := version != "v1"
	if isLater && a.oneIn(8) {
		markers = append(markers, "+kubebuilder:skip")
	}
	p.kind(version, "Oven", isLater)
	if a.oneIn(2) {
		p.kind(version, a.fresh("Rack")+pick(a, "Entry", "Box", "Policy", "List"), false)
	}
	for range a.random.IntN(3) {
		p.lookalike()
	}
	p.write(commentOf(markers))
}

func commentOf(markers []string) string {
	var b strings.Builder
	for _, m := range markers {
		b.WriteString("// " + m + "\n")
	}
	return b.String()
}

func (p *goPackage) kind(version, name string, isLater bool) {
	var markers []string
	for _, m := range []string{"+kubebuilder:object:root=true", "+kubebuilder:subresource:status", "+genclient"} {
		if p.oneIn(2) {
			markers = append(markers, m)
		}
	}
	switch {
	case !isLater && p.oneIn(4):
		markers = append(markers, "+kubebuilder:storageversion", "+kubebuilder:resource:scope=Cluster,path="+p.fresh("things"))
	case !isLater:
		markers = append(markers, "+kubebuilder:storageversion")
	case p.oneIn(4):
		// controller-gen fails on a subresource of a version that it has skipped.
		markers = []string{pick(p.API, "+kubebuilder:skipversion", "+kubebuilder:unservedversion")}
	}
	body := p.typeMeta() + p.objectMeta() + "Spec " + p.structure(3) + " `json:\"spec\"`\n"
	if p.oneIn(2) {
		body += "Status " + pick(p.API, "", "*") + p.structure(2) + " `json:\"status,omitempty\"`\n"
	}
	p.declare(name, "struct {"+pick(p.API, "", " // a remark")+"\n"+body+"}", commentOf(markers)+fmt.Sprintf(columnsLine, version, name))
}

func (p *goPackage) typeMeta() string { return p.meta + ".TypeMeta `json:\",inline\"`\n" }

func (p *goPackage) objectMeta() string {
	return p.meta + ".ObjectMeta `json:\"metadata,omitempty\"`\n"
}

// lookalike declares what a reader of the text could take for a kind.
func (p *goPackage) lookalike() {
	name, body := p.fresh("Decoy"), ""
	switch p.random.IntN(6) {
	case 0:
		body = p.typeMeta() + p.meta + ".ListMeta `json:\"metadata\"`\n"
	case 1:
		body = p.typeMeta() + "Metadata " + p.objectMeta()
	case 2:
		body = p.typeMeta() + "*" + p.objectMeta()
	case 3:
		body = p.objectMeta()
	case 4:
		p.declarations = append(p.declarations, "/*\ntype "+name+" struct {\n"+p.typeMeta()+p.objectMeta()+"}\n*/\n")
		return
	default:
		p.declarations = append(p.declarations, "const "+name+" = `\ntype "+name+" struct {\nmetav1.TypeMeta\nmetav1.ObjectMeta\n}\n`\n")
		return
	}
	p.declare(name, "struct {\n"+body+"}", commentOf([]string{"+kubebuilder:object:root=true"}))
}

// above puts markers in one of the places where they count: in the doc comment, or in the block before it.
func (p *goPackage) above(name, markers string) string {
	doc := "// " + name + " is drawn.\n"
	if markers == "" {
		return pick(p.API, "", doc)
	}
	return pick(p.API, markers, doc+markers, markers+doc, "\n"+markers+"\n"+doc, "\n"+markers+"\n")
}

func (p *goPackage) declare(name, definition, markers string) {
	above := p.above(name, markers)
	if p.oneIn(4) {
		p.declarations = append(p.declarations, "type (\n"+above+name+" "+definition+"\n)\n")
	} else {
		p.declarations = append(p.declarations, above+"type "+name+" "+definition+"\n")
	}
}

// write puts the package's markers in one of the places where they count.
func (p *goPackage) write(markers string) {
	clause, body := "package "+p.name+"\n", strings.Join(p.declarations, "\n")
	imports := "import (\n"
	for _, library := range [][3]string{
		{p.meta, "k8s.io/apimachinery/pkg/apis/meta/v1", "Time"}, {"resource", "k8s.io/apimachinery/pkg/api/resource", "Quantity"},
		{"intstr", "k8s.io/apimachinery/pkg/util/intstr", "IntOrString"}, {"runtime", "k8s.io/apimachinery/pkg/runtime", "RawExtension"},
	} {
		imports += fmt.Sprintf("%s %q\n", library[0], library[1])
		body = fmt.Sprintf("var _ %s.%s\n\n", library[0], library[2]) + body
	}
	if p.shared != nil {
		imports += fmt.Sprintf("%q\n", p.module+"/"+p.Name+"/shared")
		body = "var _ shared." + p.shared.exported[0] + "\n\n" + body
	}
	imports += ")\n\n"
	types := p.dir + "/types.go"
	switch p.random.IntN(4) {
	case 0:
		p.Files[p.dir+"/doc.go"], p.Files[types] = markers+clause, clause+imports+body
	case 1:
		p.Files[types] = markers + "\n// Package " + p.name + " is drawn.\n" + clause + imports + body
	case 2:
		p.Files[types] = clause + "\n" + markers + "\n" + imports + body
	default:
		p.Files[types] = clause + imports + body + "\n" + markers
	}
}
