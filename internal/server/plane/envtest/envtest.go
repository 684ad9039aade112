// Package envtest boots a real kube-apiserver and etcd with controller-runtime's envtest.
// Start finds the two binaries, and returns a plane.Plane that serves built-in kinds as well as custom resources.
package envtest

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	"k8s.io/client-go/rest"
	upstream "sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/server/plane"
	"github.com/colvet/colvet/internal/server/plane/envtest/portcache"
	"github.com/colvet/colvet/internal/sys/scratch"
)

// bootTries allows for another process taking a port between its being chosen and bound.
const bootTries = 4

func init() { portcache.Settle() }

// Plane is the envtest plane. It drives envtest's ControlPlane and not its Environment, which is the part
// that an environment variable can aim at a real cluster.
type Plane struct {
	dir             *scratch.Dir
	control         upstream.ControlPlane
	lifeline        *lifeline
	etcdLog, apiLog *output
	config          *rest.Config
	etcd            *clientv3.Client
}

// Start boots the plane, with every alpha and beta API on if allAPIs is set. If a server dies later, fail is
// called with the cause.
func Start(ctx context.Context, fail context.CancelCauseFunc, allAPIs bool) (plane.Plane, error) {
	bin, err := findBinaries()
	if err != nil {
		return nil, err
	}
	release := portcache.Hold()
	defer release()
	for try := 1; ; try++ {
		dir, err := scratch.New()
		if err != nil {
			return nil, err
		}
		p := &Plane{dir: dir, etcdLog: newOutput("etcd"), apiLog: newOutput("kube-apiserver")}
		if err = p.boot(ctx, bin, allAPIs); err == nil {
			p.etcdLog.watch(fail)
			p.apiLog.watch(fail)
			return p, nil
		}
		p.Stop()
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		} else if try < bootTries && strings.Contains(p.Log(), "address already in use") {
			continue
		}
		return nil, model.NoVerdictf("envtest did not start %s and %s: %w%s", bin.apiserver, bin.etcd, err, p.Log())
	}
}

func (p *Plane) boot(ctx context.Context, bin binaries, allAPIs bool) (err error) {
	if p.lifeline, err = newLifeline(p.dir.Path); err != nil {
		return err
	}
	if err := p.configure(ctx, bin, allAPIs); err != nil {
		return err
	}
	if err := p.startServers(ctx); err != nil {
		if strings.HasPrefix(err.Error(), "timeout waiting for process") {
			return errors.New("a server stopped before it was ready")
		}
		return err
	}
	admin, err := p.control.AddUser(upstream.User{Name: "colvet", Groups: []string{"system:masters"}}, &rest.Config{})
	if err != nil {
		return err
	}
	p.config = admin.Config()
	p.etcd, err = clientv3.New(clientv3.Config{Endpoints: []string{p.control.Etcd.URL.String()}, Logger: zap.NewNop()})
	return err
}

func (p *Plane) startServers(ctx context.Context) error {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	// Start takes no context, but it returns as soon as the server that it waits for is dead.
	disarm := context.AfterFunc(ctx, p.lifeline.cut)
	defer disarm()
	if err := p.control.Etcd.Start(); err != nil {
		return err
	}
	// Without etcd the apiserver would neither become ready nor exit.
	p.etcdLog.watch(giveUp)
	p.control.APIServer.EtcdURL = p.control.Etcd.URL
	return p.control.APIServer.Start()
}

func (p *Plane) configure(ctx context.Context, bin binaries, allAPIs bool) (err error) {
	timeout := time.Hour
	if deadline, ok := ctx.Deadline(); ok {
		timeout = max(time.Until(deadline), time.Second)
	}
	etcd := &upstream.Etcd{DataDir: filepath.Join(p.dir.Path, "etcd"), StartTimeout: timeout, StopTimeout: time.Second}
	api := &upstream.APIServer{CertDir: filepath.Join(p.dir.Path, "certs"), StartTimeout: timeout, StopTimeout: time.Second}
	p.control = upstream.ControlPlane{Etcd: etcd, APIServer: api}
	if err := os.Mkdir(api.CertDir, 0o700); err != nil {
		return err
	}
	if etcd.Path, err = p.lifeline.wrap(bin.etcd, "--unsafe-no-fsync"); err != nil {
		return err
	}
	if api.Path, err = p.lifeline.wrap(bin.apiserver, ""); err != nil {
		return err
	}
	if etcd.Out, err = p.etcdLog.open(); err != nil {
		return err
	}
	if api.Out, err = p.apiLog.open(); err != nil {
		return err
	}
	etcd.Err = etcd.Out
	api.Err = api.Out
	etcd.Configure().Set("heartbeat-interval", "10").Set("election-timeout", "50").Set("log-level", "warn")
	args := api.Configure().
		// Without a cache, a list sees what was just put in etcd.
		Set("watch-cache", "false").
		// Otherwise the server looks for its address on the default route, which a sandbox may lack.
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none").
		// A fixture is judged alone: its namespace need not exist, and a seeded webhook is never called.
		Disable("disable-admission-plugins").Set("admission-control", "AlwaysAdmit").
		Set("enable-priority-and-fairness", "false")
	if allAPIs {
		args.Set("runtime-config", "api/all=true").Set("feature-gates", "AllAlpha=true,AllBeta=true")
	}
	return nil
}

// Config returns an administrator's client configuration.
func (p *Plane) Config() *rest.Config { return p.config }

// Etcd returns a client of the server's etcd.
func (p *Plane) Etcd() clientv3.KV { return p.etcd.KV }

// Log returns the end of both servers' logs.
func (p *Plane) Log() string { return p.etcdLog.String() + p.apiLog.String() }

// Stop kills the servers, whose state is of no further use, and removes their files.
func (p *Plane) Stop() {
	p.etcdLog.expectExit()
	p.apiLog.expectExit()
	if p.etcd != nil {
		_ = p.etcd.Close()
	}
	if p.lifeline != nil {
		p.lifeline.cut()
	}
	_ = p.control.Stop()
	p.etcdLog.close()
	p.apiLog.close()
	p.dir.Remove()
}
