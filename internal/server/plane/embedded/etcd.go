package embedded

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"go.etcd.io/etcd/api/v3/v3rpc/rpctypes"
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/etcdserver/api/v3client"
	"go.etcd.io/etcd/server/v3/storage/wal"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/sys/parallel"
)

// stopTimeout bounds the wait for an etcd that has lost one of its goroutines to a fatal error.
const stopTimeout = 3 * time.Second

// smallSegments stops etcd from reserving two 64 MB log files, which a small temp folder may not have room for.
var smallSegments = sync.OnceFunc(func() { wal.SegmentSizeBytes = 4 << 20 })

type etcd struct {
	server *embed.Etcd
	client *clientv3.Client
	log    *plane.Tail
	fail   context.CancelCauseFunc
}

func newEtcd(fail context.CancelCauseFunc) *etcd {
	return &etcd{log: &plane.Tail{Name: "etcd"}, fail: fail}
}

// OnWrite is etcd's way out after a fatal error. It must end the run, not the caller's process.
func (e *etcd) OnWrite(entry *zapcore.CheckedEntry, _ []zapcore.Field) {
	e.fail(model.NoVerdictf("etcd died: %s", entry.Message))
	runtime.Goexit()
}

func (e *etcd) config(dir string) *embed.Config {
	core := zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.AddSync(e.log), zapcore.ErrorLevel)
	cfg := embed.NewConfig()
	cfg.Dir = filepath.Join(dir, "etcd")
	cfg.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.New(core, zap.WithFatalHook(e), zap.WithPanicHook(e)))
	cfg.ListenClientUrls = nil
	cfg.ListenPeerUrls = nil
	cfg.UnsafeNoFsync = true
	// A lone member becomes leader only after an election timeout.
	cfg.TickMs = 2
	cfg.ElectionMs = 10
	// This also sizes the memory map, which is 10 GB by default.
	cfg.QuotaBackendBytes = 1 << 30
	return cfg
}

func (e *etcd) start(ctx context.Context, dir string) (err error) {
	smallSegments()
	// A fatal error ends the goroutine that meets it, and the start may then wait for that one for ever.
	e.server, err = parallel.Await(ctx, stopTimeout, func() (*embed.Etcd, error) { return embed.StartEtcd(e.config(dir)) })
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	select {
	case <-e.server.Server.ReadyNotify():
		e.client = v3client.New(e.server.Server)
		return e.settle(ctx)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// settle makes the first read. On a busy machine that one may still be told of the election, and a client in the same process
// does not try again as one over a socket does.
func (e *etcd) settle(ctx context.Context) error {
	_, err := e.client.Get(ctx, "/")
	if errors.Is(err, rpctypes.ErrLeaderChanged) {
		return nil
	}
	return err
}

func (e *etcd) stop() {
	// What etcd says of being stopped explains nothing.
	e.log.Close()
	if e.client != nil {
		_ = e.client.Close()
	}
	if e.server == nil {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		e.server.Close()
	}()
	select {
	case <-done:
	case <-time.After(stopTimeout):
	}
}
