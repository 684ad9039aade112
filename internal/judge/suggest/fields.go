package suggest

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Words that rule a field out, whatever authors do.
const (
	// credentialWords count wherever they stand in its path.
	credentialWords = "password passwd passphrase secret secrets token tokens key keys apikey credential credentials creds " +
		"cert certs certificate private auth authentication authorization signature jwt bearer pem bundle dsn salt otp pin psk connection"
	// The address of one of these mostly has a password in it, or is one.
	secretAddressWords = "database db jdbc postgres postgresql mysql mongo mongodb redis amqp webhook"
	// plumbing is what Crossplane adds to every kind.
	plumbing = "deletionpolicy managementpolicies providerconfigref providerref initprovider crossplane"
	// freeTextWords end the name of a text that may be long, or hold anything.
	freeTextWords = "message description note notes comment script query expression expr config configuration data body content " +
		"text yaml json raw payload command args patch manifest template summary details log logs output error documentation"
)

const (
	// maxKeys keeps the search out of embedded pod templates and the like.
	maxKeys = 4
	// maxLength is that of the longest text that is not taken for a document.
	maxLength = 2048
)

var sections = []string{"spec", "status"}

// field is a declared field of a schema.
type field struct {
	colpath.Node
	keys []string
	path string
	// isRequired is set if every object has it.
	isRequired bool
	// siblings counts the fields of the object that holds it.
	siblings int
}

// fields lists those of the schema. Where that leaves the spec or the status open, the Go type's stand in.
func (in Input) fields() []field {
	root := in.Version.Root
	fields := fieldsUnder(field{Node: root, isRequired: true})
	if in.Go == nil {
		return fields
	}
	for _, key := range sections {
		section, isKept := root.Field(key)
		if _, isOpen := section.AnyKey(); isKept && isOpen && len(section.Keys()) == 0 {
			typed, _ := root.WithSchema(in.Go.Schema()).Field(key)
			fields = append(fields, fieldsUnder(field{Node: typed, keys: []string{key}, path: colpath.Spell(key)})...)
		}
	}
	return fields
}

// fieldsUnder lists the fields that are safe to print, less the objects, whose own fields it lists.
func fieldsUnder(parent field) []field {
	var fields []field
	keys := parent.Keys()
	for _, key := range keys {
		node, _ := parent.Field(key)
		isSection := len(parent.keys) == 0 && slices.Contains(sections, key)
		isAlwaysThere := parent.isRequired && slices.Contains(parent.Limits().Required, key)
		f := field{Node: node, keys: append(slices.Clip(parent.keys), key), path: parent.path + colpath.Spell(key), siblings: len(keys)}
		f.isRequired = isSection || isAlwaysThere
		switch {
		case parent.IsResource() && slices.Contains([]string{"apiVersion", "kind", "metadata"}, key):
		case f.words().Is(plumbing), f.isCredential(), f.isDeprecated():
		case node.Kind() != colpath.Object:
			fields = append(fields, f)
		case len(f.keys) < maxKeys:
			fields = append(fields, fieldsUnder(f)...)
		}
	}
	return fields
}

func (f field) words() spell.Words { return spell.WordsOf(f.keys[len(f.keys)-1]) }

// NamesCredential reports whether a field's name, or its path, says that it may hold a credential.
func NamesCredential(name string) bool {
	words := spell.WordsOf(name)
	isSecretAddress := words.Ends("url uri") && words.Has(secretAddressWords)
	return words.Has(credentialWords) || isSecretAddress
}

func (f field) isCredential() bool {
	if format := f.Limits().Format; format == "password" || format == "byte" || NamesCredential(f.keys[len(f.keys)-1]) {
		return true
	}
	description := spell.WordsOf(f.Schema().Description)
	// "Case sensitive" is about something else.
	isSensitive := description.Has("sensitive") && !description.Has("case")
	isDescribedSo := isSensitive || description.Has("password")
	return f.Kind() == colpath.String && isDescribedSo
}

// isDeprecated spares a list of conditions, whose description may only mention a deprecated type.
func (f field) isDeprecated() bool {
	return strings.Contains(strings.ToLower(f.Schema().Description), "deprecated") && len(f.keys) > 1 && !f.isConditions()
}

func (f field) isConditions() bool {
	item, _ := f.Item()
	has := func(key string) bool { return slices.Contains(item.Keys(), key) }
	isNamedSo := f.words().Ends("conditions condition") || has("lastTransitionTime")
	isListInStatus := f.keys[0] == "status" && f.Kind() == colpath.List
	hasTheirFields := has("type") && has("status")
	return isListInStatus && isNamedSo && hasTheirFields
}

// conditionLists returns the field if it is one. For another list in the status, it returns those that its first item has.
func (f field) conditionLists() []field {
	if f.isConditions() {
		return []field{f}
	}
	item, isList := f.Item()
	if !isList || f.Kind() != colpath.List || f.keys[0] != "status" {
		return nil
	}
	inner := fieldsUnder(field{Node: item, keys: f.keys, path: f.path + "[0]"})
	return slices.DeleteFunc(inner, func(list field) bool { return !list.isConditions() })
}

// fitsACell holds for a scalar or a list of texts, unless it is free text.
func (f field) fitsACell() bool {
	limit := f.Limits().MaxLength
	mayBeDocument := limit != nil && *limit > maxLength
	if mayBeDocument || f.words().Ends(freeTextWords) {
		return false
	}
	item, _ := f.Item()
	isListOfTexts := f.Kind() == colpath.List && item.Kind() == colpath.String
	return f.Kind()&^colpath.Scalar == 0 || isListOfTexts
}

// columnType is string for a time that lies ahead, which a date column cannot print.
func (f field) columnType() string {
	target := colpath.Target{Node: f.Node, Steps: []colpath.Step{{Key: f.keys[len(f.keys)-1]}}}
	if f.ColumnType() == "date" && target.LiesAhead() {
		return "string"
	}
	return f.ColumnType()
}
