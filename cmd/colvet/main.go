// Colvet checks what kubectl get prints. Installed as kubectl-colvet, it also runs as kubectl colvet.
package main

import (
	"os"

	"github.com/colvet/colvet/internal/cli"
)

func main() { os.Exit(cli.Main()) }
