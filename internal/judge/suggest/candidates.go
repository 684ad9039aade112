package suggest

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/controller"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/spell"
)

// role is what a column tells. Columns are printed in this order.
type role int

const (
	readiness role = iota
	phase
	count
	reference
	choice
	fact
)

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
	// plumbing is what frameworks add to every kind.
	plumbing = "deletionpolicy managementpolicies managementpolicy providerconfigref providerref publishconnectiondetailsto initprovider " +
		"compositionref compositionrevisionref compositionselector compositionupdatepolicy compositedeletepolicy claimref resourceref " +
		"crossplane " +
		"ackresourcemetadata policy"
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
		written := in.Controller.Writes(f.path).Answer
		if score == 0 || written == controller.No {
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
		isSeen := slices.ContainsFunc(in.Objects, func(object map[string]any) bool { return tables.Cell(spec, object) != "" })
		found = append(found, candidate{
			Column{spec, reason, f.path[0] != "status" || written == controller.Yes || isSeen}, role, score, longName,
		})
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
		case words.Is(plumbing) && (key != "policy" || slices.Contains(node.Keys(), "resolve")):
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
	inStatus := f.path[0] == "status" && len(f.path) > 1
	r, score, reason := rateSpec(f)
	if inStatus {
		r, score, reason = rateStatus(f)
	}
	if path := colpath.Spell(f.path...); v.Scale != nil && path == v.Scale.SpecReplicasPath {
		return count, 86, "the replica count that kubectl scale sets"
	}
	if score == 0 {
		return r, 0, ""
	}
	nesting := max(0, len(f.path)-2)
	if r == reference && f.words().Is("name") || r == phase {
		// The name in a reference, or the state of a part, is one level down by nature.
		score, nesting = score-4*min(nesting, 1), max(0, nesting-1)
	}
	if f.required && !inStatus {
		score += 14
	}
	return r, score - 13*nesting, reason
}

func rateStatus(f field) (role, int, string) {
	words, kind := f.words(), f.Kind()
	switch {
	case kind == colpath.Boolean && words.Is("ready healthy available synced"):
		return readiness, 92, "says whether the object is ready"
	case kind == colpath.String && words.Is("phase state status health result"):
		return phase, 90, "the controller's one-word account of the object"
	case kind == colpath.String && words.Ends("phase state status"):
		return phase, 62, "the state of one part of the object"
	case kind == colpath.Integer && words.Has("replicas instances nodes members") && words.Has("ready"):
		return count, 78, "how many replicas are ready"
	case kind == colpath.Integer && words.Has("replicas instances nodes members") && words.Has("available"):
		return count, 76, "how many replicas are available"
	case kind == colpath.Integer && words.Is("replicas"):
		return count, 70, "how many replicas exist"
	case kind == colpath.Integer && words.Is("users"):
		return count, 60, "how many objects use this one"
	case kind == colpath.Integer && words.Has("desired current actual expected ready healthy active succeeded total count"):
		return count, 52, "a count that the controller keeps"
	case kind == colpath.String && words.Ends("url address endpoint host ip"):
		return fact, 58, "where the object can be reached"
	case kind == colpath.String && words.Is("version nodename"):
		return fact, 50, "what the controller found"
	case f.IsTime() && words.Has("last"):
		return fact, 46, "when the object last acted"
	}
	return fact, 0, ""
}

func rateSpec(f field) (role, int, string) {
	words, kind, enum := f.words(), f.Kind(), f.EnumTexts()
	switch {
	case kind == colpath.Integer && words.Is("replicas size instances"):
		return count, 84, "how many replicas are wanted"
	case kind == colpath.List && words.Ends("hosts hostnames domains"):
		return fact, 58, "the names that the object answers for"
	case kind == colpath.List:
	case kind == colpath.String && words.Is("name") &&
		(f.parentWords().Ends("ref reference") || f.parentWords().Has("target source owner parent")):
		return reference, 58, "the object that this one refers to"
	case kind == colpath.String && len(words) > 1 && words.Ends("name ref class") &&
		!words.Has("account display file priority scheduler runtime"):
		return reference, 52, "the object that this one refers to"
	case len(enum) > 1 && kind == colpath.String && !words.Has("log pull") && !f.parentWords().Ends("ref reference"):
		// How a connection is secured is a setting, not what the object is.
		if words.Has("type mode kind family class provider action state strategy engine tier image") && !words.Has("ssl tls") {
			return choice, 60, "the main choice in the spec: " + strings.Join(enum[:min(len(enum), 4)], ", ")
		}
		return choice, 48, "a choice in the spec: " + strings.Join(enum[:min(len(enum), 4)], ", ")
	case kind == colpath.String && words.Is("image"):
		return fact, 66, "what the object runs"
	case kind == colpath.String && words.Is("version schedule url host hostname address endpoint domain package type provider region "+
		"revision chart"):
		return fact, 54, "tells objects of this kind apart"
	case kind == colpath.String && words.Ends("url host address domain registry repository region"):
		return fact, 40, "tells objects of this kind apart"
	case kind == colpath.Boolean && words.Is("suspend suspended paused"):
		return fact, 45, "a suspended object otherwise looks healthy"
	case f.required && kind != colpath.Boolean:
		return fact, 32, "a short field that every object has"
	}
	return fact, 0, ""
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
