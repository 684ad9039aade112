package generate

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

const sampleUUID = "3f2b8c1e-7d4a-4e9b-9c55-0a1b2c3d4e5f"

// formatSamples is keyed by format, less its dashes. Addresses come from the ranges kept for documentation.
var formatSamples = map[string][]string{
	"datetime":     {fixedTime},
	"date":         {"2024-01-15"},
	"duration":     {"1h"},
	"uri":          {"https://example.com/sample"},
	"email":        {"sample@example.com"},
	"hostname":     {"sample.example.com"},
	"ipv4":         {"192.0.2.10"},
	"ipv6":         {"2001:db8::10"},
	"cidr":         {"192.0.2.0/24"},
	"mac":          {"00:00:5e:00:53:01"},
	"uuid":         {sampleUUID},
	"uuid3":        {"3f2b8c1e-7d4a-3e9b-9c55-0a1b2c3d4e5f"},
	"uuid4":        {sampleUUID},
	"uuid5":        {"3f2b8c1e-7d4a-5e9b-9c55-0a1b2c3d4e5f"},
	"byte":         {"c2FtcGxl"},
	"bsonobjectid": {"3f2b8c1e7d4a4e9b9c550a1b"},
	"isbn":         {"9780000000002"},
	"isbn10":       {"0000000000"},
	"isbn13":       {"9780000000002"},
	"creditcard":   {"4111111111111111"},
	"ssn":          {"000-00-0000"},
	"hexcolor":     {"#336699"},
	"rgbcolor":     {"rgb(51,102,153)"},
}

// commonTexts read better than text made from a pattern, so they are tried against it first.
var commonTexts = []string{
	Name, "Sample", "sample.example.com", "example.com/sample", "https://example.com/sample", "1h", "1", "10%",
	"v1.2.3", "1.2.3", "/sample", "192.0.2.10", "192.0.2.0/24", sampleUUID, fixedTime,
}

// byLastWord gives values that a reviewer would expect in a field whose name ends with one of the words.
var byLastWord = []struct {
	words  string
	values []string
}{
	{"phase", []string{"Running"}},
	{"state status health", []string{"Ready"}},
	{"reason", []string{"AsExpected"}},
	{"message description", []string{"all is well"}},
	{"time timestamp at date after before", []string{fixedTime}},
	{"interval timeout duration period ttl deadline", []string{"1h"}},
	{"schedule cron", []string{"0 3 * * *"}},
	{"url uri endpoint permalink link repo repository", []string{"https://example.com/sample"}},
	{"host hosts hostname hostnames domain domains fqdn", []string{"sample.example.com"}},
	{"port", []string{"8080"}},
	{"verb verbs", []string{"get"}},
	{"method methods", []string{"GET"}},
	{"protocol", []string{"TCP"}},
	{"arn", []string{"arn:aws:iam::123456789012:role/example"}},
	{"user username owner", []string{"app"}},
	{"id", []string{"7c1e9a42"}},
	{"hash checksum", []string{"9b74c9897b"}},
	{"type mode strategy policy", []string{"Standard"}},
	{"ready available healthy synced", []string{"True"}},
	{"replicas count", []string{"3"}},
	{"address addresses ip ips", []string{"192.0.2.10"}},
	{"cidr cidrs", []string{"192.0.2.0/24"}},
	{"image package", []string{"example.com/sample:v1.2.3"}},
	{"version tag", []string{"v1.2.3", "1.2.3"}},
	{"revision commit sha digest", []string{"4f9d2ab"}},
	{"namespace", []string{"default"}},
	{"kind", []string{"Example"}},
	{"group", []string{"example.com"}},
	{"path", []string{"/sample"}},
	{"email", []string{"sample@example.com"}},
	{"uid uuid", []string{sampleUUID}},
	{"cpu", []string{"2"}},
	{"memory storage capacity size", []string{"4Gi"}},
	{"zone", []string{"zone-a"}},
	{"region", []string{"region-1"}},
	{"finalizers", []string{"example.com/sample"}},
}

// plausible returns values that suit a field's name. The name may start with its parent's and a dot.
func plausible(name string) []string {
	words := spell.WordsOf(name)
	switch {
	case words.Has("mac"), words.Has("hardware") && words.Ends("address"):
		return formatSamples["mac"]
	case words.Has("ipv6 v6") && words.Ends("address addresses ip ips ipv6"):
		return formatSamples["ipv6"]
	case words.Ends("time") && words.Has("poll wait sleep retry idle cooldown grace lease retention") && !words.Has("last next"):
		return []string{"1h"}
	case words.Is("apiversion"):
		return []string{"example.com/v1"}
	case len(words) > 1 && words.Has("conditions") && words.Ends("status"):
		return []string{"True"}
	}
	for _, sample := range byLastWord {
		if words.Ends(sample.words) {
			return sample.values
		}
	}
	return nil
}

// namedAfter makes a value of a field's name: my-cluster for clusterRef.name.
func namedAfter(name string) string {
	words := spell.WordsOf(name).Less(spell.Words{"name", "names", "ref", "refs", "reference", "spec", "status"})
	if len(words) == 0 {
		return Name
	}
	return "my-" + words[len(words)-1]
}

// corrected returns the values in other cases, and after the text that the node's pattern starts with.
func corrected(n colpath.Node, values []string) []string {
	pattern, err := regexp.Compile(strings.TrimPrefix(n.Limits().Pattern, "^"))
	if err != nil || n.Limits().Pattern == "" {
		return nil
	}
	prefix, _ := pattern.LiteralPrefix()
	var others []string
	for _, value := range values {
		_, bare, _ := strings.Cut(value, "://")
		others = append(others, prefix+cmp.Or(bare, value), strings.ToUpper(value), strings.ReplaceAll(spell.Title(spell.Split(value)), "-", ""))
	}
	return others
}
