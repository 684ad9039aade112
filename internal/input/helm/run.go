package helm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/sys/yamlfile"
)

func runHelm(ctx context.Context, args []string) ([]byte, error) {
	helm, err := exec.LookPath("helm")
	if err != nil {
		return nil, errors.New("helm is not on PATH; install Helm, or pipe rendered manifests to colvet check -")
	}
	var stderr bytes.Buffer
	stdout := limitedBuffer{}
	cmd := exec.CommandContext(ctx, helm, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &stdout, &stderr, 200*time.Millisecond
	if err := cmd.Run(); stdout.full {
		return nil, fmt.Errorf("it renders more than the limit of %d MiB", yamlfile.MaxSize>>20)
	} else if err != nil {
		return nil, fmt.Errorf("helm template: %w: %s", err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return stdout.data, nil
}

type limitedBuffer struct {
	data []byte
	full bool
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.full = b.full || len(b.data)+len(p) > yamlfile.MaxSize; b.full {
		return 0, errors.New("output too large")
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
