// Command dist builds the release archives, their checksums and a krew manifest.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// asset is one archive of a release.
type asset struct {
	OS, Arch, Name, Binary, URL, SHA256 string
}

func main() {
	version := flag.String("version", "", "the release, as vX.Y.Z")
	baseURL := flag.String("url", "", "where the archives will be published")
	out := flag.String("out", "dist", "the folder to write to")
	flag.Parse()
	log.SetFlags(0)
	if *version == "" || flag.NArg() == 0 {
		log.Fatal("usage: dist -version V -url URL OS/ARCH...")
	}
	if err := release(*out, *version, *baseURL, flag.Args(), compile); err != nil {
		log.Fatal(err)
	}
}

func release(out, version, baseURL string, platforms []string, build builder) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var assets []asset
	var checksums strings.Builder
	for _, platform := range platforms {
		log.Print("building ", platform)
		a, err := pack(out, version, platform, build)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		a.URL = baseURL + "/" + a.Name
		assets = append(assets, a)
		fmt.Fprintf(&checksums, "%s  %s\n", a.SHA256, a.Name)
	}
	if err := os.WriteFile(filepath.Join(out, "checksums.txt"), []byte(checksums.String()), 0o644); err != nil {
		return err
	}
	return writeKrewManifest(filepath.Join(out, "colvet.yaml"), version, assets)
}

// builder writes the binary of a release for an asset's platform.
type builder func(binary, version string, a asset) error

func compile(binary, version string, a asset) error {
	build := exec.Command("go", "build", "-trimpath", "-o", binary,
		"-ldflags=-s -w -X github.com/colvet/colvet/internal/cli.stamp="+version, "./cmd/colvet")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+a.OS, "GOARCH="+a.Arch), os.Stderr
	return build.Run()
}

func pack(out, version, platform string, build builder) (asset, error) {
	a, extension, archive := asset{Binary: "colvet"}, ".tar.gz", tarball
	if a.OS, a.Arch, _ = strings.Cut(platform, "/"); a.OS == "windows" {
		a.Binary, extension, archive = "colvet.exe", ".zip", zipped
	}
	a.Name = fmt.Sprintf("colvet_%s_%s_%s%s", version, a.OS, a.Arch, extension)
	binary := filepath.Join(out, a.Binary)
	defer os.Remove(binary)
	if err := build(binary, version, a); err != nil {
		return a, err
	}
	data, err := archive([]member{{binary, 0o755}, {"LICENSE", 0o644}, {"README.md", 0o644}})
	if err != nil {
		return a, err
	}
	a.SHA256 = fmt.Sprintf("%x", sha256.Sum256(data))
	return a, os.WriteFile(filepath.Join(out, a.Name), data, 0o644)
}
