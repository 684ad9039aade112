package operators

import (
	"fmt"
	"strings"
)

const (
	deepCopyDecls = `func (in *%[1]s) DeepCopyInto(out *%[1]s) {
	*out = *in
%[2]s}

func (in *%[1]s) DeepCopy() *%[1]s {
	if in == nil {
		return nil
	}
	out := new(%[1]s)
	in.DeepCopyInto(out)
	return out
}`
	deepCopyObjectDecl = `func (in *%s) DeepCopyObject() runtime.Object {
	if c := in.DeepCopy(); c != nil {
		return c
	}
	return nil
}`
	copyStruct    = "in.%[1]s.DeepCopyInto(&out.%[1]s)\n"
	copyUnlessNil = "if in.%[1]s != nil {\nin, out := &in.%[1]s, &out.%[1]s\n%[2]s\n}\n"
	copyElements  = "*out = make(%s, len(*in))\nfor i := range *in {\n(*in)[i].DeepCopyInto(&(*out)[i])\n}"
)

func deepCopyMethods(goType, copies string) string { return fmt.Sprintf(deepCopyDecls, goType, copies) }

func kindDeepCopyMethods(k *kind) string {
	list := k.name + "List"
	items := fmt.Sprintf(copyUnlessNil, "Items", fmt.Sprintf(copyElements, "[]"+k.name))
	return strings.Join([]string{
		deepCopyMethods(k.name, fmt.Sprintf(copyStruct, "ObjectMeta")+fmt.Sprintf(copyStruct, "Status")),
		fmt.Sprintf(deepCopyObjectDecl, k.name),
		deepCopyMethods(list, fmt.Sprintf(copyStruct, "ListMeta")+items),
		fmt.Sprintf(deepCopyObjectDecl, list),
	}, "\n\n")
}

// fieldCopies returns the statements that copy whatever an assignment would leave shared.
func fieldCopies(fields []field, structs map[string][]field) string {
	var copies strings.Builder
	for _, f := range fields {
		unlessNil := func(statements string) { fmt.Fprintf(&copies, copyUnlessNil, f.name, statements) }
		switch goType := string(f.shape) + f.goType; {
		case goType == optionalLeaf.goType:
			unlessNil("*out = new(int32)\n**out = **in")
		case goType == textsLeaf.goType:
			unlessNil("*out = make([]string, len(*in))\ncopy(*out, *in)")
		case strings.HasPrefix(goType, "*"):
			unlessNil("*out = new(" + goType[1:] + ")\n(*in).DeepCopyInto(*out)")
		case strings.HasPrefix(goType, "[]"), goType == namedListOfConditions.list:
			unlessNil(fmt.Sprintf(copyElements, goType))
		case structs[goType] != nil, goType == timeLeaf.goType:
			fmt.Fprintf(&copies, copyStruct, f.name)
		}
	}
	return copies.String()
}
