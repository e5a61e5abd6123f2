// Command lintel packs charms, and runs them in a local sandbox.
//
// Called as juju, it is Juju's command line for that sandbox. Called by the name
// of a hook tool, it is that tool.
package main

import (
	"os"

	"github.com/lintel/lintel/internal/cli"
	"github.com/lintel/lintel/internal/sim/agent"
)

func main() {
	agent.Main()
	os.Exit(cli.Main(os.Args))
}
