package suggest

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// role is what a column tells. Columns are printed in this order.
type role int

const (
	readiness role = iota
	custom
	phase
	count
	// subject is what the object is about, from its spec.
	subject
	fact
)

// most returns how many columns of the role a table should have.
func (r role) most() int {
	if r == subject || r == custom {
		return 2
	}
	return 1
}

type candidate struct {
	Column
	role  role
	score int
	// longName is the header to use if Name is taken.
	longName string
}

// Words that rule a field out, wherever they stand in its path.
const (
	credentialWords = "password passwd passphrase secret secrets token tokens key keys apikey credential credentials creds " +
		"cert certs certificate private auth authentication authorization signature jwt bearer pem bundle dsn salt otp pin connection"
	// plumbing is what Crossplane adds to every kind.
	plumbing = "deletionpolicy managementpolicies providerconfigref providerref initprovider crossplane"
	// vagueWords make a header only with the name of the object that holds the field.
	vagueWords    = "type kind mode state status phase size count class strategy action family tier replicas"
	freeTextWords = "message description note notes comment script query expression expr config configuration data body content " +
		"text yaml json raw payload command args patch manifest template summary details log logs output error documentation"
)

// field is a declared field that may become a column.
type field struct {
	colpath.Node
	path     []string
	required bool
}

func (f field) words() spell.Words { return spell.WordsOf(f.path[len(f.path)-1]) }

// parentWords are those of the object that holds the field, unless that is spec or status.
func (f field) parentWords() spell.Words {
	if len(f.path) < 2 || len(f.path) == 2 && (f.path[0] == "spec" || f.path[0] == "status") {
		return nil
	}
	return spell.WordsOf(f.path[len(f.path)-2])
}

func candidates(in Input) []candidate {
	v := in.Version
	found := conditionColumns(in)
	for _, f := range fieldsUnder(field{Node: v.Root, required: true}, 4) {
		role, score, reason := rate(f, v)
		if score == 0 {
			continue
		}
		columnType := f.ColumnType()
		if columnType == "date" && (colpath.Target{Node: f.Node, Steps: []colpath.Step{{Key: f.path[len(f.path)-1]}}}).LiesAhead() {
			columnType = "string"
		}
		name, longName := headers(f)
		if name == "" {
			continue
		}
		spec := crd.Spec{Name: name, Type: columnType, JSONPath: colpath.Spell(f.path...)}
		// An optional setting that no sample has is a side issue, unless kubectl scale sets it.
		if f.path[0] == "status" || f.required || in.isSeen(spec) || v.Scale != nil && spec.JSONPath == v.Scale.SpecReplicasPath {
			found = append(found, candidate{Column{Spec: spec, Reason: reason}, role, score, longName})
		}
	}
	return found
}

// fieldsUnder lists the scalars and lists of text that are safe and short enough to print.
func fieldsUnder(parent field, depth int) []field {
	var fields []field
	for _, key := range parent.Keys() {
		node, _ := parent.Field(key)
		words := spell.WordsOf(key)
		isSection := len(parent.path) == 0 && (key == "spec" || key == "status")
		f := field{node, append(slices.Clip(parent.path), key), isSection || parent.required && slices.Contains(parent.Limits().Required, key)}
		item, _ := node.Item()
		limits := node.Limits()
		switch {
		case parent.IsResource() && slices.Contains([]string{"apiVersion", "kind", "metadata"}, key):
		case words.Is(plumbing):
		case words.Has(credentialWords), limits.Format == "password", limits.Format == "byte":
		case strings.Contains(strings.ToLower(node.Schema().Description), "deprecated"):
		case node.Kind() == colpath.Object && depth > 1:
			fields = append(fields, fieldsUnder(f, depth-1)...)
		case words.Ends(freeTextWords), limits.MaxLength != nil && *limits.MaxLength > 2048:
		case node.Kind()&^colpath.Scalar == 0, node.Kind() == colpath.List && item.Kind() == colpath.String:
			fields = append(fields, f)
		}
	}
	return fields
}

