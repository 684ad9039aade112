package yamlfile_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/yamlfile"
)

// convert returns the objects of a file as JSON, a line each.
func convert(data string) (string, error) {
	file := yamlfile.New("f.yaml", []byte(data))
	docs, err := file.AllObjects(context.Background())
	var lines []string
	for _, doc := range docs {
		encoded, err := doc.Part.JSON(doc.Node, nil)
		if err != nil {
			return "", err
		}
		lines = append(lines, string(encoded))
	}
	return strings.Join(lines, "\n"), err
}

func utf16(t *testing.T, text string, order unicode.Endianness, mark unicode.BOMPolicy) string {
	encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestSavedFormsReadAlike(t *testing.T) {
	const clean = "a: {n1: 1}\nb: {n1: 1}\nc: größe 😀\n"
	for name, saved := range map[string]string{
		"clean":           clean,
		"mark":            "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16LE":        utf16(t, clean, unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":        utf16(t, clean, unicode.BigEndian, unicode.UseBOM),
		"empty documents": "---\n# nothing\n---\n\ufeff" + clean + "---\n",
		"anchor":          "a: &x {n1: 1}\nb: *x\nc: größe 😀",
		"merge":           "a: &x {n1: 1}\nb: {<<: [*x, {n1: 2}]}\nc: größe 😀",
		"JSON":            "{\n\t\"a\": {\"n1\": 1}, \"b\": {\"n1\": 1}, \"c\": \"gr\\u00f6ße \\ud83d\\ude00\"}",
		"list":            "kind: List\nitems:\n- " + strings.ReplaceAll(clean, "\n", "\n  "),
	} {
		got, err := convert(saved)
		require.NoError(t, err, name)
		assert.JSONEq(t, `{"a": {"n1": 1}, "b": {"n1": 1}, "c": "größe 😀"}`, got, name)
	}
}

func TestScalarsReadAsKubectlReadsThem(t *testing.T) {
	const text = "list: [yes, No, 'on', ~, 0x1f, 010, 1_000, 1e3, 1.50, 2024-01-15, '1', 9007199254740993, \"a\\tb\"]\non: 1\n"
	want, err := yaml.YAMLToJSON([]byte(text))
	require.NoError(t, err)
	got, err := convert(text)
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
}

func TestBadFilesNameLineAndCause(t *testing.T) {
	bomb := "l0: &l0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := range 30 {
		bomb += fmt.Sprintf("l%d: &l%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*l%d,", i), 10))
	}
	for _, c := range []struct{ text, want string }{
		{"a:\n\tb: 1\n", `^f.yaml:2: .*spaces, not tabs`},
		{"a: 1\n<<<<<<< HEAD\nb: 1\n=======\n", `^f.yaml:2: .*merge conflict`},
		{"a: 1\nb:\u00a02\nc: 3\n", `^f.yaml:2: .*no-break spaces`},
		{"```yaml\na: 1\n```\n", `^f.yaml:1: .*code fence`},
		{"{\n  // why\n  \"a\": {\n  // how: so\n  \"b\": 1}}", `^f.yaml:2: .*remove the comment`},
		{"a: 1\nb: gr\xf6\xdfe\n", `^f.yaml:2: .*save the file as UTF-8`},
		{utf16(t, "a: 1\n", unicode.LittleEndian, unicode.IgnoreBOM), `^f.yaml:1: .*UTF-16`},
		{"a: 1\nb: 2\na: 3\n", `^f.yaml:3: key "a" is set twice`},
		{"a: {{ .Values.a }}\n", `^f.yaml:1: .*template`},
		{"a: &x 1\n---\nb: *x\n", `^f.yaml:3: .*same document`},
		{"%YAML 1.1\n---\na: 1\n", `^f.yaml:1: .*remove the directive`},
		{"a: 1\n--- {b: 2}\n", `^f.yaml:2: .*after ---`},
		{"a: \"x\u2028y\"\nb: 1\nb: 2\n", `^f.yaml:3: key "b" is set twice`},
		{"a: .inf\n", `^f.yaml:1: .*quote it`},
		{strings.Repeat("[", 201) + "1" + strings.Repeat("]", 201), `limit of 200 levels`},
		{strings.Repeat(`{"a":`, 100_000), `limit of 200 levels`},
		{"a: &a [*a]\n", `limit of 200 levels`},
		{bomb, `^f.yaml:\d: aliases expand past the limit`},
	} {
		_, err := convert(c.text)
		require.ErrorIs(t, err, model.ErrInput, c.want)
		assert.Regexp(t, c.want, err.Error())
	}
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.yaml")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, 1<<30))

	_, err := yamlfile.Read(path)
	assert.ErrorContains(t, err, "limit of 64 MiB")
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a: &x {b: [1, yes]}\nc: {<<: *x}\n---\nkind: List\nitems: [{a: ~}]", `{"a": [1.5e3, "\ud83d"]} {}`, "\xff\xfea\x00:\x00", "? [a]\n: !!binary aGk="} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		got, err := convert(data)
		if err != nil {
			require.ErrorIs(t, err, model.ErrInput)
			require.Regexp(t, `^f.yaml:\d+: `, err.Error())
			return
		}
		for line := range strings.Lines(got) {
			require.True(t, json.Valid([]byte(line)), line)
		}
	})
}
