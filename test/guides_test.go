package test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const moduleURL = "https://github.com/colvet/colvet"

// shownCommand is a line of a console block that starts with $, and the output under it.
type shownCommand struct{ line, output string }

// codeBlocks returns the text of a page's fenced blocks in one language.
func codeBlocks(t *testing.T, page, language string) []string {
	t.Helper()
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(read(t, inRepo(page)), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func shownCommands(t *testing.T, page string) []shownCommand {
	t.Helper()
	var commands []shownCommand
	for line := range strings.Lines(strings.Join(codeBlocks(t, page, "console"), "")) {
		if typed, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			commands = append(commands, shownCommand{line: strings.TrimSpace(typed)})
		} else {
			require.NotEmpty(t, commands, "%s shows output before any command", page)
			commands[len(commands)-1].output += line
		}
	}
	require.NotEmpty(t, commands, "%s has no console block", page)
	return commands
}

// matches holds the real output to the shown one. There, "..." stands for any lines, or within a line for any text.
func (c shownCommand) matches(output string) bool {
	pattern := ""
	for line := range strings.Lines(c.output) {
		line = strings.TrimRight(line, " \n")
		if line == "..." {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*") + ` *\n`
		}
	}
	return regexp.MustCompile(`\A` + pattern + `\z`).MatchString(output)
}

func (c shownCommand) shouldFail() bool {
	return regexp.MustCompile(`(?m)^FAIL\b`).MatchString(c.output)
}

// gitFindsModuleIn is the environment in which go fetches colvet from a local repository.
func gitFindsModuleIn(dir string) []string {
	return []string{"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + dir + ".insteadOf", "GIT_CONFIG_VALUE_0=" + moduleURL}
}

// newClone returns a repository with the parts of colvet's own that the guides use, and the environment of a reader's shell.
func newClone(t *testing.T) (dir string, env []string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "colvet")
	for _, part := range []string{"examples", "colvettest"} {
		require.NoError(t, os.CopyFS(filepath.Join(dir, part), os.DirFS(inRepo(part))))
	}
	env = append(gitFindsModuleIn(dir), "COLVET_BIN=",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	succeed(t, command(dir, env, "sh", "-c", "git init -q -b main && git add -A && git commit -qm examples"))
	return dir, env
}

// follow types a page's commands into one shell, in a clone, and compares what each prints with what the page shows.
func follow(t *testing.T, page string, moreEnv ...string) {
	t.Helper()
	const endMark = "@@ exit "
	commands := shownCommands(t, page)
	script := ""
	for _, c := range commands {
		script += fmt.Sprintf("{ %s\n} 2>&1; echo '%s'$?\n", c.line, endMark)
	}
	dir, env := newClone(t)
	rest := succeed(t, command(dir, append(env, moreEnv...), "sh", "-c", script))
	for _, c := range commands {
		var output, code string
		output, rest, _ = strings.Cut(rest, endMark)
		code, rest, _ = strings.Cut(rest, "\n")
		assert.True(t, c.matches(output), "%s shows:\n$ %s\n%s\nbut that prints:\n%s", page, c.line, c.output, output)
		assert.Equal(t, c.shouldFail(), code != "0", "%s: %s exits with %s", page, c.line, code)
	}
}

func TestREADME(t *testing.T) {
	t.Parallel()
	follow(t, "README.md")
}

func TestOperatorGuide(t *testing.T) {
	t.Parallel()
	goEnv := func(name string) string { return strings.TrimSpace(succeed(t, command("", nil, "go", "env", name))) }
	// A cache of its own keeps the clone's commit out of the user's, which still serves what it has.
	proxy := "GOPROXY=file://" + filepath.Join(goEnv("GOMODCACHE"), "cache", "download") + "," + goEnv("GOPROXY")
	follow(t, "docs/guides/operator.md", proxy, "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw")
}

func TestReviewGuide(t *testing.T) {
	t.Parallel()
	follow(t, "docs/guides/review.md")
}

func TestNightlyGuide(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	follow(t, "docs/guides/nightly.md", "KUBECONFIG="+s.kubeconfig, "KUBECACHEDIR="+t.TempDir())
}

func TestAggregatedGuide(t *testing.T) {
	t.Parallel()
	follow(t, "docs/guides/aggregated.md")
}

func pages(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(inRepo(pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for i, path := range paths {
		paths[i], err = filepath.Rel(repoRoot, path)
		require.NoError(t, err)
	}
	return paths
}

// TestGuidesShowOnlyWhatIsTested allows Go code only if an example has it, and commands only where follow runs them.
func TestGuidesShowOnlyWhatIsTested(t *testing.T) {
	var examples string
	for _, pattern := range []string{"examples/apiserver/*.go", "examples/operator/test/*/*.go"} {
		for _, file := range pages(t, pattern) {
			examples += read(t, inRepo(file))
		}
	}
	for _, page := range pages(t, "docs/guides/*.md") {
		assert.Empty(t, codeBlocks(t, page, "(?:sh|bash|text)"), "%s: use a console block", page)
	}
	for _, page := range append(pages(t, "docs/guides/*.md"), "README.md") {
		for _, code := range codeBlocks(t, page, "go") {
			assert.Contains(t, examples, code, "%s shows code that no example has", page)
		}
	}
}

var (
	localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.+)$`)
	noAnchor  = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range append(append(pages(t, "*.md"), pages(t, "docs/*.md")...), pages(t, "docs/guides/*.md")...) {
		for _, link := range localLink.FindAllStringSubmatch(read(t, inRepo(page)), -1) {
			target := inRepo(page)
			if link[1] != "" {
				target = inRepo(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); !assert.NoError(t, err, page) || link[2] == "" {
				continue
			}
			var anchors []string
			for _, title := range heading.FindAllStringSubmatch(read(t, target), -1) {
				anchors = append(anchors, strings.ReplaceAll(noAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, link[2], "%s links to %s", page, link[0])
		}
	}
}
