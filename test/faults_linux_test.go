package test

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
)

var (
	ownPlanes = []string{"embedded", "envtest"}
	soundCRD  = inRepo("testdata", "cases", "sound.yaml")
)

func init() {
	// A panic on another goroutine runs none of colvet's deferred calls.
	programs["panicking-test"] = func() {
		_, _ = colvet.Run(context.Background(), colvet.Options{Plane: os.Args[1], Inputs: os.Args[2:], Progress: func(step string) {
			if strings.HasPrefix(step, "installing") {
				go panic("the caller's own bug")
				select {}
			}
		}})
	}
}

// sandbox is a temp folder for one run. Its name marks every process of that run.
type sandbox string

func newSandbox(t *testing.T) sandbox { return sandbox(t.TempDir()) }

func (s sandbox) command(name string, args ...string) *exec.Cmd {
	return command("", []string{"TMPDIR=" + string(s)}, name, args...)
}

// processes maps the IDs of the run's helpers to their command lines.
func (s sandbox) processes() map[int]string {
	found := map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if line, _ := os.ReadFile(path); bytes.Contains(line, []byte(string(s)+"/colvet-run-")) {
			id, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			found[id] = strings.ReplaceAll(string(line), "\x00", " ")
		}
	}
	return found
}

func (s sandbox) find(program string) (id int, line string) {
	for id, line := range s.processes() {
		if name, _, _ := strings.Cut(line, " "); filepath.Base(name) == program {
			return id, line
		}
	}
	return 0, ""
}

func (s sandbox) files() []string {
	paths, _ := filepath.Glob(filepath.Join(string(s), "*"))
	return paths
}

func (s sandbox) awaitClean(t *testing.T) {
	t.Helper()
	await(t, "the run's processes and files to go", func() bool { return len(s.processes())+len(s.files()) == 0 })
}

// stalled is a run whose server is up, and which waits for standard input.
type stalled struct {
	*exec.Cmd
	stdin  io.WriteCloser
	stderr bytes.Buffer
}

var securePort = regexp.MustCompile(`--secure-port=(\d+)`)

func (s sandbox) stall(t *testing.T, plane string) *stalled {
	t.Helper()
	run := &stalled{Cmd: s.command("colvet", "check", "--plane", plane, "-")}
	run.Stderr = &run.stderr
	var err error
	run.stdin, err = run.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, run.Start())
	t.Cleanup(func() { _ = run.Process.Kill() })
	client := http.Client{Timeout: time.Second, Transport: &http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}}
	await(t, "the server", func() bool {
		if plane == "embedded" {
			logs, _ := filepath.Glob(filepath.Join(string(s), "*", "etcd", "member", "wal", "*.wal"))
			return len(logs) > 0
		}
		_, line := s.find("kube-apiserver")
		port := securePort.FindStringSubmatch(line)
		if port == nil {
			return false
		}
		response, err := client.Get("https://127.0.0.1:" + port[1] + "/version")
		return err == nil && response.Body.Close() == nil
	})
	return run
}

func (r *stalled) exitCode() int {
	_ = r.Wait()
	return r.ProcessState.ExitCode()
}

func TestSignals(t *testing.T) {
	t.Parallel()
	for _, plane := range ownPlanes {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
			t.Run(plane+"/"+signal.String(), func(t *testing.T) {
				s := newSandbox(t)
				run := s.stall(t, plane)
				require.NoError(t, run.Process.Signal(signal))
				if code := run.exitCode(); signal != syscall.SIGKILL {
					assert.Equal(t, 3, code, run.stderr.String())
					assert.Empty(t, s.files())
				}
				s.awaitClean(t)
			})
		}
	}
}

func TestNextRunSweepsWhatAKilledRunLeft(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	live, spared := s.stall(t, "embedded"), s.processes()
	liveFiles := s.files()
	run := s.stall(t, "embedded")
	await(t, "the second run", func() bool {
		started, _ := filepath.Glob(filepath.Join(string(s), "*", "etcd"))
		return len(started) == 2
	})
	// As when a whole container is killed, the helper that would clean up dies too.
	for id := range s.processes() {
		if spared[id] == "" {
			require.NoError(t, syscall.Kill(id, syscall.SIGKILL))
		}
	}
	require.NoError(t, run.Process.Kill())
	run.exitCode()
	require.Len(t, s.files(), 2)

	succeed(t, s.command("colvet", "check", soundCRD))

	assert.Equal(t, liveFiles, s.files())
	require.NoError(t, live.Process.Signal(syscall.SIGINT))
	assert.Equal(t, 3, live.exitCode())
}

func TestServerDies(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"etcd", "kube-apiserver"} {
		t.Run(program, func(t *testing.T) {
			s := newSandbox(t)
			run := s.stall(t, "envtest")
			id, _ := s.find(program)
			require.NotZero(t, id)
			require.NoError(t, syscall.Kill(id, syscall.SIGKILL))
			// The run may have ended already.
			_, _ = io.WriteString(run.stdin, read(t, soundCRD))
			_ = run.stdin.Close()

			assert.Equal(t, 3, run.exitCode())
			assert.Contains(t, run.stderr.String(), "end of the kube-apiserver log")
			s.awaitClean(t)
		})
	}
}

