package cli

import (
	"context"
	"os"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/pipeline"
	"github.com/colvet/colvet/internal/server"
)

// windDown is how long a command may take to end after a signal or its timeout.
const windDown = 800 * time.Millisecond

// backstop ends the process if a command is stuck in work that takes no context, such as one very large CRD.
// Files are replaced whole and the servers are tied to this process, so that leaves nothing behind.
type backstop struct {
	// extra is added for a command that has to clean up on the user's server.
	extra atomic.Int64
}

func (b *backstop) watch(ctx context.Context) {
	context.AfterFunc(ctx, func() {
		time.Sleep(windDown + time.Duration(b.extra.Load()))
		os.Exit(exitCode(model.Interrupted(ctx), os.Stderr))
	})
}

var processBackstop backstop

// limit puts the request's time limit on the whole of the command, edits and reports included.
func limit(cmd *cobra.Command, req *pipeline.Request) {
	if req.Etcd != "" {
		processBackstop.extra.Store(int64(2 * server.CleanUpTimeout))
	}
	// The context lasts as long as the process.
	ctx, _ := req.WithTimeout(cmd.Context())
	processBackstop.watch(ctx)
	cmd.SetContext(ctx)
}