// rate scores a field by general signals: its section, name, depth, enum and whether it is required.
func rate(f field, v *crd.Version) (_ role, score int, reason string) {
	if path := colpath.Spell(f.path...); v.Scale != nil && path == v.Scale.SpecReplicasPath {
		return subject, 86, "the replica count that kubectl scale sets"
	}
	// A field further down tells of a part, not of the object. Crossplane keeps all in one.
	nesting := max(0, len(f.path)-2)
	if nesting > 0 && spell.WordsOf(f.path[1]).Is("forprovider atprovider") {
		nesting--
	}
	if f.path[0] == "status" {
		if nesting > 0 {
			return fact, 0, ""
		}
		return rateStatus(f)
	}
	score, reason = rateSpec(f)
	if f.words().Is("name") && score > 0 {
		// The name in a reference is one level down by nature.
		nesting = max(0, nesting-1)
	}
	if nesting > 0 {
		return subject, 0, ""
	}
	return subject, score, reason
}

func rateStatus(f field) (role, int, string) {
	words, kind := f.words(), f.Kind()
	switch {
	case kind == colpath.Boolean && words.Is("ready healthy available synced"):
		return readiness, 92, "says whether the object is ready"
	case kind == colpath.String && words.Is("phase state status health result"):
		return phase, 90, "the controller's one-word account of the object"
	case kind == colpath.Integer && words.Has("replicas instances nodes members") && words.Has("ready"):
		return count, 78, "how many replicas are ready"
	case kind == colpath.Integer && words.Has("replicas instances nodes members") && words.Has("available"):
		return count, 76, "how many replicas are available"
	case kind == colpath.Integer && words.Is("users"):
		return count, 60, "how many objects use this one"
	case kind == colpath.String && words.Is("url address endpoint host ip"):
		return fact, 58, "where the object can be reached"
	}
	return fact, 0, ""
}

func rateSpec(f field) (int, string) {
	words, kind, enum := f.words(), f.Kind(), f.EnumTexts()
	switch {
	case kind == colpath.Integer && words.Is("replicas size instances"):
		return 70, "how many are wanted"
	case kind == colpath.List && words.Ends("hosts hostnames domains"):
		return 58, "the names that the object answers for"
	case kind != colpath.String:
	case words.Is("name") && (f.parentWords().Ends("ref reference") || f.parentWords().Has("target source owner parent")),
		len(words) > 1 && words.Ends("name ref class") && !words.Has("account display file priority scheduler runtime"):
		return 62, "the object that this one refers to"
	case len(enum) > 1 && words.Ends("type mode kind family class provider action strategy engine"):
		return 66, "the main choice in the spec: " + strings.Join(enum[:min(len(enum), 4)], ", ")
	case words.Is("image version schedule type kind provider path") || words.Ends("url host hostname address endpoint domain registry repository region"):
		return 60, "tells objects of this kind apart"
	case f.required && f.parentWords() == nil && len(enum) != 1 && !words.Ends("name namespace"):
		return worthShowing, "a short field that every object has"
	}
	return 0, ""
}

// headers returns a short header for the field, and a longer one.
func headers(f field) (short, long string) {
	words, parent := spell.Split(f.path[len(f.path)-1]), []string(nil)
	if len(f.path) > 1 {
		parent = spell.Split(f.path[len(f.path)-2])
	}
	trimmed := func(words []string) []string {
		if len(words) > 1 && words[0] != "display" &&
			spell.WordsOf(words[len(words)-1]).Is("ref reference name time timestamp config spec settings") {
			return words[:len(words)-1]
		}
		return words
	}
	long = spell.Title(slices.Concat(parent, words))
	switch own := f.words(); {
	case f.parentWords() != nil && own.Is("name") && !f.parentWords().Is("forprovider atprovider"):
		return spell.Title(trimmed(parent)), long
	case f.parentWords() != nil && own.Is(vagueWords) && !f.parentWords().Is("forprovider atprovider"):
		return spell.Title(slices.Concat(lastWords(trimmed(parent), 2), words)), long
	case own.Is("replicas") && f.path[0] == "spec" && len(f.path) == 2:
		return "Desired", long
	case len(own) == 2 && own.Ends("replicas"):
		return spell.Title(words[:1]), spell.Title(words)
	}
	return spell.Title(lastWords(trimmed(words), 3)), long
}

func lastWords(words []string, n int) []string { return words[max(0, len(words)-n):] }