func TestCallerPanics(t *testing.T) {
	t.Parallel()
	for _, plane := range ownPlanes {
		s := newSandbox(t)
		assert.Contains(t, execute(t, s.command("panicking-test", plane, soundCRD)).stderr, "panic: the caller's own bug")
		s.awaitClean(t)
	}
}

func TestBadBoots(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ apiserver, timeout, want string }{
		"exits":         {"echo 'unknown flag' >&2; exit 1", "2m", "unknown flag"},
		"never answers": {`echo 'still starting'; while :; do sleep 1; done`, "5s", "timed out after 5s"},
	} {
		t.Run(name, func(t *testing.T) {
			s, assets := newSandbox(t), t.TempDir()
			require.NoError(t, os.Symlink(tool(t, "etcd"), filepath.Join(assets, "etcd")))
			// Written by a child, since a file that this process has open while it forks cannot be run.
			succeed(t, command(assets, nil, "sh", "-c", `printf '#!/bin/sh\n%s\n' "$0" >kube-apiserver && chmod +x kube-apiserver`, c.apiserver))
			cmd := s.command("colvet", "check", "--builtins", "--timeout", c.timeout)
			cmd.Env = append(cmd.Env, "KUBEBUILDER_ASSETS="+assets)
			o := execute(t, cmd)

			assert.Equal(t, 3, o.code)
			assert.Contains(t, o.stderr, c.want)
			s.awaitClean(t)
		})
	}
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	for _, plane := range ownPlanes {
		s := newSandbox(t)
		cmd := s.command("colvet", "check", "--plane", plane, "--timeout", "1s", "-")
		_, err := cmd.StdinPipe()
		require.NoError(t, err)
		o := execute(t, cmd)

		assert.Equal(t, 3, o.code)
		assert.Contains(t, o.stderr, "timed out after 1s")
		s.awaitClean(t)
	}
}

func TestClusterThatNeverAnswers(t *testing.T) {
	t.Parallel()
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer silent.Close()
	o := execute(t, command("", []string{"KUBECONFIG=" + os.DevNull}, "colvet", "check", "--plane", "cluster", "--server", "http://"+silent.Addr().String(), "--timeout", "1s"))

	assert.Equal(t, 3, o.code, o.stderr)
}

func TestUnusableTempFolder(t *testing.T) {
	t.Parallel()
	for _, plane := range ownPlanes {
		// Even root cannot make a folder in a file.
		o := execute(t, sandbox(soundCRD).command("colvet", "check", "--plane", plane, soundCRD))
		assert.Equal(t, 3, o.code)
		assert.Contains(t, o.stderr, "set TMPDIR")

		// A limit on file size stands for a disk that fills up.
		s := newSandbox(t)
		o = execute(t, s.command("sh", "-c", `ulimit -f 16; exec colvet check --plane "$0" "$1"`, plane, soundCRD))
		assert.Equal(t, 3, o.code, o.stderr)
		assert.Contains(t, o.stderr, "file too large")
		s.awaitClean(t)
	}
}

// TestHostileEnvironment has all at once: no HOME, proxies that lead nowhere, a long TMPDIR with odd
// characters, and the variable that would aim envtest at a cluster.
func TestHostileEnvironment(t *testing.T) {
	t.Parallel()
	s := sandbox(filepath.Join(t.TempDir(), "it's a", strings.Repeat("long", 50), strings.Repeat("path", 50)))
	require.NoError(t, os.MkdirAll(string(s), 0o700))
	trap, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer trap.Close()
	address := "http://" + trap.Addr().String()
	kubeconfig := write(t, filepath.Join(t.TempDir(), "config"),
		fmt.Sprintf(`{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}`, address))
	for _, plane := range ownPlanes {
		cmd := exec.Command("colvet", "check", "--plane", plane, soundCRD)
		cmd.Env = []string{
			"TMPDIR=" + string(s), "KUBEBUILDER_ASSETS=" + os.Getenv("KUBEBUILDER_ASSETS"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
			"HTTP_PROXY=" + address, "HTTPS_PROXY=" + address, "https_proxy=" + address, "ALL_PROXY=" + address,
			"USE_EXISTING_CLUSTER=true", "KUBECONFIG=" + kubeconfig,
		}
		assert.Contains(t, succeed(t, cmd), "PASS")
		s.awaitClean(t)
	}
	require.NoError(t, trap.(*net.TCPListener).SetDeadline(time.Now().Add(100*time.Millisecond)))
	_, err = trap.Accept()
	assert.ErrorIs(t, err, os.ErrDeadlineExceeded, "something connected to the proxy or the cluster")
}

func TestEmbeddedPlaneOpensNoSocket(t *testing.T) {
	t.Parallel()
	s := newSandbox(t)
	run := s.stall(t, "embedded")
	descriptors, err := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", run.Process.Pid))
	require.NoError(t, err)
	require.NotEmpty(t, descriptors)
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor)
		assert.NotContains(t, target, "socket:")
	}
	info, err := os.Stat(s.files()[0])
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())
	require.NoError(t, run.Process.Signal(syscall.SIGINT))
	assert.Equal(t, 3, run.exitCode())
}
