// Command ingress-gateway is the charm's dispatch program. Juju runs it for
// every hook and action.
package main

import (
	"runtime"
	"runtime/debug"

	"github.com/lintel/lintel/charm"
	"github.com/lintel/lintel/gateway"
)

func main() {
	// A hook asks one thing at a time, so more threads would only wake each other.
	runtime.GOMAXPROCS(1)
	// A small hook then ends before the first collection.
	debug.SetGCPercent(200)
	charm.Main(gateway.New)
}
