package main

import (
	"bytes"
	"os"
	"text/template"
)

var krewManifest = template.Must(template.New("krew").Parse(`apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: colvet
spec:
  version: {{.Version}}
  homepage: https://github.com/colvet/colvet
  shortDescription: Check the tables of CRDs and built-in resources
  description: |
    Fails when a resource shows only the default columns, and checks that
    each column of a CRD works. Checks files, or a live cluster read-only.
  platforms:
{{- range .Assets}}
  - selector:
      matchLabels:
        os: {{.OS}}
        arch: {{.Arch}}
    uri: {{.URL}}
    sha256: {{.SHA256}}
    bin: {{.Binary}}
{{- end}}
`))

func writeKrewManifest(path, version string, assets []asset) error {
	var out bytes.Buffer
	err := krewManifest.Execute(&out, struct {
		Version string
		Assets  []asset
	}{version, assets})
	if err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}
