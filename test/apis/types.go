package apis

import (
	"fmt"
	"strings"
)

const (
	validation = "+kubebuilder:validation:"
	preserve   = "+kubebuilder:pruning:PreserveUnknownFields"
)

func (p *goPackage) scalar() string {
	return pick(p.API, "string", "string", "bool", "int32", "int64", "uint8", "float64")
}

// anyType returns a type expression, and declares what it needs.
func (p *goPackage) anyType(depth int) string {
	switch choice := p.random.IntN(12); {
	case depth <= 0 || choice < 2:
		return p.scalar()
	case choice == 2:
		return "*" + p.anyType(depth-1)
	case choice == 3:
		return pick(p.API, "[]", "[]", "[2]") + p.anyType(depth-1)
	case choice == 4:
		return "map[string]" + p.anyType(depth-1)
	case choice == 5:
		return pick(p.API, "[]byte", "resource.Quantity", "intstr.IntOrString", p.meta+".Time", p.meta+".MicroTime", p.meta+".Duration",
			"[]"+p.meta+".Condition")
	case choice == 6 && p.shared != nil:
		return "shared." + pick(p.API, p.shared.exported...)
	}
	return p.named(depth - 1)
}

// named declares a type.
func (p *goPackage) named(depth int) string {
	name := p.fresh("T")
	switch p.random.IntN(10) {
	case 0:
		p.declare(name, "string", commentOf([]string{validation + "Enum=red;green"}))
	case 1:
		p.declare(name, p.scalar(), "")
	case 2:
		p.declare(name, pick(p.API, "[]", "map[string]")+p.anyType(depth), "")
	case 3:
		p.declare(name, pick(p.API, "= ", "")+pick(p.API, p.scalar(), p.structure(depth)), "")
	case 4, 5:
		p.marshaler(name, depth)
	default:
		return p.structure(depth)
	}
	return name
}

func (p *goPackage) marshaler(name string, depth int) {
	methods := pick(p.API, []string{"MarshalJSON"}, []string{"MarshalText"}, []string{"MarshalJSON", "MarshalText"})
	var markers []string
	if methods[0] == "MarshalJSON" && p.oneIn(2) {
		markers = []string{validation + "Type=" + pick(p.API, "string", "integer", "boolean")}
	}
	definition := "struct {\n" + p.field(depth) + "}"
	if len(methods) == 1 && p.oneIn(3) {
		definition = "int32"
	}
	p.declare(name, definition, commentOf(markers))
	for _, method := range methods {
		receiver := pick(p.API, "", "*") + name
		p.declarations = append(p.declarations, fmt.Sprintf("func (%s) %s() ([]byte, error) { return nil, nil }\n", receiver, method))
	}
}

func (p *goPackage) structure(depth int) string {
	name := p.fresh("S")
	var fields strings.Builder
	for range 1 + p.random.IntN(4) {
		fields.WriteString(p.field(depth))
	}
	var markers []string
	if p.oneIn(12) {
		markers = append(markers, preserve)
	}
	p.declare(name, "struct {\n"+fields.String()+"}", commentOf(markers))
	return name
}

func (p *goPackage) field(depth int) string {
	if depth <= 0 {
		return p.tagged(p.newKey("key"), p.scalar())
	}
	switch p.random.IntN(16) {
	case 0, 1:
		return p.inline(depth)
	case 2:
		return pick(p.API, "", "*") + p.structure(depth-1) + " `json:\"" + p.newKey("key") + ",omitempty\"`\n"
	case 3:
		return p.hidden()
	case 4:
		return p.schemaless()
	case 5:
		return p.tagged(p.newKey("key"), p.structure(depth-1), preserve)
	case 6:
		return p.tagged(p.newKey(OpenKey), pick(p.API, "runtime.RawExtension", p.meta+".LabelSelector", p.meta+".OwnerReference"))
	case 7:
		return p.tagged(p.newKey("key"), "[]"+p.structure(depth-1), validation+"items:XPreserveUnknownFields")
	case 8:
		return p.nestedObject()
	}
	return p.tagged(p.newKey("key"), p.anyType(depth))
}

func (p *goPackage) tagged(key, typ string, markers ...string) string {
	if p.oneIn(4) {
		markers = append(markers, pick(p.API, "+optional", "+required", validation+"Optional", validation+"Required"))
	}
	name := p.fresh("F")
	return fmt.Sprintf("%s%s %s `json:\"%s%s\"`\n", p.above(name, commentOf(markers)), name, typ, key, pick(p.API, "", ",omitempty", ",omitzero"))
}

func (p *goPackage) inline(depth int) string {
	name := pick(p.API, "", "", "*", p.newKey("Field")+" ")
	tag := pick(p.API, ",inline", ",inline", "", ",omitempty", p.newKey("key")+",inline")
	return name + p.structure(depth-1) + " `json:\"" + tag + "\"`\n"
}

// hidden is a field that is never encoded, and so may be of any type.
func (p *goPackage) hidden() string {
	return p.newKey("Field") + " " + pick(p.API, "func()", "any", p.generic()+"[string]") + " `json:\"-\"`\n"
}

func (p *goPackage) generic() string {
	name := p.fresh("G")
	p.declare(name, "[T any] struct {\nValue T `json:\"value\"`\n}", "")
	return name
}

// schemaless is a field whose type controller-gen does not look at. That alone may be generic, or hold itself.
func (p *goPackage) schemaless() string {
	circle := p.fresh("S")
	p.declare(circle, "struct {\nNext []"+circle+" `json:\"next\"`\n}", "")
	typ := pick(p.API, circle, p.generic()+"[int32]", "map[string]any")
	if p.oneIn(3) {
		return p.tagged(p.newKey("key"), typ, validation+"Schemaless", validation+"Type=string")
	}
	return p.tagged(p.newKey("key"), typ, validation+"Schemaless", preserve)
}

func (p *goPackage) nestedObject() string {
	name := p.fresh("S")
	p.declare(name, "struct {\n"+p.objectMeta()+p.field(0)+"}", "")
	return p.tagged(p.newKey("key"), name)
}
